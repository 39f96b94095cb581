"""The overview: the study in numbers, and acceptance by length and by rank."""

import math

import pandas as pd

from analysis.charts import Chart, Reference, Series
from analysis.report import Fact, Section
from analysis.study import acceptance, by_language, schutz2008
from analysis.study.effort import Effort, Spread, documents_by_length, effort, list_sizes
from analysis.study.left_out import in_words, left_out
from analysis.study.sections import languages, parts
from analysis.study.sections.parts import Group, acceptance_chart, acceptance_table, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.study.vocabulary import DECILES
from analysis.tables import MISSING, Column, Table
from analysis.wording import counted, listed

MAX_POINTS = 1_500
_PUBLISHED = Reference(schutz2008.ACCEPT_RATIO, f"Schutz 2008, overall: {schutz2008.ACCEPT_RATIO:.0%}")
_LENGTH = "Length in words"


def sections(selection: Selection, link: Link) -> list[Section]:
    several = [languages.section] * (len(selection.data.languages) > 1)
    shown = [_summary, _overall, *several, _by_length, _by_decile, _list_size]
    return [section(selection, link) for section in shown] + _extras(selection, link)


def decile_groups(selection: Selection) -> list[Group]:
    deciles = zip(DECILES, acceptance.by_decile(selection), strict=True)
    return [Group(str(decile), tally, Slice(decile=decile)) for decile, tally in deciles]


def _policy_note(selection: Selection) -> str:
    return (
        f"In this study, judges saw {selection.data.protocol.list_policy_text}. In 2008 they saw "
        f"{schutz2008.LIST_POLICY}. Shorter lists raise the accept ratio, so compare with care."
    )


def _summary(selection: Selection, link: Link) -> Section:
    numbers, overall = effort(selection), acceptance.overall(selection)
    facts = [
        Fact("Accept ratio", percent(overall.accept_ratio.value), parts.interval_text(overall.accept_ratio)),
        Fact(
            "Verdicts", f"{overall.judged:,}", f"{overall.accepted:,} accepted, {overall.rejected:,} rejected"
        ),
        Fact("Judges", f"{numbers.judges:,}", _sign_ups(numbers)),
        Fact("Documents", f"{numbers.documents:,}", f"in {counted(numbers.reviews, 'review')}"),
        Fact("Time a document", _duration(numbers.seconds.median), "median, without pauses"),
    ]
    columns = [Column("Measure"), *(Column(name, ",.1f") for name in ("Mean", "Median", "Least", "Most"))]
    rows = [
        ["Words a document", *numbers.words],
        ["Seconds a document", *numbers.seconds],
        ["Runs a judge", *numbers.runs_per_judge],
    ]
    uncounted = in_words(left_out(selection))
    notes = by_language.model_sentences(selection) + parts.learned_notes(selection)
    notes += [parts.FIXED_JUDGES_NOTE] * selection.clusters.fixed_judges
    return Section(
        "summary", "The study in numbers", uncounted, facts=facts, table=Table(columns, rows), notes=notes
    )


def _sign_ups(numbers: Effort) -> str:
    counts = {"signed up": numbers.signed_up, "excluded": numbers.excluded, "withdrew": numbers.withdrawn}
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return MISSING
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def _overall(selection: Selection, link: Link) -> Section:
    groups = [Group("All phrases", acceptance.overall(selection), Slice())]
    absent, present = acceptance.by_presence(selection)
    if absent.judged:
        groups += [Group("In the text", present, Slice(present=True))]
        groups += [Group("Absent from it", absent, Slice(present=False))]
    series = parts.verdict_series(groups, link, selection.data.protocol.scale.keys)
    return Section(
        "acceptance",
        "Accepted and rejected",
        "Each verdict on a core phrase counts once. Choose a bar or a count to see its phrases.",
        Chart("stacked", series, "", "Share of verdicts", ".1%", (0, 1), [_PUBLISHED], horizontal=True),
        acceptance_table(groups, link, "Phrases"),
        notes=[*_neither_note(groups[0].tally), _policy_note(selection), parts.interval_note(selection)],
    )


def _neither_note(tally: acceptance.Tally) -> list[str]:
    names = [f"“{verdict.label}”" for verdict in tally.scale if verdict.counts_as == "neither"]
    count = counted(tally.judged - tally.accepted - tally.rejected, "verdict")
    return [f"{listed(names)}: {count} that neither accept nor reject, and move no score."] if names else []


def _by_length(selection: Selection, link: Link) -> Section:
    labels, tallies = selection.data.protocol.segment_labels, acceptance.by_length(selection)
    groups = [Group(labels[index], tally, Slice(segment=index)) for index, tally in enumerate(tallies)]
    references = [_PUBLISHED]
    if (segment := schutz2008.ARTICLE_SEGMENT) in labels:
        ratio = schutz2008.ARTICLE_ACCEPT_RATIO
        references.append(Reference(ratio, f"Schutz 2008, {segment} words: {ratio:.1%}", segment))
    return Section(
        "by-length",
        "Accept ratio by document length",
        chart=acceptance_chart(groups, link, _LENGTH, *references),
        table=acceptance_table(groups, link, _LENGTH, documents=documents_by_length(selection)),
        notes=[_policy_note(selection)],
    )


def _by_decile(selection: Selection, link: Link) -> Section:
    groups = decile_groups(selection)
    pooled = len(selection.data.protocol.extractors) > 1 and not selection.filters.extractor
    return Section(
        "by-decile",
        "Accept ratio by rank decile",
        "Decile 1 is the top tenth of an extractor’s list. With a good ranking, the bars fall to the right.",
        acceptance_chart(groups, link, "Rank decile", _PUBLISHED),
        acceptance_table(groups, link, "Rank decile"),
        notes=["A phrase that several extractors returned counts in the decile that each gave it."] * pooled,
    )


def _list_size(selection: Selection, link: Link) -> Section:
    runs, protocol = list_sizes(selection), selection.data.protocol
    step = math.ceil(len(runs) / MAX_POINTS)
    shown = runs.iloc[:: max(step, 1)]
    names = [protocol.extractor_names[code] for code in shown["extractor"]]
    series = Series("List size", shown["words"].tolist(), shown["list_size"].tolist(), notes=names)
    columns = [Column(_LENGTH), Column("Lists", ",d"), Column("Mean list size", ",.1f")]
    columns += [Column("Shortest", ",.0f"), Column("Longest", ",.0f"), Column("Mean candidates", ",.1f")]
    rows = [
        _list_size_row(name, runs[runs["segment"] == index])
        for index, name in enumerate(protocol.segment_labels)
    ]
    return Section(
        "list-size",
        "List size against document length",
        "A point is the list that one extractor put before the judges of one document.",
        Chart("points", [series], _LENGTH, "Phrases in the list", ",.0f", log_x=True),
        Table(columns, rows),
        notes=[f"The chart shows one list in {step:,}; the table covers all."] * (step > 1),
    )


def _list_size_row(name: str, runs: pd.DataFrame) -> list[object]:
    sizes = Spread.of(runs["list_size"])
    return [name, len(runs), sizes.mean, sizes.min, sizes.max, Spread.of(runs["candidates"]).mean]


def _extras(selection: Selection, link: Link) -> list[Section]:
    extras = acceptance.extras(selection)
    if not extras.judged:
        return []
    text = "Judges volunteered these verdicts after their required list. They count in no other number."
    table = acceptance_table([Group("Extra phrases", extras, Slice(extra=True))], link, "Phrases")
    return [Section("extras", "Beyond the core list", text, table=table)]
