"""What a font's codes mean and how wide they are, where pdfminer does not know or is wrong."""

import re
import statistics
from collections.abc import Mapping
from typing import Any

from pdfminer.encodingdb import name2unicode
from pdfminer.fontmetrics import FONT_METRICS
from pdfminer.pdffont import PDFFont, PDFType3Font
from pdfminer.pdftypes import list_value, resolve1
from pdfminer.psparser import PSLiteral

from extractor.readers.ligatures import placeholder
from extractor.readers.pdf.page import Face
from extractor.readers.symbols import SYMBOL_FONT

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?!um))|BX|^CMB\d|^SF[BS]X|^Lin\w+[TO]BI?$|[-.,+]B[dI]?(?:It)?(?:\+\w+)?$|\dB$"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant)|^(?:CM|SF)(?:TI|SL|BXTI|BI)|^Lin\w+[TO]B?I$|[-.,]B?It?(?:\+\w+)?$"
)
_TYPEWRITER = re.compile(
    r"(?i:courier|mono(?!type)|consol|typewriter|menlo|nimbusmon)|^(?:CM|SF|t1x|tx)S?L?(?:TT|tt)"
)
_MATH = re.compile(
    r"^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FSR]M|r?[tp]x(?:mi|sy|ex)|R?MT(?:MI|SY|EX))|Math(?!ematica)|Symbol"
)
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd-\uffff]")
_TEX_GREEK = dict(enumerate("ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ"))
_TEX_SIGNS = dict(enumerate("−·×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→")) | {
    49: "∞",
    50: "∈",
    102: "{",
    103: "}",
    104: "⟨",
    105: "⟩",
    106: "|",
    107: "‖",
    112: "√",
}
_BUILT_IN_ENCODINGS = {
    re.compile(r"^(?:Symbol|StandardSym)"): SYMBOL_FONT,
    re.compile(r"^CMMI"): _TEX_GREEK | {58: ".", 59: ",", 61: "/"},
    re.compile(r"^CMB?SY"): _TEX_SIGNS,
    re.compile(r"^CMEX"): dict.fromkeys(range(128), " ")
    | {80: "∑", 81: "∏", 82: "∫", 88: "∑", 89: "∏", 90: "∫"},
}
# The maths fonts of many journals, whose names start with "Adv", give their signs the names of letters.
_ADVENT_SIGNS = str.maketrans("ðÞ¼þ½jhifg", "()=+[|⟨⟩{}")
_ADVENT_SYMBOLS = "AdvP4C4E74"
_GREEK = {code: letter for code, letter in SYMBOL_FONT.items() if chr(code).isascii() and chr(code).isalpha()}
_LOOK_ALIKES = str.maketrans(
    {"\xad": "-", "\u2010": "-", "\u2011": "-", "\xa0": " ", "\u2126": "Ω", "\u2206": "Δ"}
)
_REFERENCE_WIDTHS = FONT_METRICS["Times-Roman"][1]


