import pytest

from extractor.readers import read
from tests.extractor.readers.builders import MORE_PROSE, PROSE, refusal, texts

ARTICLE = f"""<article><front><journal-meta><journal-title>Type Review</journal-title></journal-meta>
<article-meta><title-group><article-title>Glyphs of the <italic>café</italic></article-title></title-group>
<abstract><p>{PROSE}</p></abstract><kwd-group><kwd>lead type</kwd><kwd>ink, black</kwd></kwd-group>
</article-meta></front><body><sec><title>Earlier work</title>
<p>{MORE_PROSE} [<xref ref-type="bibr">1</xref>]
<fig><caption><p>A worn letter.</p></caption></fig></p></sec></body>
<back><ref-list><ref>Example, A. Kerning.</ref></ref-list></back></article>"""


@pytest.mark.parametrize(
    ("prologue", "encoding"),
    [
        ("", "utf-8"),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-16"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE article SYSTEM "absent.dtd">', "latin-1"),
    ],
)
def test_an_article_gives_its_title_keywords_and_text(prologue, encoding):
    document = read((prologue + ARTICLE).encode(encoding))
    assert (document.format, document.keywords) == ("jats", ("lead type", "ink, black"))
    assert document.text.split("\n\n") == [
        "Glyphs of the café",
        PROSE,
        "Earlier work",
        MORE_PROSE,
        "A worn letter.",
    ]
    assert (texts(document, "heading"), texts(document, "caption")) == (["Earlier work"], ["A worn letter."])


def test_a_set_of_one_article_is_that_article():
    assert read(f"<pmc-articleset>{ARTICLE}</pmc-articleset>".encode()) == read(ARTICLE.encode())


@pytest.mark.parametrize(
    ("markup", "code", "cause"),
    [
        (ARTICLE[:-30], "damaged", "XML file"),
        (f"<pmc-articleset>{ARTICLE * 2}</pmc-articleset>", "unsupported", "2 articles"),
        (f'<!DOCTYPE article [<!ENTITY word "ink">]>{ARTICLE}', "unsafe", "entities"),
    ],
)
def test_a_refusal_names_its_cause(markup, code, cause):
    error = refusal(read, markup.encode())
    assert error.code == code and cause in error.message
