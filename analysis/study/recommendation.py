"""Which automatic score a study supports, in one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.study.automatic import AutomaticComparison, Record
from analysis.study.automatic_scores import SCORES, AutomaticScore
from analysis.study.intervals import MIN_DOCUMENTS, MIN_JUDGES
from analysis.study.ordering import Contest, Outcome
from analysis.study.separation import CHANCE
from analysis.wording import listed

GOOD_AUC = 0.7  # by convention, the least that counts as acceptable discrimination
_BACKWARDS = Outcome.REVERSED, Outcome.LEANS_REVERSED
_UNSEEN = Outcome.LEANS_SAME, Outcome.TIE, Outcome.LEANS_REVERSED


class Recommendation(NamedTuple):
    sentence: str
    score: AutomaticScore | None = None  # None where the data supports none


def recommend(found: AutomaticComparison) -> Recommendation:
    text, score = _choice(found)
    if found.similarities.missing:
        text = f"Leaving aside the semantic score, which is missing, {text[0].lower()}{text[1:]}"
    if found.gold.selection.data.protocol.simulated:
        opening = "These judges are simulated, so this is an example and no finding"
        return Recommendation(f"{opening}: “{text}.”")
    return Recommendation(f"{text}.", score)


def _choice(found: AutomaticComparison) -> tuple[str, AutomaticScore | None]:
    if obstacle := _obstacle(found):
        return obstacle, None
    ranked = sorted(found.records, key=lambda record: -_auc(record))
    best = ranked[0]
    if _auc(best) < GOOD_AUC or not _beats_chance(best):
        return _none_is_good(best), None
    beaten = {lead.second for lead in found.leads if lead.differs}
    level = [record for record in ranked if record.score not in beaten]
    chosen = min((each for each in level if _auc(each) >= GOOD_AUC and _beats_chance(each)), key=_faults)
    rivals = [record for record in level if record is not chosen]
    return _use(chosen, rivals) + _on_order(chosen, ranked), chosen.score


def _obstacle(found: AutomaticComparison) -> str:
    if found.rows.empty:
        return "No verdict accepts or rejects a phrase, so the data cannot say which score to use"
    if found.accepted.all() or not found.accepted.any():
        side = "accepted" if found.accepted.any() else "rejected"
        return f"The judges {side} every phrase, so the data cannot say which score to use"
    if not found.leads[0].fit.has_enough_clusters:
        judges = "" if found.gold.selection.clusters.fixed_judges else f" and from {MIN_JUDGES} judges"
        return (
            "There is too little data to say which score to use: that takes both accepted and rejected "
            f"phrases in {MIN_DOCUMENTS} documents with gold{judges}"
        )
    return ""


def _none_is_good(best: Record) -> str:
    interval = best.auc.interval
    if interval and interval.high >= GOOD_AUC:
        opening = "No automatic score is shown to agree well with the judges, though more data may show one"
    else:
        opening = "No automatic score agrees well with the judges"
    if interval is None or _auc(best) <= CHANCE:
        return f"{opening}: none tells accepted from rejected phrases better than chance"
    return f"{opening}: the closest is {best.score.name} ({_evidence(best)}), so rely on their verdicts"


def _use(chosen: Record, level: Sequence[Record]) -> str:
    if level:
        rivals = listed((record.score.name for record in level), "or")
        reason = f"({_evidence(chosen)}), though the data cannot tell it from {rivals}"
    else:
        reason = f"({_evidence(chosen)}), which separates accepted from rejected phrases best"
    return f"Use {chosen.score.name} {reason}"


def _on_order(chosen: Record, records: Sequence[Record]) -> str:
    order = chosen.order
    if backwards := order.having(Outcome.REVERSED):
        return f"; but it reverses the judges’ preference for {_preferences(backwards)}{_instead(records)}"
    if unseen := order.having(*_UNSEEN):
        return (
            f"; but it does not confirm the judges’ preference for {_preferences(unseen)}{_instead(records)}"
        )
    if order.having(Outcome.SAME):
        return "; it keeps the judges’ order wherever they tell two extractors apart"
    return "; whether it ranks extractors as the judges do is open" if order.contests else ""


def _instead(records: Sequence[Record]) -> str:
    keeping = [each.score.name for each in records if not each.order.having(Outcome.REVERSED, *_UNSEEN)]
    if keeping:
        return f", which {listed(keeping)} {'keep' if len(keeping) > 1 else 'keeps'}"
    return ", so leave the ranking of extractors to them"


def _preferences(contests: Sequence[Contest]) -> str:
    if len(contests) > 2:
        return f"one over another in {len(contests)} pairs"
    return listed(f"{contest.people.first} over {contest.people.second}" for contest in contests)


def _faults(record: Record) -> tuple[int, ...]:
    """Among scores that separate alike: the one that keeps the judges' order best, and then the simplest."""
    kinds = (Outcome.REVERSED,), _BACKWARDS, _UNSEEN
    return *(len(record.order.having(*outcomes)) for outcomes in kinds), SCORES.index(record.score)


def _auc(record: Record) -> float:
    return record.auc.value or 0.0


def _beats_chance(record: Record) -> bool:
    return record.auc.interval is not None and record.auc.interval.low > CHANCE


def _evidence(record: Record) -> str:
    assert record.auc.interval
    return f"AUC {_auc(record):.2f}, 95% CI {record.auc.interval.low:.2f} to {record.auc.interval.high:.2f}"
