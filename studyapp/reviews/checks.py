"""Attention checks and repeats, mixed into a judge's list so that they look like any other phrase."""

import functools
import random
import tomllib

from django.conf import settings

from extractor.phrases import locate, phrase_key
from studyapp.models import Assignment, Item, ItemKind, Phrase
from studyapp.reviews.contexts import Context, contexts_of

Entry = tuple[int, ItemKind]  # a phrase's primary key, and why it is in the list

_CHECKS_FILE = settings.ASSETS_DIR / "fixtures" / "quality" / "checks.toml"
_OPENING = 2  # phrases before the first check: nobody is inattentive yet
_random = random.SystemRandom()


def with_checks_and_repeats(assignment: Assignment, core: list[int]) -> list[Entry]:
    """The core phrases in their order, with the study's repeats and checks among them."""
    study = assignment.judge.study
    entries = [(phrase_id, ItemKind.CORE) for phrase_id in core]
    # A repeat is of the list's first half, and follows at least a third of the list later.
    early, gap = core[: len(core) // 2], max(len(core) // 3, 1)
    for phrase_id in _random.sample(early, min(study.repeats, len(early))):
        earliest = entries.index((phrase_id, ItemKind.CORE)) + gap + 1
        entries.insert(_random.randint(earliest, len(entries)), (phrase_id, ItemKind.REPEAT))
    for phrase in _check_phrases(assignment, study.attention_checks if core else 0):
        place = _random.randint(min(_OPENING, len(entries)), len(entries))
        entries.insert(place, (phrase.pk, ItemKind.CHECK))
    return entries


def contexts_of_check(check: Phrase) -> list[Context]:
    """A check in its bundled sentences: without any, it would stand out."""
    text = "\n".join(_bundled().get(check.text, []))
    return contexts_of(Phrase(spans=locate(text, [check.text])[phrase_key(check.text)]), text)


@functools.cache
def _bundled() -> dict[str, list[str]]:
    return tomllib.loads(_CHECKS_FILE.read_text(encoding="utf-8"))


def _check_phrases(assignment: Assignment, count: int) -> list[Phrase]:
    """Bundled phrases that no extractor proposed: the most foreign to the document, and new to the judge."""
    if not count:
        return []
    document = assignment.document
    keys = {phrase_key(text): text for text in _bundled()}
    proposed = document.phrases.filter(key__in=keys, rankings__isnull=False).values_list("key", flat=True)
    earlier = Item.objects.filter(assignment__judge=assignment.judge_id, kind=ItemKind.CHECK)
    seen = set(earlier.values_list("phrase__key", flat=True))
    found = locate(document.text, {word for key in keys for word in key.split()})

    def unfitness(key: str) -> tuple[float, bool, float]:
        present = [bool(found[phrase_key(word)]) for word in key.split()]
        return sum(present) / len(present), key in seen, _random.random()

    chosen = sorted(keys.keys() - set(proposed), key=unfitness)[:count]
    return [document.phrases.get_or_create(key=key, defaults={"text": keys[key]})[0] for key in chosen]
