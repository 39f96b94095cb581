"""Declarations, contents, endnotes and the like are left out, and what only resembles them stays."""

import json

import pytest

from benchmarks import expectations
from extractor.readers import read, read_text
from tests.extractor.readers.builders import MORE_PROSE, PROSE, odt, rtf, run, saved, word_document

TITLE = "Putting glyphs together"
CITATIONS = [
    f"{name}, A., & Sample, B. (200{n}). Kerning in cold metal. Type Review, {n}(2), 11-19."
    for n, name in enumerate(["Alpha", "Beta", "Gamma", "Delta", "Zeta", "Eta"], 1)
]


def paper(*blocks):
    return read_text("\n\n".join([TITLE, *blocks]))


CLEAN = paper(PROSE, MORE_PROSE).text


@pytest.mark.parametrize(
    "aside",
    [
        "Funding: The Island Trust paid for the scanner.",
        "Competing interests: None of us owns a foundry.",
        "The authors declare that they own no foundry.",
        "This study was partly supported by the Island Trust.",
        "How to cite this article: Example, A. Putting glyphs together.",
        "Open Access This article is distributed under the terms of a licence that lets anyone copy it.",
        "Ada Example is a lecturer in printing. Her research interests include lead and ink.",
        "Data Availability Statement\n\nThe scans are in the town's archive.",
        "Competing interests\n\nThe authors declare no stake in any foundry.",
        "Click or tap here to enter text.",
        "Received 3rd May 2019\n\nThis paper came by direct submission.\n\n© 2019 The Island Press",
    ],
)
def test_a_declaration_is_left_out_wherever_it_stands(aside):
    assert paper(PROSE, aside, MORE_PROSE).text == paper(PROSE, MORE_PROSE, aside).text == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Funding\n\nFoundries lived on loans from their customers, who were repaid in type.",
        "Funding for foundries dried up when the presses went over to film.",
        "The authors report no difference between the two typefaces.",
        "To cite Plato, writing is a poor aid to memory.",
        "Citation counts say little about how often a typeface was really used.",
        "Most of the fonts are under a Creative Commons licence, which lets anyone copy them.",
    ],
)
def test_the_same_words_stay_where_they_are_the_subject(text):
    assert text in paper(PROSE, text, "Later years", MORE_PROSE, PROSE, MORE_PROSE).text


def test_a_closing_section_on_funding_ends_at_the_next_heading():
    text = paper(
        PROSE, MORE_PROSE, PROSE, "Funding", "The Island Trust paid for the new scanner.", "Appendix", PROSE
    ).text
    assert "Island Trust" not in text and text.endswith(f"Appendix\n\n{PROSE}")


def test_a_closing_biography_needs_no_label():
    assert (
        paper(PROSE, MORE_PROSE, "Ada Example is a senior lecturer at the University of the Isles.").text
        == CLEAN
    )


def test_references_go_on_after_another_section():
    thanks = [
        "Acknowledgments",
        "We are grateful to the keepers of the archive, who let us in on a day of rest.",
    ]
    assert paper(PROSE, MORE_PROSE, "References", *CITATIONS[:3], *thanks, *CITATIONS[3:]).text == CLEAN


def test_references_by_author_need_no_heading():
    assert paper(PROSE, MORE_PROSE, *CITATIONS).text == CLEAN


def test_a_table_of_contents_needs_no_leader_dots():
    names = ["Lead", "Ink", "Paper", "Presses"]
    sections = [block for name in names for block in (name, PROSE, MORE_PROSE, PROSE)]
    entries = [f"{name} {page}" for page, name in enumerate(names, 2)]
    assert paper(PROSE, "Contents", *entries, *sections).text == paper(PROSE, *sections).text


@pytest.mark.parametrize("marks", [["i", "ii", "iii", "iv"], ["1.", "2.", "3.", "4."]])
def test_endnotes_are_known_by_their_numbers_and_sources(marks):
    notes = [f"{mark} See the ledger of 1901 for this." for mark in marks]
    assert paper(PROSE, MORE_PROSE, *notes).text == CLEAN
    assert paper(PROSE, MORE_PROSE, "Notes", *notes[:2]).text == CLEAN


def test_a_closing_list_of_conclusions_stays():
    points = [f"{number}. Ink dries slowly in the cold." for number in range(1, 6)]
    assert paper(PROSE, MORE_PROSE, *points).text.endswith(points[-1])


def test_a_word_processors_endnotes_are_left_out():
    body = "<text:note-body><text:p>An aside.</text:p></text:note-body>"
    note = f'<text:note text:note-class="endnote">{body}</text:note>'
    assert read(odt(f"<text:p>{PROSE}{note}</text:p>")).text == PROSE
    assert read(rtf(PROSE + r"{\footnote\ftnalt An aside.}\par")).text == PROSE


@pytest.mark.parametrize(
    ("properties", "is_seen"),
    [
        ('<w:rStyle w:val="PlaceholderText"/>', False),
        ('<w:color w:val="FFFFFF"/>', False),
        ('<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>', True),
    ],
)
def test_words_placeholders_and_white_text_are_left_out(properties, is_seen):
    document = word_document(f"<w:p>{run(PROSE)}{run(' Your words go here.', properties)}</w:p>")
    assert ("Your words" in read(saved(document)).text) == is_seen


@pytest.mark.parametrize(
    ("line", "keywords"),
    [
        ("glyphs | page layout | type design", ("glyphs", "page layout", "type design")),
        ("Keywords: glyphs, ISO - 8859, ink", ("glyphs", "ISO - 8859", "ink")),
        ("Keywords: glyphs – lead type – ink", ("glyphs", "lead type", "ink")),
        ("Keywords: glyphs, ink Word count: 3,100", ("glyphs", "ink")),
    ],
)
def test_keywords_are_found_split_and_hidden(line, keywords):
    document = paper(PROSE, line, MORE_PROSE)
    assert (document.keywords, document.text) == (keywords, CLEAN)


def test_a_menu_between_bars_is_no_line_of_keywords():
    assert paper(PROSE, "Home | About us | Contact", MORE_PROSE).keywords == ()


@pytest.mark.corpus
def test_the_publishers_articles_meet_their_expectations(shared):
    folder = shared / "documents" / "publishers"
    for entry in json.loads((folder / "expected.json").read_text()):
        document = read((folder / entry["file"]).read_bytes())
        assert (document.title, list(document.keywords)) == (entry["title"], entry["keywords"])
        assert expectations.misses({"apart": [], "words": [1, 10**6], **entry}, document.text) == []
