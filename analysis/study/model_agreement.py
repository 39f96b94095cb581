"""How far a language model agrees with people, beside how far they agree with each other."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.study.agreement import Coefficients, alpha_difference, coefficients
from analysis.study.intervals import Estimate
from analysis.study.selection import Selection, decided, is_accepted
from analysis.study.verdicts import SIDES


class Concord(NamedTuple):
    """Agreement on accepting, over some phrases."""

    phrases: int
    documents: int
    coefficients: Coefficients


class ModelAgreement(NamedTuple):
    """A verdict that counts as neither is left out, whoever gave it."""

    accept_ratio: float | None = None  # over the pairs of its verdict and a person's, as is the next
    people_accept_ratio: float | None = None
    with_people: Concord | None = None
    with_people_on_shared: Concord | None = None  # on the phrases that two people or more judged
    among_people: Concord | None = None  # on the same phrases
    difference: Estimate = Estimate(None)  # of the last two alphas

    @property
    def alpha(self) -> float | None:
        return self.with_people.coefficients.alpha.value if self.with_people else None


def model_agreement(selection: Selection, verdicts: pd.Series) -> ModelAgreement:
    """`verdicts` are the model's, by phrase."""
    pairs = _paired(selection, verdicts)
    if pairs.empty:
        return ModelAgreement()
    return ModelAgreement(
        accept_ratio=float(pairs["model"].mean()),
        people_accept_ratio=float(pairs["person"].mean()),
        with_people=_concord(pairs, *_with_model(pairs)),
        **_on_shared(pairs[pairs.duplicated("phrase", keep=False)]),
    )


def _paired(selection: Selection, verdicts: pd.Series) -> pd.DataFrame:
    """A row for each person's verdict on a phrase that the model judged too: whether each accepted it."""
    rows = decided(selection.verdicts)
    sides = np.array([SIDES.index(verdict.counts_as) for verdict in selection.data.protocol.scale])
    own = decided(pd.DataFrame({"phrase": verdicts.index, "side": sides[verdicts.to_numpy()]}))
    document = selection.clusters.document[rows["review"].to_numpy()]
    people = pd.DataFrame({"phrase": rows["phrase"], "document": document, "person": is_accepted(rows)})
    return people.merge(own.assign(model=is_accepted(own)))


def _with_model(pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each pair is a unit with two verdicts, so a phrase weighs as much as in people's own alpha."""
    accepts = pairs[["person", "model"]].to_numpy(int).sum(axis=1)
    return np.column_stack([accepts, 2 - accepts]), pd.factorize(pairs["document"], sort=True)[0]


def _among_people(pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    phrases = pairs.groupby(["document", "phrase"])["person"].agg(["sum", "size"]).reset_index()
    counts = np.column_stack([phrases["sum"], phrases["size"] - phrases["sum"]])
    return counts, pd.factorize(phrases["document"], sort=True)[0]


def _on_shared(pairs: pd.DataFrame) -> dict[str, Any]:
    if pairs.empty:
        return {}
    with_model, among_people = _with_model(pairs), _among_people(pairs)
    return {
        "with_people_on_shared": _concord(pairs, *with_model),
        "among_people": _concord(pairs, *among_people),
        "difference": alpha_difference(with_model, among_people),
    }


def _concord(pairs: pd.DataFrame, counts: np.ndarray, document: np.ndarray) -> Concord:
    return Concord(pairs["phrase"].nunique(), pairs["document"].nunique(), coefficients(counts, document))
