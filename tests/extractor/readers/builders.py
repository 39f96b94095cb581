"""Small files of each format, built by hand so that a test shows the very fault it is about."""

import io
import textwrap
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from reportlab.pdfbase.pdfmetrics import getFont, stringWidth

from extractor.errors import UnreadableDocument

PROSE = (
    "The reader takes the glyphs of each page and puts them together again, so that the people who judge "
    "a list of phrases see the words that the author wrote and nothing that a program made up."
)
MORE_PROSE = (
    "Earlier studies found that many rejected phrases were the fault of the conversion, and that such "
    "errors were most common among the phrases which the extractor had ranked at the top of its list."
)
FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "T": "Courier", "S": "Symbol"}


def texts(document, kind=None):
    return [block.text for block in document.blocks if kind in (None, block.kind)]


def refusal(read, *arguments):
    with pytest.raises(UnreadableDocument) as raised:
        read(*arguments)
    return raised.value


def show(text, x=72, y=100, font="R", size=10, state=""):
    """The operators that draw a string; `y` counts from the top of the page."""
    return f"q BT /{font} {size} Tf {state} {x} {792 - y} Td <{text.encode('cp1252').hex()}> Tj ET Q\n"


def in_line(*runs, x=72, y=100):
    """Strings side by side, each given as (text, font, size, rise)."""
    operators = ""
    for text, font, size, rise in runs:
        operators += show(text, x, y - rise, font, size)
        x += sum(getFont(FONTS[font]).widths[code] for code in text.encode("cp1252")) * size / 1000
    return operators


def column(text, x=72, y=100, width=90, size=10, font="R", state=""):
    """Lines under each other: those of a list, or a string wrapped at `width` characters."""
    lines = textwrap.wrap(text, width) if isinstance(text, str) else text
    return "".join(show(line, x, y + 1.2 * size * n, font, size, state) for n, line in enumerate(lines))


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def custom_font(names=None, to_unicode=None):
    """A font with Times' widths whose codes have the given glyph names, or the given text."""
    widths = " ".join(
        str(stringWidth(chr(code), "Times-Roman", 1000) if 31 < code < 127 else 500) for code in range(256)
    )
    differences = " ".join(f"{code} /{name}" for code, name in (names or {}).items())
    pairs = " ".join(
        f"<{code:02x}> <{text.encode('utf-16-be').hex()}>" for code, text in (to_unicode or {}).items()
    )
    font = (
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Custom /FirstChar 0 /LastChar 255 /Widths [{widths}] "
        f"/Encoding << /Differences [{differences}] >> {'/ToUnicode 5 0 R' if to_unicode else ''} >>"
    )
    return font, stream(f"begincmap {len(to_unicode or ())} beginbfchar {pairs} endbfchar endcmap")


def pdf(*pages, font=("null", "null"), form="", page_entries="", title=""):
    """A PDF of content streams. They can use the FONTS, `font` as /C, and `form` as /Form."""
    fonts = " ".join(
        f"/{key} << /Subtype /Type1 /BaseFont /{name} {'/Encoding /WinAnsiEncoding' * (key != 'S')} >>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{7 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 612 792] >>",
        f"<< /Font << {fonts} {'/C 4 0 R' * (font[0] != 'null')} >> /XObject << /Form 6 0 R >> >>",
        *font,
        stream(form, "/Subtype /Form /BBox [0 0 612 792] /Matrix [1 0 0 1 0 -20] /Resources 3 0 R"),
    ]
    for content in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /Resources 3 0 R "
            f"/Contents {len(objects) + 2} 0 R {page_entries} >>"
        )
        objects.append(stream(content))
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    info = f"/Info << /Title ({title}) >>" * bool(title)
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R {info}>>\nstartxref\n{len(file)}\n%%EOF\n"
    return f"{file}xref\n0 {size}\n{table}{trailer}".encode("latin-1")


WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_document(body=""):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {WORD_NAMESPACES}>{body}</w:body>"))
    return document


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def odt(body, styles="", prologue=""):
    prefixes = {name: name for name in ("office", "text", "table", "style")} | {
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
    }
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in prefixes.items()
    )
    content = (
        f"{prologue}<office:document-content {namespaces}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rtf(body):
    return (r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\froman Times;}{\f1\ftech Symbol;}}" + body + "}").encode(
        "latin-1"
    )
