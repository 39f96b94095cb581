"""Do the 95% intervals cover the truth, and are equal systems called equal? A seeded simulation.

A judge accepts a phrase when its merit, plus effects of the judge, the document and their pairings with the
system, plus noise, is above zero. All are normal, so the true accept ratio has a closed form.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from analysis.study.comparison import pairs
from analysis.study.intervals import Clusters, Estimate
from analysis.tables import Column, Table

LONGEST_LIST = 100
PHRASE_SPREAD = 0.8  # of merit, which a phrase's judges share; a judge's noise has spread 1
SYSTEMS = {"a": 0.0, "b": 0.0, "c": 0.0, "better": 0.4}  # mean merit


@dataclass(frozen=True)
class Effects:
    """Standard deviations."""

    judge: float
    document: float
    judge_by_system: float
    document_by_system: float

    def accept_ratio(self, merit: float) -> float:
        variance = 1 + PHRASE_SPREAD**2 + sum(spread**2 for spread in vars(self).values())
        return float(ndtr(merit / np.sqrt(variance)))


class Rates(NamedTuple):
    accept_ratio: float
    top_decile: float
    precision: float
    difference: float
    false_pair: float  # two equal systems called different
    false_among_three: float  # any two of three


DESIGNS = {
    "47 judges, 2 own papers each": Clusters(np.arange(94) // 2, np.arange(94)),
    "12 judges × 30 shared documents": Clusters(np.arange(360) // 30, np.arange(360) % 30),
    "2 judges × 30 shared documents": Clusters(np.arange(60) // 30, np.arange(60) % 30, fixed_judges=True),
    "1 judge × 30 shared documents": Clusters(np.zeros(30, int), np.arange(30), fixed_judges=True),
}
EFFECTS = {"moderate": Effects(0.3, 0.3, 0.1, 0.2), "strong": Effects(0.7, 0.5, 0.3, 0.4)}


def simulate(design: Clusters, effects: Effects, studies: int, seed: int = 2008) -> Rates:
    rng = np.random.default_rng(seed)
    if design.fixed_judges:  # the truth is that of these judges, so they are the same in every study
        effects = replace(effects, judge=0, judge_by_system=0)
    return Rates(*np.mean([list(_outcomes(design, effects, rng)) for _ in range(studies)], axis=0))


def _outcomes(design: Clusters, effects: Effects, rng: np.random.Generator) -> Iterator[bool]:
    judges, documents = design.judge.max() + 1, design.document.max() + 1
    level = rng.normal(0, effects.judge, judges)[design.judge]
    level += rng.normal(0, effects.document, documents)[design.document]

    def verdicts(system: str, phrases: int) -> np.ndarray:
        lean = level + rng.normal(0, effects.judge_by_system, judges)[design.judge]
        lean += rng.normal(0, effects.document_by_system, documents)[design.document]
        merit = rng.normal(SYSTEMS[system], PHRASE_SPREAD, (documents, phrases))[design.document]
        return merit + lean[:, None] + rng.standard_normal(merit.shape) > 0

    words = rng.lognormal(np.log(5_000), 0.9, documents)  # much as in the 2008 study
    sizes = np.clip(np.round(0.66 * np.sqrt(words)), 10, LONGEST_LIST)[design.document]
    accepted, truth = verdicts("better", LONGEST_LIST), effects.accept_ratio(SYSTEMS["better"])
    for judged in (sizes, np.ceil(sizes / 10)):
        hits = (accepted & (np.arange(LONGEST_LIST) < judged[:, None])).sum(axis=1)
        yield _covers(design.proportion(hits, judged), truth)

    scores = {system: verdicts(system, 10).mean(axis=1) for system in SYSTEMS}
    fit = design.fit_over_documents(scores["better"])
    yield fit is not None and _covers(fit.as_proportion(), truth)
    (pair,) = pairs(design, {name: scores[name] for name in ("better", "a")})
    gap = truth - effects.accept_ratio(SYSTEMS["a"])
    yield _covers(pair.difference, gap if pair.first == "better" else -gap)
    for equals in ("ab", "abc"):
        yield any(pair.differs for pair in pairs(design, {name: scores[name] for name in equals}))


def _covers(estimate: Estimate, truth: float) -> bool:
    return estimate.interval is not None and estimate.interval.low <= truth <= estimate.interval.high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1_500, help="simulated for each row")
    studies = parser.parse_args().studies
    headings = ["Accept ratio", "Top decile", "P@10", "Difference", "False pair", "False among 3"]
    rows = [
        [name, strength, *simulate(design, effects, studies)]
        for name, design in DESIGNS.items()
        for strength, effects in EFFECTS.items()
    ]
    columns = [Column("Design"), Column("Effects"), *(Column(heading, ".1%") for heading in headings)]
    print(Table(columns, rows).markdown())


if __name__ == "__main__":
    main()
