"""What publishers put on a page besides the paper, and how their fonts spell it."""

import pytest

from extractor.readers import read
from tests.extractor.readers.builders import MORE_PROSE, PROSE, column, in_line, pdf, show

TITLE = "How readers put the glyphs of a page together again"
HEAD = show(TITLE, y=140, font="B", size=15)
BODY = column(PROSE, y=260) + column(MORE_PROSE, y=320)
CLEAN = f"{TITLE}\n\n{PROSE}\n\n{MORE_PROSE}"


@pytest.mark.parametrize(
    "around",
    [
        show("Typesetting Quarterly Review", y=70, size=24) + show("ISSN 1234-5678", y=95, size=8),
        show("Original Investigation", y=90, font="B", size=12),
        show("Ada Example, MD, MPH; Bo Sample, PhD", y=170),
        show("Ada Example and Bo Sample", y=170, font="B", size=11),
        show("Typeset. Q. 12(3): 45-67, 2019", y=220, size=9),
        show("How to cite: Example, A. Glyphs. Typeset. Q. 2019.", y=400),
    ],
)
def test_what_surrounds_the_paper_is_left_out(around):
    assert read(pdf(around + HEAD + BODY)).text == CLEAN


def test_a_journal_that_the_running_heads_cite_is_not_the_title():
    head = show("Glyph Science Today 7 (2019) 101", y=30, size=8)
    document = read(pdf(head + show("Glyph Science Today", y=80, size=24) + HEAD + BODY, head + BODY))
    assert document.title == TITLE and "Glyph Science" not in document.text


def test_a_subtitle_stays():
    assert "Glyphs and Phrases" in read(pdf(HEAD + show("Glyphs and Phrases", y=175, size=11) + BODY)).text


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        (TITLE.upper(), TITLE),
        ("Microsoft Word - draft 7.docx", "HIGH COURT OF THE ISLANDS"),
        ("HIGH COURT OF THE", "HIGH COURT OF THE ISLANDS"),
    ],
)
def test_the_stated_title_counts_where_the_page_shows_it(stated, title):
    page = show("HIGH COURT OF THE ISLANDS", y=90, size=18) + show(TITLE, y=140) + BODY
    assert read(pdf(page, title=stated)).title == title


def test_a_bold_footer_that_dates_the_issue_is_left_out():
    pages = [BODY + show(f"{n} Glyph Letters 38, March 2022", y=760, font="B") for n in (1, 2, 3)]
    assert "Glyph Letters" not in read(pdf(*pages)).text


@pytest.mark.parametrize(
    ("ground", "state", "is_seen"),
    [
        ("", "1 g", False),
        ("", "1 1 1 rg", False),
        ("", "0 0 0 0 k", False),
        ("", "3 Tr", False),
        ("q 1 g 60 380 300 30 re f Q ", "1 g", False),
        ("q 0 0 0.5 rg 60 700 300 30 re f Q ", "1 g", False),
        ("q 0 0 0.5 rg 60 380 300 30 re f Q ", "1 g", True),
        ("", "/Spot cs 1 scn", True),
        ("q 1 g Q ", "", True),
    ],
)
def test_text_is_read_if_it_can_be_seen(ground, state, is_seen):
    document = read(pdf(HEAD + BODY + ground + show("Kindly confirm the wording here.", y=400, state=state)))
    assert ("Kindly confirm" in document.text) == is_seen


def narrow_font(name, widths):
    listed = " ".join(str(widths.get(chr(code), 0)) for code in range(128))
    return f"<< /Subtype /Type1 /BaseFont /{name} /FirstChar 0 /LastChar 127 /Widths [{listed}] >>", "null"


@pytest.mark.parametrize(
    ("name", "widths", "letter"),
    [
        ("AdvP1234", {"g": 580, "b": 550}, "γ"),
        ("AdvT77", {"g": 580, "m": 560, "s": 600}, "γ"),
        ("AdvP1234", {"g": 580, "m": 830, "e": 440}, "g"),
        ("Minion", {"g": 580}, "g"),
    ],
)
def test_a_font_of_greek_letters_is_known_by_its_few_glyphs(name, widths, letter):
    line = show("The cells of the spleen made IFN-", y=400) + show("g", x=208, y=400, font="C")
    assert f"IFN-{letter}" in read(pdf(HEAD + BODY + line, font=narrow_font(name, widths))).text


@pytest.mark.parametrize(
    ("before", "raised", "after", "text"),
    [
        ("", "1", "H NMR spectra were taken.", "1H NMR spectra"),
        ("We then took ", "13", "C NMR spectra.", "took 13C NMR"),
        ("The carbon has sp", "3", " orbitals.", "sp3 orbitals"),
        ("Others have shown", "3", " as much.", "shown as much"),
    ],
)
def test_raised_digits_stay_where_they_are_part_of_a_term(before, raised, after, text):
    line = in_line((before, "R", 10, 0), (raised, "R", 7, 4), (after, "R", 10, 0), y=400)
    assert text in read(pdf(HEAD + BODY + line)).text


def test_a_stated_title_that_is_a_later_heading_takes_nothing_away():
    later = column(PROSE, y=380) + show("Results of the trial", y=450, font="B") + column(MORE_PROSE, y=480)
    document = read(pdf(HEAD + BODY + later, title="Results of the trial"))
    assert document.text.startswith(CLEAN)
