"""A row of a table, whatever form the table came in."""

from collections.abc import Callable
from typing import Any, NamedTuple

from extractor.readers.cleaning import clean_text

Known = Callable[[str], object]  # whether a column of this name means something to the table's reader

INDEX = ""  # pandas and R write their index under no name
PHRASES = "keyphrases"  # the column that a bare list of phrases stands in


class Row(NamedTuple):
    number: int  # the line, or else the position
    place: str  # the file and line, for messages
    cells: dict[str, Any]  # by `column_name`
    fault: str = ""  # why it has no cells


def column_name(heading: object) -> str:
    return clean_text(str(heading)).replace("\ufeff", "").strip().lower()
