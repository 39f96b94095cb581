"""Two invented papers, in French and in German."""

import docx

from tests.extractor.readers.builders import column, pdf, saved, show

FRENCH_TITLE = "L'analyse du discours dans les archives municipales"
FRENCH_ABSTRACT = (
    "L'analyse du discours aide les historiens à lire les archives municipales. Nous montrons que le "
    "traitement de l'information rend cette lecture plus rapide."
)
FRENCH = (
    "L'analyse du discours étudie les textes dans leur contexte social. Selon M. Durand, le traitement de "
    "l'information transforme les archives municipales en corpus électroniques. À Lyon, les réseaux sociaux "
    "complètent ces corpus. Les historiens appliquent l'analyse du discours aux débats politiques, et le "
    "traitement de l'information révèle les thèmes récurrents. Un réseau social conserve aussi la mémoire "
    "des débats politiques."
)
GERMAN_TITLE = "Maschinelles Lernen für die Binnenschifffahrt"
GERMAN_ABSTRACT = (
    "Wir zeigen, wie maschinelles Lernen den Wasserstand großer Flüsse vorhersagt. Die Vorhersage hilft der "
    "Binnenschifffahrt bei der Planung."
)
COMPOUND = "Binnenschifffahrtswasserstandsvorhersageverordnungsentwurf"
GERMAN = (
    f"Der {COMPOUND} verlangt genaue Vorhersagen. Dafür eignet sich maschinelles Lernen, weil neuronale "
    "Netze aus alten Messwerten lernen. Die Methoden des maschinellen Lernens brauchen viele Messwerte. Der "
    "Erfolg des maschinellen Lernens hängt vom Wasserstand ab. Die Grenzen des maschinellen Lernens zeigen "
    f"sich bei Hochwasser. Der {COMPOUND} nennt auch neuronale Netze."
)


def french_pdf():
    return pdf(
        show(FRENCH_TITLE, y=80, font="B", size=18)
        + show("Résumé", y=130, font="B", size=12)
        + column(FRENCH_ABSTRACT, y=150)
        + show("Mots-clés : analyse du discours, histoire urbaine, traitement de l'information", y=195)
        + show("1 Introduction", y=235, font="B", size=12)
        + column(FRENCH, y=255)
        + show("Références", y=350, font="B", size=12)
        + show("[1] Martin, A. (1999). La boulangerie ancienne. Paris : Éditions du Four.", y=370)
        + show("[2] Petit, B. (2004). Histoire de la boulangerie ancienne. Lyon : Presses du Pain.", y=385)
    )


def german_word_file():
    paper = docx.Document()
    paper.add_heading(GERMAN_TITLE, 0)
    paper.add_heading("Zusammenfassung", 1)
    paper.add_paragraph(GERMAN_ABSTRACT)
    paper.add_paragraph("Schlüsselwörter: maschinelles Lernen, Pegelkunde, neuronale Netze")
    paper.add_heading("Einleitung", 1)
    paper.add_paragraph(GERMAN)
    paper.add_heading("Literatur", 1)
    paper.add_paragraph("Bauer, C. (1999): Das Bäckerhandwerk. Berlin: Ofenverlag.")
    paper.add_paragraph("Klein, D. (2004): Geschichte des Bäckerhandwerks. Bonn: Brotverlag.")
    return saved(paper)
