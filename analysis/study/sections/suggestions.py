"""Repeats, added keyphrases and corrections."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from analysis.charts import Chart
from analysis.report import Fact, Section
from analysis.study import by_language, suggestions
from analysis.study.sections import parts
from analysis.study.sections.parts import INTERVAL, estimate_series, percent
from analysis.study.selection import Selection
from analysis.study.slices import Link
from analysis.study.suggestions import ListSuggestions
from analysis.tables import Cell, Column, Table

MAX_ROWS = 500
_OPTIONAL = "Judges say this only if they care to, and only while the study lets them, so there may be more."


def sections(selection: Selection, link: Link) -> list[Section]:
    lists, added = suggestions.by_extractor(selection), suggestions.additions(selection)
    corrected = suggestions.corrections(selection.pooled)
    shown = [_repeats(selection, lists)] * bool((selection.data.amendments["same_as"] != "").any())
    shown += [] if added.empty else [_recall(lists), _added(selection, added)]
    return shown + ([] if corrected.empty else [_corrections(selection, corrected)])


def _repeats(selection: Selection, lists: Mapping[str, ListSuggestions]) -> Section:
    series = estimate_series("Repeats", list(lists), [each.repeat_share for each in lists.values()])
    later = "A later round shows few old phrases, so fewer repeats are noticed in a list that came late."
    return Section(
        "repeats",
        "Phrases that repeat another",
        "The share of an extractor’s list that judges marked as the same as another phrase of that list.",
        Chart("bars", [series], "", "Share of the list", ".1%", horizontal=True),
        Table(
            [Column("Extractor"), Column("Repeats", ".1%"), INTERVAL],
            [[name, *each.repeat_share] for name, each in lists.items()],
        ),
        notes=[_OPTIONAL, *[later] * (not selection.first_round.all()), parts.interval_note(selection)],
    )


def _recall(lists: Mapping[str, ListSuggestions]) -> Section:
    names = list(lists)
    series = [
        estimate_series("Of accepted phrases", names, [each.recall for each in lists.values()]),
        estimate_series("Of accepted and added", names, [each.recall_with_added for each in lists.values()]),
    ]
    columns = [
        Column("Extractor"),
        Column("Of accepted phrases", ".1%"),
        Column("Of accepted and added", ".1%"),
        INTERVAL,
    ]
    return Section(
        "recall-with-added",
        "Recall, with the phrases that judges added",
        "The share of a judge’s keyphrases that a list holds.",
        Chart("bars", series, "", "Recall", ".1%", (0, 1), horizontal=True),
        Table(columns, [[name, each.recall.value, *each.recall_with_added] for name, each in lists.items()]),
        notes=[_OPTIONAL],
    )


def _added(selection: Selection, rows: pd.DataFrame) -> Section:
    names, judges = selection.data.protocol.extractor_names, selection.data.judges["pseudonym"]
    known = rows["candidate"].dropna()
    facts = [
        Fact("Added", f"{len(rows):,}"),
        Fact("In the text", percent(rows["present"].mean())),
        Fact("A candidate", percent(known.mean() if len(known) else None), "of some extractor, at any rank"),
    ]
    columns = [Column("Phrase"), Column("Times in the text", ",d"), Column("A candidate")]
    columns += [*(Column(f"Rank in {name}", ",d") for name in names), Column("Judge")]
    words = {True: "yes", False: "no", None: "not known"}
    table = [
        [
            Cell(row["text"], language=row["language"]),
            row["occurrences"],
            words[row["candidate"]],
            *map(row["ranks"].get, names),
            judges[row["judge"]],
        ]
        for row in _first(selection, rows)
    ]
    text = "What judges found missing. A candidate was ranked too low; any other was never considered."
    return Section("added", "Added phrases", text, table=Table(columns, table), facts=facts, notes=_cut(rows))


def _corrections(selection: Selection, rows: pd.DataFrame) -> Section:
    judges = selection.data.judges["pseudonym"]
    columns = [
        Column(name)
        for name in ("As proposed", "As the judge would say it", "Verdict", "Proposed by", "Judge")
    ]
    table = [
        [
            *(Cell(row[name], language=row["language"]) for name in ("text", "correction")),
            row["verdict"],
            ", ".join(row["extractors"]),
            judges[row["judge"]],
        ]
        for row in _first(selection, rows)
    ]
    text = "The verdict is on the phrase as it was proposed."
    return Section("corrections", "Corrections", text, table=Table(columns, table), notes=_cut(rows))


def _first(selection: Selection, rows: pd.DataFrame) -> list[dict[Hashable, Any]]:
    shown = rows.head(MAX_ROWS)
    return shown.assign(language=by_language.of_rows(selection, shown)).to_dict("records")


def _cut(rows: pd.DataFrame) -> list[str]:
    return [f"These are the first {MAX_ROWS} of {len(rows):,}. The export has all."] * (len(rows) > MAX_ROWS)
