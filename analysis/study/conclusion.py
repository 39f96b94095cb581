"""One plain sentence on what a comparison supports, and how many more documents would settle it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from analysis.study.comparison import SIGNIFICANCE, Comparison, Pair
from analysis.study.intervals import MIN_DOCUMENTS, MIN_JUDGES, Fit
from analysis.wording import listed

SMALLEST_DIFFERENCE = 0.05  # less is not worth a larger study
POWER = 0.8
ASSUMED_SPREAD = 0.2  # of the difference between documents, until there are enough to measure it


class Conclusion(NamedTuple):
    sentence: str
    more_documents: int | None = None  # None where nothing is left open


def conclude(comparison: Comparison) -> Conclusion:
    """Set the leader against each of the others. A reference takes part only where it is the one rival."""
    systems = {standing.name for standing in comparison.standings if not standing.is_reference}
    among = [pair for pair in comparison.pairs if {pair.first, pair.second} <= systems] or comparison.pairs
    if not among:
        return Conclusion("No document has been judged for two extractors yet.")
    leaders = [pair.first for pair in among]
    leader = max(leaders, key=leaders.count)
    contests = [pair for pair in among if leader in (pair.first, pair.second)]
    won = [pair for pair in contests if pair.differs and pair.first == leader]
    level = [pair for pair in contests if not pair.differs and _is_level(pair)]
    undecided = [pair for pair in contests if not pair.differs and not _is_level(pair)]
    more = max((more_documents(pair.fit, len(comparison.pairs)) for pair in undecided), default=None)

    clauses = [_win_clause(leader, won)] if won else []
    if level:
        limit = f"{100 * SMALLEST_DIFFERENCE:.0f} points"
        clauses.append(f"{leader} is level with {_rivals(leader, level)}, to within {limit} of precision")
    if more:
        clauses.append(_open_clause(leader, undecided, more, leads=not clauses))
    return Conclusion("; ".join(clauses or ["No extractor is ahead of all the others"]) + ".", more)


def more_documents(fit: Fit, tests: int) -> int:
    """How many more would show the observed difference, or the smallest one of interest, if it is real.

    Judges are taken to grow in step with documents, since either can be what is lacking.
    """
    error, degrees = fit.error, fit.degrees
    if not fit.has_enough_clusters or error < 1e-12:
        error, degrees = max(error, ASSUMED_SPREAD / math.sqrt(fit.documents)), fit.documents - 1
    fewest = max(fit.documents + 1, MIN_DOCUMENTS)
    sizes = np.unique(np.ceil(fewest * 1.02 ** np.arange(600)))
    growth = sizes / fit.documents
    degrees_then = (degrees + 1) * growth - 1
    reach = stdtrit(degrees_then, 1 - SIGNIFICANCE / tests / 2) + stdtrit(degrees_then, POWER)
    enough = reach * error / np.sqrt(growth) <= max(abs(fit.value), SMALLEST_DIFFERENCE)
    return int(sizes[np.argmax(enough)]) - fit.documents


def _is_level(pair: Pair) -> bool:
    interval = pair.difference.interval
    if interval is None:  # withheld, or no document differs from another
        return pair.fit.has_enough_clusters and pair.ties >= 3 / SMALLEST_DIFFERENCE  # the rule of three
    return max(-interval.low, interval.high) < SMALLEST_DIFFERENCE


def _win_clause(leader: str, won: Sequence[Pair]) -> str:
    margins = listed(f"{pair.second} (by {100 * pair.fit.value:.1f} points)" for pair in won)
    return f"Judges accept more of the top phrases of {leader} than of {margins}"


def _open_clause(leader: str, undecided: Sequence[Pair], more: int, leads: bool) -> str:
    few_judges = min(pair.fit.judges for pair in undecided) < MIN_JUDGES
    return (
        f"{'Too' if leads else 'there are too'} few documents to tell {leader} from "
        f"{_rivals(leader, undecided)}: about {_rounded_up(more):,} more would be needed, "
        + (f"and at least {MIN_JUDGES} judges" if few_judges else "with judges in proportion")
    )


def _rounded_up(number: int) -> int:
    step = 10 ** max(len(str(number)) - 2, 0)
    return math.ceil(number / step) * step


def _rivals(leader: str, pairs: Sequence[Pair]) -> str:
    return listed(pair.second if pair.first == leader else pair.first for pair in pairs)
