"""Datasets, scores and training in other languages than English."""

import json
import unicodedata

import pytest

from analysis.benchmark import runner, schutz, writing
from analysis.benchmark.datasets import InMemory, load
from analysis.benchmark.evaluation import Settings
from analysis.training.comparison import pairs_in_order
from analysis.training.sources import open_source
from extractor import registry
from extractor.languages import UnknownLanguage
from extractor.serving import LanguageNotServed
from tests.analysis.benchmark.samples import FRENCH, TEXTS, record, write_lines

ITALIAN = "Le api trovano più fiori nei giardini della città che in campagna, e passano un inverno più caldo."


def languages_of(source, **options):
    return [each.language for each in load(source, **options).test.records()]


def rows(*names, **fields):
    return InMemory("data", [record(name, id=f"{name}{n or ''}", **fields) for n, name in enumerate(names)])


def scored(gold, lists, **options):
    board = runner.score(gold, [InMemory("mine", lists)], runner.Options(**options))
    return json.loads(writing.formatted([board], "json"))


@pytest.mark.parametrize("column", ["language", "Lang", "Language Code", "Sprache"])
def test_a_column_states_the_language_as_people_write_it(tmp_path, column):
    cells = ["FR", " fr-FR", "fr_CA.", "French", "Français", "German (Austria)", "it", "", "n/a", "en|fr"]
    lines = (f"{cell},d{number},{TEXTS['bees'][0]},bees\n" for number, cell in enumerate(cells))
    (path := tmp_path / "d.csv").write_text(f"{column},id,text,keyphrases\n{''.join(lines)}", "utf-8")
    assert languages_of(path) == [*["fr"] * 5, "de", "it", "", "", ""]
    assert set(languages_of(path, language="Spanish")) == {"es"}
    with pytest.raises(UnknownLanguage, match="does not read Italian"):
        load(path, language="it")


def test_web_of_science_names_the_papers_language_and_not_its_english_abstracts():
    row = {"UT (Unique WOS ID)": "W1", "Abstract": TEXTS["bees"][1], "Language": "French", "keywords": "bees"}
    assert languages_of(InMemory("wos", [row])) == ["en"]


def test_records_that_state_none_get_the_language_of_most_and_a_mixture_is_reported():
    assert set(languages_of(rows("eau", *["bees"] * 9))) == {"en"}
    assert scored(rows("eau", *["bees"] * 9), {"eau": ["santé publique"]})["notes"][1:] == []
    assert set(languages_of(rows(*["eau"] * 20, *["bees"] * 40))) == {"en"}
    *_, detected, mixed = scored(rows("eau", "journaux", "bees"), {"eau": ["santé publique"]})["notes"]
    assert "taken to be in French" in detected
    assert "3 documents, 1 seemed to be in English" in mixed


def test_gold_without_texts_is_french_only_if_it_plainly_is():
    french = {name: gold for name, (_, _, gold) in FRENCH.items()}
    latin = {"a": ["Apis mellifera", "Varroa destructor", "in vitro", "Nosema ceranae", "de novo"]}
    assert [languages_of(InMemory("gold", gold))[0] for gold in (french, latin)] == ["fr", ""]


def test_a_language_that_keyjury_lacks_keeps_english_rules_and_the_results_say_so():
    gold = InMemory("api", [{"id": "a", "text": ITALIAN, "keyphrases": ["giardini"]}])
    found = scored(gold, {"a": ["giardini"]})
    assert (found["f_at_10"], "stem:nltk-porter" in found["signature"]) == (100, True)
    assert "no rules for Italian" in found["notes"][-1]


def test_a_jats_article_has_its_own_language_and_the_keywords_in_it(tmp_path):
    groups = "".join(
        f'<kwd-group xml:lang="{code}"><kwd>{word}</kwd></kwd-group>'
        for code, word in (("en", "water"), ("fr", "eau"))
    )
    (path := tmp_path / "a.xml").write_text(
        f'<article xml:lang="FR"><front><article-meta>{groups}</article-meta></front></article>'
    )
    [found] = load(path).test.records()
    assert (found.document.language, found.gold) == ("fr", {"author": (("eau",),)})


def test_a_french_ake_folder_is_tagged_anew_and_its_plain_gold_gets_french_stems(tmp_path):
    words = FRENCH["journaux"][1].replace("l'", "l' ").split()
    tokens = "".join(f"<token><word>{word}</word><POS>NC</POS></token>" for word in words)
    for folder in ("test", "references"):
        (tmp_path / folder).mkdir()
    (tmp_path / "test/a.xml").write_text(
        f"<root><document><sentences><sentence><tokens>{tokens}</tokens></sentence></sentences></document></root>",
        "utf-8",
    )
    (tmp_path / "references/test.author.json").write_text('{"a": [["journaux"]]}')
    (tmp_path / "references/test.reader.stem.json").write_text('{"a": [["lecteur"]]}')
    [example] = load(tmp_path).test
    assert (example.gold, example.stemmed, example.tagged) == ((("journal",),), True, None)
    assert example.document.text == FRENCH["journaux"][1]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("apostrophe", ["'", "’", "' "])
