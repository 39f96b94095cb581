"""English. Its rules outgrow one file: they are held to published results."""

from extractor.languages.english.plurals import singular
from extractor.languages.english.porter import stem
from extractor.languages.english.shape import AdjectivesThenNouns
from extractor.languages.english.stopwords import STOP_WORDS
from extractor.languages.language import Labels, Language, Pipeline, Stemmer, word_set
from extractor.languages.tokens import Tokens

LANGUAGE = Language(
    code="en",
    name="English",
    pipeline=Pipeline(
        "en_core_web_sm",
        sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
        penn_tags=True,
    ),
    tokens=Tokens(
        abbreviations=(
            r"Mr|Mrs|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Ph\.D"
            r"|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|[Ff]igs?|[Ee]qs?|[Vv]ol|al|cf|etc|vs|pp|approx|resp"
        ),
        clitics=r"n['’]t|['’](?:s|re|ve|ll|d|m)",
        opening_words=word_set(
            "A An The This That These Those It Its We Our I He She They There In On At For To As If When "
            "While But And However Thus Then Here Each All Some Since Although"
        ),
        before_a_name=word_set("and by of to with from in for said"),
        lettered_things=word_set(
            "Appendix Class Figure Group Hepatitis Model Phase Section Table Type Vitamin"
        ),
    ),
    stemmer=Stemmer("nltk-porter", stem),
    singular=singular,
    stop_words=STOP_WORDS,
    minor_words=word_set(
        "a an and are as at be between by for from has have in into is its not of on or our over than that "
        "the their these this through to under using versus via vs was we were when which with without"
    ),
    shape=AdjectivesThenNouns(),
    labels=Labels(
        abstract="abstract",
        keywords=(
            r"(?:(?:additional|authors?['’]?) )?"
            r"(?:key[ -]?(?:words?|phrases)(?: (?:and|&) phrases)?|index terms)"
        ),
        references=(
            r"(?:(?:normative|informative|selected|additional|supplementary|list of|notes and|cited) )?"
            r"(?:references?|bibliography)(?: (?:and notes|cited|list|and further reading))?"
            r"|(?:literature|works) cited|literature"
        ),
        introduction="introduction",
        contents="(?:table of )?contents",
        caption=(
            r"(?:supplementary |extended data )?"
            r"(?:fig(?:ure)?\.?|table|tab\.|algorithm|listing|scheme|exhibit)"
        ),
        thanks=r"acknowledge?ments?(?: and \w+)?",
        appendix="appendi(?:x|ces)|annex|supplement|acknowledge?ment|chapter",
    ),
    conjunctions=("and", "or"),
    tesseract="eng",
    default_model="jury",
)