class Font(dict[int, tuple[str, float]]):
    """Maps a code to its text and its width at size 1, working each out once."""

    def __init__(self, font: PDFFont, spec: Mapping[str, Any]) -> None:
        self._font = font
        name = re.sub(r"^[A-Z]{6}\+", "", str(getattr(font, "basefont", "")))
        self.face = _face(name or f"unnamed-{id(font)}", font)
        self.em = _em_of_type3(font) if isinstance(font, PDFType3Font) else 1.0
        self._glyph_names = _glyph_names(spec)
        self._built_in = next(
            (table for known, table in _BUILT_IN_ENCODINGS.items() if known.match(name)), {}
        )
        self._misnamed = self._true_letters(name) if name.startswith("Adv") else {}

    def _true_letters(self, name: str) -> Mapping[int, int | str]:
        """A font of signs or of Greek gives itself away by its few "letters" and their widths."""
        widths = {
            self._text(code): width
            for code, width in self._font.widths.items()
            if width and isinstance(code, int)
        }
        letters = set(filter(str.isalpha, widths))
        if "e" not in letters and (letters & set("Þ¼þ") or name == _ADVENT_SYMBOLS):
            return _ADVENT_SIGNS
        if letters == {"d"} and widths["d"] > 800:
            return {ord("d"): "•"}
        is_plain = name.startswith("AdvP") and not (self.face.bold or self.face.italic)
        has_mu = widths.get("m", 1000) < 650 and len(set(widths.values())) > 1  # but not a typewriter's "m"
        return _GREEK if has_mu or (is_plain and letters <= set("abgdk") and len(widths) < 6) else {}

    def __missing__(self, code: int) -> tuple[str, float]:
        text = self._text(code).translate(self._misnamed)
        listed = self._font.widths.get(text, 0) / 1000  # the standard fonts list their widths by character
        self[code] = text, listed or self._font.char_width(code) or self._guess_width()
        return self[code]

    def _guess_width(self) -> float:
        return 0.0 if any(self._font.widths.values()) else 0.5

    def _text(self, code: int) -> str:
        stated, name = self._stated(code), self._glyph_names.get(code)
        named = _spelled(name) if name else ""
        if len(named) > 1 or (named and "\ufb00" <= named <= "\ufb04"):
            return named  # a map to Unicode often cuts a ligature down to its first letter
        if stated in ("\t", "\r", "\n") and self._font.is_multibyte():
            return " "
        if len(stated) == 1 and self._built_in is SYMBOL_FONT and "\uf000" <= stated <= "\uf0ff":
            return SYMBOL_FONT.get(ord(stated) - 0xF000, " ")
        if stated == "\uf0b7":
            return "•"
        for text in (stated, named, *self._encoded(code, name)):
            if text and not _UNPRINTABLE.search(text):
                return text.translate(_LOOK_ALIKES)
        return placeholder(code)

    def _stated(self, code: int) -> str:
        unicode_map = getattr(self._font, "unicode_map", None)
        try:
            return unicode_map.get_unichr(code) if unicode_map else ""
        except (KeyError, ValueError):
            return ""

    def _encoded(self, code: int, name: str | None) -> list[str]:
        """The meanings that the font's encoding gives a code, most trusted first."""
        if self._font.is_multibyte():
            return []
        # A glyph with a made-up name is not the standard one of its code, unless the name is that code.
        is_standard = name is None or (code < 127 and bool(re.search(r"\d|^[A-Z]{2}$|^#", name)))
        standard = getattr(self._font, "cid2unicode", {}) if is_standard else {}
        return [self._built_in.get(code, ""), standard.get(code, "")]


def _face(name: str, font: PDFFont) -> Face:
    return Face(
        name,
        bold=bool(_BOLD.search(name) or font.flags & 1 << 18),
        italic=bool(_ITALIC.search(name) or font.italic_angle),
        typewriter=bool(_TYPEWRITER.search(name)),
        math=bool(_MATH.search(name)),
    )


def _glyph_names(spec: Mapping[str, Any]) -> dict[int, str]:
    encoding = resolve1(spec.get("Encoding"))
    names, code = {}, 0
    for entry in list_value(encoding.get("Differences", [])) if isinstance(encoding, dict) else ():
        if isinstance(entry, PSLiteral):
            names[code] = str(entry.name)
        code = entry if isinstance(entry, int) else code + 1
    return names


def _spelled(glyph_name: str) -> str:
    try:
        text = name2unicode(glyph_name)
    except (KeyError, ValueError):
        return ""
    if "\uf721" <= text <= "\uf7ff":  # Adobe's private codes for small capitals and old-style figures
        return chr(ord(text[0]) - 0xF700)
    return text


def _em_of_type3(font: PDFType3Font) -> float:
    """A bitmap font is drawn at any scale, so its size is told from the widths of its letters."""
    widths = {code: abs(font.char_width(code)) for code in range(256)}
    ratios = [
        width * 1000 / _REFERENCE_WIDTHS[chr(code)]
        for code, width in widths.items()
        if width and chr(code).isascii() and chr(code).isalnum()
    ]
    ratios = ratios or [width / 0.6 for width in widths.values() if width] or [1.0]
    em = statistics.median(ratios)
    return 1.0 if 0.8 < em < 1.35 else em / 1.05
