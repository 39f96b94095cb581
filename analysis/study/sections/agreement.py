"""Agreement between judges."""

from analysis.charts import Chart, Series
from analysis.report import Fact, Section
from analysis.study.agreement import Agreement, agreement
from analysis.study.sections.parts import interval_text, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link
from analysis.tables import MISSING, Column, Table
from analysis.wording import counted, spelled

MAX_PAIRS = 500
MAX_HEATMAP_JUDGES = 16


def sections(selection: Selection, link: Link) -> list[Section]:
    agreed = agreement(selection)
    if agreed is None:
        return [Section("agreement", "Agreement", "No phrase has been judged by two judges yet.")]
    verdicts = sum(verdict.counts_as != "neither" for verdict in selection.data.protocol.verdicts)
    return [_coefficients(agreed, verdicts), _pairs(agreed)]


def _decimal(value: float | None) -> str:
    return MISSING if value is None else f"{value:.2f}"


def _coefficients(agreed: Agreement, verdicts: int) -> Section:
    binary = agreed.binary
    facts = [
        Fact("Krippendorff’s alpha", _decimal(binary.alpha.value), interval_text(binary.alpha, ".2f")),
        Fact("Fleiss’ kappa", _decimal(binary.fleiss_kappa), "accept against reject"),
        Fact("Cohen’s kappa", _decimal(agreed.mean_cohen_kappa), "mean over pairs of judges"),
        Fact("Same decision", percent(binary.observed), "before allowing for chance"),
    ]
    columns = [Column("Verdicts"), Column("Krippendorff’s alpha", ".3f"), Column("95% interval", ".3f", True)]
    columns += [Column("Fleiss’ kappa", ".3f"), Column("Observed agreement", ".1%")]
    scales = {"Accept against reject": binary, f"All {spelled(verdicts)}": agreed.four_way}
    rows = [[name, *scale.alpha, scale.fleiss_kappa, scale.observed] for name, scale in scales.items()]
    return Section(
        "agreement",
        "Agreement between judges",
        f"On the {counted(agreed.phrases, 'phrase')} in {counted(agreed.documents, 'document')} that two or "
        "more judges saw. 1 is perfect agreement, and 0 is what chance gives.",
        table=Table(columns, rows),
        facts=facts,
        notes=["Alpha’s interval is for these judges on other such documents."],
    )


def _pairs(agreed: Agreement) -> Section:
    shown = agreed.pairs.head(MAX_PAIRS)
    columns = [Column("Judge"), Column("Other judge"), Column("Shared phrases", ",d")]
    columns += [Column("Same decision", ".1%"), Column("Cohen’s kappa", ".2f")]
    cut = f"These are the {len(shown):,} of {len(agreed.pairs):,} pairs that share the most phrases."
    return Section(
        "judge-pairs",
        "Pairs of judges",
        "Cohen’s kappa, accept against reject, on the phrases that both judged.",
        _heatmap(agreed),
        Table(columns, list(shown.itertuples(index=False))),
        notes=[cut] * (len(shown) < len(agreed.pairs)),
    )


def _heatmap(agreed: Agreement) -> Chart | None:
    judges = sorted({*agreed.pairs["first"].unique(), *agreed.pairs["second"].unique()})
    if not 2 < len(judges) <= MAX_HEATMAP_JUDGES:
        return None
    rows = agreed.pairs[["first", "second", "kappa"]].to_numpy().tolist()
    kappas = {frozenset((first, second)): kappa for first, second, kappa in rows}
    series = [
        Series(one, judges, [kappas.get(frozenset((one, other))) for other in judges]) for one in judges
    ]
    return Chart("heatmap", series, y_format=".2f")
