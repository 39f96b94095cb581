"""One pass over a split: check every record, and count what Table 1 of Gallina et al. counts."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from analysis.benchmark.census import Census
from analysis.benchmark.datasets import DatasetError, Record, Split, kpeval
from analysis.benchmark.presence import StemmedText
from extractor.languages import ENGLISH


@dataclass
class Survey:
    """What a split holds. The fingerprint changes with any id, text, tag, gold phrase or language."""

    ids: list[str] = field(default_factory=list)
    fingerprint: str = ""
    pretagged: int = 0
    first_without_text: str = ""  # the file and line
    other_ids: dict[str, dict[str, str]] = field(default_factory=dict)  # the id for each, by where they stand
    remarks: tuple[str, ...] = ()
    texts: list[int] = field(default_factory=list)  # a key of each document, in KPEval's layout
    census: Census = field(default_factory=Census)

    def require_texts(self) -> None:
        if self.first_without_text:
            raise DatasetError(
                f'{self.first_without_text}: the record has no "text", which a model needs. Add it.'
            )


class Size(NamedTuple):
    """One document's; it has no count of tokens if it has no text."""

    tokens: int | None
    gold: int
    absent: int


@dataclass(frozen=True)
class Statistics:
    """Means over documents. Words are tokens with punctuation, as the paper counts them."""

    documents: int
    words: float | None
    keyphrases: float
    absent_percent: float | None
    languages: tuple[str, ...] = (ENGLISH,)


def survey(split: Split) -> Survey:
    found, digest = Survey(), hashlib.sha256()
    for record in split.records():
        found.ids.append(record.id)
        for source, other in record.other_ids.items():
            found.other_ids.setdefault(source, {})[other] = record.id
        found.remarks = record.remarks
        found.census.add(record)
        if record.is_tokenised:
            found.texts.append(kpeval.text_key(f"{record.title} {record.text}"))
        found.pretagged += record.sentences is not None
        if record.text is None and not found.first_without_text:
            found.first_without_text = record.place
        digest.update(_content(record))
    found.fingerprint = digest.hexdigest()[:12]
    return found


def statistics(split: Split) -> Statistics:
    sizes, census = [], Census()
    for record in split.records():
        sizes.append(_size(record, split.kind))
        census.add(record)
    return replace(summarise(sizes), languages=tuple(census.languages))


def summarise(sizes: Sequence[Size]) -> Statistics:
    with_text = [size for size in sizes if size.tokens is not None]
    return Statistics(
        documents=len(sizes),
        words=_mean([size.tokens or 0 for size in with_text]),
        keyphrases=fmean(size.gold for size in sizes),
        absent_percent=_mean([100 * size.absent / size.gold for size in with_text if size.gold]),
    )


def _size(record: Record, kind: str) -> Size:
    gold = record.gold.get(kind, ())
    if record.text is None:
        return Size(None, len(gold), 0)
    text = StemmedText(record)
    return Size(text.tokens, len(gold), len(text.absent(gold, record.stemmed)))


def _mean(values: list[float]) -> float | None:
    return fmean(values) if values else None


def _content(record: Record) -> bytes:
    content = [record.id, record.title, record.text, record.gold, record.stemmed, record.sentences]
    return json.dumps(content if record.rules == ENGLISH else [*content, record.rules]).encode()
