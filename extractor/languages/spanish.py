"""Spanish."""

import re

from extractor.languages import Labels, Language, NounPhrases, Pipeline, Stemmer, Tokens, word_set
from extractor.languages.mending import TrailingAdjectives

_UNACCENTED = str.maketrans("áéíóú", "aeiou")
_MINOR_WORDS = word_set(
    "a al como con de del e el en entre es esta este la las los mediante o para por que se según sin sobre "
    "son su sus u un una y"
)


def singular(word: str) -> str:
    """What both numbers share: "red" of "redes", "clas" of "clase" and "clases", "cancion" of "canción"."""
    if len(word) < 4 or not word.isalpha():
        return word
    bare = re.sub("(?<=[aeiou])s$", "", word)
    bare = re.sub("(?<=..[djlnrsy])e$", "", re.sub("ce$", "z", bare))
    return bare.translate(_UNACCENTED) if bare.endswith(("n", "s")) else bare


LANGUAGE = Language(
    code="es",
    name="Spanish",
    pipeline=Pipeline(
        "es_core_news_md", sha256="d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037"
    ),
    tokens=Tokens(
        abbreviations=r"Dra?|Sra?|Prof|EE|UU|[Ff]igs?|[Vv]ol|al|aprox|cap|cf|ed|ej|etc|núm|págs?|pp?|vs",
        closing_quotes="»",
        opening_words=word_set("El La Los Las Un Una Este Esta Estos Estas En Se Por Para Pero"),
        before_a_name=word_set("de por según y"),
        lettered_things=word_set("clase estadio fase grupo hepatitis linfocito linfocitos tipo vitamina"),
    ),
    stemmer=Stemmer.snowball("spanish"),
    singular=singular,
    stop_words=_MINOR_WORDS
    | word_set(
        "además algo alguna algunas alguno algunos algún ambas ambos ante antes aquel aquella así aunque "
        "cada contra cual cuales cualquier cuando cuya cuyo cómo desde después donde durante ella ellas "
        "ello ellos era esa esas ese eso esos estas esto estos está están fue fueron ha hacia han hasta hay "
        "hemos le les lo me mi misma mismas mismo mismos mucha muchas mucho muchos muy más nada ni nos "
        "nuestra nuestras nuestro nuestros otra otras otro otros pero porque puede pueden pues qué ser si "
        "sido sino sí tal tales también tan tanto toda todas todo todos tras unas uno unos ya él"
    ),
    minor_words=_MINOR_WORDS,
    shape=NounPhrases(
        group="A?[NP]+A*",
        link="(?:de (?:la|los|las)|del|de|en|por) ",
        link_words=word_set("de del la los las en por"),
        empty_words=word_set(
            "cierto cierta dicho dicha diferente distinto distinta diverso diversa numeroso numerosa nuevo "
            "nueva presente primer primero primera segundo segunda siguiente tercer último última "
            "varios varias"
        ),
        general_nouns=word_set(
            "año artículo autor capítulo caso conclusión conjunto contribución cuestión ejemplo estudio "
            "hecho manera número objetivo parte punto resultado sección tipo trabajo vez"
        ),
        idioms=(
            "a (?:cabo|fin|nivel|partir|pesar|través)|con (?:base|el fin|el objetivo|respecto)"
            "|en (?:base|cuenta|el caso|el marco|función|general|particular|relación|términos)"
            "|por (?:ejemplo|medio|otro lado|parte)|sin embargo|la mayoría|una serie|gracias"
            "|de (?:acuerdo|forma|manera)"
        ),
        mend=TrailingAdjectives(
            negation="no",
            governing=(
                "(?:aplicad|asociad|basad|centrad|compuest|constituid|debid|destinad|dirigid|obtenid|orientad"
                "|realizad|relacionad|relativ|situad|utilizad|vinculad)[ao]s?|capa(?:z|ces)|presentes?"
            ),
        ),
    ),
    labels=Labels(
        abstract="resumen",
        keywords="palabras?[ -]claves?|descriptores",
        references=(
            "referencias?(?: bibliogr[áa]ficas?| citadas)?|bibliograf[íi]a(?: citada| consultada)?"
            "|(?:literatura|obras) citadas?"
        ),
        introduction="introducci[óo]n",
        contents="[íi]ndice(?: general)?|(?:tabla de )?contenidos?",
        caption=r"fig(?:ura|\.)?|tabla|cuadro|gr[áa]fic[oa]|algoritmo",
        thanks="agradecimientos?",
        appendix="anexo|ap[ée]ndice|cap[íi]tulo",
    ),
    conjunctions=("y", "o"),
    tesseract="spa",
    letters="áéíñóúü",
    hyphenates_compounds=False,
)
