"""German."""

import re

from extractor.languages import Labels, Language, NounPhrases, Pipeline, Stemmer, Tokens, word_set
from extractor.languages.mending import mend_capitalised_nouns

_ADJECTIVE = re.compile(r"(.{2,}(?:isch|lich|ig|ell|al|iv|bar|sam|los|end|är|ös|ant|ent|iert|haft))e[mnrs]?")
_ENDING = re.compile(r"(?:(?<=nis)se[ns]?|(?<=m)us|ens|e[ns]?|(?<=e[lr])n)$")
# Plurals that change their vowel or add -er, which also end many compounds.
_IRREGULAR = {
    "ärzte": "arzt", "bäume": "baum", "bilder": "bild", "blätter": "blatt", "brüche": "bruch",
    "bücher": "buch", "drücke": "druck", "fälle": "fall", "felder": "feld", "flüsse": "fluss",
    "gänge": "gang", "gründe": "grund", "güter": "gut", "hänge": "hang", "häuser": "haus",
    "kanäle": "kanal", "kinder": "kind", "kräfte": "kraft", "länder": "land", "läufe": "lauf",
    "männer": "mann", "märkte": "markt", "pläne": "plan", "räume": "raum", "sätze": "satz",
    "schläge": "schlag", "städte": "stadt", "stände": "stand", "ströme": "strom", "träge": "trag",
    "wälder": "wald", "wörter": "wort", "würfe": "wurf", "züge": "zug",
}  # fmt: skip
_IRREGULAR_END = re.compile(f"({'|'.join(_IRREGULAR)})n?$")
_MINOR_WORDS = word_set(
    "als am an auf aus bei das dass dem den der des die durch ein eine einem einen einer eines für im in ist "
    "mit nach oder ohne sind sowie und unter vom von vor wir zu zum zur zwischen über"
)
_STOP_WORDS = _MINOR_WORDS | word_set(
    "aber alle allem allen aller alles also andere anderem anderen anderer anderes auch beide beiden beim "
    "bis da dabei daher damit dann dazu denn deren dessen dies diese diesem diesen dieser dieses doch dort "
    "er es etwa etwas gegen haben hat hatte hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ins jede jedem "
    "jeden jeder jedes jedoch kann kein keine können man mehr muss nicht nichts noch nun nur ob schon sehr "
    "sei seien sodass "
    "sein seine seinem seinen seiner seit sich sie so soll um uns unser unsere unserer war waren was weil "
    "welche welcher wenn wer werden wie wird wo wurde wurden während"
)


def singular(word: str) -> str:
    """Without the ending of its case and number. A rarer plural with an umlaut or in -er stays apart."""
    word = _IRREGULAR_END.sub(lambda plural: _IRREGULAR[plural[1]], word)
    if len(word) < 5 or not word.isalpha():
        return word
    if adjective := _ADJECTIVE.fullmatch(word):
        return adjective[1]
    bare = _ENDING.sub("", word)
    return re.sub("(?<=....)(?<![sui])s$", "", bare) if len(bare) > 3 else word


def plain_case(phrase: str) -> str:
    """Nouns keep their capital: all but function words, and inflected words that lead up to a noun."""
    words = phrase.lower().split()
    return " ".join(
        word
        if word in _STOP_WORDS or (following not in _STOP_WORDS and re.search("..e[mnrs]?$", word))
        else "-".join(part[:1].title() + part[1:] for part in word.split("-"))
        for word, following in zip(words, [*words[1:], "und"], strict=False)
    )


def _adjectives(stems: str) -> frozenset[str]:
    return frozenset(stem + end for stem in stems.split() for end in ("e", "em", "en", "er", "es"))


LANGUAGE = Language(
    code="de",
    name="German",
    pipeline=Pipeline(
        "de_core_news_sm", sha256="5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc"
    ),
    tokens=Tokens(
        abbreviations=(
            r"Abb|Abs|Aufl|Bd|Bsp|Dr|Hrsg|Jh|Kap|Nr|Prof|Tab|[Vv]gl|al|bspw|bzgl|bzw|ca|etc|evtl|ff|ggf|inkl"
            r"|sog|usw|vs|[adhsuvz](?=\.$)|\d{1,2}(?=\.$)"  # "z. B.", and ordinals such as "19."
        ),
        closing_quotes="“‘«",
        opening_words=word_set("Der Die Das Ein Eine Dies Diese Dieser Es Er Sie Wir In Im Bei Dabei Aber"),
        before_a_name=word_set("bei nach und von"),
        lettered_things=word_set("Gruppe Hepatitis Klasse Phase Stadium Typ Vitamin"),
    ),
    stemmer=Stemmer.snowball("german"),
    singular=singular,
    stop_words=_STOP_WORDS,
    minor_words=_MINOR_WORDS,
    shape=NounPhrases(
        # Compounds are one word, so two common nouns in a row are two phrases: "weil Modelle Daten brauchen".
        group="A{0,4}(?:[NP]-C)?(?:N?P+|N)",
        # A genitive needs no article: "Verarbeitung natürlicher Sprache".
        link=r"(?:der|des|von) |(?=\S+er \S)",
        link_words=word_set("der des von und oder"),
        empty_words=_adjectives(
            "bestimmt dritt einig einzeln entsprechend erst folgend genannt gewiss jeweilig letzt mehrer "
            "neu obig sogenannt solch unterschiedlich verschieden viel vorliegend weiter wenig "
            "zahlreich zweit"
        ),
        general_nouns=word_set(
            "abschnitt anzahl arbeit art artikel autor beispiel beitrag ergebnis fall fazit frage jahr "
            "kapitel punkt studie teil weise ziel"
        ),
        idioms=(
            "im (?:allgemeinen|bereich|falle?|folgenden|gegensatz|hinblick|laufe|rahmen|sinne)"
            "|auf (?:basis|grund|grundlage)|in (?:bezug|der regel|form)|mit hilfe|zum (?:beispiel|teil)"
            "|im (?:vergleich|wesentlichen)|zur verfügung|eine (?:reihe|vielzahl)"
        ),
        inflected=r"^\S+e[mn] (?!de[rs] |von |\S+er )|[^s]s$",
        mend=mend_capitalised_nouns,
    ),
    labels=Labels(
        abstract="zusammenfassung|kurzfassung|abstrakt",
        keywords="schl(?:ü|ue)ssel(?:w(?:ö|oe)rter|worte|begriffe)|(?:schlag|stich)(?:w(?:ö|oe)rter|worte)",
        references=(
            "(?:(?:verwendete|zitierte|weiterführende) )?(?:literatur|quellen)"
            "(?:verzeichnis|angaben|hinweise)?"
            "|(?:literatur und quellen|quellen und literatur)|bibliogra(?:f|ph)ie|referenzen|einzelnachweise"
        ),
        introduction="einleitung|einführung",
        contents="inhalt(?:sverzeichnis)?",
        caption=r"abbildung|abb\.|tabelle|tab\.|bild|grafik|algorithmus",
        thanks="danksagung(?:en)?",
        appendix="anhang|anlage|kapitel",
    ),
    conjunctions=("und", "oder", "bzw", "sowie"),
    tesseract="deu",
    letters="äöüß",
    capitalises_nouns=True,
    hyphenates_compounds=False,
    plain_case=plain_case,
)
