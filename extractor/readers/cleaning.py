"""Characters that must never reach a page, a database or a phrase."""

import re
import unicodedata

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Controls, surrogates and non-characters, and the overrides that make a text display backwards.
_BROKEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)
# Soft hyphens, zero-width marks, object placeholders, and private characters that only one font can draw.
_INVISIBLE = re.compile(
    "[\xad\u200b\u200c\u200e\u200f\u2060-\u2064\ufeff\ufff9-\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]"
    "|\u200d(?![\u2600-\u27bf\U0001f300-\U0001faff])"  # the joiner stays inside an emoji
)
_TYPOGRAPHIC = re.compile("[\ufb00-\ufb06\u2010\u2011\U0001d400-\U0001d7ff]")


def clean_text(text: str) -> str:
    """Make any string safe to store and show. Tabs stay, and every line end becomes a line feed."""
    return _BROKEN.sub("", _LINE_END.sub("\n", text))


def tidy(text: str) -> str:
    """The text of one block: a single line in NFC, with ligatures spelled out and nothing invisible."""
    visible = _INVISIBLE.sub("", clean_text(text))
    return " ".join(unicodedata.normalize("NFC", _TYPOGRAPHIC.sub(_plain_form, visible)).split())


def _plain_form(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")
