"""One language for all the records of a split that state none: English data holds a few foreign texts."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from analysis.benchmark.datasets.record import Record
from extractor import languages
from extractor.languages import ENGLISH
from extractor.readers.language import detect

_SAMPLE = 16  # records at least, and at most twice as many


@dataclass
class Sample:
    """Records at even steps through a split of unknown length."""

    records: list[Record] = field(default_factory=list)
    _seen: int = 0
    _step: int = 1

    def add(self, record: Record) -> None:
        if self._seen % self._step == 0:
            self.records.append(record)
        self._seen += 1
        if len(self.records) > 2 * _SAMPLE:
            self.records, self._step = self.records[::2], 2 * self._step


@dataclass(eq=False)
class InLanguage:
    """Reads records, and gives each the `given` language, or else its own, or else the split's."""

    read: Callable[[], Iterator[Record]]
    given: str | None = None

    def __call__(self) -> Iterator[Record]:
        for record in self.read():
            stated = self.given or record.language
            yield record.in_language(stated or self.detected, is_detected=not stated)

    @cached_property
    def detected(self) -> str:
        """Blank if it cannot be told. A split that opens in English is spared a further pass."""
        if _commonest(list(islice(self._unstated(), _SAMPLE))) == ENGLISH:
            return ENGLISH
        sample = Sample()
        for record in self._unstated():
            sample.add(record)
        return _commonest(sample.records)

    def _unstated(self) -> Iterator[Record]:
        return (record for record in self.read() if not record.language)


def language_of(record: Record) -> str | None:
    return detect(unicodedata.normalize("NFC", f"{record.title}\n\n{record.text}")) if record.text else None


def _commonest(records: list[Record]) -> str:
    """A tie goes to English."""
    counts = Counter(filter(None, map(language_of, records)))
    return max(counts, key=lambda code: (counts[code], code == ENGLISH)) if counts else _of_gold(records)


def _of_gold(records: Iterable[Record]) -> str:
    """Phrases say less than prose, and English ones may be Latin, so only a list with accents is heard."""
    kinds = (gold for record in records if not record.stemmed for gold in record.gold.values())
    text = unicodedata.normalize("NFC", ", ".join(item[0] for gold in kinds for item in gold))
    found = None if text.isascii() else detect(text)
    return found if found and found in languages.codes() else ""
