"""Tokens, pooling keys and stems, which need no tagger."""

import pytest

from extractor import languages
from extractor.phrases import locate, phrase_key
from extractor.stemming import stem_phrase
from extractor.tokens import sentence_ends, split, tokenize


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("fr", "l'analyse d’images qu'il a-t-il", "l' analyse d’ images qu' il a -t-il"),
        ("fr", "aujourd'hui, la main-d'œuvre", "aujourd'hui , la main-d'œuvre"),
        ("de", "z. B. im 19. Jh. bzw. 3.5 DNA-Sequenzen", "z. B. im 19. Jh. bzw. 3.5 DNA-Sequenzen"),
        ("es", "¿Qué es COVID-19?", "¿ Qué es COVID-19 ?"),
        ("pt", "trata-se de pós-graduação", "trata -se de pós-graduação"),
    ],
)
def test_tokens(language, text, tokens):
    assert tokenize(text, language) == tokens.split()


def test_a_closing_guillemet_stays_with_its_sentence():
    words, spaces = split("Il dit : « Voir M. Roy. » Elle part.", "fr")
    assert [words[end - 2 : end] for end in sentence_ends(words, spaces, "fr")] == [[".", "»"], ["part", "."]]


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("fr", "traitement de l'information, Traitements de l’information, traitement de l' information"),
        ("fr", "réseau social, réseaux sociaux"),
        ("fr", "économie, Economie, ÉCONOMIES"),
        ("fr", "main-d'œuvre, main d'oeuvre"),
        ("de", "maschinelles Lernen, Maschinelles Lernen, maschinellen Lernens, maschinellem Lernen"),
        ("de", "topologischer Raum, topologische Räume, topologischen Räumen"),
        ("de", "Ergebnis, Ergebnisse, Ergebnissen"),
        ("de", "Algorithmus, Algorithmen"),
        ("es", "red neuronal, redes neuronales"),
        ("es", "imagen, imágenes"),
        ("es", "lesión, lesiones"),
        ("es", "matriz, matrices"),
        ("pt", "rede neural, redes neurais"),
        ("pt", "informação, informações"),
        ("pt", "fator, fatores"),
        ("pt", "imagem, imagens"),
    ],
)
def test_spellings_of_one_phrase_are_pooled(language, spellings):
    assert len({phrase_key(each, language) for each in spellings.split(", ")}) == 1


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("fr", "tâche", "tache"),
        ("fr", "côte", "côté"),
        ("fr", "cours", "cour"),
        ("de", "Lehrer", "Lehre"),
        ("de", "Säge", "Sage"),
        ("es", "año", "ano"),
        ("es", "caso", "casa"),
        ("pt", "avó", "avô"),
    ],
)
def test_different_words_stay_apart(language, one, other):
    assert phrase_key(one, language) != phrase_key(other, language)


def test_a_phrase_is_found_behind_an_elision_and_in_the_plural():
    text = "L’analyse de l’eau précède les analyses de l'eau."
    [spans] = locate(text, ["analyse de l'eau"], "fr").values()
    assert [text[start:end] for start, end in spans] == ["analyse de l’eau", "analyses de l'eau"]


@pytest.mark.parametrize(
    ("language", "phrase", "stems"),
    [
        ("fr", "Traitements de l’information", "trait de l' inform"),
        ("de", "maschinellen Lernens", "maschinell lern"),
        ("es", "redes neuronales", "red neuronal"),
        ("pt", "políticas públicas", "polít públic"),
    ],
)
def test_stems_are_snowballs(language, phrase, stems):
    assert stem_phrase(phrase, language=language) == stems


def test_gold_that_plain_snowball_has_stemmed_matches():
    assert stem_phrase("économ", stemmed=True, language="fr") == stem_phrase("Economie", language="fr")


def test_plain_case_keeps_the_capitals_of_german_nouns():
    written = ["maschinelles Lernen", "Theorie der Berechenbarkeit", "Bayes-Netze"]
    assert [languages.get("de").plain_case(each.upper()) for each in written] == written


@pytest.mark.parametrize("text", ["fr", "FR ", "fr-CA", "fr_FR", "fra", "French", "Français"])
def test_a_language_is_named_as_people_write_it(text):
    assert languages.parse(text) == "fr"


@pytest.mark.parametrize(
    ("text", "cause"), [("it", "does not read Italian"), ("frnch", "no language “frnch”")]
)
def test_any_other_is_refused_with_the_choices(text, cause):
    with pytest.raises(languages.UnknownLanguage, match=f"{cause}.*fr \\(French\\)"):
        languages.parse(text)
