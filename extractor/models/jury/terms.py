"""Mends what a tagger of newspaper English gets wrong in science: names cut up, and false verbs."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from extractor.models.jury.candidates import Span
from extractor.models.jury.words import Role, roles
from extractor.stopwords import STOP_WORDS
from extractor.tagged import Sentence, TaggedDocument

_BRACKETS = {"(": ")", "[": "]"}
_MOST_IN_BRACKETS = 5  # tokens
_LONGEST_PREFIX = 5  # letters, as in "poly(" and "tetra("; a longer word has only lost its space
_SUBSTITUENT = re.compile(r"(?=.*[a-z]{3})[^\W_][\w ,′'-]*")
_VALENCE = re.compile(r"I{1,3}|IV|VI{0,3}")
_LOCANT = re.compile(r"(?:[A-Zα-ω]|\d{1,2})[′']?")
_TERM = re.compile(
    r"""
    (?:[a-z]{2,}\d*|n)(?:_[a-z\d]+)*_[a-z]{3,}\d* | [a-z]{3,}(?:_[a-z\d]{2,})+  # max_depth, but not x_i
    | [A-Z]{3,}(?:_[A-Z\d]{2,})+
    | (?=.*[a-z]{3})(?=.*[,′'].*-)[\w,′'-]+  # 2,4-dinitrophenol
    | (?=.*\w)[\w,′'-]*[(\[][\w ,′'-]+[)\]][\w,′'-]*  # poly(ethylene glycol)
    """,
    re.VERBOSE,
)
_MEASURED = re.compile(r"\d{1,3}[A-Z][a-z]?")  # the "1H" of "1H NMR"
_BARE_CONTRACTION = re.compile(
    r"im|ive|(?:you|they|we)ve|(?:you|they)re|thats|(?:do|does|did|ca|wo|is|are|was)nt", re.IGNORECASE
)
_BEFORE_MODIFIER = ("DT", "JJ", "IN", "TO", "PRP$", "POS", "CC", "VBG", "VBZ", "VBP", ",", ":", "-LRB-", "``")
_SUBJECTS = ("PRP", "WP", "WDT")
_BEFORE_VERB = (*_SUBJECTS, "MD", "TO", "NNS")
_PERFECT = frozenset({"has", "have", "had", "having"})


def with_whole_terms(document: TaggedDocument) -> TaggedDocument:
    """The same document, with one token for each chemical name that brackets or commas had cut."""
    words, tags, spaces = list(document.words), list(document.tags), list(document.spaces)
    gone: list[int] = []
    for start, end in reversed(_merged(_glued(document))):
        words[start:end], tags[start:end] = [document.surface(start, end)], ["NN"]
        spaces[start:end] = [document.spaces[end - 1]]
        gone += reversed(range(start + 1, end))
    gone.reverse()

    def moved(position: int) -> int:
        return position - bisect_left(gone, position)

    sentences = [Sentence(moved(start), moved(end), kind) for start, end, kind in document.sentences]
    return TaggedDocument(document.document, words, tags, spaces, sentences, moved(document.title_end))


def mended_roles(document: TaggedDocument) -> list[Role]:
    found = list(map(_mended, document.words, roles(document)))
    words, tags = document.words, document.tags
    in_phrases = _pairs_in_phrases(words, found)
    for start, end, _ in document.sentences:
        for at in range(start, end):
            if tags[at].startswith("VB"):
                if found[at] is Role.PARTICIPLE and at > start and _is_verb(document, start, at):
                    found[at] = Role.OTHER
                elif (
                    found[at] is Role.OTHER and tags[at] in ("VB", "VBP") and tags[at - 1] not in _BEFORE_VERB
                ):
                    found[at] = in_phrases.get(" ".join(words[at : min(at + 2, end)]).lower(), Role.OTHER)
            elif at > start and words[at].istitle() and _ends_name(words, found, at, end):
                found[at] = Role.NOUN
            elif words[at] == "hand" and words[at - 1] in ("one", "other"):
                found[at] = Role.OTHER
    return found


def _pairs_in_phrases(words: list[str], roles: list[Role]) -> dict[str, Role]:
    """The role of "innate" in "innate lymphoid", from wherever the tagger did not take it for a verb."""
    plain = (Role.NOUN, Role.ADJECTIVE)
    return {
        f"{words[at]} {words[at + 1]}".lower(): role
        for at, (role, following) in enumerate(pairwise(roles))
        if role in plain and following in plain
    }


def _ends_name(words: list[str], roles: list[Role], at: int, sentence_end: int) -> bool:
    """As "Sublime" does in "the Romantic Sublime"."""
    is_last = at + 1 == sentence_end or roles[at + 1] in (Role.OTHER, Role.LINK)
    return is_last and roles[at - 1] is roles[at] is Role.ADJECTIVE and words[at - 1].istitle()


@lru_cache(maxsize=2**15)
def _mended(word: str, role: Role) -> Role:
    if role is Role.OTHER and len(word) < 80:
        return Role.NOUN if _TERM.fullmatch(word) else Role.ADJECTIVE if _MEASURED.fullmatch(word) else role
    return Role.OTHER if _BARE_CONTRACTION.fullmatch(word) and not word.isupper() else role


def _is_verb(document: TaggedDocument, sentence_start: int, position: int) -> bool:
    """As "compared" is in "we then compared women", and not in "a distributed system"."""
    words, tags, before = document.words, document.tags, position - 1
    while before > sentence_start and tags[before].startswith("RB"):
        before -= 1
    if tags[before] in _SUBJECTS or words[before].lower() in _PERFECT:
        return True
    is_past = tags[position] == "VBD" and words[position].lower() != "based"
    return is_past and not tags[before].startswith(_BEFORE_MODIFIER)


def _glued(document: TaggedDocument) -> Iterator[Span]:
    words, spaces = document.words, document.spaces
    for start, end, _ in document.sentences:
        for at in range(start, end):
            if words[at] in _BRACKETS and (span := _bracketed_name(document, at, start, end)):
                yield span
            elif words[at] == "," and start < at < end - 1 and not (spaces[at - 1] or spaces[at]):
                locant, hyphen, _ = words[at + 1].partition("-")
                if hyphen and _LOCANT.fullmatch(locant) and _LOCANT.fullmatch(words[at - 1]):
                    yield at - 1, at + 2  # N,N-dimethylformamide


def _bracketed_name(document: TaggedDocument, opening: int, start: int, end: int) -> Span | None:
    """Brackets that a word touches: "poly(ethylene glycol)", "(difluoroiodo)toluene", "Fe(III)"."""
    words, spaces = document.words, document.spaces
    ahead = words[opening : min(end, opening + _MOST_IN_BRACKETS + 2)]
    if _BRACKETS[words[opening]] not in ahead[2:] or spaces[opening]:
        return None
    after = opening + ahead.index(_BRACKETS[words[opening]], 2) + 1
    inside = document.surface(opening + 1, after - 1)
    lead = words[opening - 1] if opening > start and not spaces[opening - 1] else ""
    tail = words[after] if after < end and not spaces[after - 1] else ""
    has_lead, has_tail = lead[-1:].isalpha(), len(tail) > 2 and tail[0].islower()
    if has_lead and _VALENCE.fullmatch(inside):
        return opening - 1, after
    is_prefix = (
        has_lead and 1 < len(lead.rpartition("-")[2]) <= _LONGEST_PREFIX and lead.lower() not in STOP_WORDS
    )
    if _SUBSTITUENT.fullmatch(inside) and (is_prefix or (has_tail and not has_lead)):
        return opening - is_prefix, after + has_tail
    return None


def _merged(spans: Iterator[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged
