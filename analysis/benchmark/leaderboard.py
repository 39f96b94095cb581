"""The models that were scored on one dataset, ranked and tested against the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from analysis.benchmark import published, significance
from analysis.benchmark.contenders import FITTED_ON
from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.kpeval.metrics import HEADLINE, SEMANTIC
from analysis.benchmark.metrics import Testable, headline_metrics
from analysis.benchmark.protocols import KPEVAL, PROTOCOLS
from analysis.benchmark.survey import Statistics, summarise
from analysis.tables import Cell
from extractor import languages
from extractor.languages import ENGLISH


@dataclass(frozen=True)
class Leaderboard:
    evaluations: Sequence[Evaluation]  # at least one
    chosen_baselines: Sequence[str] = ()

    @property
    def dataset(self) -> str:
        return self.evaluations[0].dataset

    @property
    def kind(self) -> str:
        return self.evaluations[0].kind

    @property
    def documents(self) -> int:
        return len(self.evaluations[0].outcomes)

    @property
    def languages(self) -> tuple[str, ...]:
        return self.evaluations[0].languages

    @property
    def protocol(self) -> str:
        return self.evaluations[0].settings.protocol

    @property
    def scope(self) -> str:
        """As in "399 documents in French". English goes without saying."""
        where = "" if self.languages == (ENGLISH,) else f" in {languages.listed(self.languages[:5])}"
        return f"{self.documents:,} documents{where}"

    @property
    def protocol_note(self) -> str:
        return f"Protocol: {PROTOCOLS[self.protocol]}."

    @cached_property
    def headline(self) -> Sequence[Testable]:
        """The metrics that are tested, less those that cannot be compared. The first ranks the models."""
        if self.protocol != KPEVAL:
            return headline_metrics()
        one_encoder = len({each.encoder for each in self.evaluations}) == 1
        comparable = [metric for metric in HEADLINE if one_encoder or metric not in SEMANTIC]
        return [metric for metric in comparable if metric.per_document(self.evaluations[0])]

    @cached_property
    def tested(self) -> list[Evaluation]:
        """Best first, without the models that learned from any of these documents."""
        return [each for each in self.ranked if not each.learned_from]

    @property
    def statistics(self) -> Statistics:
        return summarise([document.size for document in self.evaluations[0].documents])

    @property
    def cutoffs(self) -> list[int]:
        """The cut-offs that were asked for, besides those at which F is a headline metric."""
        reported = {metric.key for metric in headline_metrics()}
        return sorted({k for k in self.evaluations[0].settings.cutoffs if f"f_at_{k}" not in reported})

    @cached_property
    def paper_dataset(self) -> str | None:
        is_comparable = self.evaluations[0].split == "test" and self.languages == (ENGLISH,)
        return published.paper_dataset(self.dataset, self.kind) if is_comparable else None

    @cached_property
    def means(self) -> dict[str, dict[str, float]]:
        return {
            each.model: {metric.key: fmean(metric.contributions(each)) for metric in self.headline}
            for each in self.evaluations
        }

    @cached_property
    def ranked(self) -> list[Evaluation]:
        return sorted(self.evaluations, key=lambda each: list(self.means[each.model].values()), reverse=True)

    @cached_property
    def baselines(self) -> list[str]:
        models = [each.model for each in self.evaluations if not each.learned_from]
        if self.chosen_baselines and {*models}.isdisjoint(self.chosen_baselines):
            return []
        return significance.baselines_among(models, self.chosen_baselines)

    @cached_property
    def comparisons(self) -> list[significance.Comparison]:
        return significance.compare(self.tested, self.baselines, self.headline)

    def cell(self, model: str, metric: str) -> Cell:
        """A score, bold if it is the best, and marked if it beats the baselines."""
        value = self.means[model][metric]
        rivals = {each.model: self.means[each.model][metric] for each in self.tested}
        is_best = len(rivals) > 1 and model in rivals and 0 < value == max(rivals.values())
        return Cell(value, bold=is_best, mark=significance.mark(self.comparisons, model, metric))

    def published_scores(self, evaluation: Evaluation) -> dict[str, published.Figure]:
        name = published.paper_model(evaluation.model, evaluation.signature)
        return published.scores(self.paper_dataset).get(name or "", {})

    def remarks(self) -> list[str]:
        """What a reader must know of how each model's scores came about."""
        return [
            f"{each.model}: {remark}"
            for each in self.evaluations
            for remark in [*each.warnings(), *each.notes]
        ]

    def warnings(self) -> list[str]:
        """The remarks, without those that only say what a model was fitted on."""
        return [remark for remark in self.remarks() if f": {FITTED_ON}" not in remark]
