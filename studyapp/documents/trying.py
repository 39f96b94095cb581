"""Several extractors' phrases for one document, side by side. Nothing is stored."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count

from extractor import registry
from extractor.document import Block
from extractor.phrases import phrase_key
from studyapp.core import access
from studyapp.jobs import counters, sandboxed
from studyapp.models import ExtractorConfig, Role, Study

TOP = 15
SHOWN_CHARACTERS = 300_000


class Ranked(NamedTuple):
    text: str
    number: int  # the same for one phrase in every list
    occurrences: int
    lists: int  # that hold it


class Piece(NamedTuple):
    text: str
    phrases: list[int]  # that cover it
    starting: list[int]  # whose first occurrence begins here


@dataclass(frozen=True)
class Trial:
    words: int
    lists: dict[str, list[Ranked]]
    blocks: list[tuple[Block, list[Piece]]]
    is_cut: bool


def models_for(user: access.Visitor) -> dict[str, str]:
    """Not those of an open comparison that the user could be judging: they would learn whose phrase is whose.

    Anyone but a researcher may be a judge who has signed out.
    """
    studies = Study.objects.alias(count=Count("extractors", distinct=True)).filter(
        count__gt=1, is_open=True, preview_of=None
    )
    if access.is_researcher(user):
        studies = studies.filter(participants__user=user.pk, participants__role=Role.JUDGE)
    configs = ExtractorConfig.objects.filter(
        study__in=studies.exclude(pk__in=access.studies_with_role(user, *access.STAFF_ROLES))
    )
    blind = {
        name.casefold() for config in configs for name in (config.name, str(config.description.get("name")))
    }
    return {
        model.name: model.summary
        for model in registry.available()
        if model.ready and model.name.casefold() not in blind
    }


def try_models(data: bytes, specs: list[str]) -> Trial:
    document, lists, spans = counters.extracting.call(sandboxed.side_by_side, data, specs, TOP)
    numbers = {key: number for number, key in enumerate(spans)}
    keys = [phrase_key(text) for own in lists.values() for text in own]

    def ranked(text: str) -> Ranked:
        key = phrase_key(text)
        return Ranked(text, numbers[key], len(spans[key]), keys.count(key))

    blocks = _marked(document.kept_blocks, list(spans.values()))
    is_cut = len(blocks) < len(document.kept_blocks)
    return Trial(
        document.words, {spec: list(map(ranked, own)) for spec, own in lists.items()}, blocks, is_cut
    )


def _marked(blocks: tuple[Block, ...], spans: list[list[tuple[int, int]]]) -> list[tuple[Block, list[Piece]]]:
    """Phrases overlap, so the text is cut wherever one begins or ends."""
    covering: dict[int, list[int]] = defaultdict(list)
    for number, own in enumerate(spans):
        for at in (at for start, end in own if start < SHOWN_CHARACTERS for at in range(start, end)):
            covering[at].append(number)
    marked, offset = [], 0
    for block in blocks:
        if offset >= SHOWN_CHARACTERS:
            break
        runs = groupby(enumerate(block.text, offset), key=lambda place: covering.get(place[0], []))
        pieces = []
        for numbers, run in runs:
            places, characters = zip(*run, strict=True)
            starting = [number for number in numbers if spans[number][0][0] == places[0]]
            pieces.append(Piece("".join(characters), numbers, starting))
        marked.append((block, pieces))
        offset += len(block.text) + 2
    return marked
