"""What all formats have in common."""

import gzip
import json
import subprocess
import sys
import textwrap

import pytest

from benchmarks import expectations
from extractor.errors import UnreadableDocument
from extractor.readers import read
from tests.extractor.readers import ole
from tests.extractor.readers.builders import (
    MORE_PROSE,
    PROSE,
    column,
    odt,
    pdf,
    refusal,
    rtf,
    run,
    saved,
    word_document,
    zipped,
)

BLOCKS = [
    "Reading Papers Well",
    PROSE,
    "Keywords: text mining, user studies",
    "Face Recognition",
    f"Face recognition in C++ met COVID-19, p53 and a naïve out-of-print café. {MORE_PROSE}",
    "References",
    "[1] A. One. Counting glyphs. Journal of Examples, 2001.",
]
FILES = {
    "text": "\r\n\r\n".join(textwrap.fill(block, 60) for block in BLOCKS).encode("utf-16"),
    "markdown": "# {}\n\n{}\n\n{}\n\n## {}\n\n{}\n\n## {}\n\n{}".format(*BLOCKS).encode(),
    "html": "<h1>{}</h1><p>{}<p>{}<h2>{}</h2><p>{}<h2>{}</h2><p>{}".format(*BLOCKS).encode("cp1252"),
    "pdf": pdf("".join(column(block, y=100 + 60 * number) for number, block in enumerate(BLOCKS))),
    "docx": saved(word_document("".join(f"<w:p>{run(block)}</w:p>" for block in BLOCKS))),
    "doc": ole.word_97("\r".join(BLOCKS) + "\r"),
    "odt": odt("".join(f"<text:p>{block}</text:p>" for block in BLOCKS)),
    "rtf": rtf(r"\par ".join(BLOCKS)),
}


@pytest.mark.parametrize("format", FILES)
def test_every_format_gives_the_same_structure_whatever_the_file_is_called(format):
    document = read(FILES[format], "misleading.xls")
    assert (document.format, document.title) == (format, BLOCKS[0])
    assert document.keywords == ("text mining", "user studies")
    kinds = ["paragraph", "keywords", "heading", "paragraph", "reference", "reference"]
    assert [(block.kind, block.text) for block in document.blocks] == list(
        zip(kinds, BLOCKS[1:], strict=True)
    )


@pytest.mark.parametrize("format", ["pdf", "docx", "doc", "odt", "rtf"])
def test_a_truncated_file_is_refused_as_such(format):
    assert "truncated" in refusal(read, FILES[format][: len(FILES[format]) // 3]).message


@pytest.mark.parametrize(
    "data", [b"", b" \r\n\t", b"\xef\xbb\xbf", b"\0" * 100, b"<html><body></body></html>", odt(""), rtf("")]
)
def test_an_empty_file_is_refused_as_such(data):
    assert "empty" in refusal(read, data).message


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (gzip.compress(b"text"), "archive"),
        (zipped({"paper.txt": "text"}), "archive"),
        (zipped({"xl/workbook.xml": ""}), "spreadsheet"),
        (ole.container({"Workbook": b""}), "spreadsheet"),
        (b'<?xml version="1.0"?><article/>', "XML"),
        (b"\\documentclass{article}", "LaTeX"),
        (bytes(range(256)) * 4, "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsupported_file_is_named_and_the_supported_formats_are_listed(data, named):
    error = refusal(read, data)
    assert error.code == "unsupported" and named in error.message and "PDF, Word" in error.message


def test_reading_text_loads_no_other_formats_libraries():
    script = f"import sys, extractor.readers as r; r.read({PROSE.encode()}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"pdfminer", "docx", "bs4", "trafilatura", "py3langid", "numpy"} & set(loaded.split())


@pytest.mark.corpus
def test_the_public_documents_meet_their_expectations(shared, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # OCR takes minutes, so the benchmark checks it instead
    missed = {}
    for entry in json.loads((shared / "documents" / "expected.json").read_text()):
        if entry["outcome"] == "read_or_refuse" and entry["words"][0] >= 10_000:
            continue
        try:
            misses = expectations.misses(
                entry, read((shared / "documents" / entry["file"]).read_bytes()).text
            )
        except UnreadableDocument as error:
            misses = [] if expectations.is_right_refusal(entry, error.message) else [error.message]
        missed |= {entry["file"]: misses} if misses else {}
    assert missed == {}
