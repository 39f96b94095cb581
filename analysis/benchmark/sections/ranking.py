"""The ranking, its significance, and the published figures beside it (Tables 2 and 3 of Gallina et al.)."""

from analysis.benchmark import published, significance
from analysis.benchmark.evaluation import Evaluation, f_at, mean_percent
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.metrics import PRIMARY, Testable
from analysis.benchmark.outputs import MARKS, ranking_table
from analysis.charts import REFERENCE_COLOUR, Chart, Series
from analysis.report import Section
from analysis.tables import Cell, Column, Table


def ranked(board: Leaderboard) -> Section:
    return Section(
        "ranking",
        "Ranking",
        f'Stemmed exact matches against all of the "{board.kind}" gold of {board.scope}, in '
        "percent. F@10 is computed for each document and then averaged; MAP looks at the first 100 phrases.",
        chart=Chart("bars", _ranking_series(board), y_title="Percent", horizontal=True),
        table=ranking_table(board),
        notes=[MARKS] * bool(board.comparisons) + board.remarks(),
        finding=finding(board),
    )


def tests(board: Leaderboard) -> Section | None:
    if not board.comparisons:
        return None
    columns = [
        Column("Model"), Column("Baseline"), Column("Metric"), Column("Difference", "+.1f"),
        Column("95% interval", "+.1f", interval=True), Column("p", ".2g"), Column("Holm p", ".2g"),
        Column("Wins", ",d"), Column("Ties", ",d"), Column("Losses", ",d"),
    ]  # fmt: skip
    labels = {metric.key: metric.label for metric in board.headline}
    rows = [
        [
            test.model, test.baseline, labels[test.metric], test.difference, test.interval, test.p,
            Cell(test.p_holm, bold=test.p_holm < significance.LEVEL), test.wins, test.ties, test.losses,
        ]
        for test in board.comparisons
    ]  # fmt: skip
    return Section(
        "significance",
        "Significance",
        "Two-sided paired t-tests over documents. Holm's correction runs over all the tests of one metric; "
        "wins, ties and losses count documents.",
        table=Table(columns, rows),
    )


def paper_scores(board: Leaderboard) -> Section | None:
    if not board.paper_dataset:
        return None
    rows = [
        [model, *(Cell(figure.value, mark="†" * figure.significant) for figure in figures.values())]
        for model, figures in published.scores(board.paper_dataset).items()
    ]
    documents = int(published.statistics(board.paper_dataset)["test_documents"])
    return Section(
        "published",
        "Published scores",
        f"Table 2 of {published.CITATION}, on {documents:,} documents; this copy has {board.documents:,}.",
        table=Table([Column("Model"), *(Column(each.label, ".1f") for each in published.metrics())], rows),
        notes=["† Significantly better than the paper's three baselines."],
    )


def original_scores(board: Leaderboard) -> Section | None:
    ours = {published.paper_model(each.model, each.signature): each for each in reversed(board.ranked)}
    rows = [
        [
            row["model"],
            row["metric"],
            float(row["original"]),
            float(row["reimplementation"]),
            _ours(ours[row["model"]], row["metric"]),
        ]
        for row in published.table("table3")
        if row["dataset"] == board.paper_dataset and row["model"] in ours
    ]
    if not rows:
        return None
    columns = [Column(heading, ".1f") for heading in ("Original paper", "Gallina et al.", "Ours")]
    return Section(
        "originals",
        "Beside the original papers",
        "What each model's own authors reported on this dataset, from Table 3 of Gallina et al.",
        table=Table([Column("Model"), Column("Metric"), *columns], rows),
    )


def _ours(evaluation: Evaluation, metric: str) -> float | None:
    """Compute a metric as Table 3 names it: "F@8", or "F@10 on present"."""
    cutoff, _, part = metric.removeprefix("F@").partition(" ")
    outcomes = (document.present if part else document.whole for document in evaluation.documents)
    return mean_percent(outcomes, f_at(int(cutoff)))


def bars(board: Leaderboard, metric: Testable) -> Series:
    models = [each.model for each in board.ranked]
    intervals = [significance.interval(metric.contributions(each)) for each in board.ranked]
    values = [board.means[model][metric.key] for model in models]
    return Series(metric.label, models, values, intervals=intervals)


def _ranking_series(board: Leaderboard) -> list[Series]:
    models = [each.model for each in board.ranked]
    series = [bars(board, metric) for metric in board.headline]
    figures = [board.published_scores(each).get(PRIMARY.key) for each in board.ranked]
    if any(figures):
        values = [figure.value if figure else None for figure in figures]
        series.insert(1, Series(f"Published {PRIMARY.label}", models, values, colour=REFERENCE_COLOUR))
    return series


def finding(board: Leaderboard) -> str:
    if not board.comparisons:
        return ""
    best, primary = board.tested[0].model, board.headline[0]
    lead = f"{best} has the highest {primary.label}, {board.means[best][primary.key]:.1f}"
    if len(board.tested) < len(board.ranked):
        lead = f"Of the models that learned from none of these documents, {lead}"
    if best in board.baselines:
        return f"{lead}: no model beats this baseline."
    verdict = {
        "‡": "significantly above",
        "†": "significantly above (but not after Holm's correction)",
        "": "not significantly above" if len(board.baselines) == 1 else "not significantly above all of",
    }[board.cell(best, primary.key).mark]
    return f"{lead}, {verdict} {', '.join(board.baselines)}."
