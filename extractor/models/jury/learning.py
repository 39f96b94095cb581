"""Learns a panel from examples: LambdaRank for the general ranker, then for each juror on top of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from extractor.errors import ModelError
from extractor.models.jury.boosting import Booster, Query
from extractor.models.jury.evidence import EDITION
from extractor.models.jury.gate import Gate, profile
from extractor.models.jury.layout import Array
from extractor.models.jury.lessons import Collection, Lesson, gather
from extractor.models.jury.lexicon import Lexicon
from extractor.models.jury.panel import Panel, Ranker, fingerprint, general_features, juror_features
from extractor.protocol import Example, Progress

_LONG_LIST = 20
_KEPT_NEGATIVES = 0.5
_MOST_JUROR_LESSONS = 2_000


@dataclass(frozen=True)
class Learner:
    progress: Progress
    seed: int = 0
    weights: Mapping[str, float] = field(default_factory=dict)  # of a document for the general ranker

    def learn(self, examples: Iterable[Example], base: Panel | None) -> Panel:
        """Keep the general ranker of `base`, if there is one; its jurors make way for the new ones."""
        collections = gather(examples, self.progress, base.edition if base else EDITION)
        if not collections:
            raise ModelError(
                "jury cannot learn: no document has a gold phrase among its noun phrases, beside one that is "
                "not gold. Check that the keyphrases belong to these texts."
            )
        base = base or self._general(collections)
        jurors = {name: self._juror(base, name, collection) for name, collection in collections.items()}
        profiles = [[profile(lesson.evidence.document) for lesson in c.lessons] for c in collections.values()]
        return replace(base, jurors=jurors, gate=Gate.fit(profiles) if len(jurors) > 1 else None)

    def _general(self, collections: dict[str, Collection]) -> Panel:
        if unknown := self.weights.keys() - collections.keys():
            raise ModelError(
                f"There is a weight for {min(unknown)}, but the collections are {', '.join(collections)}. "
                "Correct its name."
            )
        self.progress("Learning the general ranker")
        lexicon = Lexicon.merged(collection.counts() for collection in collections.values()).pruned()
        random = np.random.default_rng(self.seed)

        def query(lesson: Lesson, weight: float) -> Query:
            chosen = _generally_chosen(lesson)
            kept = chosen | (lesson.judged & (random.random(len(chosen)) < _KEPT_NEGATIVES))
            return Query.of(general_features(lexicon, lesson.evidence, lesson.counts), chosen, kept, weight)

        queries = [
            query(lesson, self.weights.get(name, 1))
            for name, collection in collections.items()
            for lesson in collection.lessons
        ]
        taught = sorted(set().union(*(collection.fingerprints for collection in collections.values())))
        trees = Booster(queries, self.seed).general()
        return Panel(Ranker(lexicon, trees), np.array(taught, dtype=np.uint32), jurors={}, edition=EDITION)

    def _juror(self, base: Panel, name: str, collection: Collection) -> Ranker:
        self.progress(f"Learning what sets {name} apart")
        lexicon = collection.counts().pruned()

        def query(lesson: Lesson) -> Query:
            evidence = lesson.evidence
            is_counted = fingerprint(evidence.as_tagged) in base.taught
            general = general_features(base.general.lexicon, evidence, lesson.counts if is_counted else None)
            features = general | juror_features(lexicon, evidence, lesson.counts)
            return Query.of(features, lesson.chosen, lesson.judged, start=base.general.trees.predict(general))

        queries = list(map(query, collection.lessons[:_MOST_JUROR_LESSONS]))
        return Ranker(lexicon, Booster(queries, self.seed).correction())


def _generally_chosen(lesson: Lesson) -> Array:
    """The single words of a very long list are mostly too general, so only its juror learns them."""
    phrases = lesson.chosen & (lesson.evidence.words.sizes > 1)
    is_long = lesson.example.rejected is None and len(lesson.example.gold) > _LONG_LIST
    return phrases if is_long and phrases.any() else lesson.chosen
