"""The glyphs of each page in the order that the file stores them, without pdfminer's layout analysis."""

import io
import logging
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFGraphicState, PDFPageInterpreter, PDFResourceManager, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import stream_value
from pdfminer.utils import Matrix, apply_matrix_pt, apply_matrix_rect, decode_text, mult_matrix

from extractor.readers import limits
from extractor.readers.lexicon import word_set
from extractor.readers.pdf import paint
from extractor.readers.pdf.content import operations
from extractor.readers.pdf.fonts import Font
from extractor.readers.pdf.lines import lines_of
from extractor.readers.pdf.page import Glyph, GlyphFields, Page

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns about every harmless oddity of a file

_FILLED, _INVISIBLE = 0, 3  # rendering modes; the second is that of an OCR layer
_SCAN = 0.5  # of a page; invisible text on so large a picture says what the picture shows
_MOST_SKEW = 0.1  # radians; text that slants more is a watermark or a label
_PAINTING = word_set("S s f F f* B B* b b* sh n")
_HANDLERS = {
    operator: getattr(
        PDFPageInterpreter, "do_" + operator.replace("*", "_a").replace("'", "_q").replace('"', "_w")
    )
    for operator in word_set("q Q cm Do BT Tc Tw Tz TL Tf Tr Ts Td TD Tm T* TJ Tj ' \" BMC BDC EMC")
}


def read_pages(data: bytes) -> Iterator[Page]:
    sources = list(PDFPage.create_pages(PDFDocument(PDFParser(io.BytesIO(data)))))
    limits.check_pages(len(sources))
    resources = _Resources()
    words = 0
    for source in sources:
        collector = _Collector(resources)
        _Interpreter(resources, collector).process_page(source)
        page = collector.page()
        words += sum(len(line.text.split()) for line in page.lines)
        limits.check_length(words=words)
        yield page


class _Resources(PDFResourceManager):
    def __init__(self) -> None:
        super().__init__()
        self.fonts: dict[PDFFont, Font] = {}

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        font = super().get_font(objid, spec)
        if font not in self.fonts:
            self.fonts[font] = Font(font, spec)
        return font


class _Interpreter(PDFPageInterpreter):
    """Runs only the operators that place text, and what may lie behind it."""

    device: "_Collector"

    def execute(self, streams: Sequence[object]) -> None:
        sources = [stream_value(stream) for stream in streams]
        self.stream_ids = {source.objid for source in sources if source.objid is not None}
        if self.stream_ids & self.parent_stream_ids:  # a form that draws itself
            return
        path: paint.Path = []
        for operator, operands in operations(b"\n".join(source.get_data() for source in sources)):
            if handler := _HANDLERS.get(operator):
                count = handler.__code__.co_argcount - 1
                if operator == '"':  # pdfminer forgets that it starts a line
                    self.do_T_a()
                if len(operands) >= count:
                    handler(self, *operands[len(operands) - count :])
                    self.device.set_ctm(self.ctm)  # pdfminer leaves a form's matrix in force after the form
            elif operator == "ID":
                self.device.render_image("inline", None)
            elif operator in paint.PATH_PARTS:
                path.append((operator, operands))
            elif operator in paint.FILL_COLOURS:
                self.graphicstate.ncolor = paint.lightness(operator, operands)
            elif operator in _PAINTING:
                self.device.paint(operator, path, self.ctm, _lightness(self.graphicstate))
                path = []


