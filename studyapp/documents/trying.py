"""Several extractors' phrases for one document, side by side. Nothing is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count

from extractor import languages, registry
from extractor.document import Block
from extractor.errors import KeyjuryError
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
    language: str
    unserved: dict[str, str]  # why a chosen model has no list

    @property
    def language_name(self) -> str:
        return languages.name_of(self.language)

    @property
    def default_model(self) -> str:
        return registry.default_for([self.language])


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
    blind = {name.casefold() for config in configs.select_related("study") for name in _names_of(config)}
    if not blind.isdisjoint(_picked_by_language(languages.codes())):
        blind.add(registry.BY_LANGUAGE)
    return {
        model.name: model.summary
        for model in registry.available()
        if model.ready and model.name.casefold() not in blind
    }


def _names_of(config: ExtractorConfig) -> list[str]:
    """Its label, its model, and those that rank in its name."""
    model = str(config.description.get("name"))
    if model != registry.BY_LANGUAGE or config.study is None:
        return [config.name, model]
    pinned = config.description.get("parameters", {})
    return [config.name, model, *_picked_by_language(config.study.languages, **pinned)]


def _picked_by_language(codes: Iterable[str], /, **parameters: Any) -> Iterator[str]:
    for code in codes:
        with suppress(KeyjuryError):  # a plug-in that is broken, or gone
            yield registry.spec_in(code, registry.BY_LANGUAGE, **parameters)


def try_models(data: bytes, specs: list[str], language: str | None = None) -> Trial:
    """Each list stands under the name of the model that ranked it."""
    document, lists, spans, unserved = counters.extracting.call(
        sandboxed.side_by_side, data, specs, TOP, language
    )
    numbers = {key: number for number, key in enumerate(spans)}
    keys = [phrase_key(text, document.language) for own in lists.values() for text in own]

    def ranked(text: str) -> Ranked:
        key = phrase_key(text, document.language)
        return Ranked(text, numbers[key], len(spans[key]), keys.count(key))

    blocks = _marked(document.kept_blocks, list(spans.values()))
    is_cut = len(blocks) < len(document.kept_blocks)
    shown = {spec: list(map(ranked, own)) for spec, own in lists.items()}
    return Trial(document.words, shown, blocks, is_cut, document.language, unserved)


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
