"""Read pages with Tesseract, where it is installed."""

import os
import re
import shutil
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from lxml import etree

from extractor.errors import UnreadableDocument
from extractor.languages import Language
from extractor.readers.localisation import current, is_english
from extractor.readers.pdf.page import Line, Page

_LINES = "//*[@class='ocr_line' or @class='ocr_header' or @class='ocr_caption' or @class='ocr_textfloat']"
_MOST_WORKERS = 4


def is_available() -> bool:
    """With the data of the language that is being read: that of English would lose every accent."""
    if shutil.which("tesseract") is None:
        return False
    if is_english():
        return True
    listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout
    return current().tesseract in listed.split()


def recognise(data: bytes, numbers: list[int]) -> list[Page]:
    language = current()
    with ThreadPoolExecutor(min(_MOST_WORKERS, os.cpu_count() or 1)) as pool:
        return list(pool.map(lambda number: _recognise_page(data, number, language), numbers))


def _recognise_page(data: bytes, number: int, language: Language) -> Page:
    from extractor.readers.pdf.pdfium import render

    picture, scale = render(data, number)
    settings = [
        "-l",
        language.tesseract,
        "--dpi",
        str(max(70, round(72 * scale))),
        "-c",
        "tessedit_create_hocr=1",
        "-c",
        "tessedit_do_invert=0",
    ]
    run = subprocess.run(
        ["tesseract", "stdin", "stdout", *settings],
        input=picture,
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its own threads only slow it down
    )
    if run.returncode:
        raise UnreadableDocument(
            "ocr_failed",
            "This PDF has no usable text layer, and Tesseract failed to run OCR on it. "
            f"Check that Tesseract has its {language.name} data, or run OCR on the file first.",
        )
    tree: Any = etree.fromstring(
        run.stdout, etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    )
    _, _, width, height = _numbers(tree.xpath("//*[@class='ocr_page']")[0], "bbox")
    lines = [_line(element, scale) for element in tree.xpath(_LINES) if _is_text(element)]
    return Page(width / scale, height / scale, lines, recognised=True)


def _numbers(element: Any, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([-\d. ]+)", element.get("title"))
    return [float(number) for number in found[1].split()] if found else []


def _is_text(line: Any) -> bool:
    """Pictures and formulas yield scraps that Tesseract itself doubts."""
    confidences = [value for word in line for value in _numbers(word, "x_wconf")]
    is_upright = "textangle" not in line.get("title")
    return is_upright and bool("".join(line.itertext()).strip()) and statistics.fmean(confidences or [0]) > 45


def _line(element: Any, scale: float) -> Line:
    left, top, right, bottom = _numbers(element, "bbox")
    slope, offset = _numbers(element, "baseline") or (0, 0)
    baseline = bottom + offset + slope * (right - left) / 2
    size = (_numbers(element, "x_size") or [bottom - top])[0] * 1.08  # x_size spans ascender to descender
    text = " ".join("".join(element.itertext()).split())
    return Line(text, left / scale, right / scale, baseline / scale, max(size / scale, 1))
