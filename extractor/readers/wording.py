"""What the wording of a line or block gives away, whatever format it came in."""

import re

from extractor.readers.lexicon import LETTERS, word_set
from extractor.readers.localisation import current, is_label, localised

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·►▶➢✓\uf0a7\uf0b7]\s*|[-*+–]\s+(?=\S)")
SECTION_NUMBER = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,5}\.|[A-Z](?:\.\d{1,2})*\.|[A-Z](?:\.\d{1,2})+)\s+"
)
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ENUMERATOR = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,3}\.|\[\d{1,3}\])\s")
_SENTENCE_END = localised(
    r"(?<!\bet al)(?<!\b[ei]\.[eg])(?<!\bFig)(?<!\bvs)(?<!\bcf)[.!?:…](?:[\"'”’)\]$quotes]|\s(?=»))*$"
)
_CAPTION = localised(
    r"$caption\s*(?:[A-Z]?[-.]?\d+(?:[-.]\d+)*[a-z]?|[IVX]+)(?:\s*[:|—–]|\.?$|\.\s|\s+-\s|\s+[$upper])"
)
_LOWER_START = localised(r"\W{0,2}([$lower]\w*)")
_MATH_SIGN = re.compile(r"[=<>^+×÷±¬√‖\u2190-\u2216\u2218-\u22c5\u22c7-\u22ff\u27e6-\u27ef]|\\[a-z]{2,}")
_PROSE_WORD = re.compile(r"[(\[\"“‘']*[^\W\d_](?:[^\W\d_]|[-’'/])+[)\]\"”’'.,;:!?]*")
_OPERATORS = word_set("log exp max min sin cos tan arg argmax argmin lim sup")
_CODE_SIGN = re.compile(r"[{};=<>\\]|\w[(\[_]|//|^\s*[#$]", re.MULTILINE)


def letters(text: str) -> str:
    """What is left to compare without letter case, spaces, numbers and marks."""
    return re.sub(r"[\W\d_]+", "", text).lower()


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END().search(text[-16:].rstrip()))


def hangs(text: str) -> bool:
    """Whether the text cannot end here: it stops at a comma, a hyphen or a word such as "the"."""
    last = text[-40:].split()[-1:]
    return bool(last) and (last[0] in current().minor_words or (len(last[0]) > 1 and last[0][-1] in ",-"))


def starts_lower(text: str) -> bool:
    """Whether the text starts as the middle of a sentence does; "p53" and "mRNA" can start one."""
    word = _LOWER_START().match(text.lstrip())
    return bool(word and word[1].isalpha() and word[1].islower()) and not starts_item(text)


def runs_on(first: str, second: str) -> bool:
    """Whether the wording alone shows that a sentence goes on from one line to the next."""
    return not starts_item(second) and (hangs(first) or (starts_lower(second) and not ends_sentence(first)))


def starts_item(text: str) -> bool:
    text = text.lstrip()
    return bool(BULLET.match(text) or _ENUMERATOR.match(text))


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in current().minor_words]
    return bool(words) and all(not word.islower() for word in words)


def words_in_plain_case(text: str) -> list[str]:
    """Its words, without the capital that German gives a noun: one after an article or an adjective."""
    words, language = text.split(), current()
    if not language.capitalises_nouns:
        return words
    return [
        word.lower() if before.islower() and before not in language.conjunctions else word
        for before, word in zip(["", *words], words, strict=False)
    ]


def could_be_heading(text: str, longest: int = 14) -> bool:
    words = text.split()
    if not 0 < len(words) <= longest or not re.search(r"[^\W\d_]{2}", text) or BULLET.match(text):
        return False
    return not (starts_lower(text) or hangs(text) or text.rstrip("\"'”’)]").endswith((".", ";")))


def unnumbered(heading: str) -> str:
    """A heading's name in lower case, without its section number and closing punctuation."""
    number = SECTION_NUMBER.match(heading)
    return heading[number.end() if number else 0 :].strip(" .:—–-").lower()


def is_heading_of(text: str, *parts: str) -> bool:
    """Whether the text only names one of these parts of a paper, such as "abstract"."""
    return len(text) < 100 and is_label(unnumbered(text), *parts)


def is_caption(text: str) -> bool:
    return bool(_CAPTION().match(text))


def prose_words(text: str) -> int:
    """How many tokens are plain words, as against numbers, variables and operators."""
    return sum(1 for token in text.split() if _PROSE_WORD.fullmatch(token) and token not in _OPERATORS)


def is_formula(text: str) -> bool:
    """Whether the text has mathematical signs, and too few words around them to be a sentence."""
    if not _MATH_SIGN.search(text.replace("++", "")):
        return False
    tokens = text.split()
    if re.fullmatch(r"\(\d{1,3}(?:\.\d+)?[a-z]?\)", tokens[-1]) and prose_words(text) < 5:
        return True
    minor = sum(token in current().minor_words for token in tokens if len(token) > 1)
    share = prose_words(text) / len(tokens)
    return (
        (share < 0.35 and minor < 2)
        or (share < 0.2 and minor < 4)
        or ("=" in tokens[1:4] and share < 0.7 and not minor)
    )


def is_code(text: str) -> bool:
    """Whether text in a typewriter face is a program and not typed prose."""
    return len(_CODE_SIGN.findall(text)) > 0.12 * len(LETTERS.findall(text))
