"""A study's plan: each input from what was given, else from its verdicts and lists, else from a default."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from analysis.study.intervals import MIN_DOCUMENTS
from analysis.study.judges import RUSHED_SECONDS
from analysis.study.metrics import metrics_of
from analysis.study.plan_evidence import MIN_TIMED_REVIEWS, Evidence
from analysis.study.plan_sections import Input, PlanReport
from analysis.study.planning import WORDS_A_MINUTE, Design, PairSpread, Plan, Work
from analysis.study.power import SMALLEST_DIFFERENCE
from analysis.study.protocol import StudyProtocol
from analysis.wording import counted, listed
from extractor import languages
from studyapp.models import Document, Origin, Source, Study
from studyapp.models.studies import DEFAULT_SHARE
from studyapp.results.overlap import Overlap, overlap_of
from studyapp.results.past_verdicts import evidence_of
from studyapp.results.public_protocol import protocol_of
from studyapp.studies.list_size import SECONDS_A_PHRASE

DEFAULT_HOURLY_RATE = 12  # the least that Prolific recommends, in US dollars
# Guesses, since nothing times these.
CONSENT_MINUTES, PRACTICE_MINUTES, SECONDS_A_RATING = 2, 3, 15
GIVEN, DEFAULT, SETTINGS, DOCUMENTS = "given", "default", "settings", "shared documents"
_SURE_DOCUMENTS = 30  # a spread from fewer may well be a quarter off
_AT_TEN = ("yield_at_10", "precision_at_10")
_WORTH_SAYING = 0.8  # of the cost


class Wishes(NamedTuple):
    """None leaves it to the study. The first two are in points."""

    difference: float | None = None
    spread: float | None = None
    hourly_rate: float | None = None


class _Contest(NamedTuple):
    design: Design
    pair: tuple[str, ...] = ()
    evidence: Evidence | None = None


def plan_of(study: Study, wishes: Wishes) -> PlanReport:
    return _Planner(study, protocol_of(study), overlap_of(study), wishes).report()


@dataclass(frozen=True)
class _Planner:
    study: Study
    protocol: StudyProtocol
    overlap: Overlap
    wishes: Wishes

    def report(self) -> PlanReport:
        pace, rate, opening = self._pace(), self._rate(), self._opening()
        rating = SECONDS_A_RATING * len(self.overlap.documents_of) * self.study.rate_lists
        work = Work(
            self.overlap.phrases + self._checks, pace.value, self.overlap.words, rating, opening.value
        )
        plan = Plan(self._hardest.design, work, rate.value)
        inputs = [*self._of_power(), *self._of_design(), *self._of_lists(work), pace, opening, rate]
        shared = self.study.documents.filter(origin=Origin.SHARED).exclude(status=Document.Status.FAILED)
        warnings = [*self._on_extractors(), *self._on_evidence(), *_on_share(plan)]
        measure = metrics_of(self.protocol)[0].name
        return PlanReport(plan, inputs, measure, shared.count(), warnings, self.protocol.mark)

    @cached_property
    def _evidence(self) -> list[Evidence]:
        return list(evidence_of(self.study, self.protocol))

    @cached_property
    def _hardest(self) -> _Contest:
        """As in the conclusion, a reference is a rival only where there is no other."""
        configs = list(self.overlap.documents_of)
        systems = [config for config in configs if config.source != Source.AUTHORS]
        names = [config.name for config in (systems if len(systems) > 1 else configs)]
        difference = self.wishes.difference / 100 if self.wishes.difference else SMALLEST_DIFFERENCE
        pairs = max(math.comb(len(configs), 2), 1)
        design = Design(difference, pairs, self.study.judges_per_document, self.study.crowd_share)
        contests = [self._contest(design, pair) for pair in combinations(names, 2)]
        return max(contests or [self._contest(design, ())], key=lambda contest: contest.design.documents)

    def _contest(self, design: Design, pair: tuple[str, ...]) -> _Contest:
        key = frozenset(pair)
        knowing = [each for each in self._evidence if key in each.spreads]
        best = max(knowing, key=lambda each: each.spreads[key].measured_on or 0, default=None)
        spread = best.spreads[key] if best else PairSpread()
        if self.wishes.spread:
            spread = replace(spread, between_documents=self.wishes.spread / 100, measured_on=None)
        return _Contest(replace(design, spread=spread), pair, best)

    def _of_power(self) -> Iterator[Input]:
        design, pair, evidence = self._hardest
        spread, source = design.spread, GIVEN if self.wishes.difference else DEFAULT
        yield Input("difference", 100 * design.difference, source)
        if evidence and spread.measured_on:
            basis = f"{listed(pair)} on {counted(spread.measured_on, 'document')} of {evidence.name}"
            yield Input("spread", 100 * spread.between_documents, evidence.source, basis)
        elif self.wishes.spread:
            yield Input("spread", self.wishes.spread, GIVEN)
        else:
            basis = "TermITH-Eval has 13 to 15 in yield at 10; lists that overlap less may have more"
            yield Input("spread", 100 * spread.between_documents, DEFAULT, basis)
        if evidence and spread.judges:
            basis = f"{counted(spread.judges, 'judge')} of {evidence.name}"
            yield Input("judge_spread", 100 * spread.between_judges, evidence.source, basis)
        else:
            yield Input("judge_spread", 100 * spread.between_judges, DEFAULT, "a guess")

    def _of_design(self) -> Iterator[Input]:
        design = self._hardest.design
        yield Input("pairs", design.pairs, SETTINGS, f"each tested at the level {design.level:.2g}")
        yield Input("judges_per_document", design.judges_per_document, SETTINGS)
        yield Input(
            "documents_per_judge", design.share, SETTINGS if self.study.documents_per_judge else DEFAULT
        )

    def _of_lists(self, work: Work) -> Iterator[Input]:
        overlap = self.overlap
        source = DOCUMENTS if overlap.measured else DEFAULT
        basis = f"of {overlap.listed:,.1f} in all lists, on {counted(overlap.measured, 'document')}"
        yield Input("phrases", overlap.phrases, source, basis if overlap.measured else "for a typical paper")
        yield Input("overlap", overlap.share, source, "a list’s phrases that another list holds too")
        yield Input("checks", self._checks, SETTINGS)
        yield Input("words", overlap.words, source)
        yield Input("words_a_minute", WORDS_A_MINUTE, DEFAULT, self._readers())
        if work.rating_seconds:
            yield Input("rating_seconds", work.rating_seconds, DEFAULT, "a guess")

    def _readers(self) -> str:
        basis = "adults reading English non-fiction"
        if others := [code for code in self.protocol.languages if code != languages.ENGLISH]:
            return f"{basis}; judges may read {languages.listed(others)} at another speed"
        return basis

    @cached_property
    def _checks(self) -> float:
        """An empty list gets none, and at most half of a list is repeated."""
        checks, sizes = self.study.attention_checks + self.study.instruction_checks, self.overlap.lists
        return fmean(
            checks * bool(each.phrases) + min(self.study.repeats, each.phrases // 2) for each in sizes
        )

    def _pace(self) -> Input:
        best = max(self._evidence, key=lambda each: len(each.paces), default=None)
        if best and len(best.paces) >= MIN_TIMED_REVIEWS:
            basis = f"the median of {counted(len(best.paces), 'review')} of {best.name}"
            return Input("seconds_a_verdict", float(median(best.paces)), best.source, basis)
        lack = f"there are not {MIN_TIMED_REVIEWS} timed reviews of {RUSHED_SECONDS:g} s a verdict or more"
        return Input("seconds_a_verdict", SECONDS_A_PHRASE, DEFAULT, lack if best else "as in Schutz (2008)")

    def _opening(self) -> Input:
        minutes = CONSENT_MINUTES + PRACTICE_MINUTES * self.study.practice
        return Input(
            "opening_minutes",
            minutes,
            DEFAULT,
            "a guess, for consent" + " and practice" * self.study.practice,
        )

    def _rate(self) -> Input:
        if self.wishes.hourly_rate:
            return Input("hourly_rate", self.wishes.hourly_rate, GIVEN)
        if self.study.hourly_rate:
            return Input("hourly_rate", float(self.study.hourly_rate), SETTINGS)
        return Input("hourly_rate", DEFAULT_HOURLY_RATE, DEFAULT, "Prolific recommends at least $12 or £9")

    def _on_extractors(self) -> Iterator[str]:
        overlap = self.overlap
        if not overlap.measured:
            yield (
                "No shared document has its phrases yet, so the times are for full papers whose lists do not "
                "overlap. Plan again once some are extracted."
            )
        if len(overlap.documents_of) < 2:
            yield (
                "There is no pair of extractors to compare. The plan is for one pair, with today’s lists: a "
                "second extractor will lengthen them."
            )
        elif overlap.measured and overlap.is_whole:
            yield "The extractors list the same phrases for every document, so they can differ only in order."
        for config, documents in overlap.documents_of.items():
            if config.source == Source.AUTHORS and documents < overlap.measured:
                yield (
                    f"Only {documents:,} of {counted(overlap.measured, 'document')} list their authors’ "
                    "keywords. A pair with those needs as many documents that do."
                )

    def _on_evidence(self) -> Iterator[str]:
        design, pair, evidence = self._hardest
        if self._evidence and pair and not (evidence or self.wishes.spread):
            yield (
                f"The verdicts so far cannot show the spread of {listed(pair)}, so it is the default. "
                f"That takes {MIN_DOCUMENTS} judged documents whose differences are not all the same, with "
                "today’s extractors and lists."
            )
        measure = metrics_of(self.protocol)[0]
        if not (evidence or self.wishes.spread) and measure.key not in _AT_TEN:
            yield (
                f"The default spread is that of yield at 10, and may not fit {measure.name}: yield at 5, "
                "average precision, nDCG and recall have 20 to 25 points in TermITH-Eval. Give a spread, or "
                "run a pilot."
            )
        if (documents := design.spread.measured_on) and documents < _SURE_DOCUMENTS:
            yield (
                f"A spread from {documents} documents is uncertain. The plan has more documents to allow for "
                "that, and a larger pilot would make it surer."
            )


def _on_share(plan: Plan) -> Iterator[str]:
    if plan.design.share <= DEFAULT_SHARE:
        return
    other = replace(plan, design=replace(plan.design, share=DEFAULT_SHARE)).size
    if other.cost < _WORTH_SAYING * plan.size.cost:
        yield (
            f"With {DEFAULT_SHARE} documents a judge, {counted(other.documents, 'document')} and "
            f"{counted(other.judges, 'judge')} would do, for {other.cost:,.2f}: more judges average out "
            "their own differences."
        )
