"""What is on a page. Lengths are in points, and `y` is a baseline's distance from the top."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Face(NamedTuple):
    name: str = ""
    bold: bool = False
    italic: bool = False
    typewriter: bool = False
    math: bool = False


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    face: Face


# A paper has some 50,000 glyphs, and plain tuples are several times as quick to make and to take apart.
GlyphFields = tuple[str, float, float, float, float, Face]


@dataclass(slots=True, eq=False)
class Line:
    """A line of one column, or of one cell of a table."""

    text: str
    left: float
    right: float
    y: float
    size: float
    face: Face = field(default_factory=Face)  # the one that most of its letters have
    uniform: bool = True  # whether nearly all of its letters have that face
    lead_words: int = 0  # how many words at its start are set like a run-in heading
    marked: bool = False  # whether a footnote's mark stood before it
    in_row: bool = False  # whether other cells stand beside it

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(slots=True)
class Page:
    width: float
    height: float
    lines: list[Line]
    pictured: float = 0.0  # the share of the page that pictures cover
    drawn: bool = False  # whether anything but text is on it
    recognised: bool = False  # whether the text comes from OCR, so that its faces and sizes are guesses
