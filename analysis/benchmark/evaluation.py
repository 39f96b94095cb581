"""Compare predictions with a split's gold under both protocols, document by document."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from statistics import fmean
from typing import NamedTuple

from analysis.benchmark import gallina, schutz
from analysis.benchmark.datasets import DatasetError, Gold, Record, Split
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.metrics import BenchmarkMetric, headline_metrics
from analysis.benchmark.pairing import doubts
from analysis.benchmark.predictions import Predictions
from analysis.benchmark.presence import StemmedText
from analysis.benchmark.schutz import MatchKind
from analysis.benchmark.survey import Size
from extractor.stemming import stem_phrase

PROTOCOL_VERSION = 1  # rises whenever the same predictions could get other scores
COMMON_DEPTH = 10  # the phrases that two models are compared on

Metric = Callable[[Outcome], float]


@dataclass(frozen=True)
class Settings:
    cutoffs: tuple[int, ...] = (5, 10)
    weights: schutz.Weights = schutz.FAIR
    top: int | None = None  # cut every list to this length before scoring


@dataclass(frozen=True)
class System:
    """A model's predictions, with what the signature should say of their making."""

    name: str
    predictions: Predictions
    origin: dict[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    training_removed: int | None = None  # training documents that also occur in a test set


class DocumentResult(NamedTuple):
    id: str
    words: int | None
    size: Size
    predicted: int
    whole: Outcome
    present: Outcome | None  # None if the document has no such gold, or no text
    absent: Outcome | None
    by_kind: dict[str, Outcome]
    matches: list[tuple[int, MatchKind]]  # Schutz's, with their ranks
    top: list[str]  # stemmed


@dataclass
class Evaluation:
    """One model on one dataset. Every evaluation of a split lists the same documents in the same order."""

    dataset: str
    split: str
    kind: str
    model: str
    signature: str
    settings: Settings
    documents: list[DocumentResult] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # documents that have no predictions
    unknown: list[str] = field(default_factory=list)  # predictions for documents that are not in the split
    without_gold: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    training_removed: int | None = None

    def per_document(self, metric: Metric) -> list[float]:
        return [100 * metric(document.whole) for document in self.documents]

    def mean(self, metric: Metric) -> float:
        return fmean(self.per_document(metric))

    def scores(self, metrics: Iterable[BenchmarkMetric]) -> dict[str, float | None]:
        """Each metric's mean in percent, by its key; None where no document has its part of the gold."""
        return {
            metric.key: mean_percent((getattr(each, metric.gold) for each in self.documents), metric.function)
            for metric in metrics
        }

    @property
    def predicted(self) -> int:
        return sum(document.predicted for document in self.documents)

    @property
    def gold(self) -> int:
        return sum(document.whole.gold for document in self.documents)

    def match_counts(self) -> Counter[MatchKind]:
        counts = Counter(kind for document in self.documents for _, kind in document.matches)
        counts[MatchKind.NONE] = self.predicted - counts.total()
        return counts

    def weighted(self) -> dict[str, dict[str, float]]:
        """Strict, fair and relaxed precision and recall in percent, pooled over documents."""
        counts, totals = self.match_counts(), {"precision": self.predicted, "recall": self.gold}
        return {
            name: {key: 100 * schutz.credit(counts, weights) / (total or 1) for key, total in totals.items()}
            for name, weights in (
                ("strict", schutz.STRICT),
                ("fair", self.settings.weights),
                ("relaxed", schutz.RELAXED),
            )
        }

    def warnings(self) -> list[str]:
        found = (
            (self.missing, "Documents without predictions, which score zero"),
            (self.unknown, "Predictions whose id is not in the dataset, which are not scored"),
            (self.without_gold, f'Documents without "{self.kind}" gold, which cannot be scored'),
        )
        return [f"{what}: {len(ids):,} ({_some(ids)})." for ids, what in found if ids]


def cutoffs_with(asked: Iterable[int]) -> tuple[int, ...]:
    """F@10 is always reported."""
    return tuple(sorted({*asked, 10}))


def f_at(k: int) -> Metric:
    return lambda outcome: outcome.f(k)


METRICS: dict[str, Metric] = {metric.key: metric.function for metric in headline_metrics()}
METRIC_LABELS = {metric.key: metric.label for metric in headline_metrics()}


def mean_percent(outcomes: Iterable[Outcome | None], metric: Metric) -> float | None:
    values = [100 * metric(outcome) for outcome in outcomes if outcome is not None]
    return fmean(values) if values else None


def evaluate(
    split: Split, fingerprint: str, systems: Sequence[System], settings: Settings
) -> list[Evaluation]:
    """Score all systems in one pass. A document that a system lacks scores zero."""
    evaluations = [
        Evaluation(
            split.collection,
            split.name,
            split.kind,
            system.name,
            _signature(split, fingerprint, system, settings),
            settings,
            notes=list(system.notes),
            training_removed=system.training_removed,
        )
        for system in systems
    ]
    ids = set()
    for record in split.records():
        ids.add(record.id)
        scorer = _Scorer(record, split.kind) if record.gold.get(split.kind) else None
        for system, evaluation in zip(systems, evaluations, strict=True):
            if scorer is None:
                evaluation.without_gold.append(record.id)
                continue
            if record.id not in system.predictions:
                evaluation.missing.append(record.id)
            evaluation.documents.append(scorer.result(system.predictions.get(record.id, [])[: settings.top]))
    for system, evaluation in zip(systems, evaluations, strict=True):
        if not evaluation.documents:
            raise DatasetError(
                f"No document of {split.collection} has gold keyphrases. Add them to score it."
            )
        evaluation.unknown = [document for document in system.predictions if document not in ids]
        evaluation.notes += doubts(system.name, system.predictions, not evaluation.mean(f_at(gallina.DEPTH)))
    return evaluations


def partial_matches(phrases: list[str], gold: Gold, stemmed: bool) -> list[schutz.Match]:
    """Schutz compares unstemmed phrases; against gold that comes only as stems, they have to be stemmed."""
    return schutz.match([stem_phrase(phrase) for phrase in phrases] if stemmed else phrases, gold)


class _Scorer:
    """One document's gold, prepared once for all systems."""

    def __init__(self, record: Record, kind: str) -> None:
        self.record, self.kind = record, kind
        self.gold = {
            name: gallina.stem_gold(gold, record.stemmed) for name, gold in record.gold.items() if gold
        }
        self.words = record.stated_words if record.text is None else record.document.words
        self.text = None if record.text is None else StemmedText(record)
        self.absent = self.text.absent(record.gold[kind], record.stemmed) if self.text else []

    def result(self, phrases: list[str]) -> DocumentResult:
        stems = [stem_phrase(phrase) for phrase in phrases[: gallina.DEPTH]]
        by_kind = {name: gallina.outcome(stems, gold) for name, gold in self.gold.items()}
        present, absent = self._parts(phrases, stems)
        matches = partial_matches(phrases, self.record.gold[self.kind], self.record.stemmed)
        return DocumentResult(
            id=self.record.id,
            words=self.words,
            size=Size(self.text.tokens if self.text else None, len(self.gold[self.kind]), len(self.absent)),
            predicted=len(phrases),
            whole=by_kind[self.kind],
            present=present,
            absent=absent,
            by_kind=by_kind,
            matches=[(rank, match.kind) for rank, match in enumerate(matches, 1) if match.item is not None],
            top=stems[:COMMON_DEPTH],
        )

    def _parts(self, phrases: list[str], stems: list[str]) -> tuple[Outcome | None, Outcome | None]:
        """Present predictions against present gold, and absent against absent, as Meng et al. (2017) do."""
        if self.text is None:
            return None, None
        gold = self.gold[self.kind]
        # A prediction that matches a gold item goes with that item, in whichever variant it occurs.
        side = {form: index not in self.absent for index, item in enumerate(gold) for form in item}
        occurs = [
            side.get(stem, self.text.holds(phrase)) for phrase, stem in zip(phrases, stems, strict=False)
        ]

        def part(is_present: bool) -> Outcome | None:
            items = tuple(item for index, item in enumerate(gold) if (index not in self.absent) == is_present)
            ranking = [stem for stem, held in zip(stems, occurs, strict=True) if held == is_present]
            return gallina.outcome(ranking, items) if items else None

        return part(True), part(False)


def _signature(split: Split, fingerprint: str, system: System, settings: Settings) -> str:
    parts = {
        "keyjury": version("keyjury"),
        "protocol": PROTOCOL_VERSION,
        "data": f"{split.collection}/{split.name}@{fingerprint}",
        "gold": split.kind,
        "stem": "nltk-porter",
        "k": ",".join(map(str, settings.cutoffs)),
        "depth": gallina.DEPTH,
        "top": settings.top or "all",
        "weights": ",".join(f"{weight:g}" for weight in settings.weights),
    } | system.origin
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:3]) + (", ..." if len(ids) > 3 else "")
