"""Whole phrases, as their authors wrote them, in each language."""

import unicodedata
from functools import cache

import pytest

import extractor
from extractor import Document, ModelError, registry
from extractor.protocol import Example
from extractor.readers import read_text

TEXTS = {
    "fr": """Analyse du discours et apprentissage automatique

Résumé

L’analyse du discours étudie les textes en fonction de leur contexte. Nous proposons une nouvelle méthode
pour la reconnaissance des entités nommées. Le traitement de l'information repose ici sur des réseaux de
neurones. Cet article décrit un modèle basé sur l'apprentissage non supervisé, utilisé aujourd'hui par les
bibliothèques. Un réseau de neurones surpasse-t-il les machines à vecteurs de support ?""",
    "de": """Diese Arbeit untersucht, wie maschinelles Lernen die Verarbeitung natürlicher Sprache verändert.
Der Erfolg des maschinellen Lernens und die Grenzen des maschinellen Lernens zeigen sich z. B. in der
Informations- und Kommunikationstechnik. Im Rahmen der Studie trainieren wir neuronale Netze, weil Modelle
Muster erkennen. Ein neuronales Netz nutzt den Satz von Bayes.""",
    "es": """El procesamiento del lenguaje natural usa redes neuronales. Este trabajo presenta un nuevo
sistema basado en aprendizaje no supervisado, a partir de historias clínicas. Una red neuronal mejora la
calidad de vida. ¿Previene la vitamina D la diabetes tipo 2?""",
    "pt": """O processamento de linguagem natural usa redes neurais para a recuperação da informação. Trata-se
de um estudo sobre o Sistema Único de Saúde. Uma rede neural classifica os prontuários eletrônicos por meio
de aprendizado não supervisionado.""",
}
WHOLE = {
    "fr": [
        "analyse du discours", "traitement de l'information", "réseaux de neurones", "entités nommées",
        "apprentissage non supervisé", "machines à vecteurs de support",
    ],
    "de": [
        "maschinelles Lernen", "Verarbeitung natürlicher Sprache", "Informations- und Kommunikationstechnik",
        "Satz von Bayes", "Modelle", "Muster",
    ],
    "es": [
        "procesamiento del lenguaje natural", "redes neuronales", "aprendizaje no supervisado",
        "calidad de vida", "vitamina D", "diabetes tipo 2",
    ],
    "pt": [
        "processamento de linguagem natural", "redes neurais", "recuperação da informação",
        "Sistema Único de Saúde", "prontuários eletrônicos", "aprendizado não supervisionado",
    ],
}  # fmt: skip
NO_PHRASES = {
    "fr": ["analyse", "traitement", "Résumé", "fonction", "article", "modèle basé", "réseau de neurones"],
    "de": ["maschinellen Lernens", "Informations", "natürlicher Sprache", "Rahmen", "Modelle Muster"],
    "es": ["trabajo", "nuevo sistema", "sistema basado", "red neuronal", "partir"],
    "pt": ["-se", "meio", "estudo", "rede neural", "prontuários eletrônicos por meio"],
}
CLASSICAL = ["firstphrases", "textrank", "tfidf", "positionrank", "mprank", "kea"]


@cache
def document(language):
    return read_text(TEXTS[language])


def phrases(source, model=None, **options):
    return [phrase.text for phrase in extractor.extract(source, model, **options)]


@pytest.mark.parametrize("language", TEXTS)
def test_phrases_are_whole_and_stand_in_the_text_as_they_are_shown(language):
    found = phrases(document(language))
    assert document(language).language == language
    assert set(WHOLE[language]) <= set(found)
    assert not set(NO_PHRASES[language]) & set(found)
    assert all(phrase in document(language).text for phrase in found)


@pytest.mark.parametrize("model", CLASSICAL)
def test_every_classical_model_ranks_the_same_french_phrases(model):
    assert sorted(phrases(document("fr"), model)) == sorted(phrases(document("fr")))


def test_accents_typed_as_marks_of_their_own_change_nothing():
    assert phrases(unicodedata.normalize("NFD", TEXTS["fr"])) == phrases(document("fr"))


def test_the_paper_profile_links_no_groups():
    found = phrases(document("fr"), "mprank,profile=paper")
    assert {"Analyse", "discours", "entités nommées"} <= set(found)
    assert not [phrase for phrase in found if " de " in phrase]


def test_pke_and_yake_get_the_documents_stop_words():
    for model in "pke:MultipartiteRank", "pke:YAKE", "yake":
        found = phrases(document("fr"), model)
        assert found and not {"les", "des", "pour", "une"} & {phrase.split()[0].lower() for phrase in found}


def test_a_given_language_overrules_detection():
    assert phrases("Analyse du discours", language="FR") == ["Analyse du discours"]


def test_the_default_is_jury_in_english_and_kea_elsewhere():
    english = "Keyphrase extraction finds the main topics of a document, and judges rate those topics."
    assert extractor.extract(english) == extractor.extract(english, "jury")
    assert extractor.extract(document("de")) == extractor.extract(document("de"), "kea")
    assert [registry.default_for(codes) for codes in (["en"], ["fr", "de"], ["en", "fr"])] == [
        "jury",
        "kea",
        "by-language",
    ]
    described = registry.describe_in("de", "by-language,models=de:mprank")
    assert (described["name"], described["versions"]["tagger"][:12]) == ("mprank", "de_core_news")


@pytest.mark.parametrize("model", ["jury", "embedrank", "pke:TfIdf", "by-language,models=fr:jury"])
def test_a_model_that_knows_only_english_says_so_before_it_ranks(model):
    with pytest.raises(ModelError, match=r"serves English only, not French\. Use kea"):
        registry.require_languages(model, ["en", "fr"])
    with pytest.raises(ModelError, match="serves English only"):
        extractor.extract(document("fr"), model)


def examples(*texts):
    return [
        Example(str(number), Document.from_paragraphs(text, language="fr"), (("analyse du discours",),))
        for number, text in enumerate(texts)
    ]


def test_tfidf_counts_linked_phrases_in_the_language_that_it_is_trained_on(tmp_path):
    common = "Nous étudions le traitement de l'information."
    registry.train("tfidf", examples(common, common.replace("'", "’"), "Le chat dort."), tmp_path, print)
    text = "Le traitement de l'information prolonge l'analyse du discours."
    scores = dict(extractor.extract(text, tmp_path, language="fr"))
    # log2 of the four documents over those that hold the phrase
    assert scores == pytest.approx({"traitement de l'information": 0.415, "analyse du discours": 2}, abs=1e-3)


def test_without_counts_tfidf_takes_a_rare_word_for_rarer_than_an_everyday_one():
    text = "Un homme observe un lagomorphe dans une maison."
    assert phrases(text, "tfidf", language="fr")[0] == "lagomorphe"


def test_kea_learns_from_gold_with_linking_words_and_jury_refuses_it(tmp_path):
    french = examples(
        "Voici l'analyse du discours dans les journaux.", "Les élèves aiment l'analyse du discours."
    )
    registry.train("kea", french, tmp_path / "kea", print)
    assert "analyse du discours" in phrases(document("fr"), tmp_path / "kea")
    with pytest.raises(ModelError, match="jury learns from English only, and 0 is in French"):
        registry.train("jury", french, tmp_path / "jury", print)
