"""Lines, paragraphs and pages."""

import textwrap

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from extractor.document import BlockKind
from extractor.readers import read
from tests.extractor.readers.builders import MORE_PROSE, PROSE, column, in_line, pdf, show, texts

LONG = f"{PROSE} {MORE_PROSE} {PROSE}"
NARROW = textwrap.wrap(LONG, 52)
LEFT, RIGHT = NARROW[:6], NARROW[6:]


@pytest.mark.parametrize(("font", "size"), [("B", 10), ("I", 10), ("R", 13), ("R", 10)])
def test_a_heading_is_not_glued_to_the_sentence_under_it(font, size):
    paragraph = f"Face recognition is hard. {PROSE}"
    page = (
        column(MORE_PROSE) + show("Face Recognition", y=136, font=font, size=size) + column(paragraph, y=148)
    )
    document = read(pdf(page))
    assert texts(document) == [MORE_PROSE, "Face Recognition", paragraph]
    assert texts(document, BlockKind.HEADING) == ["Face Recognition"]


def test_a_run_in_heading_is_parted_from_its_sentence():
    sentence = "Face recognition is one of the tasks that we take up in this paper."
    page = column(PROSE) + in_line(("Face Recognition ", "B", 10, 0), (sentence, "R", 10, 0), y=150)
    assert texts(read(pdf(page))) == [PROSE, "Face Recognition", sentence]


def test_a_bold_term_that_starts_a_sentence_stays_in_it():
    line = in_line(
        ("Face recognition ", "B", 10, 0), ("is one of the tasks that we take up in this paper.", "R", 10, 0)
    )
    assert read(pdf(line)).text == "Face recognition is one of the tasks that we take up in this paper."


def test_an_indent_starts_a_paragraph():
    first = [
        "The first paragraph has two lines that are full, and",
        "it ends at the very margin of the column that it is in.",
    ]
    page = (
        column(first)
        + show("The second one starts with an indent, as is usual", 84, 124)
        + show("in print.", 72, 136)
    )
    assert texts(read(pdf(page))) == [
        " ".join(first),
        "The second one starts with an indent, as is usual in print.",
    ]


@pytest.mark.parametrize("order", ["left first", "right first", "row by row", "bottom up"])
def test_columns_are_read_in_order_however_the_file_stores_them(order):
    left = [show(line, 72, 100 + 12 * row) for row, line in enumerate(LEFT)]
    right = [show(line, 310, 100 + 12 * row) for row, line in enumerate(RIGHT)]
    stored = {
        "left first": left + right,
        "right first": right + left,
        "row by row": [line for row in range(6) for line in left[row : row + 1] + right[row : row + 1]],
        "bottom up": (left + right)[::-1],
    }
    document = read(pdf("".join(stored[order]) + show("A Title Over Both Columns", 200, 60, "B", 16)))
    assert (document.title, texts(document)) == ("A Title Over Both Columns", [LONG])


def test_a_paragraph_is_rejoined_across_a_footnote_and_a_figure():
    footnote = in_line(("1", "R", 6, 3), ("This note stands at the foot of the column.", "R", 8, 0), y=720)
    figure = show("Input", 350, 100, "B") + show("Figure 1: The parts of the system.", 310, 130)
    document = read(pdf(column(LEFT, y=630) + footnote + figure + column(RIGHT, 310, 170)))
    assert [(block.kind, block.text) for block in document.blocks] == [
        ("paragraph", LONG),
        ("footnote", "This note stands at the foot of the column."),
        ("table", "Input"),
        ("caption", "Figure 1: The parts of the system."),
    ]


def test_running_headers_and_page_numbers_do_not_interrupt_a_sentence():
    headers = ["Journal of Examples 12", "Author One and Author Two"] * 2
    parts = [NARROW[:3], NARROW[3:6], NARROW[6:9], NARROW[9:]]
    pages = [
        show(header, y=70) + column(part) + show(str(number), 300, 740)
        for number, (header, part) in enumerate(zip(headers, parts, strict=True), 41)
    ]
    document = read(pdf(*pages))
    assert document.text == LONG
    assert set(texts(document, BlockKind.FURNITURE)) == {*headers, "41", "42", "43", "44"}


