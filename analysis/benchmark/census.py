"""The languages of a split's records, and what a reader of its scores must be told about them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from analysis.benchmark.datasets import Record
from analysis.benchmark.datasets.detection import Sample, language_of
from analysis.wording import counted
from extractor import languages
from extractor.languages import ENGLISH

_STRAY_SHARE = 0.15  # an English benchmark has one foreign abstract in some hundreds
_REMEDY = 'State each record\'s "language", or give --language.'


@dataclass
class Census:
    counts: Counter[str] = field(default_factory=Counter)
    _detected: str = ""
    _sample: Sample = field(default_factory=Sample)

    def add(self, record: Record) -> None:
        self.counts[record.language or ENGLISH] += 1
        self._sample.add(record)
        if record.is_language_detected:
            self._detected = record.language

    @property
    def languages(self) -> list[str]:
        return sorted(self.counts)

    @property
    def rules(self) -> list[str]:
        """The languages that the records are tagged and scored in."""
        return sorted({code if code in languages.codes() else ENGLISH for code in self.counts})

    @cached_property
    def notes(self) -> list[str]:
        notes = []
        if self._detected not in ("", ENGLISH):
            name = languages.name_of(self._detected)
            notes.append(f"The records that state no language were taken to be in {name}.")
        if lacking := [code for code in self.languages if code not in languages.codes()]:
            documents = counted(sum(self.counts[code] for code in lacking), "document")
            notes.append(
                f"keyjury has no rules for {languages.listed(lacking[:5])}, so it used the English stemmer "
                f"and tagger on {documents}, which is only rough."
            )
        return notes + self._on_strays()

    def _on_strays(self) -> list[str]:
        """A file that mixes languages and states none, or one that states the wrong one."""
        records = self._sample.records
        strays = [found for each in records if (found := language_of(each)) not in (None, each.language)]
        if len(strays) <= _STRAY_SHARE * len(records):
            return []
        names = languages.listed(sorted(set(filter(None, strays))), "or")
        return [
            f"In a sample of {counted(len(records), 'document')}, {len(strays)} seemed to be in {names} "
            f"but got another language's rules. {_REMEDY}"
        ]
