"""How far judges of the same document agree."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from analysis.study.intervals import MIN_DOCUMENTS, Estimate, critical_t
from analysis.study.selection import Selection, decided, is_accepted
from analysis.tables import Interval


class Coefficients(NamedTuple):
    alpha: Estimate
    fleiss_kappa: float | None
    observed: float  # the share of pairs of verdicts on one phrase that are the same, a phrase counting once


class Agreement(NamedTuple):
    phrases: int  # with two verdicts or more
    documents: int
    binary: Coefficients  # accept against reject
    four_way: Coefficients  # every verdict that accepts or rejects, however many the study has
    pairs: pd.DataFrame  # first, second, phrases, observed, kappa; most shared phrases first

    @property
    def mean_cohen_kappa(self) -> float | None:
        defined = self.pairs.dropna()
        return float(np.average(defined["kappa"], weights=defined["phrases"])) if len(defined) else None


def has_shared_documents(selection: Selection) -> bool:
    return len(selection.documents) < selection.first_round[selection.reviews.index].sum()


def agreement(selection: Selection) -> Agreement | None:
    """None where no phrase has two counted verdicts."""
    if not has_shared_documents(selection):
        return None
    rows, scale = decided(selection.verdicts), selection.data.protocol.scale
    review, verdict = rows["review"].to_numpy(), rows["verdict"].to_numpy()
    phrase, keys = pd.factorize(rows["phrase"].to_numpy())
    counts = np.bincount(phrase * len(scale) + verdict, minlength=len(keys) * len(scale))
    counts = counts.reshape(-1, len(scale))
    shared = counts.sum(axis=1) > 1
    if not shared.any():
        return None
    document = np.empty(len(keys), int)
    document[phrase] = selection.clusters.document[review]
    counts, document = counts[shared], pd.factorize(document[shared])[0]
    binary = np.column_stack([counts[:, scale.codes_of(side)].sum(axis=1) for side in ("accept", "reject")])
    pairs = cohen_kappas(selection.clusters.judge[review], phrase, is_accepted(rows))
    names = selection.data.judges["pseudonym"].to_numpy()
    pairs = pairs.assign(first=names[pairs["first"]], second=names[pairs["second"]])
    both = coefficients(binary, document), coefficients(counts, document)
    return Agreement(len(counts), int(document.max()) + 1, *both, pairs)


def coefficients(counts: np.ndarray, document: np.ndarray) -> Coefficients:
    """`counts` has a row a phrase, summing to two or more, and a column a category."""
    judges = counts.sum(axis=1)
    observed = float(_agreeing(counts).mean())
    expected = float(((counts / judges[:, None]).mean(axis=0) ** 2).sum())
    kappa = (observed - expected) / (1 - expected) if expected < 1 else None
    return Coefficients(_jackknifed(*_alphas(counts, document)), kappa, observed)


def alpha_difference(first: tuple[np.ndarray, np.ndarray], second: tuple[np.ndarray, np.ndarray]) -> Estimate:
    """Each is the arguments of `coefficients`, over the same documents. The jackknife is paired."""
    (one, one_without), (other, other_without) = _alphas(*first), _alphas(*second)
    return _jackknifed(one - other, one_without - other_without, bound=2.0)


def cohen_kappas(judge: np.ndarray, phrase: np.ndarray, accepted: np.ndarray) -> pd.DataFrame:
    """Accept against reject, for each pair of judges on the phrases that both judged."""
    shape = (judge.max() + 1, phrase.max() + 1)
    seen = sparse.csr_array((np.ones(len(judge)), (judge, phrase)), shape)
    accepts = sparse.csr_array((np.ones(accepted.sum()), (judge[accepted], phrase[accepted])), shape)
    overlap = sparse.triu(seen @ seen.T, k=1).tocsr().sorted_indices().tocoo()
    first, second, phrases = overlap.row, overlap.col, overlap.data
    accepts_of_seen = accepts @ seen.T
    one, other = accepts_of_seen[first, second] / phrases, accepts_of_seen[second, first] / phrases
    observed = 1 - one - other + 2 * (accepts @ accepts.T)[first, second] / phrases
    expected = one * other + (1 - one) * (1 - other)
    kappa = np.divide(observed - expected, 1 - expected, out=np.full(len(one), np.nan), where=expected < 1)
    columns = {"first": first, "second": second, "phrases": phrases.astype(int), "observed": observed}
    return pd.DataFrame(columns | {"kappa": kappa}).sort_values("phrases", ascending=False, kind="stable")


def _alphas(counts: np.ndarray, document: np.ndarray) -> tuple[float, np.ndarray]:
    """Krippendorff's alpha for nominal data, and its value without each document in turn."""
    totals = np.column_stack([np.bincount(document, category) for category in counts.T])
    disagreements = np.bincount(document, counts.sum(axis=1) * (1 - _agreeing(counts)))
    without_one = _alpha_of(totals.sum(axis=0) - totals, disagreements.sum() - disagreements)
    return float(_alpha_of(totals.sum(axis=0), disagreements.sum())), without_one


def _agreeing(counts: np.ndarray) -> np.ndarray:
    judges = counts.sum(axis=1)
    return ((counts**2).sum(axis=1) - judges) / (judges * (judges - 1))


def _jackknifed(value: float, without_one: np.ndarray, bound: float = 1.0) -> Estimate:
    if np.isnan(value):
        return Estimate(None)
    documents = len(without_one)
    if documents < MIN_DOCUMENTS or np.isnan(without_one).any():
        return Estimate(value)
    margin = critical_t(documents - 1) * float(np.sqrt((documents - 1) * without_one.var()))
    return Estimate(value, Interval(max(value - margin, -bound), min(value + margin, bound)))


def _alpha_of(totals: np.ndarray, disagreement: np.ndarray) -> np.ndarray:
    """NaN where all verdicts are of one category, which leaves nothing to agree about."""
    verdicts = totals.sum(axis=-1)
    differing_pairs = verdicts**2 - (totals**2).sum(axis=-1)
    return 1 - (verdicts - 1) * disagreement / np.where(differing_pairs > 0, differing_pairs, np.nan)
