"""Articles as publishers' sites serve them."""

import pytest

from extractor.readers import read_text
from tests.extractor.readers.builders import MORE_PROSE, PROSE

TITLE = "Putting glyphs together again"
CLEAN = f"{TITLE}\n\n{PROSE}\n\n{MORE_PROSE}"


def page(middle="", head="", top=f"<h1>{TITLE}</h1>"):
    return read_text(
        f"<html><head>{head}</head><body>{top}<p>{PROSE}</p>{middle}<p>{MORE_PROSE}</p></body></html>"
    )


@pytest.mark.parametrize(
    "head",
    [
        f'<meta name="citation_title" content="{TITLE}">',
        f'<meta name="DC.Title" content="{TITLE.upper()}">',
        f'<script type="application/ld+json">[{{"@type": "Article", "headline": "{TITLE}"}}]</script>',
    ],
)
def test_the_stated_title_starts_the_article(head):
    assert page(head=head, top=f"<h1>Notice to visitors</h1><div>{TITLE}</div>").text == CLEAN


def test_metadata_that_the_page_does_not_show_is_ignored():
    head = '<meta name="citation_title" content="Untitled"><script type="application/ld+json">{</script>'
    assert page(head=head).text == CLEAN


@pytest.mark.parametrize(
    "markup",
    [
        '<div><h3>Keywords</h3><span class="k">Lead type</span><span class="k">Ink</span></div>',
        '<h2>Keywords</h2><ul><li><a href="/1">Lead type</a>, </li><li><a href="/2">Ink</a></li></ul>',
        '<p>Keywords: <a href="/1">Lead type</a>; <a href="/2">Ink</a>.</p>',
        '<p><b>Key words:</b> <a href="/1">Lead type</a> <a href="/2">Ink</a></p>',
        '<p><b>Keywords:</b> <span class="a">Lead </span><span class="a">type, </span>'
        '<span class="a">Ink</span></p>',
    ],
)
def test_keywords_in_elements_of_their_own_are_split_and_hidden(markup):
    document = page(markup)
    assert (document.keywords, document.text) == (("Lead type", "Ink"), CLEAN)


@pytest.mark.parametrize(
    "markup",
    [
        '<p style="color: #FFF">Query for the author.</p>',
        '<p style="visibility:hidden">Query for the author.</p>',
        '<div class="cookieBanner"><p>Crumbs are kept on your computer.</p></div>',
        '<ol id="references"><li>Example<div>An abstract of the cited work.</div></li></ol>',
        "".join(f"<p>Printers' Memo 12, page {number}</p>" for number in range(3)),
    ],
)
def test_what_is_unseen_or_not_the_article_is_left_out(markup):
    assert page(markup).text == CLEAN


def test_white_text_on_a_dark_ground_stays():
    assert (
        "Bright idea"
        in page('<div style="background:navy"><p style="color:white">Bright idea.</p></div>').text
    )


def test_a_pop_up_reference_does_not_enter_its_sentence():
    markup = (
        '<p>Ink dries<span class="dropDown">Example, A. <a href="#r">All references</a></span> slowly.</p>'
    )
    assert "Ink dries slowly." in page(markup).text


def test_raised_digits_stay_in_orbitals_and_isotopes():
    markup = "<p>The sp<sup>2</sup> carbon shows in <sup>13</sup>C spectra, as others found<sup>2</sup>.</p>"
    assert "The sp2 carbon shows in 13C spectra, as others found." in page(markup).text


def test_preformatted_pages_lose_their_headers():
    pages = (f"<pre>Memo 12      On Glyphs      May 1999\n\n{text}\n\nExample      [Page {n}]</pre><hr>"
             for n, text in enumerate([PROSE, MORE_PROSE], 1))  # fmt: skip
    assert read_text(f"<html><body><h1>{TITLE}</h1>{''.join(pages)}</body></html>").text == CLEAN
