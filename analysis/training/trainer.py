"""One training, from the sources to a trained folder and its comparison with the old model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.benchmark.overlap import Index, Without
from analysis.benchmark.tag_cache import Tagged
from analysis.training.comparison import Comparison, score
from analysis.training.holdout import Division, divide
from analysis.training.sources import Source
from extractor import registry, tagging
from extractor.errors import KeyjuryError, ModelError
from extractor.learned import has_learned_from
from extractor.protocol import Example, Extractor, Progress, Trainable

HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Outcome:
    trained_on: dict[str, int]  # documents, by collection
    removed: dict[str, int]  # documents left out, by the test set that holds them too
    comparisons: list[Comparison]
    not_compared: list[str]  # collections too small to spare any documents


def languages_learned_by(spec: str) -> Sequence[str]:
    """Those that its class names, as jury's does; none if it can learn any."""
    named = getattr(type(registry.load(spec)), "languages", None)
    return named if isinstance(named, Sequence) else ()


def train(
    spec: str,
    sources: Sequence[Source],
    folder: Path,
    progress: Progress,
    *,
    hold_out: float | None = None,
    tests: Iterable[Iterable[Example]] = (),
) -> Outcome:
    """Train `spec` into `folder` on everything that is neither held out nor in a test set.

    Unless `hold_out` gives a share, only jury holds documents out: the published models are trained on
    whole splits, as published.
    """
    old = registry.load(spec)
    name = registry.describe(spec)["name"]
    if not isinstance(old, Trainable):
        raise ModelError(f"{name} learns nothing from examples. Use it as it is, or train jury.")
    if hold_out is None:
        hold_out = HELD_OUT_SHARE if name == "jury" else 0
    divisions = [divide(source, hold_out) for source in sources]
    exams = [_Exam(division) for division in divisions if division.held_out]
    old_results = [exam.try_with(old) for exam in exams]  # now, since `folder` may be the old model's own

    index = Index([*tests, *(source.test for source in sources if source.test is not None)])
    stream = _Stream(divisions, index, with_tags=getattr(old, "needs_tags", True))
    registry.train(spec, stream, folder, progress)

    if exams:
        progress("Comparing the old and the new model on the held-out documents")
    new = registry.load(str(folder))
    comparisons = [
        Comparison.of(exam.examples, old_scores, exam.scores(new), known)
        for exam, (old_scores, known) in zip(exams, old_results, strict=True)
    ]
    too_small = [division.source.name for division in divisions if hold_out and not division.held_out]
    return Outcome(dict(stream.counts), dict(stream.removed), comparisons, too_small)


class _Stream:
    """The training examples of every source, read anew on each pass."""

    def __init__(self, divisions: list[Division], index: Index, with_tags: bool) -> None:
        self._parts = [(division.source, Without(division, index)) for division in divisions]
        self._with_tags = with_tags
        self.counts: Counter[str] = Counter()

    @property
    def removed(self) -> Counter[str]:
        return sum((kept.removed for _, kept in self._parts), Counter())

    def __iter__(self) -> Iterator[Example]:
        counts: Counter[str] = Counter()
        for source, kept in self._parts:
            for example in _tagged(source, kept) if self._with_tags else kept:
                counts[example.collection] += 1
                yield example
        if not counts:
            raise KeyjuryError(
                "Every training document is also in a test set, so nothing is left to learn from. "
                "Give other training data, or exclude less."
            )
        self.counts = counts


def _tagged(source: Source, examples: Iterable[Example]) -> Iterable[Example]:
    """Judges' texts stay out of the tag cache, where a withdrawal would not reach them."""
    if source.is_private:
        return (replace(example, tagged=tagging.tag(example.document)) for example in examples)
    return Tagged(examples)


class _Exam:
    """The held-out documents of one collection, tagged once for both models."""

    def __init__(self, division: Division) -> None:
        self.examples = list(_tagged(division.source, division.held_out))
        self.documents = [example.tagged for example in self.examples if example.tagged]

    def scores(self, model: Extractor) -> list[float]:
        return [
            score([phrase.text for phrase in model.rank(document)], example)
            for example, document in zip(self.examples, self.documents, strict=True)
        ]

    def try_with(self, old: Extractor) -> tuple[list[float] | None, int]:
        """The old model's scores, if it runs untrained, and how many of the documents it has been taught."""
        try:
            scores = self.scores(old)
        except ModelError:
            return None, 0
        return scores, sum(has_learned_from(old, example.document) for example in self.examples)
