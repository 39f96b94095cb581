"""Every number of the dashboards as plain data: the API's results, and a report's results.json."""

import json
from dataclasses import asdict
from typing import Any

import pandas as pd

from analysis.study import acceptance, by_language, model_judge, suggestions
from analysis.study.acceptance import Causes, Tally
from analysis.study.advice import Advice
from analysis.study.agreement import Agreement, agreement
from analysis.study.automatic import AutomaticComparison, Lead, Record, against_people
from analysis.study.comparison import Pair, Standing, compare
from analysis.study.conclusion import conclusion_and_advice
from analysis.study.effort import Spread, documents_by_length, effort, judges_by_runs, list_sizes
from analysis.study.gold import MATCHES, against_gold
from analysis.study.intervals import Estimate
from analysis.study.judges import FLAGS, flags, judge_records
from analysis.study.left_out import left_out
from analysis.study.metrics import metrics_of
from analysis.study.ordering import measure_of
from analysis.study.recommendation import recommend
from analysis.study.rounds import rounds
from analysis.study.selection import Selection
from analysis.study.vocabulary import CAUSES, DECILES

RESULTS_VERSION = 1
MAX_JUDGE_PAIRS = 500
MAX_SUGGESTIONS = 500

Json = dict[str, Any]


def results(selection: Selection) -> Json:
    """`comparison`, `gold` and the like are there only if they apply. No value is NaN."""
    protocol, overall = selection.data.protocol, acceptance.overall(selection)
    numbers = {
        "format_version": RESULTS_VERSION,
        "simulated": protocol.simulated,
        "list_policy": protocol.list_policy_text,
        "filters": json.loads(json.dumps(asdict(selection.filters), default=str)),
        "verdicts": [verdict.model_dump() for verdict in protocol.verdicts],
        "primary_measure": metrics_of(protocol)[0].key,
        "fixed_judges": selection.clusters.fixed_judges,
        "rounds": [each._asdict() for each in rounds(selection)],
        **_effort(selection),
        **_tally(overall),
        "left_out": left_out(selection),
        "by_verdict": {key: overall.count(key) for key in overall.scale.keys},
        "reason_shares": {
            key: _share(overall.share_of_rejections(key)) for key in overall.scale.keys_of("reject")
        },
        **_breakdowns(selection),
        **_comparison(selection),
        "by_judge": [_judge(record) for record in _records(judge_records(selection))],
    }
    if len(selection.data.languages) > 1:
        numbers["by_language"] = _by_language(selection)
    if suggestions.has_suggestions(selection):
        numbers["suggestions"] = _suggestions(selection)
    if agreed := agreement(selection):
        numbers["agreement"] = _agreement(agreed)
    if gold := against_gold(selection):
        numbers["gold"] = _gold(against_people(gold))
    if model_judge.has_model_verdicts(selection):
        numbers["model_judges"] = model_judge.as_json(selection)
    return numbers


