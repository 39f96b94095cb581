"""Documents that are not in English: which language they are in, their parts, hyphens and ligatures."""

import io
import shutil
import subprocess

import pypdfium2
import pytest

from extractor.readers import read, read_text
from extractor.readers.hyphens import LineJoiner
from extractor.readers.localisation import reading_in
from tests.extractor.readers.builders import PROSE, column, pdf, refusal, show, texts

SENTENCES = {
    "de": "Dieser Text gehört zu einer Sammlung von Beispielen und ist nicht auf Englisch verfasst.",
    "fr": "Cette question est importante pour la science, car les documents sont souvent trop longs.",
    "es": "Este documento describe un método para extraer las frases más importantes de un texto.",
    "pt": "Este documento descreve um método para extrair as frases mais importantes de um texto.",
    "en": "This document describes a method that extracts the most important phrases of a text.",
}
PARTS = {
    "fr": [
        "Résumé :",
        "Mots-clés :",
        "Tableau 1 : Les corpus",
        "Remerciements",
        "Références bibliographiques",
    ],
    "de": [
        "Zusammenfassung:",
        "Schlüsselwörter:",
        "Abb. 1: Die Korpora",
        "Danksagung",
        "Literaturverzeichnis",
    ],
    "es": ["RESUMEN.", "Palabras clave:", "Cuadro 1. Los corpus", "Agradecimientos", "Bibliografía"],
    "pt": ["Resumo:", "Palavras-chave:", "Tabela 1 – Os corpora", "Agradecimentos", "REFERÊNCIAS"],
}


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_sentence_tells_its_language(language, case):
    assert read(case(SENTENCES[language]).encode("cp1252")).language == language


def test_an_english_part_does_not_speak_for_a_paper_that_is_mostly_french():
    assert read_text(f"{PROSE}\n\n{SENTENCES['fr'] * 4}").language == "fr"
    assert read_text(f"{PROSE * 2}\n\n{SENTENCES['fr']}").language == "en"


def test_a_study_refuses_other_languages_by_name_and_decides_where_a_text_is_too_short():
    assert refusal(read_text, SENTENCES["en"], None, ["fr", "de"]).message.startswith(
        "This document seems to be in English, and this study takes only French and German."
    )
    assert [read_text("Neuronale Netze", among=among).language for among in ([], ["fr"], ["fr", "de"])] == [
        "en",
        "fr",
        "de",
    ]


@pytest.mark.parametrize("language", PARTS)
def test_a_papers_parts_are_found_by_its_own_words_and_its_english_abstract_is_left_out(language):
    abstract, keywords, caption, thanks, references = PARTS[language]
    prose = f"{SENTENCES[language]} {SENTENCES[language]}"
    blocks = [
        "Corpus 2000", f"{abstract} {prose}", f"{keywords} alpha ; beta", f"Abstract: {PROSE}",
        "Keywords: one; two", *[prose] * 3, caption, thanks, SENTENCES[language], references,
        "Roy, A. (2001). Corpus. Paris, 12-20.",
    ]  # fmt: skip
    document = read_text("\n\n".join(blocks))
    assert (document.language, document.keywords) == (language, ("alpha", "beta"))
    assert texts(document, "caption") == [caption]
    assert document.text.split("\n\n") == ["Corpus 2000", abstract.strip(" :."), *[prose] * 4, caption]


def test_a_jats_article_gives_the_keywords_of_its_own_language():
    groups = "".join(
        f'<kwd-group xml:lang="{code}"><kwd>{word}</kwd></kwd-group>'
        for code, word in [("en", "discourse"), ("fr", "discours")]
    )
    article = f"<article><front><article-meta>{groups}</article-meta></front><body><p>{SENTENCES['fr']}</p>"
    assert read_text(f"{article}</body></article>").keywords == ("discours",)


@pytest.mark.parametrize(
    ("language", "broken", "whole"),
    [
        ("fr", "pré-/sente", "présente"),
        ("fr", "for-/mat", "format"),
        ("fr", "mots-/clés", "mots-clés"),
        ("fr", "celui-/ci", "celui-ci"),
        ("de", "Sprach-/modell", "Sprachmodell"),
        ("de", "Hand-/lung", "Handlung"),
        ("de", "Bayes-/Netz", "Bayes-Netz"),
        ("de", "Ein-/und Ausgabe", "Ein- und Ausgabe"),
        ("es", "considera-/ron", "consideraron"),
        ("pt", "trata-/se", "trata-se"),
        ("pt", "pós-/-graduação", "pós-graduação"),
    ],
)
def test_a_hyphen_at_a_lines_end_follows_the_language(language, broken, whole):
    with reading_in(language):
        assert LineJoiner(broken.replace("/", "\n")).join(broken.replace("/", "\n")) == whole


def test_lost_ligatures_and_accents_are_restored_by_the_french_dictionary():
    text = "La définition des réseaux est difficile, mais elle se vérifie par une méthode fiable et modifiée."
    lost = text.replace("ffi", "(cid:30)").replace("fi", "(cid:28)").replace("é", "(cid:233)")
    assert read_text(lost).text == text


def test_french_words_are_not_joined_by_a_ligature_that_was_never_there():
    text = "Nous mesurons les phrases en les comparant aux textes, puis en les classant par leur longueur."
    assert read(pdf(column(text))).text == text


def test_a_german_pdf_needs_no_ocr_to_be_believed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    text = " ".join([SENTENCES["de"]] * 3)
    page = show("Über Beispiele", y=60, size=16, font="B") + column(text)
    document = read(pdf(page))
    assert (document.language, document.title, texts(document)) == ("de", "Über Beispiele", [text])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_french_scan_is_read_with_its_accents_or_refused_for_want_of_french_data():
    text = (
        "Les élèves étudient la théorie générale des réseaux, et leur maître présente une méthode à suivre."
    )
    picture = pypdfium2.PdfDocument(pdf(column(text, size=12, width=70)))[0].render(scale=2.5).to_pil()
    picture.save(scan := io.BytesIO(), "PDF", resolution=180)
    if "fra" in subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout.split():
        assert read(scan.getvalue()).text == text
    else:
        assert "French data (tesseract-ocr-fra)" in refusal(read, scan.getvalue()).message
