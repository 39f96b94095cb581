"""The two jobs that PDFium does: draw a page for OCR, and mend a file that pdfminer cannot parse."""

import io
import math
import threading

import pypdfium2

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_DOTS_PER_POINT = 200 / 72
_MOST_PIXELS = 12_000_000


def render(data: bytes, number: int) -> tuple[bytes, float]:
    """A page as a greyscale PGM picture, and the picture's pixels per point."""
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
        page = document[number]
        scale = min(_DOTS_PER_POINT, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
        bitmap = page.render(scale=scale, grayscale=True)
        picture = b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + bitmap.to_numpy().tobytes()
        bitmap.close()
        return picture, scale


def rewritten(data: bytes) -> bytes:
    copy = io.BytesIO()
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
        document.save(copy)
    return copy.getvalue()
