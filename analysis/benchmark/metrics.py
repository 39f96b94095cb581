"""The benchmark's metrics, an entry each. Tables, charts, JSON, CSV and LaTeX follow from them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from analysis.benchmark.gallina import Outcome

if TYPE_CHECKING:
    from analysis.benchmark.evaluation import Evaluation


class Testable(Protocol):
    """A metric of any protocol that models are ranked and tested on. Its values are in percent."""

    @property
    def key(self) -> str: ...

    @property
    def label(self) -> str: ...

    def per_document(self, evaluation: "Evaluation") -> list[float]: ...

    def contributions(self, evaluation: "Evaluation") -> list[float]:
        """A value a document, whose mean is the score and whose spread is its uncertainty."""
        ...


class BenchmarkMetric(NamedTuple):
    key: str  # in JSON and CSV
    label: str
    function: Callable[[Outcome], float]  # one document's score, from 0 to 1
    gold: Literal["whole", "present", "absent"] = "whole"  # a field of `DocumentResult`
    headline: bool = False  # ranked, tested, charted and put in the LaTeX table; needs the whole gold

    def per_document(self, evaluation: "Evaluation") -> list[float]:
        return evaluation.per_document(self.function)

    def contributions(self, evaluation: "Evaluation") -> list[float]:
        return self.per_document(evaluation)


BENCHMARK_METRICS = [
    BenchmarkMetric("f_at_10", "F@10", partial(Outcome.f, k=10), headline=True),
    BenchmarkMetric("map", "MAP", Outcome.average_precision, headline=True),
    BenchmarkMetric("precision_at_10", "P@10", partial(Outcome.precision, k=10)),
    BenchmarkMetric("recall_at_10", "R@10", partial(Outcome.recall, k=10)),
    BenchmarkMetric("present_f_at_10", "Present F@10", partial(Outcome.f, k=10), "present"),
    BenchmarkMetric("present_map", "Present MAP", Outcome.average_precision, "present"),
    BenchmarkMetric("absent_f_at_10", "Absent F@10", partial(Outcome.f, k=10), "absent"),
    BenchmarkMetric("absent_map", "Absent MAP", Outcome.average_precision, "absent"),
    BenchmarkMetric("absent_recall_at_10", "Absent R@10", partial(Outcome.recall, k=10), "absent"),
    BenchmarkMetric("absent_recall_at_50", "Absent R@50", partial(Outcome.recall, k=50), "absent"),
]
PRIMARY = BENCHMARK_METRICS[0]  # models are ranked by it, and the other headline metrics settle a tie


def headline_metrics() -> list[BenchmarkMetric]:
    return [metric for metric in BENCHMARK_METRICS if metric.headline]


def metrics_against(*golds: str) -> list[BenchmarkMetric]:
    return [metric for metric in BENCHMARK_METRICS if metric.gold in golds]