def test_an_elision_or_an_accent_matches_however_it_is_written(form, apostrophe):
    phrases = [unicodedata.normalize(form, each.replace("'", apostrophe)) for each in FRENCH["eau"][2]]
    found = scored(rows("eau", language="fr"), {"eau": phrases})
    assert [found[key] for key in ("f_at_10", "present_f_at_10", "absent_f_at_10")] == [100, 100, 100]
    assert found["matches"]["full"] == 3
    assert "|language:fr|stem:nltk-snowball-french|" in found["signature"]
    assert schutz.match(["l' eau"], ["l'eau"])[0].item is None  # English is as Schutz published it


def test_each_record_is_stemmed_in_its_own_language():
    lists = {"journaux": ["journaux régionaux"], "bees": ["honey bee"]}
    gold = InMemory("mixed", [record("journaux", language="fr"), record("bees", language="en")])
    assert scored(gold, lists)["precision_at_10"] == 100
    assert scored(gold, lists, language="en")["precision_at_10"] == 50
    assert pairs_in_order(["journaux", "eau"], ["journal"], ["eau"], "fr") == 1


def test_kpeval_finds_elided_gold_in_tokenised_text_and_leaves_the_english_encoder_out(monkeypatch):
    monkeypatch.delenv("KEYJURY_ENCODER", raising=False)
    row = {"source": "le traitement de l'information", "target": "information;eau de l' usine", "lang": "fr"}
    found = scored(InMemory("k", [row]), {"1": ["informations"]}, settings=Settings(protocol="kpeval"))
    assert (found["present_f1_at_m"], found["prmu_mixed_gold"], found["semantic_f1"]) == (100, 50, None)
    assert "knows English and not French" in found["notes"][-1]


def test_published_figures_are_not_compared_across_languages():
    gold = InMemory("inspec", [record("eau", keyphrases=["eau"])])
    for language, name in (("en", "inspec"), ("fr", None)):
        options = runner.Options(language=language)
        assert runner.score(gold, [InMemory("tfidf", {"eau": ["eau"]})], options).paper_dataset == name


def test_a_model_that_cannot_serve_a_dataset_is_refused_before_any_runs(tmp_path):
    with pytest.raises(LanguageNotServed, match="jury serves English only, not French"):
        runner.benchmark(
            [rows("bees"), rows("eau")], ["mprank", "jury"], tmp_path, runner.Options(), 1, print
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_by_language_is_the_real_model_and_another_language_does_not_resume_its_predictions(tmp_path):
    def run(dataset, *models, **options):
        said = []
        [board] = runner.benchmark([dataset], models, tmp_path, runner.Options(**options), 1, said.append)
        assert not any("resuming" in line for line in said)
        return board.evaluations

    default = registry.default_for(["fr"])
    chosen, named = run(rows(*FRENCH), "by-language", default)
    assert (chosen.signature, chosen.outcomes) == (named.signature, named.outcomes)
    assert f"model:{default},profile=paper" in named.signature
    assert "tagger:fr_core_news" in named.signature
    run(rows(*FRENCH), "firstphrases")
    run(rows(*FRENCH), "firstphrases", language="en")
    mixed = InMemory("mixed", [record("eau", language="fr"), record("bees", language="en")])
    both, alone = run(mixed, "by-language,models=en:jury+fr:mprank", "mprank")
    assert both.notes == ["Ranked by jury in English and mprank in French."]
    assert both.outcomes[0] == alone.outcomes[0]


def test_training_leaves_out_the_languages_that_a_model_cannot_learn_and_says_so(tmp_path):
    stated = [record("bees", language="en"), record("eau", language="fr"), record("tides", language="it")]
    source = open_source(write_lines(tmp_path / "mixed.jsonl", stated), None, print, among=["en"])
    assert [example.id for example in source.train] == ["bees"]
    assert "leaves out 2 documents of mixed in French and Italian" in source.left_out
    with pytest.raises(LanguageNotServed, match="mixed is in French"):
        open_source(tmp_path / "mixed.jsonl", None, print, "fr", among=["en"])


@pytest.mark.corpus
def test_termiths_extractors_match_the_gold_as_often_as_with_plain_snowball_stems(shared):
    """Taking "Economie" for "économie", which Snowball alone does not, adds 0.4 points to each."""
    reference = {"kea": 18.1, "tfidf": 17.7, "topicrank": 16.5}
    files = [shared / f"datasets/termith/predictions/{name}.jsonl" for name in reference]
    board = runner.score(shared / "datasets/termith", files, runner.Options())
    found = {row["model"]: row["precision_at_10"] - 0.4 for row in writing.result_rows([board])}
    assert found == pytest.approx(reference, abs=0.1)
