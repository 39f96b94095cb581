"""The part that each token can play in a phrase, and the stems by which phrases are told apart."""

import re
from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from itertools import chain

from extractor.document import BlockKind
from extractor.models.jury.vocabulary import FILLERS
from extractor.phrases import phrase_key
from extractor.stemming import stem
from extractor.tagged import TaggedDocument

Stems = tuple[str, ...]
Stemmer = Callable[[str], Stems]


class Role(IntEnum):
    OTHER = 0
    NOUN = 1
    GERUND = 2
    ADJECTIVE = 3
    PARTICIPLE = 4
    NUMBER = 5
    LINK = 6  # "of" or a possessive, which may join two noun phrases


_WORD = re.compile(r"[^\W_]+(?:[-‐‑–./&'’+][^\W_]+)*(?:\+{1,2}|[#.])?")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_ADDRESS = re.compile(r"www\.|\.(?:com|org|net|edu|gov|html?|pdf)\b|/.*/")
_HYPHEN = re.compile("[-‐‑–]")
_POSSESSIVE = re.compile(r"['’]s?$")
_ROLES = {"NN": Role.NOUN, "FW": Role.NOUN, "JJ": Role.ADJECTIVE}
_PARTICIPLES = {"VBG": Role.GERUND, "VBN": Role.PARTICIPLE, "VBD": Role.PARTICIPLE}
_LONGEST_WORD = 40
_LIKELY_TITLE_TOKENS = 15


def title_end(document: TaggedDocument) -> int:
    """A text that states no title usually opens with one, or with a sentence that does its work."""
    return document.title_end or min(_LIKELY_TITLE_TOKENS, len(document.words))


def roles(document: TaggedDocument) -> list[Role]:
    return list(map(_role, document.words, _tags(document)))


def _tags(document: TaggedDocument) -> list[str]:
    """Taggers take Title Case for names, so such a word gets the tag that it has in lower case, if any."""
    lower = Counter(pair for pair in zip(document.words, document.tags, strict=True) if pair[0].islower())
    usual = {word: tag for (word, tag), _ in reversed(lower.most_common())}
    tags = list(document.tags)
    headings = (range(start, end) for start, end, kind in document.sentences if kind == BlockKind.HEADING)
    for position in chain(range(title_end(document)), *headings):
        if tags[position].startswith("NNP") and document.words[position].istitle():
            tag = usual.get(document.words[position].lower(), "")
            tags[position] = tag if tag.startswith(("NN", "JJ", "VBG", "VBN")) else tags[position]
    return tags


@lru_cache(maxsize=2**15)
def word_stems(word: str) -> Stems:
    """Stem each part of a hyphenated word, so that "real-time" equals "real time"; a possessive has none."""
    return tuple(stem(part) for part in _HYPHEN.split(_POSSESSIVE.sub("", word)) if part)


@lru_cache(maxsize=2**15)
def has_stems(word: str) -> bool:
    """Whether `word_stems` would give any, told without the stemmer, which takes seconds to import."""
    return any(_HYPHEN.split(_POSSESSIVE.sub("", word)))


@lru_cache(maxsize=2**15)
def word_forms(word: str) -> Stems:
    """As `word_stems`, but only plurals go, so that "organ", "organism" and "organization" stay apart."""
    return tuple(phrase_key(_POSSESSIVE.sub("", word)).split())


@lru_cache(maxsize=2**15)
def singular(word: str) -> str:
    """Good enough to look a lower-case noun up in a word list."""
    return re.sub(r"(?<![siu])s$", "", re.sub(r"ies$", "y", word))


def phrase_stems(phrase: str, stemmed: bool = False, stemmer: Stemmer = word_stems) -> Stems:
    if stemmed:
        return tuple(_HYPHEN.sub(" ", phrase.lower()).split())
    return tuple(part for word in phrase.split() for part in stemmer(word))


@lru_cache(maxsize=2**15)
def _role(word: str, tag: str) -> Role:
    lower = word.lower()
    if lower == "of" or (tag == "POS" and not has_stems(word)):
        return Role.LINK
    if _NUMBER.fullmatch(word):
        return Role.NUMBER
    if _is_filler(word) or not _is_word(lower):
        return Role.OTHER
    role = _ROLES.get(tag[:2]) or _PARTICIPLES.get(tag)
    if role:
        return role
    if _HYPHEN.search(word):
        return Role.ADJECTIVE
    return Role.NOUN if tag == "CD" and word[0].isupper() and not word.isalpha() else Role.OTHER


def _is_filler(word: str) -> bool:
    """Capitals mark a name or an abbreviation, as in "vitamin A" and "MR imaging"."""
    return word.lower() in FILLERS and not (word.isupper() and len(word) <= 3)


def _is_word(lower: str) -> bool:
    return (
        len(lower) <= _LONGEST_WORD
        and _WORD.fullmatch(lower) is not None
        and any(map(str.isalpha, lower))
        and not _ADDRESS.search(lower)
    )
