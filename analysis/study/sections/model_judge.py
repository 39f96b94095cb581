"""Language models as judges, against people. Every title and table says that a model gave the verdicts."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.charts import Chart
from analysis.report import Section
from analysis.study.comparison import Comparison, Pair
from analysis.study.intervals import MIN_DOCUMENTS, Estimate
from analysis.study.model_agreement import Concord, ModelAgreement
from analysis.study.model_conclusions import Conclusions, winner
from analysis.study.model_judge import Assessment, assessments, finding
from analysis.study.sections.parts import INTERVAL, estimate_series, in_points, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link
from analysis.tables import Cell, Column, Interval, Table
from analysis.wording import counted


def sections(selection: Selection, link: Link) -> list[Section]:
    assessed = assessments(selection)
    shown = [_agreement(selection, assessed)] if assessed else []
    for number, each in enumerate(assessed, 1):
        if each.conclusions:
            suffix = f"-{number}" * (number > 1)
            shown += [part(each.name, each.conclusions, suffix) for part in (_scores, _differences)]
    return shown


def _labelled(name: str) -> str:
    return f"{name} (model-labelled)"


def _agreement(selection: Selection, assessed: Sequence[Assessment]) -> Section:
    columns = [Column("Model"), Column("Between"), Column("Phrases", ",d"), Column("Documents", ",d")]
    columns += [Column("Krippendorff’s alpha", ".2f"), Column("95% interval", ".2f", True)]
    rows = [
        [_labelled(each.name), between, phrases, documents, *alpha, observed]
        for each in assessed
        for between, (phrases, documents, (alpha, _, observed)) in _concords(each.agreement).items()
    ]
    return Section(
        "model-agreement",
        "A language model as judge",
        "Agreement on accepting a phrase, where 1 is perfect and 0 is what chance gives. A model’s verdicts "
        "are model-labelled, and count in no other result.",
        table=Table([*columns, Column("Same decision", ".1%")], rows) if rows else None,
        notes=[
            *(note for each in assessed for note in _notes(selection, each)),
            "A model’s verdict is paired with each person’s on the phrase. Intervals are for these judges on "
            f"other such documents, and are withheld below {MIN_DOCUMENTS} documents.",
        ],
        finding="The “people” here are simulated. " * selection.data.protocol.simulated + _finding(assessed),
    )


def _concords(agreed: ModelAgreement) -> dict[str, Concord]:
    everywhere, shared = agreed.with_people, agreed.with_people_on_shared
    is_part = everywhere and shared and shared.phrases < everywhere.phrases
    concords = {
        "It and people": everywhere,
        "It and people, where two or more judged": shared if is_part else None,
        "People, on those phrases": agreed.among_people,
    }
    return {between: concord for between, concord in concords.items() if concord}


def _finding(assessed: Sequence[Assessment]) -> str:
    best = max(assessed, key=lambda each: -2 if each.agreement.alpha is None else each.agreement.alpha)
    if len(assessed) == 1 or best.agreement.alpha is None:
        return finding(best)
    return f"Of {len(assessed)} models, {best.name} is nearest to people: {finding(best)}"


def _notes(selection: Selection, assessed: Assessment) -> Iterator[str]:
    name, agreed, protocol = assessed.name, assessed.agreement, selection.data.protocol
    if agreed.with_people:
        ratios = map(percent, (agreed.accept_ratio, agreed.people_accept_ratio))
        yield "{} accepts {} of these phrases, and people {}.".format(name, *ratios)
    if agreed.with_people and not agreed.among_people:
        yield f"Each phrase that {name} judged has one person’s verdict: people’s agreement is unknown."
    if interval := agreed.difference.interval:
        yield (
            f"The alpha of {name} less people’s own is {agreed.difference.value:+.2f} "
            f"(95% CI {interval.low:+.2f} to {interval.high:+.2f})."
        )
    if assessed.phrases_without:
        yield f"{name} has no verdict on {counted(assessed.phrases_without, 'phrase')} that people judged."
    if protocol.model_judges[protocol.model_judge_names.index(name)].instructions != protocol.instructions:
        yield f"{name} was given an earlier wording of the instructions."


def _means(comparison: Comparison) -> dict[str, Estimate]:
    return {standing.name: standing.means[comparison.measure.key] for standing in comparison.standings}


def _scores(name: str, conclusions: Conclusions, suffix: str) -> Section:
    measure, people, model = conclusions.people.measure, _means(conclusions.people), _means(conclusions.model)
    extractors = sorted(people, key=lambda extractor: -(people[extractor].value or 0))
    judges = {"People": people, _labelled(name): model}
    series = [
        estimate_series(judge, extractors, [means[extractor] for extractor in extractors])
        for judge, means in judges.items()
    ]
    columns = [Column("Extractor"), Column("Verdicts of"), Column(measure.label, ".1%"), INTERVAL]
    rows = [
        [extractor, judge, *means[extractor]] for extractor in extractors for judge, means in judges.items()
    ]
    order = "the same" if conclusions.same_order else "another"
    return Section(
        f"model-scores{suffix}",
        f"The extractors by model-labelled verdicts: {name}",
        f"The study’s primary measure, {measure.name}, on the {counted(conclusions.documents, 'document')} "
        f"where the model judged all that people did. It puts the extractors in {order} order.",
        Chart("bars", series, "", measure.label, ".1%", (0, 1)),
        Table(columns, rows),
    )


def _differences(name: str, conclusions: Conclusions, suffix: str) -> Section:
    columns = [Column("Pair"), Column("Verdicts of"), Column("Difference, points", "+.1f")]
    columns += [Column("95% interval", "+.1f", True), Column("Corrected p", ".2g"), Column("Conclusion")]
    rows = [
        [f"{people.first} − {people.second}", judge, *_test(pair, people.first)]
        for people, model in conclusions.pairs
        for judge, pair in (("People", people), (_labelled(name), model))
    ]
    same = sum(winner(people) == winner(model) for people, model in conclusions.tested)
    tally = f"The conclusion is the same for {same} of {counted(len(conclusions.tested), 'tested pair')}."
    return Section(
        f"model-differences{suffix}",
        f"Would {name} reach the same conclusion?",
        "The study’s own paired test, on the same documents. "
        + (
            tally
            if conclusions.tested
            else f"It needs {MIN_DOCUMENTS} documents, and none that an extractor learned from."
        ),
        table=Table(columns, rows),
        notes=[
            "Bold: significant at 5% after Holm’s correction. A model is one judge, so its intervals and "
            "tests are over documents alone."
        ],
    )


def _test(pair: Pair, first: str) -> list[Any]:
    value, interval = in_points(pair.difference)
    if pair.first != first:
        value, interval = value and -value, interval and Interval(-interval.high, -interval.low)
    otherwise = "Not tested" if pair.corrected_p is None else "Not significant"
    outcome = f"{pair.first} is ahead" if pair.differs else otherwise
    return [Cell(value, pair.differs), interval, pair.corrected_p, outcome]
