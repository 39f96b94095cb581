"""Each language model that judged, against people: in a sentence, and as plain data."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.study.comparison import Comparison, Pair
from analysis.study.intervals import Estimate
from analysis.study.model_agreement import Concord, ModelAgreement, model_agreement
from analysis.study.model_conclusions import Conclusions, conclusions_of, winner
from analysis.study.selection import Selection

Json = dict[str, Any]


class Assessment(NamedTuple):
    """Of one model."""

    name: str
    verdicts: int  # on phrases that have a counted verdict
    phrases_without: int  # those on which it has none
    agreement: ModelAgreement
    conclusions: Conclusions | None


def has_model_verdicts(selection: Selection) -> bool:
    return not selection.data.model_verdicts.empty


def assessments(selection: Selection) -> list[Assessment]:
    """Of each model that has given a verdict."""
    return selection.remembered(_assessments)


def finding(assessed: Assessment) -> str:
    return f"{_on_agreement(assessed.name, assessed.agreement)}{_on_conclusion(assessed.conclusions)}."


def as_json(selection: Selection) -> Json:
    return {"model_labelled": True, "models": {each.name: _json(each) for each in assessments(selection)}}


def _assessments(selection: Selection) -> list[Assessment]:
    names = selection.data.protocol.model_judge_names
    given = dict(list(selection.data.model_verdicts.groupby("model")))
    return [
        _assess(selection, name, given[model].set_index("phrase")["verdict"])
        for model, name in enumerate(names)
        if model in given
    ]


def _assess(selection: Selection, name: str, verdicts: pd.Series) -> Assessment:
    is_judged = np.isin(selection.verdicts["phrase"].unique(), verdicts.index)
    counts = int(is_judged.sum()), int((~is_judged).sum())
    agreed = model_agreement(selection, verdicts)
    return Assessment(name, *counts, agreed, conclusions_of(selection.pooled, verdicts))


def _on_agreement(name: str, agreed: ModelAgreement) -> str:
    shared, people = agreed.with_people_on_shared, agreed.among_people
    if agreed.alpha is None:
        cause = "all accept, or all reject" if agreed.with_people else "they have judged no phrase in common"
        return f"The agreement of {name} with people cannot be measured, since {cause}"
    if not (shared and people) or agreed.difference.value is None:
        lack = "their own agreement is undefined" if people else "no two people judged one phrase"
        return f"{name} agrees with people at an alpha of {agreed.alpha:.2f}, with no yardstick, since {lack}"
    alphas = f"alpha {shared.coefficients.alpha.value:.2f} against {people.coefficients.alpha.value:.2f}"
    if (interval := agreed.difference.interval) is None:
        return f"It is too early to tell if {name} agrees with people as they do with each other ({alphas})"
    extent = "less" if interval.high < 0 else "more" if interval.low > 0 else "not measurably less or more"
    return f"{name} agrees with people {extent} than they do with each other ({alphas})"


def _on_conclusion(conclusions: Conclusions | None) -> str:
    if conclusions is None:
        return ""
    if not conclusions.tested:
        return "; no pair of extractors can be tested, so there are no conclusions to compare"
    for people, model in sorted(conclusions.tested, key=lambda pairs: not all(map(winner, pairs))):
        if winner(people) != winner(model):
            return f"; it would reach another conclusion, {_contrast(people, model)}"
    if any(people.differs for people, _ in conclusions.tested):
        return "; it would reach the same conclusion on the extractors"
    return "; like people, it finds no significant difference between the extractors"


def _contrast(people: Pair, model: Pair) -> str:
    if not model.differs:
        return f"missing the lead of {people.first} over {people.second} that people find"
    theirs = "the reverse" if people.differs else "no significant difference"
    return f"putting {model.first} above {model.second} where people find {theirs}"


def _json(assessed: Assessment) -> Json:
    agreed = assessed.agreement
    return {
        "sentence": finding(assessed),
        "verdicts": assessed.verdicts,
        "phrases_without": assessed.phrases_without,
        "accept_ratio": agreed.accept_ratio,
        "people_accept_ratio": agreed.people_accept_ratio,
        "with_people": _concord_json(agreed.with_people),
        "with_people_on_shared": _concord_json(agreed.with_people_on_shared),
        "among_people": _concord_json(agreed.among_people),
        **_estimate("alpha_difference", agreed.difference),
        "comparison": assessed.conclusions and _conclusions_json(assessed.conclusions),
    }


def _estimate(name: str, estimate: Estimate) -> Json:
    return {name: estimate.value, f"{name}_interval": estimate.interval and list(estimate.interval)}


def _concord_json(concord: Concord | None) -> Json | None:
    if concord is None:
        return None
    phrases, documents, (alpha, _, observed) = concord
    return {"phrases": phrases, "documents": documents, **_estimate("alpha", alpha), "observed": observed}


def _conclusions_json(conclusions: Conclusions) -> Json:
    return {
        "measure": conclusions.people.measure.key,
        "documents": conclusions.documents,
        "same_conclusion": conclusions.same_conclusion,
        "same_order": conclusions.same_order,
        "people": _comparison_json(conclusions.people),
        "model": _comparison_json(conclusions.model),
    }


def _comparison_json(comparison: Comparison) -> Json:
    means = {
        each.name: _estimate("mean", each.means[comparison.measure.key]) for each in comparison.standings
    }
    pairs = [
        {"first": pair.first, "second": pair.second, "corrected_p": pair.corrected_p, "differs": pair.differs}
        | _estimate("difference", pair.difference)
        for pair in comparison.pairs
    ]
    return {"extractors": means, "pairs": pairs}
