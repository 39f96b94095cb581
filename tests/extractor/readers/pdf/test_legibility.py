"""PDFs that cannot be read as they are: scans, garbled text layers, passwords and damage."""

import codecs
import io
import shutil
import string

import pypdfium2
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from extractor.readers import limits, read
from tests.extractor.readers.builders import PROSE, column, custom_font, pdf, refusal, show

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
PAGE = column(PROSE, size=12, width=70)


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def drawn(draw, **options):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), **options)
    draw(canvas)
    canvas.save()
    return file.getvalue()


def scan():
    picture = pypdfium2.PdfDocument(pdf(PAGE))[0].render(scale=2.5, grayscale=True).to_pil()
    return drawn(lambda canvas: canvas.drawImage(ImageReader(picture), 0, 0, 612, 792))


def garbled(wrong):
    """The page looks right, but its font gives each letter the text `wrong(letter)`."""
    font = custom_font(to_unicode={ord(letter): wrong(letter) for letter in string.ascii_letters})
    return pdf(PAGE.replace("/R", "/C"), font=(font[0].replace("/Custom", "/Times-Roman"), font[1]))


def symbols():
    return garbled(lambda letter: chr(33 + ord(letter) % 31))


def cipher():
    return garbled(lambda letter: codecs.encode(letter, "rot13"))


@pytest.mark.slow
@needs_tesseract
@pytest.mark.parametrize("build", [scan, symbols, cipher])
def test_ocr_reads_a_page_without_a_usable_text_layer(build):
    assert read(build()).text == PROSE


@pytest.mark.parametrize(("build", "cause"), [(scan, "scan"), (symbols, "garbled"), (cipher, "garbled")])
def test_without_tesseract_the_refusal_names_the_cause_and_the_remedy(build, cause, no_tesseract):
    message = refusal(read, build()).message
    assert cause in message and "OCR" in message


@needs_tesseract
def test_a_scan_with_too_many_pages_is_refused_before_any_ocr(monkeypatch):
    monkeypatch.setattr(limits, "MAX_OCR_PAGES", 0)
    assert "at most 0 pages" in refusal(read, scan()).message


def test_a_figure_page_among_written_ones_needs_no_ocr(no_tesseract):
    assert read(pdf(PAGE, "0 0 300 300 re f", PAGE)).text == f"{PROSE}\n\n{PROSE}"


def test_the_invisible_text_layer_of_a_scan_is_read_and_corrected(no_tesseract):
    page = show("INTI~ODUCTION", y=80, state="3 Tr") + column(
        PROSE.replace("program", "prograrn") + " A program.", state="3 Tr"
    )
    assert read(pdf(page)).text == f"INTRODUCTION\n\n{PROSE} A program."


def test_a_password_is_named_as_the_cause():
    error = refusal(read, drawn(lambda canvas: canvas.drawString(72, 700, "Secret text"), encrypt="secret"))
    assert error.code == "password" and "password" in error.message


def test_a_pdf_with_only_an_owner_password_opens():
    lock = StandardEncryption("", ownerPassword="secret", canCopy=0)
    assert (
        read(drawn(lambda canvas: canvas.drawString(72, 700, "Open text"), encrypt=lock)).text == "Open text"
    )


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_truncated_pdf_is_refused_rather_than_read_in_part(share):
    data = pdf(PAGE, PAGE, PAGE)
    assert "truncated" in refusal(read, data[: int(share * len(data))]).message


def test_a_pdf_with_bytes_before_its_header_and_so_a_wrong_index_is_read():
    assert read(b"Content-Type: application/pdf\r\n\r\n" + pdf(PAGE)).text == PROSE


def test_blank_pages_are_an_empty_document():
    assert refusal(read, pdf("", "")).code == "empty"
