"""Human acceptance against matching with gold keyphrases."""

from dataclasses import replace

from analysis.charts import Chart, Series
from analysis.report import Section
from analysis.study.gold import MATCHES, MAX_DOCUMENTS, SCHEMES, GoldComparison, against_gold
from analysis.study.sections import parts
from analysis.study.sections.parts import INTERVAL, Group, estimate_series
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from analysis.tables import Column, Table
from analysis.wording import counted

_SHADES = (("#9a93e8", "#7d75e0"), ("#6259cf", "#aaa6ff"), ("#35308c", "#dedcff"))  # light and dark


def sections(selection: Selection, link: Link) -> list[Section]:
    gold = against_gold(selection)
    if gold is None:
        return [Section("gold", "Against gold", "No judged document has gold or author keywords yet.")]
    return [_schemes(gold, link), _by_match(gold, link)]


def _finding(gold: GoldComparison) -> str:
    missed = gold.accepted_but_not_exact()
    if missed.value is None:
        return ""
    return (
        f"Exact matching would count {missed.value:.1%} of the phrases that judges accepted as errors "
        f"({parts.interval_text(missed)})."
    )


def _shaded(series: Series, shade: tuple[str, str]) -> Series:
    return replace(series, colour=shade[0], dark_colour=shade[1])


def _schemes(gold: GoldComparison, link: Link) -> Section:
    extractors = gold.by_extractor()
    names = list(extractors)
    measures = {"Accepted by judges": [each.human for each in extractors.values()]}
    for scheme in SCHEMES:
        measures[f"{scheme.capitalize()} matching"] = [each.matching[scheme] for each in extractors.values()]
    links = [link(Slice(proposed_by=name, with_gold=True)) for name in names]
    human, *matching = (
        estimate_series(title, names, values, links=links) for title, values in measures.items()
    )
    rows = [
        [
            name,
            title,
            parts.linked_count(extractors[name].judged, link, Slice(proposed_by=name, with_gold=True)),
            *list(values[index]),
        ]
        for index, name in enumerate(names)
        for title, values in measures.items()
    ]
    columns = [Column("Extractor"), Column("Measure"), Column("Verdicts", ",d"), Column("Precision", ".1%")]
    return Section(
        "gold-precision",
        "Judges against matching",
        f"Precision on the same phrases, in the {counted(gold.documents, 'document')} with gold or author "
        "keywords. Strict credits full matches only, relaxed also every partial match, fair weighs those.",
        Chart(
            "bars",
            [*map(_shaded, matching, _SHADES), parts.coloured(human, "accept")],
            "",
            "Precision",
            ".1%",
            (0, 1),
        ),
        Table([*columns, INTERVAL], rows),
        notes=[
            "As in Schutz (2008), matching ignores case and does not stem: a plural is a partial match.",
            *([f"Only the first {MAX_DOCUMENTS:,} documents with gold are used."] if gold.sampled else []),
        ],
        finding=_finding(gold),
    )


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
    )
