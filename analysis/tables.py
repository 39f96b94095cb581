"""One table that prints for the terminal, Markdown, spreadsheets and LaTeX. Users' text stays text."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from analysis.latex import escape_latex

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
MISSING = "–"
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Column:
    """A column of text, or of numbers if it has a format such as ",d", ".1f" or ".1%"."""

    heading: str
    format: str = ""
    interval: bool = False  # holds (low, high) pairs, which a CSV file splits into two columns
    group: str = ""  # the start of its heading, which LaTeX sets once above the neighbours that share it


@dataclass(frozen=True)
class Cell:
    """A value with decoration, which a CSV file leaves out."""

    value: Any
    bold: bool = False
    mark: str = ""  # such as a dagger for significance
    link: str = ""  # followed in HTML only
    language: str = ""  # of its text, as a code; in HTML only


@dataclass(frozen=True)
class Table:
    """Rows of plain values or `Cell`s; None and NaN are missing. The first column names the row."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    caption: str = ""

    def shown(self) -> list[list[Cell]]:
        """The rows as they are printed: every value a `Cell` that holds a string."""
        return [[_show(*pair) for pair in zip(row, self.columns, strict=True)] for row in self.rows]

    def marked(self, mark: str) -> "Table":
        """With `mark`, if there is one, in a last column, so that it goes wherever a row is copied."""
        if not mark:
            return self
        return Table([*self.columns, Column("Data")], [[*row, mark] for row in self.rows], self.caption)

    def text(self) -> str:
        lines = [[_one_line(column.heading) for column in self.columns]]
        lines += [[_one_line(cell.value + cell.mark) for cell in row] for row in self.shown()]
        widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        return "\n".join("  ".join(map(_pad, line, widths, self.columns)).rstrip() for line in lines)

    def markdown(self) -> str:
        lines = [[escape_markdown(column.heading) for column in self.columns]]
        lines += [["---:" if column.format else "---" for column in self.columns]]
        lines += [[_markdown_cell(cell) for cell in row] for row in self.shown()]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def csv(self) -> str:
        """Unrounded values, led by a byte order mark. Write it as UTF-8 with `newline=""`."""
        return "".join(csv_lines(self.headings(), self.values()))

    def headings(self) -> list[str]:
        """Of `values`, where an interval takes two columns."""
        return [heading for column in self.columns for heading in _csv_headings(column)]

    def values(self) -> list[list[Any]]:
        return [list(self._csv_row(row)) for row in self.rows]

    def latex(self, label: str = "", fit: bool = False) -> str:
        """A `table` environment that needs booktabs. `fit` shrinks a wide one, and needs graphicx too."""
        alignment = "".join("r" if column.format else "l" for column in self.columns)
        lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
        headings = (column.heading.removeprefix(column.group).lstrip() for column in self.columns)
        lines += [*_latex_groups(self.columns), _latex_row(map(Cell, headings)), r"\midrule"]
        lines += [_latex_row(row) for row in self.shown()]
        lines += [r"\bottomrule", r"\end{tabular}"]
        if fit:
            lines = [r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%", *lines, "}"]
        lines = [r"\begin{table}", r"\centering", *lines]
        if self.caption:
            lines.append(rf"\caption{{{escape_latex(self.caption)}}}")
        if label:
            lines.append(rf"\label{{{label}}}")
        return "\n".join([*lines, r"\end{table}", ""])

    def _csv_row(self, row: Sequence[Any]) -> Iterator[Any]:
        for entry, column in zip(row, self.columns, strict=True):
            value = entry.value if isinstance(entry, Cell) else entry
            if column.interval:
                yield from (None, None) if _is_missing(value) else value
            else:
                yield value


def csv_lines(headings: Sequence[str], rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """Stream a CSV file that opens right in Excel and in which no cell runs as a formula."""
    yield BYTE_ORDER_MARK + csv_text([headings])
    for row in rows:
        yield csv_text([row])


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(spreadsheet_safe, row) for row in rows)
    return buffer.getvalue()


def spreadsheet_safe(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run; numbers stay numbers."""
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if _is_missing(value) else value


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_|<>\[\]&~$])", r"\\\1", _one_line(text))


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _show(entry: Any, column: Column) -> Cell:
    cell = entry if isinstance(entry, Cell) else Cell(entry)
    return Cell(_formatted(cell.value, column), cell.bold, cell.mark, cell.link, cell.language)


def _formatted(value: Any, column: Column) -> str:
    if _is_missing(value):
        return MISSING
    if isinstance(value, str):
        return value
    if column.interval:
        return " to ".join(format(bound, column.format) for bound in value)
    return format(value, column.format)


def _csv_headings(column: Column) -> list[str]:
    return [f"{column.heading}, low", f"{column.heading}, high"] if column.interval else [column.heading]


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _width(text: str) -> int:
    """Terminal columns: two for a wide East Asian character, none for a combining accent."""
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def _pad(text: str, width: int, column: Column) -> str:
    padding = " " * (width - _width(text))
    return padding + text if column.format else text + padding


def _markdown_cell(cell: Cell) -> str:
    text = escape_markdown(cell.value)
    return (f"**{text}**" if cell.bold else text) + escape_markdown(cell.mark)


def _latex_groups(columns: Sequence[Column]) -> list[str]:
    cells, rules, start = [], [], 1
    for group, members in groupby(column.group for column in columns):
        width = len(list(members))
        cells.append(rf"\multicolumn{{{width}}}{{c}}{{{escape_latex(group)}}}")
        rules += [rf"\cmidrule(lr){{{start}-{start + width - 1}}}"] * bool(group)
        start += width
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _latex_row(cells: Iterable[Cell]) -> str:
    return " & ".join(map(_latex_cell, cells)) + r" \\"


def _latex_cell(cell: Cell) -> str:
    text = escape_latex(cell.value)
    text = rf"\textbf{{{text}}}" if cell.bold else text
    return text + (rf"\textsuperscript{{{escape_latex(cell.mark)}}}" if cell.mark else "")
