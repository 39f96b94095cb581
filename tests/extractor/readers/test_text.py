"""Plain text and Markdown."""

import textwrap

import pytest

from extractor.document import BlockKind
from extractor.readers import read, read_text
from extractor.readers.encoding import decode
from tests.extractor.readers.builders import MORE_PROSE, PROSE, refusal, texts

TEXT = f"A Café’s “Naïve” Prices\n\n{PROSE}\n\nIt costs €5 – or £4."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_give_the_same_text(encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("between", ["\n\n", "\n", "\n \t\n\n"])
def test_hard_wrapped_paragraphs_are_unwrapped(width, between):
    blocks = [
        "Face Recognition",
        f"Face recognition is hard. {PROSE} So it goes on.",
        "2 Results",
        MORE_PROSE,
    ]
    assert (
        read_text(between.join(textwrap.fill(block, width) for block in blocks)).text.split("\n\n") == blocks
    )


def test_each_long_line_is_a_paragraph():
    assert texts(read_text(f"{PROSE}\n{MORE_PROSE}\n{PROSE}")) == [PROSE, MORE_PROSE, PROSE]


def test_a_blank_line_after_every_line_does_not_cut_sentences():
    assert read_text("\n\n".join(textwrap.wrap(PROSE, 40))).text == PROSE


def test_list_items_stay_apart():
    assert texts(read_text("We compare these:\n- graph ranking\n- neural models\n")) == [
        "We compare these:",
        "graph ranking",
        "neural models",
    ]


def test_the_page_furniture_of_an_rfc_does_not_interrupt_a_sentence():
    lines = textwrap.wrap(PROSE, 72, initial_indent="   ", subsequent_indent="   ")
    footer, header = (
        "One, et al.      Informational      [Page 4]",
        "RFC 9999      Reading Papers      March 2016",
    )
    document = read_text(f"{lines[0]}\n\n\n{footer}\n\f\n{header}\n\n\n" + "\n".join(lines[1:]))
    assert document.text == PROSE
    assert len(texts(document, BlockKind.FURNITURE)) == 2


def test_ligature_codes_in_text_copied_from_a_pdf_are_restored():
    assert read_text("A speci(cid:12)c work\x1dow of ﬁve steps").text == "A specific workflow of five steps"


def test_a_control_character_between_two_words_is_no_ligature():
    assert "fi" not in read_text("The graph\franking model").text


def test_broken_characters_never_come_through():
    assert (
        read_text("The br\0oken \ud800text\x7f has\u202e no\xadthing\u200b left.").text
        == "The broken text has nothing left."
    )


def test_decomposed_accents_and_terminal_colours_are_normalised_and_emoji_stay_whole():
    assert read_text("The \x1b[32mcafe\u0301\x1b[0m of the 👩\u200d🔬").text == "The café of the 👩\u200d🔬"


@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2"])
def test_central_european_names_keep_their_letters(encoding):
    text = f"We thank Małgorzata Dąbrowska of Łódź, Jiří Šťastný and Paweł Wiśniewski. {PROSE}"
    assert read(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_far_down(encoding):
    text = f"{PROSE}\n\n" * 2000 + "The naïve café."
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "Keyphrase extraction works well.",
        "p53 MDM2 ubiquitination assay",
        "COVID-19",
        "Graph-based ranking, tf-idf, BM25, word2vec, LDA, spaCy, NLTK",
    ],
)
def test_a_very_short_english_text_is_accepted(text):
    assert read_text(text).text == text


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        (
            "Italian",
            "Questo documento descrive un metodo per estrarre le frasi più importanti di un testo.",
            "cp1252",
        ),
        (
            "Catalan",
            "Aquest document descriu un mètode per extreure les frases més importants d'un text.",
            "utf-8",
        ),
        (
            "Russian",
            "Этот документ описывает метод извлечения ключевых фраз из научных статей и книг.",
            "cp1251",
        ),
        ("Chinese", "本文介绍一种从科学论文中提取关键短语的方法。", "utf-8"),
    ],
)
def test_another_language_is_named_in_the_refusal(language, text, encoding):
    message = refusal(read, text.encode(encoding)).message
    assert language in message and "English" in message


def test_markdown_loses_its_marks_and_keeps_its_structure():
    document = read_text(
        "# Reading *Papers*\n\nSome **bold** text with a [link](https://example.org/a)[^1] "
        "and `code`,\nwrapped "
        "by hand.\n\n## Face Recognition\nFace recognition in C++.\n\n"
        "| Model | Data |\n|---|---|\n| Graph | News |\n\n"
        "```python\nprint(1)\n```\n\n$$\ne = mc^2\n$$\n\n![A chart](chart.png)\n\n[^1]: A note on it.\n"
    )
    assert (document.format, document.title) == ("markdown", "Reading Papers")
    assert [(block.kind, block.text) for block in document.blocks] == [
        ("paragraph", "Some bold text with a link and code, wrapped by hand."),
        ("heading", "Face Recognition"),
        ("paragraph", "Face recognition in C++."),
        *[("table", cell) for cell in ("Model", "Data", "Graph", "News")],
        ("formula", "print(1)"),
        ("formula", "e = mc^2"),
        ("footnote", "A note on it."),
    ]


@pytest.mark.parametrize(
    "keywords",
    ["[text mining, user studies]", '["text mining", "user studies"]', "\n  - text mining\n  - user studies"],
)
def test_front_matter_gives_the_title_and_keywords(keywords):
    document = read_text(f'---\ntitle: "Reading Papers"\nkeywords: {keywords}\nlayout: post\n---\n\n{PROSE}')
    assert (document.text, document.keywords) == (
        f"Reading Papers\n\n{PROSE}",
        ("text mining", "user studies"),
    )


def test_text_that_mentions_markup_keeps_it():
    text = "The <script>alert(1)</script> tag and a List<String> are only text here."
    assert read_text(text).text == text
