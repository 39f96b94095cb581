"""Scores by the presence and the kind of the gold, the phrases that models share, and the data itself."""

from statistics import fmean

from analysis.benchmark import published
from analysis.benchmark.evaluation import COMMON_DEPTH, Evaluation, mean_percent
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.metrics import PRIMARY, headline_metrics, metrics_against
from analysis.benchmark.outputs import statistics_table
from analysis.charts import Chart, Series
from analysis.report import Section
from analysis.tables import Column, Table


def present_and_absent(board: Leaderboard) -> Section | None:
    documents = board.evaluations[0].documents
    present, absent = (
        sum(d.present is not None for d in documents),
        sum(d.absent is not None for d in documents),
    )
    if not present and not absent:
        return None
    metrics = metrics_against("present", "absent")
    rows = [[each.model, *each.scores(metrics).values()] for each in board.ranked]
    return Section(
        "presence",
        "Present and absent gold",
        f"Phrases that occur in the text are scored against the gold that does ({present:,} documents have "
        f"some), and the others against the rest ({absent:,}). Only a generator can find absent gold.",
        table=Table([Column("Model"), *(Column(metric.label, ".1f") for metric in metrics)], rows),
    )


def by_kind(board: Leaderboard) -> Section | None:
    documents = board.evaluations[0].documents
    kinds = list(dict.fromkeys(kind for document in documents for kind in document.by_kind))
    shared = [index for index, document in enumerate(documents) if len(document.by_kind) == len(kinds)]
    if len(kinds) < 2 or not shared:
        return None
    models = [each.model for each in board.ranked]
    scores = {
        (metric, kind): [
            mean_percent((each.documents[i].by_kind[kind] for i in shared), metric.function)
            for each in board.ranked
        ]
        for metric in headline_metrics()
        for kind in kinds
    }
    columns = [Column("Model"), *(Column(f"{metric.label}, {kind}", ".1f") for metric, kind in scores)]
    return Section(
        "kinds",
        "By kind of gold",
        f"The same predictions against each kind of gold, on the {len(shared):,} documents that have all.",
        chart=Chart(
            "bars",
            [Series(kind, models, scores[PRIMARY, kind]) for kind in kinds],
            y_title=PRIMARY.label,
            horizontal=True,
        ),
        table=Table(columns, list(zip(models, *scores.values(), strict=True))),
        notes=[_table_4()] if board.paper_dataset == "inspec" else [],
    )


def in_common(board: Leaderboard) -> Section | None:
    if len(board.evaluations) < 2:
        return None
    models = [each.model for each in board.ranked]
    rows = [[None if a is b else phrases_in_common(a, b) for b in board.ranked] for a in board.ranked]
    return Section(
        "in-common",
        "Phrases in common",
        f"How many of their first {COMMON_DEPTH} phrases two models share, on average. Models that share "
        "many add little to each other as baselines.",
        chart=Chart("heatmap", [Series(model, models, row) for model, row in zip(models, rows, strict=True)]),
        table=Table(
            [Column("Model"), *(Column(model, ".1f") for model in models)],
            [[model, *row] for model, row in zip(models, rows, strict=True)],
        ),
    )


def phrases_in_common(first: Evaluation, second: Evaluation) -> float:
    pairs = zip(first.documents, second.documents, strict=True)
    return fmean(len(set(ours.top) & set(theirs.top)) for ours, theirs in pairs)


def dataset(board: Leaderboard) -> Section:
    evaluation = board.evaluations[0]
    return Section(
        "dataset",
        "The dataset",
        "Means over documents. Words count punctuation too; absent is the share of a document's gold whose "
        "stems never occur in sequence.",
        table=statistics_table([(board.dataset, evaluation.split, board.kind, board.statistics)]),
    )


def signatures(board: Leaderboard) -> Section:
    return Section(
        "signatures",
        "Signatures",
        "The settings behind each model's scores. Quote them with a score, so that others can repeat it.",
        notes=[f"{each.model}: {each.signature}" for each in board.ranked],
    )


def _table_4() -> str:
    scores = {(row["model"], row["annotators"]): row["f_at_10"] for row in published.table("table4")}
    pairs = (
        f"{model} {scores[model, 'indexer']} and {f}"
        for (model, kind), f in scores.items()
        if kind == "author"
    )
    return (
        "Table 4 of Gallina et al. has F@10 against indexers' and against authors' keyphrases, on the 55 "
        f"Inspec documents that are also in KP20k: {'; '.join(pairs)}."
    )
