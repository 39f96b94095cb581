"""French."""

import re

from extractor.languages import Labels, Language, NounPhrases, Pipeline, Stemmer, Tokens, word_set
from extractor.languages.mending import TrailingAdjectives

_NOT_PLURAL = word_set("cours fils fois fonds mars mois pois près très vers")
_ONLY_ADD_X = re.compile(r"(?:eau|yau|matériau|eu|ou)x$")
_MINOR_WORDS = word_set(
    "à au aux avec ce ces cette chez d' dans de des du en entre est et l' la le les leur leurs nous ou par "
    "pour que qui sa sans selon ses son sont sous sur un une vers"
)


def _spelling(word: str) -> str:
    """Many leave the accent off a capital, as in "Economie", and write œ as two letters."""
    return re.sub("^[éê](?=..)", "e", word).replace("œ", "oe")


def singular(word: str) -> str:
    word = _spelling(word)
    if len(word) < 4 or not word.isalpha() or word in _NOT_PLURAL:
        return word
    if word.endswith("s") or _ONLY_ADD_X.search(word):
        return word[:-1]
    return "travail" if word == "travaux" else re.sub("(?<=..)aux$", "al", word)


LANGUAGE = Language(
    code="fr",
    name="French",
    pipeline=Pipeline(
        "fr_core_news_md", sha256="39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab"
    ),
    tokens=Tokens(
        abbreviations=r"MM?|Dr|Pr|[Ff]igs?|[Vv]ol|[Tt]ab|al|apr|av|cf|chap|coll|éd|env|etc|ex|pp?|resp|vs",
        elisions="[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
        clitics="-(?:t-)?(?:ils?|elles?|on|nous|vous|ce|ci|là)",
        closing_quotes="»",
        opening_words=word_set("Le La Les L' L’ Un Une Ce Cet Cette Ces Il Elle Ils On Nous Dans En Mais"),
        before_a_name=word_set("de et par pour selon"),
        lettered_things=word_set("classe groupe hépatite lymphocyte lymphocytes phase stade type vitamine"),
    ),
    stemmer=Stemmer.snowball("french", _spelling),
    singular=singular,
    stop_words=_MINOR_WORDS
    | word_set(
        "a afin ai ainsi alors après aucun aucune auquel aussi autre autres avaient avait avant avoir avons "
        "c' car ceci cela celle celles celui cependant cet ceux chacun chacune chaque ci comme comment "
        "contre depuis donc dont déjà dès elle elles encore eux il ils j' je jusqu' laquelle lequel "
        "lesquelles lesquels lors lorsqu' lorsque lui là m' ma mais me mes moins mon même mêmes n' ne ni "
        "nos notre on ont où parmi pas pendant peu peut peuvent plus plusieurs puis qu' quand quel "
        "quelle quelles quelque quelques quels quoi s' se sera seront si soit sommes t' tel telle telles "
        "tels tous tout toute toutes très via vos votre vous y étaient était étant été être"
    ),
    minor_words=_MINOR_WORDS,
    shape=NounPhrases(
        group="A?[NP]+A*",
        link="(?:de la|de l'|de|du|des|d'|à|en|par) ",
        link_words=word_set("de la l' du des d' à en par"),
        empty_words=word_set(
            "certain certaine dernier dernière deuxième différent différente divers diverse nombreux "
            "nombreuse nouveau nouvel nouvelle premier première précédent précédente présent présente "
            "second seconde seul seule suivant suivante troisième"
        ),
        general_nouns=word_set(
            "année article auteur but cas chapitre conclusion contribution ensemble étude exemple façon fait "
            "fois manière nombre objectif part partie point question résultat section travail type"
        ),
        idioms=(
            "en (?:cours|effet|évidence|fonction|œuvre|oeuvre|outre|particulier|partie|place|présence)"
            "|en (?:compte|général|raison|termes|vue)|au (?:cours|moyen|niveau|sein|total)|sur la base"
            "|à (?:l' aide|l' issue|travers)|par (?:ailleurs|exemple|le biais|rapport)|la plupart"
            "|dans (?:le|ce) (?:but|cadre|cas)|d' (?:une|autre) part|de (?:façon|manière)|grâce|fait l' objet"
        ),
        mend=TrailingAdjectives(
            negation="non",
            governing=(
                "(?:adapté|appliqué|associé|basé|composé|consacré|constitué|destiné|fondé|issu|lié|obtenu|réalisé"
                "|situé|utilisé|dû|du|capable|susceptible|nécessaire|propre|proche|commun|présent)e?s?|relati(?:f|ve)s?"
            ),
        ),
    ),
    labels=Labels(
        abstract="r[ée]sum[ée]",
        keywords="mots?[ -]cl[ée]f?s?|descripteurs",
        references="r[ée]f[ée]rences?(?: bibliographiques?| cit[ée]es)?|bibliographie|ouvrages cit[ée]s",
        introduction="introduction",
        contents="table des mati[èe]res|sommaire",
        caption=r"fig(?:ure|\.)?|tableau|tabl?\.|graphique|sch[ée]ma|algorithme",
        thanks="remerciements?",
        appendix="annexe|appendice|chapitre",
    ),
    conjunctions=("et", "ou"),
    tesseract="fra",
    letters="àâæçéèêëîïôœùûüÿ",
)
