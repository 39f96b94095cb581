"""Letters and words: what conversion errors such as "speci cation" are made of."""

import pytest

from extractor.readers import read
from tests.extractor.readers.builders import PROSE, column, custom_font, in_line, pdf, show

LIGATURES = ["ffi", "ffl", "ff", "fi", "fl"]
SENTENCE = "The specification of efficient workflows first offers a different, flexible and baffling field."


def coded(text, codes):
    for ligature, code in zip(LIGATURES, codes, strict=True):
        text = text.replace(ligature, code)
    return text


@pytest.mark.parametrize(
    "codes",
    ["\x0e\x0f\x0b\x0c\r", "\x1e\x1f\x1b\x1c\x1d", "\x05\x04\x03\x02\x01"],
    ids=["classic TeX", "Cork TeX", "in order of first use"],
)
def test_unnamed_ligatures_are_restored_whatever_their_codes(codes):
    data = pdf(show(coded(SENTENCE, codes), font="C"), font=custom_font())
    assert read(data).text == SENTENCE


def test_a_few_words_full_of_ligatures_are_not_taken_for_gibberish():
    assert read(pdf(show("\x0crst o\x0ber \x0cts", font="C"), font=custom_font())).text == "first offer fits"


def test_ligature_characters_are_spelled_out():
    font = custom_font(dict(enumerate(LIGATURES, 1)))
    assert read(pdf(show(coded(SENTENCE, "\1\2\3\4\5"), font="C"), font=font)).text == SENTENCE


def test_ligatures_that_the_font_calls_ordinary_symbols_are_restored():
    font = custom_font(to_unicode=dict(enumerate("¢£¤…‡", 1)))
    assert read(pdf(show(coded(SENTENCE, "\1\2\3\4\5"), font="C"), font=font)).text == SENTENCE


@pytest.mark.parametrize("loss", [" ", "\0", "\ufffd", "\uf001"])
def test_ligatures_that_the_font_maps_to_nothing_useful_are_restored(loss):
    font = custom_font(to_unicode=dict.fromkeys(range(1, 6), loss))
    assert read(pdf(show(coded(SENTENCE, "\1\2\3\4\5"), font="C"), font=font)).text == SENTENCE


def test_a_ti_ligature_that_comes_out_as_a_sign_is_restored():
    text = "The information in this section is a question of time, as x>y shows."
    assert read(pdf(show(text.replace("ti", ">")))).text == text


def test_a_letter_that_the_font_maps_to_a_carriage_return_is_restored():
    text = "Speech recognition can be a practical exercise, which is the choice of each teacher."
    assert read(pdf(show(text, font="C"), font=custom_font({99: "g7"}, {99: "\r"}))).text == text


def test_a_false_space_after_a_ligature_is_closed():
    data = pdf(
        show("The di\x0e culty is an e\x0e cient and su\x0e cient proof.", font="C"), font=custom_font()
    )
    assert read(data).text == "The difficulty is an efficient and sufficient proof."


def test_real_symbols_and_accents_are_not_taken_for_ligatures():
    text = "A naïve café owner paid £5 and… then left the façade to a fiancée."
    assert read(pdf(show(text))).text == text


def test_a_tag_names_the_ligature_that_it_wraps():
    content = (
        "BT /R 10 Tf 72 700 Td (The Ra) Tj /Span << /ActualText (ff) >> BDC (#) Tj EMC (erty model) Tj ET"
    )
    assert read(pdf(content)).text == "The Rafferty model"


def test_an_accent_drawn_over_a_letter_joins_it():
    content = (
        r"BT /R 10 Tf 72 700 Td [(The prot) -55 (\264) 388 (eg) -55 (\264) 388 "
        r"(e of G) -83 (\250) 416 (odel)] TJ ET"
    )
    assert read(pdf(content)).text == "The protégé of Gödel"


