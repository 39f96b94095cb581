"""The Symbol font, which draws Greek letters and signs at the codes of Latin ones."""

import string

_GREEK = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ"
_SIGNS = {
    0x22: "∀", 0x24: "∃", 0x2D: "−", 0x40: "≅", 0x7E: "∼", 0xA2: "′", 0xA3: "≤", 0xA5: "∞", 0xAB: "↔",
    0xAC: "←", 0xAE: "→", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB5: "∝", 0xB6: "∂", 0xB7: "•",
    0xB8: "÷", 0xB9: "≠", 0xBA: "≡", 0xBB: "≈", 0xC7: "∩", 0xC8: "∪", 0xCE: "∈", 0xD2: "®", 0xD3: "©",
    0xD4: "™", 0xD5: "∏", 0xD6: "√", 0xD7: "⋅", 0xDE: "⇒", 0xE5: "∑", 0xF2: "∫",
}  # fmt: skip

SYMBOL_FONT = (
    {ord(same): same for same in " !#%&()+,./0123456789:;<=>?[]_{|}"}
    | dict(zip(map(ord, string.ascii_uppercase + string.ascii_lowercase), _GREEK, strict=True))
    | _SIGNS
)
# Word processors store the font's characters in the private use area, from U+F000.
_PRIVATE = {0xF000 + code: character for code, character in SYMBOL_FONT.items()}


def from_symbol_font(text: str) -> str:
    return text.translate(SYMBOL_FONT | _PRIVATE)


def from_private_symbols(text: str) -> str:
    """Only where the font is unknown: dingbat fonts use the same area, but not inside a word."""
    return text if text.isascii() else text.translate(_PRIVATE)
