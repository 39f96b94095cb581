"""The parts that every reader finds by their wording."""

import pytest

from extractor.document import BlockKind
from extractor.readers import read_text
from tests.extractor.readers.builders import MORE_PROSE, PROSE, texts

ENTRIES = [
    f"[{n}] A. One and B. Two. Counting glyphs, part {n}. Journal of Examples, 200{n}." for n in range(1, 5)
]


def paper(*blocks):
    return read_text("\n\n".join(["Reading Papers Well", *blocks]))


@pytest.mark.parametrize(
    "line",
    [
        "Keywords: text mining, C++, user studies",
        "KEY WORDS: text mining; C++; user studies.",
        "Index Terms—text mining, C++, user studies.",
        "Keywords text mining · C++ · user studies",
        "Key words and phrases. text mining, C++, and user studies",
        "Keywords - text mining, C++, user studies",
        "Author Keywords\n\ntext mining; C++; user studies",
        "Keywords\ntext mining, C++, user studies",
        "Keywords:\n\n- text mining\n- C++\n- user studies",
        "Keywords: text mining, C++,\nuser studies JEL codes: C63, C68",
    ],
)
def test_the_authors_keywords_are_recorded_and_kept_from_the_extractor(line):
    document = paper(PROSE, line, "Related Work", MORE_PROSE)
    assert document.keywords == ("text mining", "C++", "user studies")
    assert document.text == f"Reading Papers Well\n\n{PROSE}\n\nRelated Work\n\n{MORE_PROSE}"


def test_keywords_that_run_on_from_the_abstract_are_found():
    document = paper(f"{PROSE} Keywords: text mining, user studies")
    assert (document.keywords, texts(document, BlockKind.PARAGRAPH)) == (
        ("text mining", "user studies"),
        [PROSE],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Keywords are chosen by authors, editors, and indexers.",
        "Keyword extraction, tagging, and ranking",
        "Keywords help readers, editors, and indexers to find papers.",
        f"Keywords\n\n{PROSE}",
    ],
)
def test_text_about_keywords_is_no_keyword_line(text):
    document = paper(text, MORE_PROSE)
    assert document.keywords == () and text in document.text


@pytest.mark.parametrize(
    "heading", ["References", "7. REFERENCES", "Bibliography", "Literature Cited", "References:"]
)
def test_a_reference_list_is_left_out_and_the_appendix_after_it_is_kept(heading):
    document = paper(PROSE, heading, *ENTRIES, "A Proofs", MORE_PROSE)
    assert texts(document, BlockKind.REFERENCE) == [heading, *ENTRIES]
    assert document.text.endswith(f"{PROSE}\n\nA Proofs\n\n{MORE_PROSE}")


def test_entries_without_numbers_or_years_are_left_out_too():
    document = paper(
        PROSE, "References", "One, A. Counting glyphs.", "Two. The art of the page.", "Three (2001). Ink."
    )
    assert document.text == f"Reading Papers Well\n\n{PROSE}"


def test_a_reference_list_without_a_heading_is_left_out():
    assert texts(paper(PROSE, *ENTRIES), BlockKind.REFERENCE) == ENTRIES


def test_a_section_about_references_is_kept():
    assert paper("References", PROSE).text.endswith(f"References\n\n{PROSE}")


@pytest.mark.parametrize("opening", [["Abstract", PROSE], [PROSE], [f"Abstract—{PROSE}"]])
def test_the_byline_is_left_out(opening):
    byline = ["Author One and Author Two", "Department of Examples, Example University", "one@example.org"]
    assert texts(paper(*byline, *opening), BlockKind.AFFILIATION) == byline


def test_a_sentence_about_a_university_is_no_affiliation():
    sentence = (
        "The Department of Examples at Example University collected these samples, and we counted them."
    )
    assert sentence in paper(sentence, PROSE).text


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Figure 2: Precision by rank", "caption"),
        ("Figure 2 shows the precision by rank.", "paragraph"),
        ("p(w | d) = f(w) / n (3)", "formula"),
        ("We set k = 10 in all of the runs.", "paragraph"),
        ("Accuracy rose (p < 0.05).", "paragraph"),
        ("© 2020 The Publisher. All rights reserved.", "furniture"),
        ("2.1 Methods . . . . . . . . 4", "furniture"),
        ("2.1 Methods", "heading"),
        ("Center for Network Science, Example Town.", "affiliation"),
        ("Corresponding author: Author One", "affiliation"),
    ],
)
def test_wording_gives_a_blocks_kind(text, kind):
    assert texts(paper(PROSE, text, MORE_PROSE), kind).count(text) == 1


def test_an_opening_sentence_or_section_is_no_title():
    assert read_text(f"{PROSE}\n\n{MORE_PROSE}").title == read_text(f"1 Introduction\n\n{PROSE}").title == ""
