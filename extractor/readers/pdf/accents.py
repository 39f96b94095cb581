"""Accents that are drawn as glyphs of their own, over or under a letter."""

import unicodedata
from collections.abc import Sequence

from extractor.readers.ligatures import PLACEHOLDER, placeholder
from extractor.readers.pdf.page import Glyph, GlyphFields

_GRAVE, _ACUTE, _CIRCUMFLEX, _TILDE, _MACRON, _BREVE, _DOT, _DIAERESIS = map(
    chr, [*range(0x300, 0x305), *range(0x306, 0x309)]
)
_RING, _DOUBLE_ACUTE, _CARON, _CEDILLA, _OGONEK = "\u030a", "\u030b", "\u030c", "\u0327", "\u0328"
_STROKE = "\u0337"
_CLASSIC_TEX = {
    18: _GRAVE,
    19: _ACUTE,
    20: _CARON,
    21: _BREVE,
    22: _MACRON,
    23: _RING,
    24: _CEDILLA,
    32: _STROKE,
    127: _DIAERESIS,
}
_ACCENTS = (
    {
        "`": _GRAVE, "´": _ACUTE, "ˆ": _CIRCUMFLEX, "^": _CIRCUMFLEX, "˜": _TILDE, "~": _TILDE, "¯": _MACRON,
        "ˉ": _MACRON, "˘": _BREVE, "˙": _DOT, "¨": _DIAERESIS, "˚": _RING, "˝": _DOUBLE_ACUTE, "ˇ": _CARON,
        "¸": _CEDILLA, "˛": _OGONEK, "€": _DIAERESIS,  # TeX's, under the wrong name
    }
    | {placeholder(code): mark for code, mark in _CLASSIC_TEX.items()}
)  # fmt: skip
_DOTLESS = {"ı": "i", "ȷ": "j", placeholder(16): "i"}
_STROKED = {"l" + _STROKE: "ł", "L" + _STROKE: "Ł"}


def combine_accents(glyphs: Sequence[GlyphFields]) -> list[GlyphFields]:
    """Merge each accent into the letter that it overlaps; some typesetters draw it many glyphs later."""
    merged = list(glyphs)
    used = set()
    texts = [glyph[0] for glyph in glyphs]
    marks = {text for text in set(texts) if text in _ACCENTS or PLACEHOLDER.match(text)}
    for at in [at for at, text in enumerate(texts) if text in marks] if marks else ():
        accent = Glyph(*glyphs[at])
        nearby = (
            (at + 1, at - 1, at + 2, *range(at - 2, at - 100, -1)) if accent.text in _ACCENTS else (at + 1,)
        )
        base = next((n for n in nearby if 0 <= n < len(merged) and _carries(merged[n], accent)), None)
        if base is not None:
            carrier = Glyph(*merged[base])
            letter = _DOTLESS.get(carrier.text, carrier.text) + _ACCENTS.get(accent.text, "")
            merged[base] = carrier._replace(text=_STROKED.get(letter) or unicodedata.normalize("NFC", letter))
            used.add(at)
    return [glyph for at, glyph in enumerate(merged) if at not in used] if used else merged


def _carries(letter: GlyphFields, accent: Glyph) -> bool:
    text, left, right, y, size, _ = letter
    middle = (accent.left + accent.right) / 2
    is_letter = text in _DOTLESS or (text.isalpha() and text not in _ACCENTS)
    return (
        is_letter
        and abs(middle - (left + right) / 2) < 0.45 * (right - left)
        and abs(y - accent.y) < 0.6 * size
    )