def results_json(selection: Selection) -> str:
    return json.dumps(results(selection), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _estimate(name: str, estimate: Estimate) -> Json:
    return {name: estimate.value, f"{name}_interval": estimate.interval and list(estimate.interval)}


def _share(estimate: Estimate) -> Json:
    return _estimate("share", estimate)


def _records(frame: pd.DataFrame) -> list[Any]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _tally(tally: Tally) -> Json:
    return {
        "judged": tally.judged,
        "accepted": tally.accepted,
        "rejected": tally.rejected,
        **_estimate("accept_ratio", tally.accept_ratio),
        "reasons": {reason: tally.count(reason) for reason in tally.scale.keys_of("reject")},
    }


def _effort(selection: Selection) -> Json:
    numbers = effort(selection)._asdict().items()
    return {name: value._asdict() if isinstance(value, Spread) else value for name, value in numbers} | {
        "judges_by_runs": [{"runs": runs, "judges": n} for runs, n in judges_by_runs(selection).items()]
    }


def _breakdowns(selection: Selection) -> Json:
    deciles = zip(DECILES, acceptance.by_decile(selection), strict=True)
    absent, present = acceptance.by_presence(selection)
    return {
        "by_length": _by_length(selection),
        "by_decile": [{"decile": decile, **_tally(tally)} for decile, tally in deciles],
        "present": _tally(present),
        "absent": _tally(absent),
        "extra": _tally(acceptance.extras(selection)),
        "causes": _causes(acceptance.causes(selection)),
        "top_decile_causes": _causes(acceptance.causes(selection, top_decile=True)),
    }


def _by_length(selection: Selection) -> list[Json]:
    protocol, lists = selection.data.protocol, list_sizes(selection)
    limits, documents = [0, *protocol.length_segments, None], documents_by_length(selection)
    return [
        {
            "segment": protocol.segment_labels[segment],
            "min_words": (limits[segment] or 0) + 1,
            "max_words": limits[segment + 1],
            "documents": documents[segment],
            "list_size": Spread.of(lists["list_size"][lists["segment"] == segment])._asdict(),
            **_tally(tally),
        }
        for segment, tally in enumerate(acceptance.by_length(selection))
    ]


def _by_language(selection: Selection) -> list[Json]:
    parts = by_language.breakdown(selection)
    numbers = {part[:2]: {"documents": part.documents, **_tally(part.tally)} for part in parts}
    return [
        {
            "language": code,
            **together,
            "extractors": {name: own for (other, name), own in numbers.items() if name and other == code},
        }
        for (code, extractor), together in numbers.items()
        if not extractor
    ]


def _causes(causes: Causes) -> Json:
    return {cause: {"count": causes.count(cause), **_share(causes.share(cause))} for cause in CAUSES}


def _comparison(selection: Selection) -> Json:
    comparison = compare(selection)
    suggested = suggestions.by_extractor(selection)
    extractors = zip(comparison.standings, acceptance.by_extractor(selection.pooled), strict=True)
    numbers: Json = {
        "extractors": {
            each.name: _standing(each) | _suggested(suggested[each.name]) | _tally(tally)
            for each, tally in extractors
        }
    }
    for name, models in by_language.models(selection.pooled).items():
        numbers["extractors"][name]["models"] = models
    if len(comparison.standings) > 1:
        conclusion, advice = conclusion_and_advice(comparison)
        numbers["comparison"] = {
            "measure": comparison.measure.key,
            "sentence": conclusion.sentence,
            **(advice._asdict() if advice else dict.fromkeys(Advice._fields)),
            "pairs": [_pair(pair) for pair in comparison.pairs],
        }
    return numbers


def _standing(standing: Standing) -> Json:
    numbers: Json = {"reference": standing.is_reference, "documents": standing.documents}
    numbers |= {"list_length": standing.list_length, "learned_from": standing.learned_from}
    for key, mean in standing.means.items():
        numbers |= _estimate(key, mean)
    numbers |= _estimate("rating", standing.rating) | {"ratings": standing.ratings}
    if standing.is_reference:
        numbers["unblinded_reviews"] = standing.unblinded_reviews
        numbers |= _estimate("blind_precision_at_10", standing.blind_precision_at_10)
    return numbers


def _suggested(found: suggestions.ListSuggestions) -> Json:
    return _estimate("repeat_share", found.repeat_share) | _estimate(
        "recall_with_added", found.recall_with_added
    )


def _suggestions(selection: Selection) -> Json:
    added, corrected = suggestions.additions(selection), suggestions.corrections(selection)
    return {
        "added": len(added),
        "corrected": len(corrected),
        "added_phrases": _records(added[["text", "present", "candidate", "ranks"]].head(MAX_SUGGESTIONS)),
        "corrections": _records(corrected[["text", "correction", "extractors"]].head(MAX_SUGGESTIONS)),
    }


def _pair(pair: Pair) -> Json:
    return {
        "first": pair.first,
        "second": pair.second,
        "documents": pair.fit.documents,
        **_estimate("difference", pair.difference),
        "p": pair.fit.p_value if pair.is_tested else None,
        "corrected_p": pair.corrected_p,
        "wins": pair.wins,
        "ties": pair.ties,
        "losses": pair.losses,
    }


def _judge(record: Json) -> Json:
    counts = {name: value for name, value in record.items() if name not in FLAGS}
    return {"judge": counts.pop("pseudonym"), **counts, "flags": flags(record)}


def _agreement(agreed: Agreement) -> Json:
    numbers: Json = {"phrases": agreed.phrases, "documents": agreed.documents}
    for suffix, coefficients in (("", agreed.binary), ("_four_way", agreed.four_way)):
        numbers |= _estimate(f"alpha{suffix}", coefficients.alpha)
        numbers[f"fleiss_kappa{suffix}"] = coefficients.fleiss_kappa
        numbers[f"observed{suffix}"] = coefficients.observed
    pairs = _records(agreed.pairs.head(MAX_JUDGE_PAIRS))
    return numbers | {"mean_cohen_kappa": agreed.mean_cohen_kappa, "pairs": pairs}


def _gold(found: AutomaticComparison) -> Json:
    gold = found.gold
    extractors: Json = {}
    for name, precisions in gold.by_extractor().items():
        extractors[name] = {"judged": precisions.judged}
        scores = {score.key: estimate for score, estimate in found.precisions(name).items()}
        for scheme, estimate in {"human": precisions.human, **precisions.matching, **scores}.items():
            extractors[name] |= _estimate(scheme, estimate)
    return {
        "documents": gold.documents,
        "sampled": gold.sampled,
        **_estimate("accepted_but_not_exact", gold.accepted_but_not_exact()),
        "by_match": {kind.value: _tally(tally) for kind, tally in zip(MATCHES, gold.by_match(), strict=True)},
        "extractors": extractors,
        **_automatic(found),
        **({"english": _gold(found.english)} if found.english else {}),
    }


def _automatic(found: AutomaticComparison) -> Json:
    sentence, score = recommend(found)
    return {
        "sentence": sentence,
        "recommended": score.key if score else None,
        "encoder": found.similarities.encoder or None,
        "semantic_missing": found.similarities.missing or None,
        **_estimate("exact_misses", found.exact_misses()),
        "measure": measure_of(found.gold.selection.data.protocol).key,
        "scores": {record.score.key: _score(record) for record in found.records},
        "auc_differences": [_lead(lead) for lead in found.leads],
        "pairs": [_pair(contest.people) for contest in found.records[0].order.contests],
    }


def _score(record: Record) -> Json:
    return {
        **_estimate("auc", record.auc),
        **_estimate("correlation", record.correlation),
        **_estimate("tau", record.order.tau),
        "pairs": [_pair(each.score) | {"order": each.outcome.value} for each in record.order.contests],
    }


def _lead(lead: Lead) -> Json:
    return {
        "first": lead.first.key,
        "second": lead.second.key,
        **_estimate("difference", lead.fit.as_mean()),
        "corrected_p": lead.corrected_p,
    }
