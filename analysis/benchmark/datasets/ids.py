"""Find the column that names a table's documents."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from analysis.benchmark.datasets import columns, fields
from analysis.benchmark.datasets.table import Row, Table

_LONGEST = 255


class IdColumn(NamedTuple):
    name: str | None  # None if there are only the rows' numbers
    is_guess: bool

    def __str__(self) -> str:
        return f'the column "{self.name}"' if self.name else "the first column, which has no name"


def id_column(table: Table, text: str | None = None) -> IdColumn:
    """One that is called an id, or else the likeliest that tells the documents apart by their `text`."""
    names = tuple(name for name in table.columns if name not in (text, columns.of_language(table.columns)))
    if not columns.is_web_of_science(names):
        with fields.reported_at(str(table.source)):
            if name := columns.the_one(names, columns.ID, "id"):
                return IdColumn(name, is_guess=False)
    for name in columns.named(names, columns.LIKELY_ID):
        if _tells_apart(table, name, text):
            return IdColumn(name, is_guess=True)
    labels = columns.named(names, columns.ROW_LABEL)
    first = [name for name in names if name not in labels][:1]
    for name in [*filter(_is_unknown, first), *labels]:
        if _tells_apart(table, name, text, spaces=name in labels) and not (
            name in labels and _counts_rows(table, name)
        ):
            return IdColumn(name, is_guess=True)
    return IdColumn(None, is_guess=True)


def other_ids(row: Row) -> dict[str, str]:
    """A document's DOI and the like, by their column."""
    names = columns.named(tuple(row.cells), columns.LIKELY_ID)
    return {f'the column "{name}"': found for name in names if (found := _as_id(row.cells[name]))}


def _is_unknown(name: str) -> bool:
    return not columns.is_known(name) and not columns.named((name,), columns.NUMBERED_PHRASE)


def _tells_apart(table: Table, name: str, text: str | None, spaces: bool = True) -> bool:
    """An id may be repeated, as in long form, but only with the same text."""
    texts: dict[str, int] = {}
    for row in table.sound_rows():
        found, content = _as_id(row.cells.get(name)), hash(str(row.cells.get(text)) if text else "")
        if not found or (" " in found and not spaces) or texts.setdefault(found, content) != content:
            return False
    return True


def _counts_rows(table: Table, name: str) -> bool:
    """pandas counts from 0, and R, in the files that it writes, from 1."""

    def offsets() -> Iterator[int | None]:
        for position, row in enumerate(table.sound_rows()):
            label = _as_id(row.cells.get(name))
            yield int(label) - position if label.isdecimal() else None

    return set(offsets()) in ([{0}, {1}] if table.is_grid else [{0}])


def _as_id(cell: Any) -> str:
    with suppress(ValueError):
        if len(found := fields.identifier(cell)) <= _LONGEST:
            return found
    return ""