@pytest.mark.parametrize(
    ("font", "headings"), [("R", ["1 Introduction", "2 Methods"]), ("B", ["Study 1", "Study 2"])]
)
def test_headings_that_open_consecutive_pages_are_not_furniture(font, headings):
    pages = [show(heading, y=70, font=font) + column(PROSE) for heading in headings]
    assert read(pdf(*pages)).text.split("\n\n") == [headings[0], PROSE, headings[1], PROSE]


def test_the_title_as_the_only_running_header_is_furniture():
    first = show("Reading Papers Well", size=16) + column(LEFT, y=650)
    assert texts(read(pdf(first, show("Reading Papers Well", y=70) + column(RIGHT))), "paragraph") == [LONG]


def test_a_word_hyphenated_across_pages_is_whole():
    first = column(["Each of the many small values in the tree has one of the repre-"], y=700)
    assert "the representations that" in read(pdf(first, column(["sentations that we list below."]))).text


def test_text_that_repeats_on_every_page_is_not_furniture():
    assert read(pdf(*[column(LONG, y=60)] * 3)).text == "\n\n".join([LONG] * 3)


def test_a_double_spaced_manuscript_loses_its_line_numbers():
    rows = [
        show(str(row), 50, 70 + 24 * row, size=8) + show(line, 72, 70 + 24 * row)
        for row, line in enumerate(NARROW, 1)
    ]
    assert read(pdf("".join(rows))).text == LONG


def test_the_cells_of_a_table_are_not_glued_together():
    cells = [
        ("Method", "Training data", "Score"),
        ("Graph ranking", "News articles", "0.31"),
        ("Neural model", "Paper abstracts", "0.38"),
    ]
    table = "".join(
        show(cell, 72 + 110 * n, 170 + 12 * row)
        for row, line in enumerate(cells)
        for n, cell in enumerate(line)
    )
    assert texts(read(pdf(column(PROSE) + table)), BlockKind.TABLE) == [
        cell for line in cells for cell in line
    ]


def test_a_justified_line_of_two_words_is_no_table():
    full = "the words that the author wrote"
    stretched = show("and", y=136) + show(
        "misunderstandings", 72 + stringWidth(full, "Times-Roman", 10) - 73.9, 136
    )
    assert len(read(pdf(column([full] * 3) + stretched + show("that follow.", y=148))).blocks) == 1


def test_a_hole_left_by_a_pictured_formula_does_not_cut_the_line():
    page = show("The rate of the whole system is at most", y=100) + show("when every one of the", 290, 100)
    page += show(
        "users asks for the same video at the same time, which is seldom the case in practice.", y=112
    )
    assert len(read(pdf(page)).blocks) == 1


def test_formulas_and_listings_are_left_out():
    code = column(["for (int i = 0; i < n; i++) {", "total += weight[i];", "}"], y=190, font="T")
    document = read(
        pdf(column(PROSE) + show("f(x) = a + b x (1)", 200, 150) + code + column(MORE_PROSE, y=250))
    )
    assert document.text == f"{PROSE}\n\n{MORE_PROSE}"
    assert texts(document, BlockKind.FORMULA)[0] == "f(x) = a + b x (1)"


def test_the_first_page_of_a_paper_gives_its_parts():
    page = (
        show("Research Article", y=50, size=18)
        + column(["Reading Papers Without Making", "Up Any Words"], y=80, size=16, font="B")
        + show("Author One and Author Two", y=125, size=12)
        + show("Department of Examples, Example University", y=140, font="I")
        + show("Abstract", y=170, font="B")
        + column(PROSE, y=185)
        + column(["Keywords:", "Text extraction from papers", "User studies"], y=235)
        + show("1 Introduction", y=290, font="B")
        + column(MORE_PROSE, y=305)
        + show("References", y=360, font="B")
        + show("[1] A. One. Counting glyphs. Journal of Examples, 2001.", y=375)
        + show("© 2020 The Publisher", y=700, size=8)
    )
    document = read(pdf(page))
    assert document.keywords == ("Text extraction from papers", "User studies")
    assert document.text.split("\n\n") == [
        "Reading Papers Without Making Up Any Words",
        "Abstract",
        PROSE,
        "1 Introduction",
        MORE_PROSE,
    ]


def test_a_cover_sheet_is_left_out():
    title = show("Reading Papers Well", y=80, size=16)
    document = read(pdf(title + show("Total downloads so far", y=300), title + column(LONG, y=120)))
    assert document.text == f"Reading Papers Well\n\n{LONG}"
