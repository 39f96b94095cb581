"""Bytes to text."""

import re
import unicodedata

import chardet
from chardet import EncodingEra

from extractor.readers.refusals import empty, unsupported

# English with a few accents is mistaken for these rare encodings, and for those of DOS and the Mac.
_ERAS = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
_RARE = ("iso8859-3", "iso8859-4", "iso8859-10", "iso8859-14", "iso8859-16", "johab")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def encoding_of(data: bytes) -> str | None:
    """The name of Python's codec for these bytes, or None if they are not text."""
    return chardet.detect(
        data,
        encoding_era=_ERAS,
        exclude_encodings=_RARE,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]


def decode(data: bytes) -> str:
    """Decode text or a web page. Other binary data is refused."""
    encoding = encoding_of(data)
    if encoding is None:
        raise unsupported("binary data") if any(data) else empty()
    return data.decode(encoding, errors="replace")


def normalised(text: str) -> str:
    """One form for line ends and accents, so that a line's length is what its author saw."""
    # Programs that convert line ends twice write two carriage returns before each line feed.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _TERMINAL_COLOUR.sub("", text)).removeprefix("\ufeff")