def test_an_accent_at_its_classic_tex_code_joins_a_dotless_i():
    content = r"BT /C 10 Tf 72 700 Td [(The na\177) 500 (\020ve model)] TJ ET"
    assert read(pdf(content, font=custom_font())).text == "The naïve model"


def test_greek_letters_of_the_symbol_font_stay_greek():
    line = in_line(("The role of ", "R", 10, 0), ("a", "S", 10, 0), ("-synuclein", "R", 10, 0))
    assert read(pdf(line)).text == "The role of α-synuclein"


def test_a_journals_maths_font_that_names_its_signs_as_letters_is_read_as_signs():
    font = (
        "<< /Subtype /Type1 /BaseFont /AdvP1 /FirstChar 1 /Widths [500 500 500] "
        "/Encoding << /Differences [1 /eth /j /Thorn] >> >>"
    )
    content = (
        r"BT /R 10 Tf 72 700 Td (We fit the model p) Tj /C 10 Tf (\1) Tj /R 10 Tf (k) Tj "
        r"/C 10 Tf (\2) Tj /R 10 Tf (t) Tj /C 10 Tf (\3) Tj ET"
    )
    assert read(pdf(content, font=(font, "null"))).text == "We fit the model p(k|t)"


def test_words_parted_only_by_gaps_keep_their_spaces_in_a_page_wrapped_in_a_form():
    form = "BT /R 10 Tf 72 700 Td [(dis) 15 (tributional) -200 (semantics) -200 (of) -200 (phrases)] TJ ET"
    assert read(pdf("/Form Do", form=form)).text == "distributional semantics of phrases"


def test_text_after_a_form_is_not_moved_by_the_form():
    page = show("The words before", 72) + "/Form Do\n" + show("and after a figure", 146)
    assert read(pdf(page, form="0 0 1 1 re f")).text == "The words before and after a figure"


def test_a_letter_spaced_heading_is_one_word():
    page = show("ABSTRACT", state="3 Tc") + column(PROSE, y=120)
    assert read(pdf(page)).text == f"ABSTRACT\n\n{PROSE}"


def test_text_printed_twice_to_look_bold_counts_once():
    assert read(pdf(show("Bold offer", 72) + show("Bold offer", 72.3))).text == "Bold offer"


@pytest.mark.parametrize(
    ("before", "script", "rise", "expected"),
    [
        ("the Genealogy Project", "17,18", 4, "the Genealogy Project here"),
        ("the hypothesis.", "3–5", 4, "the hypothesis. here"),
        ("about 10", "6", 4, "about 10^6 here"),
        ("the 4", "th", 4, "the 4th here"),
        ("the Ca", "2+", 4, "the Ca2+ here"),
        ("the 5 km", "2", 4, "the 5 km² here"),
        ("the CO", "2", -2, "the CO2 here"),
        ("the value x", "i", -2, "the value x_i here"),
    ],
)
def test_citation_marks_go_and_other_scripts_stay(before, script, rise, expected):
    line = in_line((before, "R", 10, 0), (script, "R", 7, rise), (" here", "R", 10, 0))
    assert read(pdf(line)).text == expected


def test_a_drop_capital_joins_its_word():
    lines = [
        "ecent work on the storage of video has shown that the",
        "layout of the disk matters more than its speed, and",
    ]
    page = show("R", 72, 112, size=30) + column(lines, x=94) + show("we confirm this.", 72, 124)
    assert read(pdf(page)).text == f"R{lines[0]} {lines[1]} we confirm this."


def test_a_stamp_along_the_margin_and_a_slanted_watermark_are_dropped():
    stamp = (
        "BT /R 20 Tf 0 1 -1 0 30 300 Tm (arXiv stamp) Tj ET BT /R 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET"
    )
    assert read(pdf(column(PROSE) + stamp)).text == PROSE


def test_a_page_that_is_turned_sideways_is_read():
    assert read(pdf(column(PROSE), page_entries="/Rotate 90")).text == PROSE
