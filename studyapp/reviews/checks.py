"""Checks and repeats, mixed into a judge's list."""

import random
from collections import Counter
from typing import NamedTuple

from analysis.study.verdicts import VerdictRow
from extractor import languages
from extractor.phrases import phrase_key
from studyapp.models import Assignment, Document, Item, ItemKind

_OPENING = 2  # phrases before the first check: nobody is inattentive yet
_random = random.SystemRandom()


class Entry(NamedTuple):
    phrase_id: int
    kind: ItemKind  # why it is in the list
    asked: str = ""


def with_checks_and_repeats(assignment: Assignment, core: list[int]) -> list[Entry]:
    """The core phrases in their order, with the study's repeats and checks among them."""
    study = assignment.judge.study
    entries = [Entry(phrase_id, ItemKind.CORE) for phrase_id in core]
    # A repeat is of the list's first half, and follows at least a third of the list later.
    early, gap = core[: len(core) // 2], max(len(core) // 3, 1)
    for phrase_id in _random.sample(early, min(study.repeats, len(early))):
        earliest = entries.index(Entry(phrase_id, ItemKind.CORE)) + gap + 1
        entries.insert(_random.randint(earliest, len(entries)), Entry(phrase_id, ItemKind.REPEAT))
    for check in _checks(assignment) if core else []:
        entries.insert(_random.randint(min(_OPENING, len(entries)), len(entries)), check)
    return entries


def _checks(assignment: Assignment) -> list[Entry]:
    """Instructions make up for the unrelated phrases that screening has not cleared."""
    study = assignment.judge.study
    unrelated = _unrelated(assignment, study.attention_checks)
    asked = _verdicts_to_ask(assignment, study.instruction_checks + study.attention_checks - len(unrelated))
    return unrelated + [_instruction(assignment.document, verdict) for verdict in asked]


def _unrelated(assignment: Assignment, count: int) -> list[Entry]:
    """Of the document's screened phrases that no extractor proposed, those that the judge has met least."""
    document = assignment.document
    if not count or not document.unrelated:
        return []
    plain_case = languages.get(document.language).plain_case  # as any absent phrase is written
    texts = {phrase_key(text, document.language): plain_case(text) for text in document.unrelated}
    proposed = document.phrases.filter(key__in=texts, rankings__isnull=False).values_list("key", flat=True)
    met = _met(assignment, ItemKind.CHECK, "phrase__key")
    chosen = sorted(texts.keys() - set(proposed), key=lambda key: (met[key], _random.random()))[:count]
    return [Entry(_phrase_id(document, key, texts[key]), ItemKind.CHECK) for key in chosen]


def _verdicts_to_ask(assignment: Assignment, count: int) -> list[VerdictRow]:
    """A judge is asked for every verdict before any comes again, and early for both sides."""
    if not count:
        return []
    scale, met = assignment.judge.study.scale, _met(assignment, ItemKind.INSTRUCTED, "asked")

    def staleness(verdict: VerdictRow) -> tuple[int, int, float]:
        return met[verdict.key], sum(met[key] for key in scale.keys_of(verdict.counts_as)), _random.random()

    chosen = []
    for _ in range(count):
        chosen.append(min(scale, key=staleness))
        met[chosen[-1].key] += 1
    return chosen


def _instruction(document: Document, verdict: VerdictRow) -> Entry:
    """Its key has capitals, which no real phrase's has."""
    text = f"Attention check: choose “{verdict.label}” for this one"
    return Entry(_phrase_id(document, f"CHOOSE {verdict.key}", text), ItemKind.INSTRUCTED, verdict.key)


def _met(assignment: Assignment, kind: ItemKind, column: str) -> Counter[str]:
    earlier = Item.objects.filter(assignment__judge=assignment.judge_id, kind=kind)
    return Counter(earlier.values_list(column, flat=True))


def _phrase_id(document: Document, key: str, text: str) -> int:
    return document.phrases.get_or_create(key=key, defaults={"text": text})[0].pk
