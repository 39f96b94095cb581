import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdfminer.psparser import LIT

from extractor.readers import read
from extractor.readers.pdf.content import operations
from tests.extractor.readers.builders import pdf, show


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (rb"(a (nested) string)", b"a (nested) string"),
        (rb"(\(\\\)\n\101\0532\q)", b"(\\)\nA+2q"),
        (b"(two \\\r\nlines)", b"two lines"),
        (b"<90 1F A>", b"\x90\x1f\xa0"),
        (b"[(a)-.5 <62>+4.]", [b"a", -0.5, b"b", 4]),
        (rb"[(a\)) 1 [2] /b]", [b"a)", 1, [2], LIT("b")]),
        (b"[<>()1.2.3-4]", [b"", b"", 1.2, 0.3, -4]),
        (b"<</A#42 [1]/C true>> % a comment (", {"AB": [1], "C": None}),
    ],
)
def test_operands_follow_the_pdf_syntax(written, meant):
    assert list(operations(written + b"\nTj T*")) == [("Tj", [meant]), ("T*", [])]


def test_numbers_are_kept_whatever_follows_them():
    assert list(operations(b"1 2 } 3-4 % note\n5 null 6cm 7 ")) == [("cm", [1, 2, 3, -4, 5, None, 6])]


def test_the_bytes_of_an_inline_picture_are_not_taken_for_text():
    picture = "BI /W 4 /H 4 /BPC 8 /CS /G ID (EI \xff\xfe(x) Tj (( EI\n"
    assert (
        read(pdf(show("The words before") + picture + show("and after it", 146))).text
        == "The words before and after it"
    )


def test_the_quote_operators_start_a_line():
    content = "BT /R 10 Tf 12 TL 72 700 Td (The first of the) Tj (lines and the) ' 0 0 (third.) \" ET"
    assert read(pdf(content)).text == "The first of the lines and the third."


@given(st.lists(st.sampled_from([*"()[]<>/\\%# -.1a", "<<", ">>", " ID ", " EI "])).map("".join))
def test_malformed_content_never_stops_the_parser(content):
    assert next(operations(b"q " + content.encode())) == ("q", [])
    assert all(operator.isascii() for operator, _ in operations(content.encode()))
