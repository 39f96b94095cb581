"""A leaderboard's numbers as tables and as plain data. Scores are in percent."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from analysis.benchmark import published, significance
from analysis.benchmark.evaluation import METRIC_LABELS, METRICS, Evaluation, f_at, mean_percent
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.schutz import MatchKind
from analysis.benchmark.survey import Statistics
from analysis.tables import Column, Table, csv_text

MARKS = "† Better than every baseline (paired t-test, p < 0.05). ‡ Also after Holm's correction."


def ranking_table(board: Leaderboard) -> Table:
    columns = [
        Column("Model"),
        Column("F@10", ".1f"),
        Column("95% interval", ".1f", interval=True),
        Column("MAP", ".1f"),
    ]
    columns += [Column(f"F@{k}", ".1f") for k in board.cutoffs]
    rows: list[list[Any]] = [
        [
            each.model,
            board.cell(each.model, "f_at_10"),
            significance.interval(each.per_document(f_at(10))),
            board.cell(each.model, "map"),
            *(each.mean(f_at(k)) for k in board.cutoffs),
        ]
        for each in board.ranked
    ]
    if any(board.published_scores(each) for each in board.ranked):
        columns += [Column(f"Published {label}", ".1f") for label in METRIC_LABELS.values()]
        for row, each in zip(rows, board.ranked, strict=True):
            row += _published(board, each).values()
    return Table(columns, rows)


def overview_table(boards: Sequence[Leaderboard]) -> Table:
    """A row a model and two columns a dataset, as in the paper's Table 2."""
    models = dict.fromkeys(model for board in boards for model in board.means)
    pairs = [(board, metric) for board in boards for metric in METRICS]
    return Table(
        [
            Column("Model"),
            *(Column(f"{board.dataset} {METRIC_LABELS[metric]}", ".1f") for board, metric in pairs),
        ],
        [
            [model, *(board.cell(model, metric) if model in board.means else None for board, metric in pairs)]
            for model in models
        ],
        caption="F@10 and MAP in percent." + f" {MARKS}" * any(board.comparisons for board in boards),
    )


def weighted_table(board: Leaderboard) -> Table:
    headings = [key.replace("_", " ").capitalize() for key in _flat_weighted(board.ranked[0])]
    return Table(
        [Column("Model"), *(Column(heading, ".2f") for heading in headings)],
        [[each.model, *_flat_weighted(each).values()] for each in board.ranked],
    )


def ratios_table(board: Leaderboard) -> Table:
    columns = [Column("Model"), Column("Match type"), Column("Predictions", ",d")]
    rows = [
        [each.model, kind.label, each.match_counts()[kind], *ratios.values()]
        for each in board.ranked
        for kind, ratios in _ratios(each).items()
    ]
    return Table([*columns, Column("Prediction ratio", ".2f"), Column("Target ratio", ".2f")], rows)


def statistics_table(splits: Sequence[tuple[str, str, str, Statistics]]) -> Table:
    """A row for each (dataset, split, kind, statistics), with Table 1's row under the paper's test sets."""
    rows: list[list[Any]] = []
    for dataset, split, kind, found in splits:
        rows.append(
            [dataset, split, kind, found.documents, found.words, found.keyphrases, found.absent_percent]
        )
        if split == "test" and (name := published.paper_dataset(dataset, kind)):
            paper = published.statistics(name)
            means = [float(paper[key]) for key in ("words", "keyphrases", "absent_percent")]
            rows.append(
                [f"{name}, as published", split, paper["annotators"], int(paper["test_documents"]), *means]
            )
    columns = [
        Column("Dataset"),
        Column("Split"),
        Column("Gold"),
        Column("Documents", ",d"),
        Column("Words", ",.0f"),
    ]
    return Table([*columns, Column("Keyphrases", ".1f"), Column("% absent", ".1f")], rows)


