"""The result of `benchmark` and `score`."""

from collections.abc import Sequence
from math import nan

import pandas as pd
import plotly.graph_objects as go

from analysis.benchmark import writing
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.sections import sections as sections_of
from analysis.report import Section
from keyjury import sections


class Scores(pd.DataFrame):
    """results.csv as a DataFrame, a row a dataset and model. What is derived from it is a plain one."""

    _metadata = ["_boards"]
    _boards: Sequence[Leaderboard]

    @classmethod
    def of(cls, boards: Sequence[Leaderboard]) -> "Scores":
        rows = writing.result_rows(boards)
        scores = cls([{key: nan if value is None else value for key, value in row.items()} for row in rows])
        scores._boards = boards
        return scores

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The report's tables, by their section's id."""
        return sections.tables(self._sections())

    @property
    def figures(self) -> dict[str, go.Figure]:
        """The report's charts, by their section's id."""
        return sections.figures(self._sections())

    @property
    def remarks(self) -> list[str]:
        """How the scores came about: what was missing, assumed or fitted."""
        return [f"{board.dataset}, {remark}" for board in self._boards for remark in board.remarks()]

    def latex(self) -> str:
        """The table for a paper, with its marks of significance and its signatures."""
        return writing.formatted(self._boards, "latex")

    def _sections(self) -> list[Section]:
        if len(self._boards) == 1:
            return sections_of(self._boards[0])
        return [section for part in writing.report(self._boards).parts for section in part.sections]
