"""What the learner keeps of its examples: a label for each candidate, and counts."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from extractor.models.jury.evidence import Evidence
from extractor.models.jury.layout import Array
from extractor.models.jury.lexicon import Lexicon
from extractor.models.jury.panel import fingerprint
from extractor.models.jury.words import Stems, phrase_stems
from extractor.protocol import Example, Progress
from extractor.stemming import stem
from extractor.tagged import TaggedDocument
from extractor.tagging import tag

# Trees learn from this much of a collection, which bounds memory; all of it is counted into the lexicon.
_MOST_LESSONS = 5_000
_MOST_TOKENS = 4_000_000
_MERGE_EVERY = 2_000
_REPORT_EVERY = 500


@dataclass(frozen=True)
class Lesson:
    example: Example
    evidence: Evidence
    chosen: Array
    judged: Array  # every candidate of a benchmark document; in a study, those with a verdict
    counts: Lexicon

    @classmethod
    def of(cls, example: Example, document: TaggedDocument, edition: int = 1) -> "Lesson":
        evidence, forms = Evidence(document, edition), [form for item in example.gold for form in item]
        gold = [phrase_stems(form, example.stemmed, evidence.stemmer) for form in forms]
        chosen = _among(evidence, gold)
        if example.rejected is None:
            unfound = set(gold) - {candidate.stems for candidate in evidence.candidates}
            chosen |= _stemmed_among(evidence, unfound, example.stemmed)
            judged = np.ones_like(chosen)
        else:
            judged = chosen | _among(
                evidence, (phrase_stems(text, stemmer=evidence.stemmer) for text in example.rejected)
            )
        return cls(example, evidence, chosen, judged, Lexicon.of_document(evidence, chosen, judged, gold))

    @property
    def has_contrast(self) -> bool:
        """Ranking is learned from pairs of a chosen candidate and one that was passed over."""
        return bool(0 < self.chosen.sum() < self.judged.sum())


def _among(evidence: Evidence, phrases: Iterable[Stems]) -> Array:
    wanted = set(phrases)
    return np.array([candidate.stems in wanted for candidate in evidence.candidates], dtype=bool)


def _stemmed_among(evidence: Evidence, phrases: set[Stems], stemmed: bool) -> Array:
    """Gold that the text words otherwise matches by Porter stems, as in a benchmark."""
    if evidence.edition == 1 or not phrases:
        return np.zeros(len(evidence.candidates), dtype=bool)
    wanted = phrases if stemmed else {tuple(map(stem, phrase)) for phrase in phrases}
    return np.array(
        [tuple(map(stem, candidate.stems)) in wanted for candidate in evidence.candidates], dtype=bool
    )


@dataclass
class Collection:
    """`lessons` are ordered by checksum, so that any first few are fair to a file sorted by subject."""

    lessons: list[Lesson] = field(default_factory=list)
    fingerprints: set[int] = field(default_factory=set)
    _counts: list[Lexicon] = field(default_factory=list)
    _tokens: int = 0
    edition: int = 1

    def add(self, example: Example) -> None:
        """A second copy of a document is skipped: the first would give its answers away."""
        document = example.tagged or tag(example.document)
        if not example.gold or (identity := fingerprint(document)) in self.fingerprints:
            return
        self.fingerprints.add(identity)
        lesson = Lesson.of(example, document, self.edition)
        self._counts.append(lesson.counts)
        if len(self._counts) == _MERGE_EVERY:
            self._counts = [self.counts()]
        if lesson.has_contrast:
            insort(self.lessons, lesson, key=lambda each: -fingerprint(each.evidence.as_tagged))
            self._tokens += len(document.words)
        while len(self.lessons) > _MOST_LESSONS or (self._tokens > _MOST_TOKENS and len(self.lessons) > 1):
            self._tokens -= len(self.lessons.pop().evidence.as_tagged.words)

    def counts(self) -> Lexicon:
        return Lexicon.merged(self._counts)


def gather(examples: Iterable[Example], progress: Progress, edition: int = 1) -> dict[str, Collection]:
    """The collections that have something to teach, by name."""
    collections: dict[str, Collection] = {}
    for count, example in enumerate(examples, start=1):
        collections.setdefault(example.collection, Collection(edition=edition)).add(example)
        if count % _REPORT_EVERY == 0:
            progress(f"Read {count:,} documents")
    return {name: collection for name, collection in collections.items() if collection.lessons}
