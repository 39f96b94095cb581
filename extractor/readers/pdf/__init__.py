"""PDF: glyphs, then lines, then paragraphs in reading order, rejoined into blocks."""

import re
from itertools import chain

from pdfminer.pdfdocument import PDFEncryptionError

from extractor.document import BlockKind, Document
from extractor.errors import UnreadableDocument
from extractor.garbage import collector_paused
from extractor.readers import ligatures, refusals
from extractor.readers.pdf import glyphs, ocr_errors, rows
from extractor.readers.pdf.body import Body
from extractor.readers.pdf.flow import flow
from extractor.readers.pdf.furniture import take_furniture
from extractor.readers.pdf.grouping import paragraphs_of
from extractor.readers.pdf.kinds import classify
from extractor.readers.pdf.legibility import legible_pages
from extractor.readers.pdf.order import in_reading_order
from extractor.readers.pdf.page import Page
from extractor.readers.pdf.paragraph import Paragraph
from extractor.readers.pdf.title import stated_title, take_title
from extractor.readers.structure import assemble


@collector_paused()
def read(data: bytes) -> Document:
    pages = legible_pages(_parse(data), data)
    ocr_errors.correct([line for page in pages if page.recognised for line in page.lines])
    return _document(pages, stated_title(data))


def _parse(data: bytes) -> list[Page]:
    end = data.rfind(b"%%EOF")
    if b"startxref" not in data[-200:] and (end < 0 or re.search(rb"\d+ \d+ obj", data[end:])):
        raise refusals.damaged("PDF")  # reading what is left would pass a part off as the whole
    try:
        pages = list(glyphs.read_pages(data))
    except PDFEncryptionError as error:
        raise refusals.password("PDF") from error
    except (UnreadableDocument, MemoryError):
        raise
    except Exception:
        pages = []
    if pages:
        return pages
    from extractor.readers.pdf.pdfium import rewritten

    return list(glyphs.read_pages(rewritten(data)))


def _document(pages: list[Page], stated: str) -> Document:
    for page in pages:
        page.lines = rows.whole_lines(rows.without_line_numbers(page.lines))
    _restore_glyphs(pages)
    body = Body(pages)
    furniture = take_furniture(pages, body)
    paragraphs = [_paragraphs(page, body) for page in pages]
    title = take_title(paragraphs, body, stated, "\n".join(line.text for page in furniture for line in page))
    for number, on_page in enumerate(paragraphs):
        on_page += [Paragraph.of(line, BlockKind.FURNITURE) for line in furniture[number]]
        for paragraph in on_page:
            paragraph.page = number
    return assemble(flow(list(chain.from_iterable(paragraphs)), body), "pdf", title)


def _paragraphs(page: Page, body: Body) -> list[Paragraph]:
    paragraphs = in_reading_order(paragraphs_of(page.lines, body), page.lines, body)
    classify(paragraphs, page, body)
    return paragraphs


def _restore_glyphs(pages: list[Page]) -> None:
    lines = [line for page in pages for line in page.lines]
    restored = ligatures.restore("\n".join(line.text for line in lines)).split("\n")
    for line, text in zip(lines, restored, strict=False):
        line.text = " ".join(text.split())
    for page in pages:
        page.lines = [line for line in page.lines if line.text]
