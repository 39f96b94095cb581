"""The scores that papers on keyphrase generation report."""

from analysis.benchmark.kpeval import metrics, outputs
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.outputs import MARKS
from analysis.benchmark.sections.ranking import bars, finding
from analysis.charts import Chart, Series
from analysis.report import Section


def ranked(board: Leaderboard) -> Section:
    charted = [metric for metric in board.headline if metric.key.startswith(("present", "absent"))]
    series = [bars(board, metric) for metric in charted or board.headline]
    return Section(
        "ranking",
        "Ranking",
        f'Stemmed exact matches against the "{board.kind}" gold of {board.scope}, in '
        "percent. Each F1 is that of the mean precision and the mean recall. @5 divides by five however "
        "short the list is, and @M covers the whole list.",
        chart=Chart("bars", series, y_title="Percent", horizontal=True),
        table=outputs.ranking_table(board),
        notes=[outputs.DIVERSITY, *[MARKS] * bool(board.comparisons), *board.remarks()],
        finding=finding(board),
    )


def other_cutoffs(board: Leaderboard) -> Section:
    text = "@O cuts a list at the number of the document's gold phrases of that part."
    return Section("cutoffs", "Other cut-offs", text, table=outputs.other_cutoffs(board))


def semantic(board: Leaderboard) -> Section | None:
    if not (encoder := outputs.encoder_note(board.evaluations)):
        return None
    return Section(
        "semantic",
        "Semantic scores",
        "Precision is each prediction's highest cosine with a gold phrase, and recall the same from the "
        "gold's side. F1 is computed for each document and then averaged.",
        table=outputs.table(board, metrics.SEMANTIC),
        notes=[f"{encoder} Scores from different encoders cannot be compared."],
    )


def prmu(board: Leaderboard) -> Section | None:
    if not (table := outputs.prmu_table(board)):
        return None
    lists = [row[0] for row in table.rows]
    series = [
        Series(metric.name.capitalize(), lists, [row[column] for row in table.rows])
        for column, metric in enumerate(metrics.PRMU_PREDICTED, start=1)
    ]
    return Section(
        "prmu",
        "Present, reordered, mixed and unseen",
        "The text has a phrase's stems in sequence, all of them, some or none (Boudin and Gallina 2021). "
        "Shares of a list, and the recall of each kind of gold, are means over the documents that have any.",
        chart=Chart("stacked", series, y_title="Percent of the phrases", horizontal=True),
        table=table,
    )