def presence_scores(evaluation: Evaluation) -> dict[str, float | None]:
    present = [document.present for document in evaluation.documents]
    absent = [document.absent for document in evaluation.documents]
    return {
        "present_f_at_10": mean_percent(present, f_at(10)),
        "present_map": mean_percent(present, Outcome.average_precision),
        "absent_f_at_10": mean_percent(absent, f_at(10)),
        "absent_map": mean_percent(absent, Outcome.average_precision),
        "absent_recall_at_10": mean_percent(absent, lambda outcome: outcome.recall(10)),
        "absent_recall_at_50": mean_percent(absent, lambda outcome: outcome.recall(50)),
    }


def as_json(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    counts = evaluation.match_counts()
    return _scores(board, evaluation) | {
        "matches": {kind: counts[kind] for kind in MatchKind},
        **evaluation.weighted(),
        "ratios": _ratios(evaluation),
        "by_kind": _by_kind(evaluation),
        "significance": [asdict(test) for test in board.comparisons if test.model == evaluation.model],
        "missing_ids": evaluation.missing,
        "unknown_ids": evaluation.unknown,
        "notes": evaluation.warnings() + evaluation.notes,
        "signature": evaluation.signature,
    }


def results_csv(boards: Sequence[Leaderboard]) -> str:
    """A row for each dataset and model."""
    rows = [_csv_row(board, each) for board in boards for each in board.evaluations]
    return csv_text([list(rows[0]), *(row.values() for row in rows)])


def _csv_row(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    row = _scores(board, evaluation) | _flat_weighted(evaluation)
    for metric in METRICS:
        mark = board.cell(evaluation.model, metric).mark
        row |= {f"{metric}_significant": bool(mark), f"{metric}_significant_holm": mark == "‡"}
    rounded = {key: round(value, 4) if isinstance(value, float) else value for key, value in row.items()}
    return rounded | {"signature": evaluation.signature}


def _scores(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    return {
        "dataset": evaluation.dataset,
        "model": evaluation.model,
        "documents": len(evaluation.documents),
        **board.means[evaluation.model],
        "precision_at_10": evaluation.mean(lambda outcome: outcome.precision(10)),
        "recall_at_10": evaluation.mean(lambda outcome: outcome.recall(10)),
        **{f"f_at_{k}": evaluation.mean(f_at(k)) for k in board.cutoffs},
        **presence_scores(evaluation),
        **_published(board, evaluation),
        "gold": evaluation.kind,
        "gold_phrases": evaluation.gold,
        "predicted_phrases": evaluation.predicted,
        "missing": len(evaluation.missing),
        "without_gold": len(evaluation.without_gold),
        "training_removed": evaluation.training_removed,
    }


def _published(board: Leaderboard, evaluation: Evaluation) -> dict[str, float | None]:
    figures = board.published_scores(evaluation)
    return {f"published_{metric}": figures[metric].value if figures else None for metric in METRICS}


def _flat_weighted(evaluation: Evaluation) -> dict[str, float]:
    return {
        f"{name}_{key}": value for name, pair in evaluation.weighted().items() for key, value in pair.items()
    }


def _ratios(evaluation: Evaluation) -> dict[MatchKind, dict[str, float]]:
    """Each type's share of the predictions and of the gold; for no match, of the gold that is left."""
    counts = evaluation.match_counts()
    targets = {**counts, MatchKind.NONE: evaluation.gold - (evaluation.predicted - counts[MatchKind.NONE])}
    return {
        kind: {
            "prediction": 100 * counts[kind] / (evaluation.predicted or 1),
            "target": 100 * targets.get(kind, 0) / evaluation.gold,
        }
        for kind in MatchKind
    }


def _by_kind(evaluation: Evaluation) -> dict[str, dict[str, float | None]]:
    kinds = dict.fromkeys(kind for document in evaluation.documents for kind in document.by_kind)
    return {
        kind: {
            name: mean_percent((document.by_kind.get(kind) for document in evaluation.documents), metric)
            for name, metric in METRICS.items()
        }
        for kind in kinds
    }
