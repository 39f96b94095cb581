"""The dashboards as one HTML file."""

from dataclasses import dataclass, field

from analysis.report import Part, Report, Section
from analysis.study.sections import pages
from analysis.study.selection import Selection
from analysis.study.slices import Slice
from analysis.study.vocabulary import VERDICT_LABELS, VERDICTS
from analysis.tables import Column, Table

SIMULATED_NOTICE = "Simulated. A program made these judgments. They say nothing about any extractor."
MAX_LISTS = 300
MAX_PHRASES = 50  # a list


@dataclass
class _PhraseLists:
    """Gives each bar that asks a list of its phrases, inside the file."""

    selection: Selection
    anchors: dict[Slice, str] = field(default_factory=dict)

    def link(self, where: Slice) -> str:
        if where not in self.anchors and len(self.anchors) >= MAX_LISTS:
            return ""
        return "#" + self.anchors.setdefault(where, f"phrases-{len(self.anchors) + 1}")

    def sections(self) -> list[Section]:
        return [self._section(where, anchor) for where, anchor in self.anchors.items()]

    def _section(self, where: Slice, anchor: str) -> Section:
        data, rows = self.selection.data, where.rows(self.selection)
        shown = rows.sample(min(len(rows), MAX_PHRASES), random_state=0).sort_values("rank", kind="stable")
        texts, names = data.texts.phrases(shown["phrase"].tolist()), data.protocol.extractor_names
        values = shown[["phrase", "verdict", "extractor", "rank"]].to_numpy().tolist()
        table = Table(
            [Column("Phrase"), Column("Verdict"), Column("Extractor"), Column("Rank", "d")],
            [
                [texts[phrase], VERDICT_LABELS[VERDICTS[verdict]], names[by], rank]
                for phrase, verdict, by, rank in values
            ],
        )
        size = "All" if len(shown) == len(rows) else f"A random {len(shown)} of"
        text = f"{size} {len(rows):,} verdicts. Your browser’s Back button returns to the chart."
        return Section(anchor, where.title(self.selection), text, table=table)


def study_report(selection: Selection) -> Report:
    protocol, lists = selection.data.protocol, _PhraseLists(selection)
    if selection.verdicts.empty:
        advice = "No verdict counts yet. Export the study again once a judge has submitted a review."
        parts = [Part("", [Section("empty", "No results", advice)])]
    else:
        parts = [Part(page.title, page.sections(selection, lists.link)) for page in pages(selection)]
    return Report(
        protocol.title,
        parts,
        subtitle=f"Results for {', '.join(protocol.extractor_names)}. {selection.filters}.",
        banner=SIMULATED_NOTICE if protocol.simulated else "",
        mark=protocol.mark,
        linked=lists.sections(),
    )