class _Collector(PDFDevice):
    """Gathers one page's glyphs by the direction that they run in, each turned upright."""

    def __init__(self, resources: _Resources) -> None:
        super().__init__(resources)
        self._fonts = resources.fonts
        self._glyphs: dict[int, list[GlyphFields]] = defaultdict(list)
        self._current: list[GlyphFields] = []
        self._tags: list[tuple[str | None, list[GlyphFields], int]] = []
        self._box = (0.0, 0.0, 612.0, 792.0)
        self._picture_area = 0.0
        self._drawn = False
        self._backdrop = paint.Backdrop()
        self._invisible: list[GlyphFields] = []

    def page(self) -> Page:
        """The page as read in its main direction; a stamp along the margin runs in another."""
        turns = max(self._glyphs, key=lambda turns: len(self._glyphs[turns]), default=0)
        left, bottom, right, top = apply_matrix_rect(_upright(turns), self._box)
        width, height = right - left, top - bottom
        pictured = self._picture_area / max(width * height, 1)
        recognised = len(self._invisible) > len(self._glyphs[turns]) / 2
        unseen = set() if recognised or pictured > _SCAN else set(self._invisible)
        seen = (
            [glyph for glyph in self._glyphs[turns] if glyph not in unseen] if unseen else self._glyphs[turns]
        )
        glyphs = [
            (text, start - left, end - left, top - y, size, face)
            for text, start, end, y, size, face in seen
            if left - size <= start <= right + width and bottom - size <= y <= top + size
        ]
        return Page(width, height, lines_of(glyphs, recognised), pictured, self._drawn, recognised)

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        self._box = apply_matrix_rect(ctm, page.mediabox)

    def render_image(self, name: str, stream: Any) -> None:
        a, b, c, d, _, _ = self.ctm or (0,) * 6
        self._picture_area += abs(a * d - b * c)
        if self.ctm:
            self._backdrop.picture(self.ctm)
        self._drawn = True

    def paint(self, operator: str, path: paint.Path, matrix: Matrix, lightness: float) -> None:
        self._drawn |= operator != "n"
        self._backdrop.is_shaded |= operator == "sh"
        if operator[0] in "fFBb":
            self._backdrop.fill(path, matrix, lightness)

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        actual = props.get("ActualText") if isinstance(props, dict) else None
        self._tags.append(
            (decode_text(actual) if isinstance(actual, bytes) else None, self._current, len(self._current))
        )

    def end_tag(self) -> None:
        """Browsers and word processors name a ligature in a tag around it."""
        actual, glyphs, start = self._tags.pop() if self._tags else (None, [], 0)
        if actual and actual.isalpha() and len(actual) < 5 and glyphs[start:]:
            first, last = Glyph(*glyphs[start]), Glyph(*glyphs[-1])
            glyphs[start:] = [first._replace(text=actual, right=last.right)]

    def render_string(self, textstate: PDFTextState, seq: Any, ncs: Any, graphicstate: Any) -> None:
        if textstate.font is None or self.ctm is None:
            return
        matrix = mult_matrix(textstate.matrix, self.ctm)
        sign = math.copysign(1, textstate.fontsize * textstate.scaling)
        angle = math.atan2(sign * matrix[1], sign * matrix[0])
        turns = round(angle / (math.pi / 2))
        is_straight = abs(angle - turns * math.pi / 2) < _MOST_SKEW
        is_white = textstate.render == _FILLED and _lightness(graphicstate) > paint.WHITE
        is_hidden = is_white and not self._backdrop.covers(apply_matrix_pt(matrix, textstate.linematrix))
        self._current = self._glyphs[turns % 4] if is_straight and not is_hidden else []
        before = len(self._current)
        self._place(textstate, textstate.font, seq, mult_matrix(matrix, _upright(turns % 4)))
        if textstate.render == _INVISIBLE:
            self._invisible += self._current[before:]

    def _place(self, state: PDFTextState, source: PDFFont, seq: Any, matrix: Matrix) -> None:
        font, (a, b, c, d, e, f) = self._fonts[source], matrix
        x, y = state.linematrix
        scaling = state.scaling / 100
        em, letter_space = state.fontsize * scaling, state.charspace * scaling
        word_space = 0 if source.is_multibyte() else state.wordspace * scaling
        stretch = letter_space if state.render == _INVISIBLE else 0  # OCR spreads a word over its picture
        size = round(abs(state.fontsize * d * font.em), 1)
        e, f = e + c * (y + state.rise), f + d * (y + state.rise)
        glyphs, face = self._current if size else [], font.face
        for item in seq:
            if isinstance(item, bytes):
                for code in source.decode(item):
                    text, width = font[code]
                    width *= em
                    glyphs.append((text, a * x + e, a * (x + width + stretch) + e, b * x + f, size, face))
                    x += width + letter_space + word_space if code == 32 else width + letter_space
            elif isinstance(item, (float, int)):
                x -= item * em / 1000
        state.linematrix = (x, y)


def _lightness(state: PDFGraphicState) -> float:
    return state.ncolor if isinstance(state.ncolor, float) else 0


def _upright(turns: int) -> Matrix:
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][turns]
    return (cos, -sin, sin, cos, 0, 0)
