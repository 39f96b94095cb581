"""What several pages draw in the same way: verdict colours, accept-ratio bars, formatted estimates."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from analysis.charts import Chart, Reference, Series
from analysis.study.acceptance import Tally
from analysis.study.intervals import MIN_DOCUMENTS, MIN_JUDGES, Estimate
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.study.verdicts import DEFAULT_SCALE, TONES, Scale
from analysis.study.vocabulary import label
from analysis.tables import MISSING, Cell, Column, Interval, Table
from analysis.wording import counted as counted  # released under this path

VERDICT_COLOURS = {verdict.key: TONES[verdict.tone] for verdict in DEFAULT_SCALE}
INTERVAL = Column("95% interval", ".1%", interval=True)
INTERVAL_NOTE = (
    "Intervals allow for verdicts of one judge, and on one document, going together. They are withheld "
    f"below {MIN_JUDGES} judges or {MIN_DOCUMENTS} documents."
)
FIXED_JUDGES_NOTE = (
    f"With fewer than {MIN_JUDGES} judges, intervals and tests are over documents alone: they speak for "
    f"these judges only, and others may judge otherwise. They are withheld below {MIN_DOCUMENTS} documents."
)


class Group(NamedTuple):
    """One bar: its label, its verdicts, and how to find them again."""

    label: str
    tally: Tally
    slice: Slice


def percent(value: float | None) -> str:
    return MISSING if value is None else f"{value:.1%}"


def in_points(estimate: Estimate) -> Estimate:
    value, interval = estimate
    return Estimate(value and 100 * value, interval and Interval(100 * interval.low, 100 * interval.high))


def interval_note(selection: Selection) -> str:
    return FIXED_JUDGES_NOTE if selection.clusters.fixed_judges else INTERVAL_NOTE


def interval_text(estimate: Estimate, spec: str = ".1%") -> str:
    if estimate.interval is None:
        return "too little data for an interval"
    return f"95% CI {estimate.interval.low:{spec}} to {estimate.interval.high:{spec}}"


def linked_count(count: int, link: Link, where: Slice) -> Cell:
    return Cell(count, link=link(where) if count else "")


def estimate_series(name: str, x: Sequence[str], estimates: Sequence[Estimate], **more: Any) -> Series:
    return Series(name, x, [each.value for each in estimates], [each.interval for each in estimates], **more)


def coloured(series: Series, verdict: str, scale: Scale = DEFAULT_SCALE) -> Series:
    colour, dark_colour = TONES[scale[verdict].tone]
    return replace(series, colour=colour, dark_colour=dark_colour)


def acceptance_chart(groups: Sequence[Group], link: Link, title: str, *references: Reference) -> Chart:
    series = estimate_series(
        "Accepted",
        [group.label for group in groups],
        [group.tally.accept_ratio for group in groups],
        notes=[
            f"{tally.accepted:,} of {tally.accepted + tally.rejected:,} verdicts" for _, tally, _ in groups
        ],
        links=[link(group.slice) if group.tally.judged else "" for group in groups],
    )
    return Chart("bars", [coloured(series, "accept")], title, "Accept ratio", ".1%", (0, 1), references)


def acceptance_table(groups: Sequence[Group], link: Link, title: str, **counts: Sequence[int]) -> Table:
    """Each keyword adds a column of counts after the labels."""
    headings = [*map(label, counts), "Judged", "Accepted", "Rejected"]
    columns = [Column(title), *(Column(name, ",d") for name in headings), Column("Accept ratio", ".1%")]
    rows = [
        [
            name,
            *(values[index] for values in counts.values()),
            linked_count(tally.judged, link, where),
            linked_count(tally.accepted, link, _of_side(where, "accept", tally.scale)),
            linked_count(tally.rejected, link, _of_side(where, "reject", tally.scale)),
            *tally.accept_ratio,
        ]
        for index, (name, tally, where) in enumerate(groups)
    ]
    return Table([*columns, INTERVAL], rows)


def verdict_series(groups: Sequence[Group], link: Link, verdicts: Sequence[str]) -> list[Series]:
    """A series a verdict: its share of each group's judged phrases."""
    return [coloured(_verdict_series(groups, link, verdict), verdict, _scale(groups)) for verdict in verdicts]


def verdict_table(groups: Sequence[Group], link: Link, title: str, verdicts: Sequence[str]) -> Table:
    columns = [Column(title), Column("Judged", ",d")]
    for verdict in verdicts:
        name = _scale(groups)[verdict].label
        columns += [Column(name, ",d"), Column(f"{name}, share", ".1%")]
    rows = []
    for name, tally, where in groups:
        row: list[Any] = [name, tally.judged]
        for verdict in verdicts:
            row += [linked_count(tally.count(verdict), link, replace(where, verdict=verdict))]
            row += [_share(tally, verdict)]
        rows.append(row)
    return Table(columns, rows)


def _verdict_series(groups: Sequence[Group], link: Link, verdict: str) -> Series:
    return Series(
        _scale(groups)[verdict].label,
        [group.label for group in groups],
        [_share(group.tally, verdict) for group in groups],
        notes=[f"{group.tally.count(verdict):,} of {group.tally.judged:,} verdicts" for group in groups],
        links=[link(replace(group.slice, verdict=verdict)) for group in groups],
    )


def _share(tally: Tally, verdict: str) -> float | None:
    return tally.count(verdict) / tally.judged if tally.judged else None


def _scale(groups: Sequence[Group]) -> Scale:
    return groups[0].tally.scale if groups else DEFAULT_SCALE


def _of_side(where: Slice, side: str, scale: Scale) -> Slice:
    """A side's name serves as a verdict, unless it is the key of one that is not the whole side."""
    is_clear = side not in scale.keys or scale.keys_of(side) == (side,)
    return replace(where, verdict=side) if is_clear else replace(where, side=side)


def learned_notes(selection: Selection) -> list[str]:
    """To stand by any extractor's score."""
    return [
        f"{name} learned from {count:,} of the {counted(len(selection.documents), 'document')}, so its "
        "scores may be too high. A filter leaves those documents out."
        for name, count in selection.learned.items()
        if selection.filters.extractor in ("", name)
    ]
