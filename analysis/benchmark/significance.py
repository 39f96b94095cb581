"""Student's paired t-tests of each model against the baselines, over the documents of one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr, stdtrit

from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.metrics import Testable, headline_metrics
from analysis.benchmark.published import BASELINES
from analysis.paired import TIE, holm, wins_ties_losses

LEVEL = 0.05


@dataclass(frozen=True)
class Comparison:
    model: str
    baseline: str
    metric: str
    difference: float
    interval: tuple[float, float] | None
    p: float  # two-sided
    p_holm: float
    wins: int
    ties: int
    losses: int


def baselines_among(models: Sequence[str], chosen: Sequence[str] = ()) -> list[str]:
    """The chosen ones, else the paper's; the first model if that leaves nothing to compare."""
    baselines = [model for model in models if model in (chosen or BASELINES)]
    return baselines if 0 < len(baselines) < len(models) else list(models[:1])


def compare(
    evaluations: Sequence[Evaluation], baselines: Sequence[str], metrics: Sequence[Testable] = ()
) -> list[Comparison]:
    """Holm's correction runs over all the comparisons of one metric."""
    comparisons: list[Comparison] = []
    for metric in metrics or headline_metrics():
        family = [
            _paired(model, baseline, metric)
            for model in evaluations
            for baseline in evaluations
            if baseline.model in baselines and model.model not in baselines
        ]
        adjusted = holm([comparison.p for comparison in family])
        comparisons += [replace(comparison, p_holm=p) for comparison, p in zip(family, adjusted, strict=True)]
    return comparisons


def mark(comparisons: Sequence[Comparison], model: str, metric: str) -> str:
    """A dagger for a model that beats every baseline, a double dagger if it still does after correction."""
    own = [each for each in comparisons if (each.model, each.metric) == (model, metric)]
    if not own or any(each.difference <= 0 or each.p >= LEVEL for each in own):
        return ""
    return "‡" if all(each.p_holm < LEVEL for each in own) else "†"


def interval(values: Sequence[float]) -> tuple[float, float] | None:
    """The 95% interval of a mean."""
    if len(values) < 2:
        return None
    mean, margin = np.mean(values), stdtrit(len(values) - 1, 1 - LEVEL / 2) * _standard_error(values)
    return float(mean - margin), float(mean + margin)


def p_value(differences: Sequence[float]) -> float:
    """One document is no evidence, and neither are two models that never differ."""
    mean = abs(np.mean(differences))
    if len(differences) < 2 or mean < TIE:
        return 1.0
    error = _standard_error(differences)
    return float(2 * stdtr(len(differences) - 1, -mean / error)) if error else 0.0


def _standard_error(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1) / np.sqrt(len(values)))


def _paired(model: Evaluation, baseline: Evaluation, metric: Testable) -> Comparison:
    differences = np.subtract(metric.contributions(model), metric.contributions(baseline)).tolist()
    own = np.subtract(metric.per_document(model), metric.per_document(baseline)).tolist()
    wins, ties, losses = wins_ties_losses(own)
    p = p_value(differences)
    return Comparison(
        model=model.model,
        baseline=baseline.model,
        metric=metric.key,
        difference=float(np.mean(differences)),
        interval=interval(differences),
        p=p,
        p_holm=p,
        wins=wins,
        ties=ties,
        losses=losses,
    )
