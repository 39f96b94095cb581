"""Why judges rejected phrases, and what lay behind the nonsense."""

from dataclasses import replace

from analysis.charts import Chart, Series
from analysis.report import Fact, Section
from analysis.study import acceptance, schutz2008
from analysis.study.acceptance import Causes, Tally
from analysis.study.sections import parts
from analysis.study.sections.overview import decile_groups
from analysis.study.sections.parts import INTERVAL, estimate_series, linked_count, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.study.vocabulary import CAUSES, label
from analysis.tables import Column, Table

_CAUSES = (*CAUSES[1:], CAUSES[0])  # the unmarked last
_PREPROCESSING = ("text_conversion", "sentence_boundary")


def sections(selection: Selection, link: Link) -> list[Section]:
    reasons = selection.data.protocol.scale.keys_of("reject")
    if not reasons:
        return [Section("reasons", "Reject reasons", "None of this study’s verdicts is a rejection.")]
    shown = [_reasons(selection, link), _reasons_by_decile(selection, link)]
    return [*shown, _causes(selection, link)] if "nonsense" in reasons else shown


def _reasons(selection: Selection, link: Link) -> Section:
    overall = acceptance.overall(selection)
    scale, reasons = overall.scale, overall.scale.keys_of("reject")
    series = [parts.coloured(_reason_bar(overall, reason, link), reason, scale) for reason in reasons]
    in_2008 = " In 2008, more than half were too general." * ("too_general" in reasons)
    rows = [
        [
            scale[reason].label,
            linked_count(overall.count(reason), link, Slice(verdict=reason)),
            *overall.share_of_rejections(reason),
        ]
        for reason in reasons
    ]
    return Section(
        "reasons",
        "Reject reasons",
        f"Among {parts.counted(overall.rejected, 'rejection')}.{in_2008}",
        Chart("bars", series, "", "Share of rejections", ".1%", (0, 1), horizontal=True),
        Table([Column("Reason"), Column("Rejections", ",d"), Column("Share", ".1%"), INTERVAL], rows),
        notes=[parts.interval_note(selection)],
    )


def _reason_bar(overall: Tally, reason: str, link: Link) -> Series:
    name = overall.scale[reason].label
    note = f"{overall.count(reason):,} of {overall.rejected:,} rejections"
    share, url = overall.share_of_rejections(reason), link(Slice(verdict=reason))
    return estimate_series(name, [name], [share], notes=[note], links=[url])


def _reasons_by_decile(selection: Selection, link: Link) -> Section:
    groups, reasons = decile_groups(selection), selection.data.protocol.scale.keys_of("reject")
    series = parts.verdict_series(groups, link, reasons)
    return Section(
        "reasons-by-decile",
        "Reject reasons by rank decile",
        "Shares of all the verdicts in a decile, so a bar’s height is the decile’s reject ratio.",
        Chart("stacked", series, "Rank decile", "Share of verdicts", ".1%"),
        parts.verdict_table(groups, link, "Rank decile", reasons),
    )


def _causes(selection: Selection, link: Link) -> Section:
    overall, top = acceptance.causes(selection), acceptance.causes(selection, top_decile=True)
    nonsense = Slice(verdict="nonsense")
    scopes = [("All ranks", overall, nonsense), ("Top decile", top, replace(nonsense, decile=1))]
    rows = [
        [
            name,
            label(cause),
            linked_count(causes.count(cause), link, replace(where, cause=cause)),
            *list(causes.share(cause)),
        ]
        for name, causes, where in scopes
        for cause in _CAUSES
    ]
    columns = [Column("Ranks"), Column("Cause"), Column("Rejections", ",d"), Column("Share", ".1%"), INTERVAL]
    return Section(
        "causes",
        "Causes of nonsense",
        "A researcher marks the cause of a nonsense rejection where its phrase is listed: start at Unmarked.",
        Chart(
            "bars", [_cause_bars(*scope, link) for scope in scopes], "", "Share of nonsense", ".1%", (0, 1)
        ),
        Table(columns, rows),
        facts=[
            _preprocessing("all ranks", overall, schutz2008.PREPROCESSING_SHARE),
            _preprocessing("top decile", top, schutz2008.TOP_DECILE_PREPROCESSING_SHARE),
        ],
    )


def _cause_bars(name: str, causes: Causes, where: Slice, link: Link) -> Series:
    return estimate_series(
        name,
        [label(cause) for cause in _CAUSES],
        [causes.share(cause) for cause in _CAUSES],
        notes=[f"{causes.count(cause):,} of {causes.nonsense:,} rejections" for cause in _CAUSES],
        links=[link(replace(where, cause=cause)) for cause in _CAUSES],
    )


def _preprocessing(scope: str, causes: Causes, published: float) -> Fact:
    share = percent(causes.share(*_PREPROCESSING).value)
    detail = f"of {parts.counted(causes.nonsense, 'nonsense rejection')}; {published:.0%} in 2008"
    return Fact(f"Conversion or boundary, {scope}", share, detail)
