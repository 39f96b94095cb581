"""The dashboards as one HTML file."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from analysis.report import Part, Report, Section
from analysis.study import by_language
from analysis.study.sections import pages
from analysis.study.selection import Selection
from analysis.study.slices import Slice
from analysis.tables import Cell, Column, Table

SIMULATED_NOTICE = "Simulated. A program made these judgments. They say nothing about any extractor."
MAX_PHRASES = 50  # a list
MAX_LISTS = 300  # of that length; where more bars ask for one, each is shorter
_FEWEST_PHRASES = 10


@dataclass
class _PhraseLists:
    """Gives each bar that asks a list of its phrases, inside the file."""

    selection: Selection
    anchors: dict[Slice, str] = field(default_factory=dict)

    def link(self, where: Slice) -> str:
        return "#" + self.anchors.setdefault(where, f"phrases-{len(self.anchors) + 1}")

    def sections(self) -> list[Section]:
        return [self._section(where, anchor) for where, anchor in self.anchors.items()]

    def _section(self, where: Slice, anchor: str) -> Section:
        data, rows = self.selection.data, where.rows(self.selection)
        most = min(max(MAX_PHRASES * MAX_LISTS // len(self.anchors), _FEWEST_PHRASES), MAX_PHRASES)
        shown = rows.sample(min(len(rows), most), random_state=0).sort_values("rank", kind="stable")
        texts, names = data.texts.phrases(shown["phrase"].tolist()), data.protocol.extractor_names
        languages = by_language.of_rows(self.selection, shown)
        table = Table(
            [Column("Phrase"), Column("Verdict"), *(Column(f"Rank in {name}", "d") for name in names)],
            [
                [Cell(texts[phrase], language=language), data.protocol.verdicts[verdict].label, *ranks]
                for phrase, language, verdict, ranks in zip(
                    shown["phrase"], languages, shown["verdict"], self._ranks(shown), strict=True
                )
            ],
        )
        size = "All" if len(shown) == len(rows) else f"A random {len(shown)} of"
        text = f"{size} {len(rows):,} verdicts. Your browser’s Back button returns to the chart."
        return Section(anchor, where.title(self.selection), text, table=table)

    def _ranks(self, rows: pd.DataFrame) -> list[list[int | None]]:
        """Each row's rank by every extractor."""
        return [
            [rank or None for rank in ranks]
            for ranks in self._rank_table.loc[rows["phrase"]].to_numpy().tolist()
        ]

    @cached_property
    def _rank_table(self) -> pd.DataFrame:
        data = self.selection.data
        ranks = data.judgments.groupby(["phrase", "extractor"])["rank"].first().unstack(fill_value=0)
        return ranks.reindex(columns=range(len(data.protocol.extractors)), fill_value=0)


def study_report(selection: Selection) -> Report:
    protocol, lists = selection.data.protocol, _PhraseLists(selection)
    if selection.verdicts.empty:
        advice = "No verdict counts yet. Export the study again once a judge has submitted a review."
        parts = [Part("", [Section("empty", "No results", advice)])]
    else:
        parts = [Part(page.title, page.sections(selection, lists.link)) for page in pages(selection)]
    return Report(
        protocol.title,
        parts,
        subtitle=f"Results for {', '.join(by_language.extractor_labels(selection))}. {selection.filters}.",
        banner=SIMULATED_NOTICE if protocol.simulated else "",
        mark=protocol.mark,
        linked=lists.sections(),
    )
