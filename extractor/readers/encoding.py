"""Bytes to text: by byte order mark, by declaration, or by trial."""

import codecs
import re
import unicodedata

from extractor.readers.refusals import unsupported

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_DECLARATION = re.compile(
    rb"<(?:meta\b[^>]{0,200}?charset|\?xml[^>]{0,80}?encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE
)
# Browsers read the first two as Windows-1252, and a page that gets this far is in no form of Unicode.
_MISLEADING = re.compile(r"ascii|iso8859-1|utf-.*|.*-escape")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a\x7f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SAMPLE = 65_536


def decode(data: bytes) -> str:
    """Decode text or a web page. Other binary data is refused."""
    text = _decode(data)
    sample = text[:_SAMPLE].replace("\0", "")
    if len(_CONTROL.findall(sample)) > max(4, 0.05 * len(sample)):
        raise unsupported("binary data")
    return text


def normalised(text: str) -> str:
    """One form for line ends and accents, so that a line's length is what its author saw."""
    # Programs that convert line ends twice write two carriage returns before each line feed.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _TERMINAL_COLOUR.sub("", text)).removeprefix("\ufeff")


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        return data.decode(encoding, errors="replace")
    text = data.decode("utf-8", errors="surrogateescape")
    if not (stray := len(re.findall("[\udc80-\udcff]", text[: 16 * _SAMPLE]))):
        return text
    if len(re.findall("[\x80-\ud7ff]", text[: 16 * _SAMPLE])) >= stray:  # UTF-8, with a few bytes pasted in
        text = re.sub("\udced[\udca0-\udcbf][\udc80-\udcbf]", "", text)  # a lone surrogate, encoded
        return re.sub(
            "[\udc80-\udcff]", lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text
        )
    return data.decode(_declared(data) or _detected(data), errors="replace")


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd.count(0) > 0.6 * len(odd) and even.count(0) < 0.1 * len(even):
        return "utf-16-le"
    if even.count(0) > 0.6 * len(even) and odd.count(0) < 0.1 * len(odd):
        return "utf-16-be"
    return None


def _declared(data: bytes) -> str | None:
    label = _DECLARATION.search(data[:_SAMPLE])
    try:
        name = codecs.lookup(label[1].decode()).name if label else ""
        b"\xe9".decode(name, errors="replace")
    except (LookupError, UnicodeError):
        return None
    return None if _MISLEADING.fullmatch(name) else name


def _detected(data: bytes) -> str:
    """Detectors mistake Windows-1252 for its neighbours, so they hear only text of another script."""
    sample = data[:_SAMPLE]
    if len(re.findall(rb"[\x80-\xff]{3}", sample)) < 0.05 * len(sample):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    if best is None:
        raise unsupported("binary data")
    return best.encoding
