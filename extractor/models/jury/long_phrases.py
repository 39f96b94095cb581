"""Candidates beyond a noun phrase: "migraine with aura", and names such as "Gone with the Wind"."""

from collections import defaultdict
from collections.abc import Iterator

from extractor.document import BlockKind
from extractor.models.jury.candidates import HEADS, OPENING_TOKENS, Candidate, Span
from extractor.models.jury.words import Role, Stems, word_forms
from extractor.stopwords import STOP_WORDS
from extractor.tagged import TaggedDocument

PREPOSITIONS = frozenset(
    {"against", "at", "by", "for", "from", "in", "on", "per", "to", "under", "with", "without"}
)
_IN_A_NAME = PREPOSITIONS | {"a", "of", "the", "'s", "’s"}
_MODIFIERS = (*HEADS, Role.ADJECTIVE, Role.PARTICIPLE)
_OBJECT_TAGS = ("DT", "PRP", "JJ", "NN", "CD", "W")
_MOST_BEFORE, _MOST_AFTER, _LONGEST_NAME = 2, 3, 8  # tokens
_FEWEST_FOR_A_NAME = 3  # mentions


def long_phrases(document: TaggedDocument, roles: list[Role]) -> list[Candidate]:
    """Most such stretches are chance, so it takes a second mention, or two bare nouns in the opening."""
    linked = _grouped(document, _prepositional(document, roles))
    kept = [
        each for each in linked if len(each.spans) > 1 or _is_bare_and_early(document, roles, *each.spans[0])
    ]
    return kept + [
        each for each in _grouped(document, _names(document)) if len(each.spans) >= _FEWEST_FOR_A_NAME
    ]


def _grouped(document: TaggedDocument, spans: Iterator[Span]) -> list[Candidate]:
    groups: dict[Stems, list[Span]] = defaultdict(list)
    for start, end in spans:
        groups[sum(map(word_forms, document.words[start:end]), ())].append((start, end))
    return [Candidate(*entry) for entry in groups.items()]


def _prepositional(document: TaggedDocument, roles: list[Role]) -> Iterator[Span]:
    words = document.words
    nouns = {word.lower() for word, role in zip(words, roles, strict=True) if role is Role.NOUN}
    for start, end, _ in document.sentences:
        for link in range(start + 1, end - 1):
            if words[link].lower() not in PREPOSITIONS:
                continue
            is_head = roles[link - 1] in HEADS or _has_no_subject(document, start, link - 1, nouns)
            if is_head and (last := _end_of_object(document, roles, link, end)):
                yield link - 1, last
                if link - _MOST_BEFORE >= start and roles[link - _MOST_BEFORE] in _MODIFIERS:
                    yield link - _MOST_BEFORE, last


def _has_no_subject(document: TaggedDocument, sentence_start: int, position: int, nouns: set[str]) -> bool:
    """Whether a supposed verb is a noun, as in "Return to work is slow" or "had migraine with aura"."""
    word, tag = document.words[position].lower(), document.tags[position]
    if tag == "VB":
        return position == sentence_start or document.tags[position - 1] in ("CC", "IN")
    return tag in ("VBN", "VBD") and word in nouns and document.words[position - 1] in ("has", "have", "had")


def _end_of_object(document: TaggedDocument, roles: list[Role], link: int, sentence_end: int) -> int | None:
    """A whole noun phrase without an article; or a verb that stands alone, as in "willingness to pay"."""
    end = link + 1
    if document.tags[end] == "VB" and document.words[link].lower() == "to":
        takes_object = "".join(document.tags[end + 1 : min(end + 2, sentence_end)]).startswith(_OBJECT_TAGS)
        return None if takes_object or document.words[end].lower() in STOP_WORDS else end + 1
    while end < sentence_end and roles[end] in _MODIFIERS:
        end += 1
    while end > link + 1 and roles[end - 1] is not Role.NOUN:
        end -= 1
    is_cut = end < sentence_end and roles[end] in (Role.LINK, Role.NUMBER)
    is_object = link + 1 < end <= link + 1 + _MOST_AFTER and roles[link + 1] is not Role.GERUND
    return end if is_object and not is_cut else None


def _is_bare_and_early(document: TaggedDocument, roles: list[Role], start: int, end: int) -> bool:
    is_modified = start > 0 and (
        roles[start - 1] is not Role.OTHER or document.tags[start - 1] in ("DT", "IN")
    )
    return start < OPENING_TOKENS and end - start == 3 and not is_modified


def _names(document: TaggedDocument) -> Iterator[Span]:
    """Capitalised words within a sentence, with the small words between them."""
    words = document.words
    for start, end, kind in document.sentences:
        first = last = 0
        for at in range(start + 1, end + 1) if kind is BlockKind.PARAGRAPH else ():
            if at < end and words[at][0].isupper() and words[at][1:2].islower():
                first, last = first or at, at + 1
            elif first and (at == end or words[at] not in _IN_A_NAME):
                if 2 < last - first <= _LONGEST_NAME:
                    yield first, last
                first = 0
