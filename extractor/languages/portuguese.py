"""Portuguese, of Portugal and of Brazil."""

import re

from extractor.languages import Labels, Language, NounPhrases, Pipeline, Stemmer, Tokens, word_set
from extractor.languages.mending import TrailingAdjectives

# The first that fits is used.
_ENDINGS = [
    (re.compile(f"{ending}$"), shared)
    for ending, shared in [
        ("(?:õe|ãe|ão)s", "ão"),
        ("(?<=..)ais", "al"),
        ("(?<=..)[ée]is", "el"),
        ("óis", "ol"),
        ("(?<=..)i[ls]", "i"),
        ("ns", "m"),
        ("ês|eses?", "es"),
        ("(?<=[rsz])es?", ""),
        ("(?<=[aeou])s", ""),
    ]
]
_MINOR_WORDS = word_set(
    "a ao aos as com como da das de do dos e em entre esta este na nas no nos o os ou para pela pelas pelo "
    "pelos por que se sem seu sobre sua são um uma à às é"
)


def singular(word: str) -> str:
    """What both numbers share: "informação" of "informações", "anális" of "análise" and "análises"."""
    if len(word) < 4 or not word.isalpha():
        return word
    return next((ending.sub(shared, word) for ending, shared in _ENDINGS if ending.search(word)), word)


LANGUAGE = Language(
    code="pt",
    name="Portuguese",
    pipeline=Pipeline(
        "pt_core_news_md", sha256="deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
    tokens=Tokens(
        abbreviations=r"Dra?|Sra?|Profa?|[Ff]igs?|[Tt]ab|[Vv]ol|al|aprox|cap|cf|ed|etc|ex|págs?|pp?|séc|vs",
        clitics="-(?:se|lhes?|nos|me|[ln][ao]s?)",
        closing_quotes="»",
        opening_words=word_set("O A Os As Um Uma Este Esta Estes Estas Em No Na Neste Nesta Por Para Mas"),
        before_a_name=word_set("de e por segundo"),
        lettered_things=word_set("classe estágio fase grupo hepatite linfócito linfócitos tipo vitamina"),
    ),
    stemmer=Stemmer.snowball("portuguese"),
    singular=singular,
    stop_words=_MINOR_WORDS
    | word_set(
        "ainda algum alguma algumas alguns além ambas ambos antes após aquela aquele assim através até cada "
        "contra cuja cujo dela dele depois desde dessa desse desta deste durante ela elas ele eles era essa "
        "essas esse esses estas estes está estão foi foram há isso isto já lhe mais mas menos mesma mesmas "
        "mesmo mesmos muita muitas muito muitos nada nem nessa nesse nesta neste nossa nossas nosso nossos "
        "num numa nós onde outra outras outro outros pode podem pois porque quais qual qualquer quando "
        "quem sendo ser seus sido sob suas só tais tal também tanto tem ter toda todas todo todos têm "
        "umas uns"
    ),
    minor_words=_MINOR_WORDS,
    shape=NounPhrases(
        group="A?[NP]+A*",
        link="(?:de|d[ao]s?|em|por) ",
        link_words=word_set("de da das do dos em por"),
        empty_words=word_set(
            "certo certa diferente diverso diversa inúmero inúmera novo nova presente primeiro primeira "
            "seguinte segundo segunda terceiro terceira último última vários várias"
        ),
        general_nouns=word_set(
            "ano artigo autor capítulo caso conclusão conjunto contribuição estudo exemplo facto fato "
            "maneira número objetivo parte ponto questão resultado seção tipo trabalho vez"
        ),
        idioms=(
            "a (?:fim|partir|respeito)|com (?:base|o objec?tivo|relação)|de (?:acordo|forma|maneira|modo)"
            "|em (?:conta|função|geral|particular|relação|termos)|no (?:âmbito|caso|entanto|sentido)"
            "|por (?:exemplo|meio|outro lado|parte)|a maioria|uma série|graças"
        ),
        mend=TrailingAdjectives(
            negation="não",
            governing=(
                "(?:aplicad|associad|basead|compost|constituíd|destinad|devid|ligad|obtid|orientad|realizad"
                "|relacionad|relativ|situad|utilizad|voltad)[ao]s?|capaz(?:es)?|presentes?"
            ),
        ),
    ),
    labels=Labels(
        abstract="resumo",
        keywords="palavras?[ -]chaves?|descritores|unitermos",
        references=(
            "refer[êe]ncias?(?: bibliogr[áa]ficas?| citadas)?|bibliografia|(?:literatura|obras) citadas?"
        ),
        introduction="introdu[çc][ãa]o",
        contents="sum[áa]rio|[íi]ndice(?: geral)?",
        caption=r"fig(?:ura|\.)?|tabela|quadro|gr[áa]fico|algoritmo",
        thanks="agradecimentos?",
        appendix="anexo|ap[êe]ndice|cap[íi]tulo",
    ),
    conjunctions=("e", "ou"),
    tesseract="por",
    letters="àáâãçéêíóôõúü",
)
