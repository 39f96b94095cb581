import pytest

from extractor.document import Document
from extractor.models.neural.opening import title_and_prose_first

TITLE = "Marine Growth on Tidal Turbines"
ABSTRACT = "Tidal turbines lose power when marine growth covers their blades, and cleaning them takes divers."
BODY = ["1 Introduction", "Coastal currents are steady, so operators can plan every repair many weeks ahead."]
NOTICE = "This is an open access article which anyone may copy, provided that they name its source."
BYLINE = [f"Institute of Coastal Engineering, Harbour Road {number}" for number in range(6)]


def reordered(blocks, title=""):
    return title_and_prose_first(Document.from_paragraphs("\n\n".join(blocks), title)).split("\n\n")


def test_a_long_byline_and_a_licence_go_behind_the_prose():
    assert reordered([*BYLINE, NOTICE, ABSTRACT, *BODY], TITLE) == [TITLE, ABSTRACT, *BODY, *BYLINE, NOTICE]


def test_an_unmarked_title_is_known_by_the_words_that_it_shares_with_the_prose():
    blocks = ["Marine Letters", "1234-5678", TITLE, *BYLINE, ABSTRACT, *BODY]
    assert reordered(blocks)[:4] == [TITLE, ABSTRACT, *BODY]


@pytest.mark.parametrize("blocks", [[TITLE, "Abstract", ABSTRACT, *BODY], [ABSTRACT, *BYLINE], BYLINE])
def test_a_text_that_soon_comes_to_its_prose_or_has_none_stays_as_it_is(blocks):
    assert reordered(blocks) == blocks
