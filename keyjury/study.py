"""A study's export, opened for analysis."""

import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup

from analysis.report import Section
from analysis.study.by_language import extractor_labels
from analysis.study.export import records
from analysis.study.export.frames import selection_of
from analysis.study.export.reading import ExportFile
from analysis.study.offline import SIMULATED_NOTICE
from analysis.study.results import results
from analysis.study.sections import pages
from analysis.study.selection import Filters
from keyjury import sections


class Study:
    """The frames hold the export's rows as they are, with those that do not count: see its codebook."""

    def __init__(self, path: Path, **filters: Any) -> None:
        for name in filters.keys() & {"since", "until"}:
            filters[name] = filters[name] and datetime.date.fromisoformat(str(filters[name])[:10])
        self._export = ExportFile(path)
        self._selection = selection_of(self._export, Filters(**filters))
        self.protocol = self._export.protocol
        self.notice = SIMULATED_NOTICE if self.protocol.simulated else ""

    @cached_property
    def frames(self) -> dict[str, pd.DataFrame]:
        """Every table of the export, by its name."""
        return {name: self._frame(record) for record, name in records.TABLES.items()}

    @property
    def judgments(self) -> pd.DataFrame:
        """A row for each verdict and each extractor that proposed its phrase."""
        return self.frames["judgments"]

    @property
    def documents(self) -> pd.DataFrame:
        return self.frames["documents"]

    @property
    def judges(self) -> pd.DataFrame:
        return self.frames["judges"]

    @property
    def reviews(self) -> pd.DataFrame:
        return self.frames["reviews"]

    @property
    def model_verdicts(self) -> pd.DataFrame:
        """What language models said of the phrases: model-labelled, and no part of `judgments`."""
        return self.frames["model_verdicts"]

    @cached_property
    def results(self) -> dict[str, Any]:
        """Every number of the dashboards, as in results.json: shares are ratios."""
        return results(self._selection)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The dashboards' tables, by their section's id."""
        return sections.tables(self._sections, self.protocol.mark)

    @cached_property
    def figures(self) -> dict[str, go.Figure]:
        """The dashboards' charts, by their section's id."""
        return sections.figures(self._sections, self.protocol.mark)

    def __repr__(self) -> str:
        return "\n".join([self.protocol.title, *self._summary()])

    def _repr_html_(self) -> str:
        lines = Markup("").join(Markup("<p>{}</p>").format(line) for line in self._summary())
        return Markup("<h3>{}</h3>{}").format(self.protocol.title, lines)

    def _summary(self) -> list[str]:
        names = ", ".join(extractor_labels(self._selection))
        lines = [
            self.notice,
            f"{self._selection.filters}: {self.results['judged']:,} verdicts on the phrases of {names}.",
            self.results.get("comparison", {}).get("sentence", ""),
            self.figures and f"Figures: {', '.join(self.figures)}.",
        ]
        return [line for line in lines if line]

    @cached_property
    def _sections(self) -> list[Section]:
        if self._selection.verdicts.empty:
            return []
        shown = pages(self._selection)
        return [section for page in shown for section in page.sections(self._selection, lambda _: "")]

    def _frame(self, record: type[records.Record]) -> pd.DataFrame:
        rows = [row.model_dump() for row in self._export.records(record)]
        return pd.DataFrame(rows, columns=list(record.model_fields))
