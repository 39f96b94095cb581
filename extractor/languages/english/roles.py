"""The part that each token can play in a phrase meant for people: noun, modifier or neither."""

import re
from functools import lru_cache

from extractor.languages.english.stopwords import STOP_WORDS
from extractor.tagged import TaggedDocument

NOUN, MODIFIER, NEITHER = "N", "J", " "

_EMPTY_WORDS = STOP_WORDS | {
    "aforementioned", "al", "al.", "anyone", "anything", "called", "cannot", "certain", "cf.", "chosen",
    "corresponding", "described", "different", "dr.", "e.g", "e.g.", "eq.", "et", "etc", "etc.", "everyone",
    "everything", "existing", "fewer", "fig", "fig.", "figs.", "following", "former", "given", "i.e", "i.e.",
    "latter", "less", "many", "mentioned", "mr.", "mrs.", "ms.", "much", "none", "nothing", "numerous",
    "obtained", "one", "ones", "others", "particular", "pp.", "presented", "proposed", "remaining",
    "resulting", "several", "so-called", "someone", "something", "used", "various", "vol.", "vs", "vs.",
}  # fmt: skip
_POINTERS = {"algorithm", "appendix", "chapter", "equation", "figure", "lemma", "section", "table", "theorem"}
_LABELLED = {"class", "grade", "hepatitis", "influenza", "phase", "stage", "type", "vitamin"}
_NAMED_AFTER_PEOPLE = {
    "algorithm", "alpha", "coefficient", "constant", "criterion", "disease", "disorder", "equation",
    "equations", "formula", "inequality", "kappa", "law", "laws", "lemma", "lymphoma", "paradox", "principle",
    "rule", "sarcoma", "syndrome", "t-test", "test", "theorem",
}  # fmt: skip
_BEFORE_PARTICIPLE = {"VBN": ("DT", "JJ", "PRP$", "POS", "IN"), "VBG": ("DT", "PRP$", "POS")}

_LABEL = re.compile(r"[A-Z]|[IVX]+|\d")
_NO_TERM = re.compile(
    r"""
    [\W\d_]+$ | .{61}  # no letter, or too many
    | www\. | .*[@:<]  # addresses and placeholders
    | [a-z]$ | \w\w?_ | .*_\w\w?$ | .*[\U0001d400-\U0001d7ff]  # variables: k, p_h, mathematical letters
    """,
    re.VERBOSE,
)


def roles(document: TaggedDocument) -> str:
    """Return a character a token."""
    found = list(map(_role_alone, document.words, document.tags))
    words, tags = [*document.words, ""], [*document.tags, ""]  # so the first and last token have neighbours
    for i in [i for i, role in enumerate(found) if not role]:
        found[i] = _role_in_context(words[i], tags[i], words[i - 1], tags[i - 1], words[i + 1])
    return "".join(found)


@lru_cache(maxsize=2**16)
def _role_alone(word: str, tag: str) -> str:
    """Most tokens have the same role anywhere; the others get an empty string."""
    if tag in ("POS", *_BEFORE_PARTICIPLE) or word.count("-") > 1:
        return ""
    if _LABEL.fullmatch(word) or word.lower() in _POINTERS:
        return ""
    return _role_in_context(word, tag, "", "", "")


def _role_in_context(word: str, tag: str, before: str, tag_before: str, after: str) -> str:
    if before.lower() in _LABELLED and _LABEL.fullmatch(word) and tag_before.startswith("NN"):
        return NOUN  # vitamin A, type 2 diabetes
    if tag == "POS":
        is_eponym = tag_before.startswith("NNP") and after.lower() in _NAMED_AFTER_PEOPLE
        return NOUN if is_eponym else NEITHER  # Parkinson's disease
    if tag in _BEFORE_PARTICIPLE:
        is_attributive = tag_before in _BEFORE_PARTICIPLE[tag] and _is_term(word)
        return MODIFIER if is_attributive else NEITHER  # a distributed system
    if not tag.startswith(("NN", "JJ")) or not _is_term(word):
        return NEITHER
    if tag.startswith("JJ"):
        return NOUN if word.count("-") > 1 and not after[:1].isalnum() else MODIFIER  # "out-of-print"
    is_pointer = word.lower() in _POINTERS and word[0].isupper() and after[:1].isdigit()  # Table 2
    is_variable = len(word) == 1 and before.islower() and word.lower() == before[0]  # the graph G
    return NEITHER if is_pointer or (is_variable and tag_before.startswith("NN")) else NOUN


@lru_cache(maxsize=2**16)
def _is_term(word: str) -> bool:
    is_abbreviation = word.isupper() and word not in ("A", "I")  # IT, WHO, the T of T cells
    return not _NO_TERM.match(word) and (is_abbreviation or word.lower() not in _EMPTY_WORDS)
