"""Extractors side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.charts import Chart
from analysis.report import Section
from analysis.study import acceptance, by_language
from analysis.study.comparison import Comparison, Pair, Standing, compare
from analysis.study.conclusion import conclude
from analysis.study.intervals import Estimate
from analysis.study.judges import unblinded_judges
from analysis.study.metrics import StudyMetric, metrics_of
from analysis.study.ranking import DEPTH
from analysis.study.rounds import round_notes
from analysis.study.sections import parts
from analysis.study.sections.parts import INTERVAL, Group, estimate_series, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.tables import Cell, Column, Interval, Table
from analysis.wording import counted


def sections(selection: Selection, link: Link) -> list[Section]:
    comparison, metrics = compare(selection), metrics_of(selection.data.protocol)
    standings = sorted(
        comparison.standings, key=lambda each: (each.is_reference, -(each.means[metrics[0].key].value or 0))
    )
    first = _primary(comparison, standings, metrics, link)
    notes = [*_caveats(selection), *round_notes(selection.pooled, comparison), *first.notes]
    shown = [replace(first, notes=[*notes, parts.interval_note(selection)])]
    shown += [_differences(comparison.pairs, comparison.measure)] if comparison.pairs else []
    shown += [_metrics(comparison.standings, metrics, link), _verdicts(selection.pooled, standings, link)]
    rated = [standing for standing in standings if standing.ratings]
    return [*shown, _ratings(rated, link)] if rated else shown


def _caveats(selection: Selection) -> Iterator[str]:
    yield from by_language.model_sentences(selection.pooled)
    yield from parts.learned_notes(selection.pooled)
    if name := selection.filters.extractor:
        yield f"A comparison shows every extractor, so the filter for {name} does not apply to it."
    if judges := unblinded_judges(selection.pooled):
        yield f"This was not blind for {counted(judges, 'judge')} with a role that reads the results."


def _name(standing: Standing) -> str:
    return f"{standing.name} (reference)" if standing.is_reference else standing.label


def _primary(
    comparison: Comparison, standings: Sequence[Standing], metrics: Sequence[StudyMetric], link: Link
) -> Section:
    primary, *others = metrics
    title = primary.name if primary.name[1].isupper() else primary.name.capitalize()
    links = [link(Slice(proposed_by=standing.name, top=primary.depth)) for standing in standings]
    series = estimate_series(
        title,
        [_name(standing) for standing in standings],
        [standing.means[primary.key] for standing in standings],
        notes=[counted(standing.documents, "document") for standing in standings],
        links=links,
    )
    columns = [Column("Extractor"), Column("Documents", ",d"), Column(primary.label, ".1%"), INTERVAL]
    columns += [Column("List length", ".1f"), *(Column(metric.label, ".1%") for metric in others)]
    rows = [
        [
            Cell(_name(standing), link=url),
            standing.documents,
            *standing.means[primary.key],
            standing.list_length,
            *(standing.means[metric.key].value for metric in others),
        ]
        for standing, url in zip(standings, links, strict=True)
    ]
    return Section(
        "precision",
        title,
        f"The study’s primary measure: {primary.meaning}. It is averaged over a document’s judges and then "
        "over documents.",
        Chart("bars", [parts.coloured(series, "accept")], "", title, ".1%", (0, 1), horizontal=True),
        Table(columns, rows),
        notes=[*_short_lists(standings), *(_unblinded(each) for each in standings if each.unblinded_reviews)],
        finding=conclude(comparison).sentence,
    )


def _short_lists(standings: Sequence[Standing]) -> list[str]:
    lengths = [min(each.list_length, DEPTH) for each in standings if each.list_length is not None]
    if not lengths or max(lengths) - min(lengths) < 1:
        return []
    return [
        "The lists differ in length. P@5 and P@10 divide by a list’s own length, and so favour a short one."
    ]


def _unblinded(standing: Standing) -> str:
    return (
        f"The reference “{standing.name}” was unblinded in {counted(standing.unblinded_reviews, 'review')}, "
        f"where the judge wrote the document. Without those, it scores "
        f"{percent(standing.blind_primary.value)}."
    )


def _in_points(estimate: Estimate) -> Estimate:
    value, interval = estimate
    return Estimate(value and 100 * value, interval and Interval(100 * interval.low, 100 * interval.high))


def _differences(pairs: Sequence[Pair], measure: StudyMetric) -> Section:
    pairs = sorted(pairs, key=lambda pair: -pair.fit.value)
    names = [f"{pair.first} − {pair.second}" for pair in pairs]
    differences = [_in_points(pair.difference) for pair in pairs]
    records = [f"{pair.wins:,} wins, {pair.ties:,} ties, {pair.losses:,} losses" for pair in pairs]
    columns = [Column("Pair"), Column("Difference, points", "+.1f"), Column("95% interval", "+.1f", True)]
    columns += [Column("Corrected p", ".2g"), *(Column(name, ",d") for name in ("Wins", "Ties", "Losses"))]
    rows = [
        [name, Cell(value, pair.differs), interval, pair.corrected_p, pair.wins, pair.ties, pair.losses]
        for name, pair, (value, interval) in zip(names, pairs, differences, strict=True)
    ]
    tested = sum(pair.is_tested for pair in pairs)
    untested = ["A pair is not tested if either learned from any of the documents."] * (tested < len(pairs))
    series = estimate_series("Difference", names, differences, notes=records)
    return Section(
        "differences",
        f"Differences in {measure.name}",
        "Paired within each review. Wins, ties and losses count documents.",
        Chart("points", [series], "", "Difference in points", "+.1f", horizontal=True, zero_line=True),
        Table(columns, rows),
        notes=[
            f"Bold: significant at 5% after Holm’s correction for {counted(tested, 'pair')}. The "
            "intervals are not corrected, so one may miss zero where the difference is not bold."
        ]
        * bool(tested)
        + untested,
    )


def _metrics(standings: Sequence[Standing], metrics: Sequence[StudyMetric], link: Link) -> Section:
    series = [
        estimate_series(
            _name(standing),
            [metric.label for metric in metrics],
            [standing.means[metric.key] for metric in metrics],
            links=[link(Slice(proposed_by=standing.name))] * len(metrics),
        )
        for standing in standings
    ]
    columns = [Column("Measure"), Column("Extractor"), Column("Mean", ".1%"), INTERVAL]
    rows = [
        [metric.label, Cell(_name(each), link=link(Slice(proposed_by=each.name))), *each.means[metric.key]]
        for metric in metrics
        for each in standings
    ]
    return Section(
        "metrics",
        "Ranking measures",
        "Average precision, nDCG and recall measure a list against the pool: every phrase that the judge "
        "accepted for the document, whoever proposed it.",
        Chart("bars", series, "", "Mean over documents", ".1%", (0, 1)),
        Table(columns, rows),
    )


def _verdicts(selection: Selection, standings: Sequence[Standing], link: Link) -> Section:
    tallies = dict(
        zip(selection.data.protocol.extractor_names, acceptance.by_extractor(selection), strict=True)
    )
    groups = [Group(_name(each), tallies[each.name], Slice(proposed_by=each.name)) for each in standings]
    verdicts = selection.data.protocol.scale.keys
    series = parts.verdict_series(groups, link, verdicts)
    return Section(
        "verdicts-by-extractor",
        "Verdicts by extractor",
        "On each extractor’s whole list. Filter by extractor to see the other pages for one alone.",
        Chart("stacked", series, "", "Share of verdicts", ".1%", (0, 1), horizontal=True),
        parts.verdict_table(groups, link, "Extractor", verdicts),
    )


def _ratings(standings: Sequence[Standing], link: Link) -> Section:
    names, links = (
        [_name(each) for each in standings],
        [link(Slice(proposed_by=each.name)) for each in standings],
    )
    series = estimate_series("Mean rating", names, [each.rating for each in standings], links=links)
    columns = [Column("Extractor"), Column("Ratings", ",d"), Column("Mean", ".2f")]
    rows = [[_name(each), each.ratings, *each.rating] for each in standings]
    return Section(
        "ratings",
        "Ratings of whole lists",
        "Judges rated each list from 1 (poor) to 5 (excellent), without knowing whose it was.",
        Chart("points", [series], "", "Mean rating", ".2f", (1, 5), horizontal=True),
        Table([*columns, Column("95% interval", ".2f", interval=True)], rows),
    )
