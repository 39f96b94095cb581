"""A PDF's pages as pictures, and the places of phrases on them."""

import io

import pytest
from PIL import Image
from pytest import approx
from reportlab.pdfbase.pdfmetrics import stringWidth

from extractor.errors import KeyjuryError
from extractor.pdf_pages import Passage, Withheld, picture, places
from tests.extractor.readers.builders import column, pdf, show

LINE = "The first rotor and the second rotor"


def place_of(file, before, text, after=""):
    return places(file, [Passage(before, text, after)], Withheld())[1][0]


def darkest(jpeg):
    return Image.open(io.BytesIO(jpeg)).convert("L").getextrema()[0]


def test_an_occurrence_is_told_from_another_by_its_surroundings():
    page, [(left, top, right, bottom)] = place_of(pdf(show("Cover"), show(LINE)), "the second ", "rotor")
    start, end = (72 + stringWidth(text, "Times-Roman", 10) for text in (LINE[:-5], LINE))
    assert page == 2
    assert (612 * left, 612 * right, 792 * bottom) == approx((start, end, 100), abs=1)
    assert top < bottom


def test_a_phrase_that_a_hyphen_breaks_has_a_box_on_each_line():
    _, boxes = place_of(pdf(column(["We cleaned the tidal tur-", "bines in May."])), "the ", "tidal turbines")
    assert [round(792 * box[3]) for box in boxes] == [100, 112]


def test_a_turned_page_turns_its_marks():
    _, [(left, top, *_)] = place_of(pdf(show(LINE), page_entries="/Rotate 90"), "", "The first")
    assert (792 * left, 612 * top) == approx((792 - 100, 72), abs=1)


def test_what_is_not_there_has_no_place_and_no_picture():
    assert place_of(pdf(show(LINE)), "", "stator") is None
    assert [picture(pdf(show(LINE)), number, Withheld()) for number in (0, 2)] == [None, None]


def test_withheld_text_is_blanked_out_or_no_page_is_shown():
    file = pdf(show("Keywords: rotors; blades"))
    assert darkest(picture(file, 1, Withheld())) < 80
    assert darkest(picture(file, 1, Withheld(["Keywords: rotors; blades"]))) > 180
    with pytest.raises(KeyjuryError, match="without the authors’ keywords"):
        picture(file, 1, Withheld(["Keywords: stators"]))


def test_a_huge_page_gives_a_picture_of_bounded_size():
    width, height = Image.open(
        io.BytesIO(picture(pdf("", page_entries="/MediaBox [0 0 100 14000]"), 1, Withheld()))
    ).size
    assert width * height < 6_100_000
