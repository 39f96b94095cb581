"""One pass over a split: check every record, and count what Table 1 of Gallina et al. counts."""

import hashlib
import json
from dataclasses import dataclass, field

from analysis.benchmark.datasets import DatasetError, Record, Split
from analysis.benchmark.presence import StemmedText


@dataclass
class Survey:
    """What a split holds. The fingerprint changes with any id, text, tag or gold phrase."""

    ids: list[str] = field(default_factory=list)
    fingerprint: str = ""
    pretagged: int = 0
    first_without_text: str = ""  # the file and line

    def require_texts(self) -> None:
        if self.first_without_text:
            raise DatasetError(
                f'{self.first_without_text}: the record has no "text", which a model needs. Add it.'
            )


@dataclass(frozen=True)
class Statistics:
    """Means over documents. Words are tokens with punctuation, as the paper counts them."""

    documents: int
    words: float | None
    keyphrases: float
    absent_percent: float | None


def survey(split: Split) -> Survey:
    found, digest = Survey(), hashlib.sha256()
    for record in split.records():
        found.ids.append(record.id)
        found.pretagged += record.sentences is not None
        if record.text is None and not found.first_without_text:
            found.first_without_text = record.place
        digest.update(_content(record))
    found.fingerprint = digest.hexdigest()[:12]
    return found


def statistics(split: Split) -> Statistics:
    keyphrases, words, absent = [], [], []
    for record in split.records():
        gold = record.gold.get(split.kind, ())
        keyphrases.append(len(gold))
        if record.text is not None:
            text = StemmedText(record)
            words.append(text.tokens)
            absent += [100 * len(text.absent(gold, record.stemmed)) / len(gold)] if gold else []
    return Statistics(len(keyphrases), _mean(words), _mean(keyphrases) or 0.0, _mean(absent))


def _mean(values: list[int] | list[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _content(record: Record) -> bytes:
    return json.dumps(
        [record.id, record.title, record.text, record.gold, record.stemmed, record.sentences]
    ).encode()
