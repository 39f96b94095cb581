"""A PDF's pages as pictures, and where a stretch of its text stands on them. Run this in a sandbox.

The reader has joined hyphens, mended ligatures and reordered columns, so only letters are compared.
"""

import io
import math
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import pypdfium2
from PIL import ImageDraw

from extractor.errors import KeyjuryError

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the page
_WIDTH, _MOST_PIXELS = 1400, 6_000_000
_UNITS = 10_000
_REACHES = ((24, 24), (16, 0), (0, 16), (4, 4), (6, 0), (0, 6), (0, 0))  # letters before and after


class Passage(NamedTuple):
    before: str
    text: str
    after: str


class Withheld(NamedTuple):
    """Text to blank out."""

    surely: Sequence[str] = ()  # if one of these cannot be found, no page is shown
    if_found: Sequence[str] = ()


def places(
    data: bytes, passages: Sequence[Passage], withheld: Withheld
) -> tuple[int, list[tuple[int, list[Box]] | None]]:
    """The number of pages, and for each passage its page, from 1, with a box for each of its lines."""
    with pypdfium2.PdfDocument(data) as document:
        pages = [_Page(document, index) for index in range(len(document))]
        _require_found(withheld.surely, pages)
        whole, starts = (
            "".join(page.letters for page in pages),
            [0, *accumulate(len(page.letters) for page in pages)],
        )
        found: list[tuple[int, list[Box]] | None] = []
        for passage in passages:
            start = _find(passage, whole)
            index = bisect_right(starts, start) - 1
            found.append(
                (index + 1, pages[index].boxes(start - starts[index], len(_letters(passage.text))))
                if start >= 0
                else None
            )
        return len(pages), found


def picture(data: bytes, number: int, withheld: Withheld) -> bytes | None:
    """A JPEG of the page with this number, from 1, if there is one."""
    with pypdfium2.PdfDocument(data) as document:
        if not 1 <= number <= len(document):
            return None
        pages = [_Page(document, index) for index in range(len(document))]
        _require_found(withheld.surely, pages)
        page = pages[number - 1]
        width, height = page.drawn.get_size()
        scale = min(_WIDTH / width, math.sqrt(_MOST_PIXELS / (width * height)))
        image = page.drawn.render(scale=scale, may_draw_forms=False).to_pil().convert("RGB")
        for text in (*withheld.surely, *withheld.if_found):
            for left, top, right, bottom in page.cover(text):
                corners = (
                    left * image.width - 4,
                    top * image.height - 5,
                    right * image.width + 4,
                    bottom * image.height + 5,
                )
                ImageDraw.Draw(image).rectangle(corners, fill="#d8d9e0")
    image.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


class _Page:
    def __init__(self, document: Any, index: int) -> None:
        self._document, self._index = document, index

    @cached_property
    def drawn(self) -> Any:
        return self._document[self._index]

    @cached_property
    def letters(self) -> str:
        return "".join(self._characters)

    def boxes(self, start: int, length: int) -> list[Box]:
        first, last = (
            bisect_right(self._ends, at) for at in (start, min(start + length, len(self.letters)) - 1)
        )
        count = self._text.count_rects(first, last - first + 1)
        return list(_by_line(self._box(*self._text.get_rect(index)) for index in range(count)))

    def cover(self, text: str) -> list[Box]:
        """The boxes of a block, also if something in its middle was read otherwise."""
        wanted, ends = _letters(text), 12
        start, length = self.letters.find(wanted), len(wanted)
        if start < 0 and length > 2 * ends and (start := self.letters.find(wanted[:ends])) >= 0:
            end = self.letters.rfind(wanted[-ends:], start + length // 2, start + length * 3 // 2)
            start, length = (start, end + ends - start) if end >= 0 else (-1, 0)
        return self.boxes(start, length) if wanted and start >= 0 else []

    @cached_property
    def _text(self) -> Any:
        return self.drawn.get_textpage()

    @cached_property
    def _characters(self) -> list[str]:
        codes = (
            pypdfium2.raw.FPDFText_GetUnicode(self._text.raw, at) for at in range(self._text.count_chars())
        )
        return [_letters_of(chr(code)) if code <= 0x10FFFF else "" for code in codes]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self._characters)))

    def _box(self, left: float, bottom: float, right: float, top: float) -> Box:
        """As the page is shown, with its rotation and crop."""
        shown = pypdfium2.PdfPosConv(self.drawn, (0, 0, _UNITS, _UNITS, 0))
        across, down = map(
            sorted, zip(shown.to_bitmap(left, top), shown.to_bitmap(right, bottom), strict=True)
        )
        return across[0] / _UNITS, down[0] / _UNITS, across[1] / _UNITS, down[1] / _UNITS


def _by_line(boxes: Iterable[Box]) -> Iterator[Box]:
    line: Box | None = None
    for box in boxes:
        if line and box[1] < line[3] and line[1] < box[3] and line[0] <= box[0] < line[2] + 0.03:
            line = line[0], min(line[1], box[1]), max(line[2], box[2]), max(line[3], box[3])
        else:
            yield from [line] if line else []
            line = box
    yield from [line] if line else []


def _find(passage: Passage, whole: str) -> int:
    """By as much of its surroundings as can be found with it; -1 if it is nowhere."""
    before, text, after = map(_letters, passage)
    for back, ahead in _REACHES if text else ():
        lead = before[-back:] if back else ""
        if (start := whole.find(lead + text + after[:ahead])) >= 0:
            return start + len(lead)
    return -1


def _require_found(texts: Sequence[str], pages: Sequence[_Page]) -> None:
    if not all(any(page.cover(text) for page in pages) for text in texts):
        raise KeyjuryError("The pages cannot be shown without the authors’ keywords. Use the text.")


def _letters(text: str) -> str:
    return "".join(map(_letters_of, text))


@cache
def _letters_of(character: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", character).casefold()))
