import pytest

from extractor.document import BlockKind
from extractor.readers import read
from tests.extractor.readers.builders import MORE_PROSE, PROSE, texts

LINKS = "".join(f'<li><a href="/{number}">Random page {number}</a></li>' for number in range(8))
BANNER = (
    "We would like to process and share personal data with our partners, and you agree to that by reading on."
)
ARTICLE = f"<h1>Reading Papers</h1><p>{PROSE}</p><h2>Face Recognition</h2><p>{MORE_PROSE}</p>"


def page(body, head="", encoding="utf-8"):
    return read(f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>".encode(encoding))


@pytest.mark.parametrize(
    "layout",
    [
        f"<header>Site</header><nav><ul>{LINKS}</ul></nav><main>{ARTICLE}</main><footer>{BANNER}</footer>",
        f'<div class="cookie-notice">{BANNER}</div><ul>{LINKS}</ul><div class="has-sidebar">{ARTICLE}</div>',
        f"<table><tr><td>Not logged in<ul>{LINKS}</ul></td><td>{ARTICLE}</td></tr></table>",
        f"<form><ul>{LINKS}</ul>{ARTICLE}</form>",
    ],
    ids=["semantic tags", "class names", "layout table", "all in a form"],
)
def test_the_article_is_read_without_menus_and_banners(layout):
    document = page(layout)
    assert document.text.split("\n\n") == ["Reading Papers", PROSE, "Face Recognition", MORE_PROSE]
    assert "Random page 3" in texts(document, BlockKind.FURNITURE)


def test_scripts_hidden_text_edit_links_and_citation_marks_are_dropped():
    body = (
        '<script>var a = "script";</script><style>p {}</style><p hidden>Hidden</p><!-- comment -->'
        '<p>The <b>fr</b>ee web<sup><a href="#1">[1]</a></sup> &amp; its <del>old </del>users'
        '<span class="mw-editsection">[edit]</span>.</p>'
    )
    assert page(body).text == "The free web & its users."


def test_a_line_break_parts_lines_but_not_a_sentence():
    assert texts(page("Three homes.<br>Two draws, and one of the<br>other kind.")) == [
        "Three homes.",
        "Two draws, and one of the other kind.",
    ]


def test_cells_captions_and_list_items_are_blocks():
    document = page(
        f"<p>{PROSE}</p><table><caption>Scores</caption><tr><td>Graph</td><td>News</td></tr></table><ul><li>one</li><li>two</li></ul>"
    )
    assert [(block.kind, block.text) for block in document.blocks[1:]] == [
        ("caption", "Scores"),
        ("table", "Graph"),
        ("table", "News"),
        ("paragraph", "one"),
        ("paragraph", "two"),
    ]


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ("", "cp1252", "They won £825 – “easily”."),
        ('<meta charset="iso-8859-1">', "cp1252", "They won £825 – “easily”."),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">',
            "iso-8859-2",
            "The city of Łódź.",
        ),
        ('<meta charset="windows-1254">', "cp1254", "The city of İstanbul."),
        ('<meta charset="windows-1252">', "utf-8", "The naïve café."),
        ('<meta charset="no-such-thing">', "cp1252", f"The naïve café. {PROSE}"),
        ('<meta charset="utf-8">', "utf-16", "The naïve café."),
    ],
)
def test_the_encoding_is_declared_or_detected(head, encoding, text):
    assert page(f"<p>{text}</p>", head, encoding).text == text


def test_hundreds_of_unclosed_tags_lose_no_text():
    assert page("<font>" * 600 + PROSE).text == PROSE
