"""The page "Automatic against human": the judges' verdicts against what gold keyphrases would have said."""

from analysis.charts import Chart
from analysis.report import Section
from analysis.study.automatic import AutomaticComparison, against_people
from analysis.study.gold import MATCHES, GoldComparison, Precisions, against_gold
from analysis.study.intervals import Estimate
from analysis.study.model_judge import has_model_verdicts
from analysis.study.sections import automatic, model_judge, parts
from analysis.study.sections.parts import INTERVAL, Group, estimate_series
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.tables import Column, Table
from analysis.wording import counted

TITLE = "Automatic against human"
_HUMAN = "Accepted by judges"


def applies(selection: Selection) -> bool:
    return selection.data.texts.has_gold() or has_model_verdicts(selection)


def sections(selection: Selection, link: Link) -> list[Section]:
    by_models, gold = model_judge.sections(selection, link), against_gold(selection)
    if gold is None:
        return by_models or [Section("gold", TITLE, _why_empty(selection))]
    found = against_people(gold)
    return [*automatic.sections(found), *by_models, _precision(found, link), _by_match(gold, link)]


def _why_empty(selection: Selection) -> str:
    systems = selection.data.protocol.systems
    if systems and selection.extractor in (None, *systems):
        return "No judged document has gold or author keywords yet."
    return "The authors’ own list would be matched with itself. This page needs another extractor’s phrases."


def _precision(found: AutomaticComparison, link: Link) -> Section:
    extractors = found.gold.by_extractor()
    measures = {name: _measures(found, name, each) for name, each in extractors.items()}
    slices = {name: Slice(proposed_by=name, with_gold=True) for name in extractors}
    rows = [
        [name, title, parts.linked_count(each.judged, link, slices[name]), *estimate]
        for name, each in extractors.items()
        for title, estimate in measures[name].items()
    ]
    columns = [Column("Extractor"), Column("Measure"), Column("Verdicts", ",d"), Column("Precision", ".1%")]
    return Section(
        "gold-precision",
        "Judges against matching",
        f"Precision on the same phrases, in the {counted(found.gold.documents, 'document')} with gold or "
        "author keywords.",
        _precision_chart(found, measures, [*map(link, slices.values())]),
        Table([*columns, INTERVAL], rows),
        notes=[
            "Strict, fair and relaxed matching ignore case and do not stem, as in Schutz (2008): a plural is "
            "a partial match. Strict credits full matches only. The semantic score is a mean similarity, "
            "not a share of phrases, so its height says nothing of agreement."
        ],
    )


def _measures(found: AutomaticComparison, name: str, precisions: Precisions) -> dict[str, Estimate]:
    scores = {score.title: estimate for score, estimate in found.precisions(name).items()}
    return {_HUMAN: precisions.human, "Strict matching": precisions.matching["strict"], **scores}


def _precision_chart(
    found: AutomaticComparison, measures: dict[str, dict[str, Estimate]], links: list[str]
) -> Chart:
    human, *scores = (
        estimate_series(title, list(measures), [each[title] for each in measures.values()], links=links)
        for title in (_HUMAN, *(record.score.title for record in found.records))
    )
    series = map(automatic.coloured, scores, (record.score for record in found.records))
    return Chart("bars", [parts.coloured(human, "accept"), *series], "", "Precision", ".1%", (0, 1))


def _strict_misses(gold: GoldComparison) -> list[str]:
    missed = gold.accepted_but_not_exact()
    if missed.value is None:
        return []
    return [
        f"Here a verdict counts once and nothing is stemmed. On those terms, {missed.value:.1%} of the "
        f"accepted phrases have no full match ({parts.interval_text(missed)})."
    ]


def _by_match(gold: GoldComparison, link: Link) -> Section:
    tallies = zip(MATCHES, gold.by_match(), strict=True)
    groups = [Group(kind.label, tally, Slice(match=kind.value)) for kind, tally in tallies]
    return Section(
        "by-match",
        "Accept ratio by kind of match",
        "In class 1 the gold keyphrase ends (suffix) or starts (prefix) with the phrase; in class 2 the "
        "phrase ends or starts with the gold keyphrase.",
        parts.acceptance_chart(groups, link, "Match with gold"),
        parts.acceptance_table(groups, link, "Match with gold"),
        notes=_strict_misses(gold),
    )
