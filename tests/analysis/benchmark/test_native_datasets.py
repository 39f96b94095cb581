"""The folder layouts: ake-datasets, LIAAD and JATS."""

import pytest

from analysis.benchmark.datasets import DatasetError, load

CORENLP = """<root><document><sentences>
<sentence section="title"><tokens><token><word>Bees</word><POS>NNS</POS></token></tokens></sentence>
<sentence><tokens><token><word>Hives</word><POS>NNS</POS></token><token><word>-RRB-</word><POS>-RRB-</POS></token>
</tokens></sentence></sentences></document></root>"""

ARTICLE = """<!DOCTYPE article SYSTEM "JATS.dtd"><article><front><article-meta>
<title-group><article-title>On <italic>Apis</italic></article-title></title-group>
<abstract><p>Bees dance.</p><p>Key words: secret one</p></abstract>{keywords}</article-meta></front>
<body><sec><title>Keywords</title><p>secret two</p></sec><sec><title>Results</title>
<p>H<sub>2</sub>O &alpha; cools [<xref ref-type="bibr">3</xref>].</p></sec></body>
<back><ref-list><ref>A cited paper</ref></ref-list></back></article>"""


def folder_of(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")
    return load(root)


def test_ake_datasets_gives_tags_variants_and_the_papers_kind_first(tmp_path):
    files = {
        "test/7.xml": CORENLP,
        "references/test.contr.json": '{"7": [["insects"]]}',
        "references/test.uncontr.json": '{"7": [["hives", "bee hives"]]}',
        "references/test.uncontr.stem.json": '{"7": [["hive", "bee hive"]]}',
    }
    [example] = folder_of(tmp_path, files).test
    assert (example.gold, example.stemmed) == ((("hives", "bee hives"),), False)
    assert (example.document.text, example.tagged.tags) == ("Bees\n\nHives )", ["NNS", "NNS", "-RRB-"])


def test_ake_gold_that_comes_only_as_stems_makes_every_kind_stemmed(tmp_path):
    files = {
        "test/7.xml": CORENLP,
        "references/test.author.json": '{"7": [["databases"]]}',
        "references/test.reader.stem.json": '{"7": [["databas"]]}',
    }
    [record] = folder_of(tmp_path, files).test.records()
    assert (record.stemmed, record.gold) == (True, {"author": (("databas",),), "reader": (("databas",),)})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"test/7.xml": CORENLP, "references/test.author.json": '{"8": [["a"]]}'}, "lacks 1 .* 8.xml"),
        ({"test/7.xml": "<root>\n<a></root>", "references/test.author.json": "{}"}, "7.xml, line 2"),
        ({"docsutf8/1.txt": "Text.", "keys/2.key": "a"}, "1.key is missing"),
        ({"page.xml": "<html/>"}, "not a JATS article"),
        ({"notes.txt": "Text."}, "holds no dataset"),
    ],
)
def test_a_broken_folder_is_refused_with_the_file_at_fault(tmp_path, files, message):
    with pytest.raises(DatasetError, match=message):
        list(folder_of(tmp_path, files).test)


def test_liaad_tabs_inside_a_key_file_are_only_white_space(tmp_path):
    files = {"docsutf8/1.txt": "Bees\nThey like the\n\tAlps.", "keys/1.key": "honey \tbees\r\n\talps\n"}
    [example] = folder_of(tmp_path, files).test
    assert (example.gold, example.document.text) == (
        (("honey bees",), ("alps",)),
        "Bees\n\nThey like the Alps.",
    )


def test_liaads_copy_of_schutz_gives_away_neither_his_predictions_nor_the_keyword_block(tmp_path):
    files = {
        "docsutf8/1.txt": "Hives\nBees live in hives.\nKeywords\nHives\nWax\n\nMore text.",
        "keys/1.key": "\tWax\nHives\n\tbees\ntext\n",
    }
    [example] = folder_of(tmp_path, files).test
    assert example.gold == (("Wax",), ("Hives",))
    assert example.document.text == "Hives\n\nBees live in hives.\n\nMore text."


def test_jats_keeps_articles_with_keywords_and_takes_the_keywords_out_of_the_text(tmp_path):
    keywords = (
        "<kwd-group><kwd><italic>Apis</italic> dance</kwd></kwd-group>"
        "<kwd-group><title>Abbreviations</title><kwd>WD</kwd></kwd-group>"
        '<kwd-group xml:lang="fr"><kwd>danse</kwd></kwd-group>'
    )
    files = {"journal/a.nxml": ARTICLE.format(keywords=keywords), "b.xml": ARTICLE.format(keywords="")}
    [example] = folder_of(tmp_path, files).test
    assert (example.id, example.gold) == ("a", (("Apis dance",),))
    assert example.document.text == "On Apis\n\nBees dance.\n\nResults\n\nH2O α cools."


def test_xml_cannot_pull_in_another_file(tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    article = ARTICLE.format(keywords="<kwd-group><kwd>bees &x;</kwd></kwd-group>")
    article = article.replace('"JATS.dtd"', f'"JATS.dtd" [<!ENTITY x SYSTEM "{tmp_path}/private.txt">]')
    [example] = folder_of(tmp_path, {"a.nxml": article}).test
    assert example.gold == (("bees &x;",),)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("path", "keyphrases"),
    [
        ("ake-datasets/SemEval-2010", [14]),
        ("jats", [3, 5, 6, 8, 9, 6]),
        ("jsonl/kp20k.jsonl", [3, 4]),
        ("liaad/Schutz2008", [6, 3]),
        ("liaad/www", [2, 4, 5]),
    ],
)
def test_the_public_samples(shared, path, keyphrases):
    assert [len(example.gold) for example in load(shared / "datasets/native" / path).test] == keyphrases
