"""Compare predictions with a split's gold under a protocol, document by document."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from statistics import fmean

from analysis.benchmark import gallina, schutz
from analysis.benchmark.census import Census
from analysis.benchmark.datasets import DatasetError, Record, Split
from analysis.benchmark.document_scores import COMMON_DEPTH as COMMON_DEPTH  # released under this path
from analysis.benchmark.document_scores import DocumentResult, DocumentScorer
from analysis.benchmark.document_scores import partial_matches as partial_matches
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.kpeval.scoring import Result, Scorer, remarks_on
from analysis.benchmark.metrics import BenchmarkMetric, headline_metrics
from analysis.benchmark.pairing import doubts
from analysis.benchmark.predictions import Predictions
from analysis.benchmark.protocols import GALLINA, KPEVAL
from analysis.benchmark.schutz import MatchKind
from analysis.benchmark.semantic import Encoder, available_encoder
from analysis.benchmark.survey import survey
from analysis.wording import counted
from extractor import languages
from extractor.languages import ENGLISH

PROTOCOL_VERSION = 1  # rises whenever the same predictions could get other scores

Metric = Callable[[Outcome], float]


@dataclass(frozen=True)
class Settings:
    cutoffs: tuple[int, ...] = (5, 10)
    weights: schutz.Weights = schutz.FAIR
    top: int | None = None  # cut every list to this length before scoring
    protocol: str = GALLINA
    encoder: str = ""  # of KPEval's semantic scores; blank for the default


@dataclass(frozen=True)
class System:
    """A model's predictions, with what the signature should say of their making."""

    name: str
    predictions: Predictions
    origin: dict[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    training_removed: int | None = None  # training documents that also occur in a test set
    learned: Collection[str] = ()  # the ids of the documents that the model learned from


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
    learned_from: int = 0  # scored documents that the model was trained on
    kpeval: list[Result] = field(default_factory=list)  # under that protocol, in place of `documents`
    encoder: str = ""  # the signature of the one behind its semantic scores
    languages: tuple[str, ...] = (ENGLISH,)  # of the documents

    @property
    def outcomes(self) -> list[Outcome]:
        """Against each document's whole gold, under either protocol."""
        return [each.whole for each in self.documents] or [each.all for each in self.kpeval]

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
        return sum(each.predicted for each in self.documents or self.outcomes)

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
        learned = (
            f"It learned from {self.learned_from:,} of the {counted(len(self.outcomes), 'document')}, so its "
            "scores may be too high, and it takes part in no test of significance."
        )
        warnings = [f"{what}: {len(ids):,} ({_some(ids)})." for ids, what in found if ids]
        return [learned] * bool(self.learned_from) + warnings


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
    split: Split,
    fingerprint: str,
    systems: Sequence[System],
    settings: Settings,
    census: Census | None = None,
) -> list[Evaluation]:
    """Score all systems in one pass. A document that a system lacks scores zero."""
    is_kpeval, census = settings.protocol == KPEVAL, census or survey(split).census
    encoder, remarks = available_encoder(settings.encoder, census.languages) if is_kpeval else (None, [])
    evaluations = [
        Evaluation(
            split.collection,
            split.name,
            split.kind,
            system.name,
            _signature(split, fingerprint, system, settings, encoder, census.rules),
            settings,
            notes=[*system.notes, *census.notes, *remarks],
            training_removed=system.training_removed,
            encoder=encoder.signature if encoder else "",
            languages=tuple(census.languages),
        )
        for system in systems
    ]
    ids = set()
    for record in split.records():
        ids.add(record.id)
        scorer = _scorer(record, split.kind, is_kpeval, encoder)
        for system, evaluation in zip(systems, evaluations, strict=True):
            _add(evaluation, system, record.id, scorer)
    for system, evaluation in zip(systems, evaluations, strict=True):
        outcomes = evaluation.outcomes
        if not any(outcome.gold for outcome in outcomes):
            raise DatasetError(
                f"No document of {split.collection} has gold keyphrases. Add them to score it."
            )
        evaluation.unknown = [document for document in system.predictions if document not in ids]
        evaluation.notes += doubts(system.name, system.predictions, not any(each.ranks for each in outcomes))
        evaluation.notes += remarks_on(evaluation.kpeval)
    return evaluations


def _scorer(
    record: Record, kind: str, is_kpeval: bool, encoder: Encoder | None
) -> DocumentScorer | Scorer | None:
    """KPEval counts a document whose gold is empty, and Gallina et al. leave it out."""
    if is_kpeval:
        return Scorer(record, kind, encoder) if kind in record.gold else None
    return DocumentScorer(record, kind) if record.gold.get(kind) else None


def _add(
    evaluation: Evaluation, system: System, document: str, scorer: DocumentScorer | Scorer | None
) -> None:
    if scorer is None:
        evaluation.without_gold.append(document)
        return
    if document not in system.predictions:
        evaluation.missing.append(document)
    evaluation.learned_from += document in system.learned
    phrases = system.predictions.get(document, [])[: evaluation.settings.top]
    if isinstance(scorer, Scorer):
        evaluation.kpeval.append(scorer.result(phrases))
    else:
        evaluation.documents.append(scorer.result(phrases))


def _signature(
    split: Split,
    fingerprint: str,
    system: System,
    settings: Settings,
    encoder: Encoder | None,
    rules: list[str],
) -> str:
    is_kpeval = settings.protocol == KPEVAL
    parts = {
        "keyjury": version("keyjury"),
        "protocol": PROTOCOL_VERSION,
        "rules": settings.protocol,
        "data": f"{split.collection}/{split.name}@{fingerprint}",
        "gold": split.kind,
        **({} if rules == [ENGLISH] else {"language": ",".join(rules)}),
        "stem": ",".join(languages.get(code).stemmer.name for code in rules),
        "k": ",".join(map(str, settings.cutoffs)) + ",M,O" * is_kpeval,
        "depth": "all" if is_kpeval else gallina.DEPTH,
        "top": settings.top or "all",
    }
    if is_kpeval:
        parts["encoder"] = encoder.signature if encoder else "none"
    else:
        parts["weights"] = ",".join(f"{weight:g}" for weight in settings.weights)
    return "|".join(f"{name}:{value}" for name, value in (parts | system.origin).items())


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:3]) + (", ..." if len(ids) > 3 else "")
