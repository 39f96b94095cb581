"""The accept ratio in each language of a study that has several."""

from analysis.report import Section
from analysis.study import by_language
from analysis.study.by_language import Part
from analysis.study.sections.parts import Group, acceptance_chart, acceptance_table
from analysis.study.selection import Selection
from analysis.study.slices import Link, Slice
from extractor.languages import name_of


def section(selection: Selection, link: Link) -> Section:
    parts, models = by_language.breakdown(selection), by_language.models(selection)
    bars = [_group(part, []) for part in parts if not part.extractor]
    if len({part.extractor for part in parts if part.extractor}) == 1:  # the whole is that one's
        parts = [part for part in parts if part.extractor]
    groups = [_group(part, models.get(part.extractor, {}).get(part.language, [])) for part in parts]
    return Section(
        "by-language",
        "Accept ratio by language",
        chart=acceptance_chart(bars, link, "Language"),
        table=acceptance_table(groups, link, "Language", documents=[part.documents for part in parts]),
        notes=[
            "Each language has its own documents, and may have its own judges. A gap between two need not be "
            "the extractors’ doing."
        ],
    )


def _group(part: Part, models: list[str]) -> Group:
    label = ", ".join(filter(None, [name_of(part.language), part.extractor]))
    label += f" ({' or '.join(models)})" if models else ""
    return Group(label, part.tally, Slice(written_in=part.language, proposed_by=part.extractor or None))
