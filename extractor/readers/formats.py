"""Tell a file's format from its content."""

import io
import re

from extractor.errors import UnreadableDocument
from extractor.readers.refusals import damaged, password, unsupported

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OTHER_FORMATS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar": "an archive",
    rb"(?:From: <Saved by|MIME-Version: 1\.0\s+Content-Type: multipart)": "a web archive (MHTML)",
    rb"%!PS": "a PostScript file",
    rb"\x7fELF|MZ.\0": "a program",
}


def binary_format(data: bytes) -> str | None:
    """The name of the reader for a file that is not plain text, HTML or Markdown."""
    # Servers and mail programs put things before a PDF's header; a text that only quotes it has no objects.
    if data.lstrip().startswith(b"%PDF-") or (
        re.search(rb"%PDF-\d\.\d\s*[\r\n%]", data[:1024]) and b"endobj" in data and data[:2] != b"PK"
    ):
        return "pdf"
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_format(data)
    if data.startswith(_OLE):
        return _ole_format(data)
    if data[:100].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return "rtf"
    for signature, description in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise unsupported(description)
    return None


def text_format(text: str) -> str:
    """The name of the reader for decoded text."""
    start = re.sub(r"^(?:\s|<\?xml[^>]*>|<!--.*?-->)+", "", text[:20_000], flags=re.DOTALL).lower()
    if re.match(r"<(?:!doctype\s+html|html|head|body|meta|title|script|link|style)\b", start):
        return "html"
    if start.startswith("<") and re.search(r"<(?:article-meta|journal-meta)\b", start):
        return "jats"
    if text.lstrip().startswith("<?xml") or start.startswith(("<!doctype", "<svg")):
        raise unsupported("XML")
    if re.search(r"^\\documentclass\b", start, re.MULTILINE) and "```" not in start:
        raise unsupported("LaTeX source")
    is_markdown = _is_markdown(text[:200_000])
    tags = re.findall(r"</(?:p|div|h[1-6]|td|li|article|body|html)>|<(?:br|p)\b[^<>]{0,80}>", start)
    if (start.startswith("<") and tags and not re.search(r"^#{1,6} ", start, re.MULTILINE)) or (
        len(tags) > 4 and not is_markdown
    ):
        return "html"
    return "markdown" if is_markdown else "text"


def _is_markdown(text: str) -> bool:
    marks = [
        r"(?:\A|\n\n)#{1,6} +\S|^#{2,6} \w",
        r"^(?:```|~~~\w*$)",
        r"\A---\n\w+:",
        r"\w\]\((?:https?:|[#./]|[\w/-]+\.\w)",
        r"(?<![\w*])(\*{1,2}|`)[^\W\d][^*`\n]{0,80}[\w.:)]\1(?![\w*])",
        r"^\|? ?:?-{3,}:? ?\| ?:?-{3,}",
    ]
    is_paginated = "\f" in text or "[Page " in text
    return not is_paginated and any(re.search(mark, text, re.MULTILINE) for mark in marks)


def _zip_format(data: bytes) -> str:
    from extractor.readers.packages import Package

    package = Package(data)
    if any(re.fullmatch(r"word/[^/]*document[^/]*\.xml", name) for name in package.names):
        return "docx"
    media_type = package.read("mimetype") if "mimetype" in package.names else b""
    if b"opendocument.text" in media_type:
        return "odt"
    if b"spreadsheet" in media_type or "xl/workbook.xml" in package.names:
        raise unsupported("a spreadsheet")
    if b"presentation" in media_type or "ppt/presentation.xml" in package.names:
        raise unsupported("a presentation")
    raise unsupported("an e-book" if b"epub" in media_type else "an archive")


def _ole_format(data: bytes) -> str:
    """An encrypted .docx starts like a legacy .doc; the streams inside tell them apart."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            if container.exists("EncryptedPackage"):
                raise password("Word file")
            if not container.exists("WordDocument"):
                others = ("Workbook", "Book", "PowerPoint Document")
                if any(map(container.exists, others)):
                    raise unsupported("a spreadsheet or a presentation")
                raise damaged("Office file")
            if container.openstream("WordDocument").read(12)[11] & 1:  # the header's flag fEncrypted
                raise password("Word file")
    except UnreadableDocument:
        raise
    except Exception as error:
        raise damaged("Word file") from error
    return "doc"
