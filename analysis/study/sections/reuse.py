"""A list's estimated scores, beside those of the study's own extractors."""

from collections.abc import Sequence

from analysis.report import Fact, Section
from analysis.study.comparison import compare
from analysis.study.reuse import ListEstimate
from analysis.study.selection import Selection
from analysis.tables import Column, Table

METHOD = (
    "The estimate accepts an unjudged phrase as often as judges accepted those that only one extractor "
    "proposed. The bounds reject them all, and accept them all. An extractor of another kind than the "
    "study’s may fare otherwise than the estimate says."
)


def estimates_table(selection: Selection, estimates: Sequence[ListEstimate]) -> Table:
    """In percent."""
    columns = [Column("List"), Column("Documents", ",d"), Column("Judged, %", ".1f"), Column("P@10", ".1f")]
    columns += [Column("Bounds", ".1f", interval=True), Column("Yield@10", ".1f"), Column("Length", ".1f")]
    rows = [
        [
            f"{each.name} (estimate)",
            each.documents,
            100 * each.judged_share,
            100 * each.precision_at_10,
            (100 * each.precision_at_10_low, 100 * each.precision_at_10_high),
            100 * each.yield_at_10,
            each.list_length,
        ]
        for each in estimates
    ]
    for own in compare(selection).standings:
        if (precision := own.precision_at_10.value) is not None:
            value = own.means["yield_at_10"].value if "yield_at_10" in own.means else None
            length = min(own.list_length or 0, 10)
            rows.append([own.label, own.documents, 100, 100 * precision, None, value and 100 * value, length])
    return Table(columns, rows)


def estimate_section(selection: Selection, estimate: ListEstimate) -> Section:
    bounds = f"{estimate.precision_at_10_low:.1%} to {estimate.precision_at_10_high:.1%}"
    trust = "too little is judged to trust it" if estimate.too_little_judged else "an estimate"
    facts = [
        Fact(
            "Already judged", f"{estimate.judged_share:.1%}", f"{estimate.unjudged:,} of its phrases are new"
        ),
        Fact("Precision at 10", f"{estimate.precision_at_10:.1%}", trust),
        Fact("Bounds", bounds, "with the new phrases all rejected, and all accepted"),
    ]
    return Section(
        "estimate",
        f"{estimate.name} on the study’s verdicts",
        table=estimates_table(selection, [estimate]),
        facts=facts,
        notes=[METHOD],
        finding=" ".join(estimate.remarks()),
    )
