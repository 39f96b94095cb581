"""A leaderboard's numbers as tables and as plain data. Scores are in percent."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from analysis.benchmark import published, significance
from analysis.benchmark.evaluation import Evaluation, f_at, mean_percent
from analysis.benchmark.kpeval.metrics import HEADLINE
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.metrics import PRIMARY, headline_metrics, metrics_against
from analysis.benchmark.protocols import KPEVAL, SCHUTZ_NOTE
from analysis.benchmark.schutz import MatchKind
from analysis.benchmark.survey import Statistics
from analysis.tables import Column, Table, csv_text
from analysis.wording import listed
from extractor import languages
from extractor.languages import ENGLISH

MARKS = "† Better than every baseline (paired t-test, p < 0.05). ‡ Also after Holm's correction."
LEARNED = "Learned from"  # heads the count of scored documents that a model was trained on


def ranking_table(board: Leaderboard) -> Table:
    others = [metric for metric in headline_metrics() if metric != PRIMARY]
    columns = [Column("Model"), Column(PRIMARY.label, ".1f"), Column("95% interval", ".1f", interval=True)]
    columns += [Column(metric.label, ".1f") for metric in others]
    columns += [Column(f"F@{k}", ".1f") for k in board.cutoffs]
    rows: list[list[Any]] = [
        [
            each.model,
            board.cell(each.model, PRIMARY.key),
            significance.interval(each.per_document(PRIMARY.function)),
            *(board.cell(each.model, metric.key) for metric in others),
            *(each.mean(f_at(k)) for k in board.cutoffs),
        ]
        for each in board.ranked
    ]
    if any(board.published_scores(each) for each in board.ranked):
        columns += [Column(f"Published {metric.label}", ".1f") for metric in published.metrics()]
        for row, each in zip(rows, board.ranked, strict=True):
            row += _published(board, each).values()
    return with_learned(Table(columns, rows), board.ranked)


def with_learned(table: Table, evaluations: Sequence[Evaluation]) -> Table:
    """Where a model was trained on scored documents, a column that counts them. A row is an evaluation."""
    if not any(each.learned_from for each in evaluations):
        return table
    rows = [[*row, each.learned_from] for row, each in zip(table.rows, evaluations, strict=True)]
    return Table([*table.columns, Column(LEARNED, ",d")], rows, table.caption)


def caption(boards: Sequence[Leaderboard], scores: str) -> str:
    """Of a paper's table, which must stand by itself."""
    learned = f" {LEARNED}: scored documents that the model was trained on; such a model is not tested."
    baselines = dict.fromkeys(name for board in boards if board.comparisons for name in board.baselines)
    return (
        f"{scores} {boards[0].protocol_note}"
        + f" {MARKS} Baselines: {', '.join(baselines)}." * bool(baselines)
        + learned * any(each.learned_from for board in boards for each in board.evaluations)
    )


def overview_table(boards: Sequence[Leaderboard]) -> Table:
    """A row a model and a column for each dataset and metric, as in the paper's Table 2."""
    models = dict.fromkeys(model for board in boards for model in board.means)
    columns: dict[Column, dict[str, Any]] = {Column("Model"): {model: model for model in models}}
    for board in boards:
        for metric in headline_metrics():
            cells = {model: board.cell(model, metric.key) for model in board.means}
            columns[Column(f"{board.dataset} {metric.label}", ".1f")] = cells
        if any((learned := {each.model: each.learned_from for each in board.evaluations}).values()):
            columns[Column(f"{board.dataset} {LEARNED.lower()}", ",d")] = learned
    rows = [[cells.get(model) for cells in columns.values()] for model in models]
    scores = f"{listed(metric.label for metric in headline_metrics())} in percent."
    return Table(list(columns), rows, caption(boards, scores))


def weighted_table(board: Leaderboard) -> Table:
    headings = [key.replace("_", " ").capitalize() for key in _flat_weighted(board.ranked[0])]
    return Table(
        [Column("Model"), *(Column(heading, ".2f") for heading in headings)],
        [[each.model, *_flat_weighted(each).values()] for each in board.ranked],
    )


def text_blocks(board: Leaderboard) -> list[str]:
    """What the terminal shows below the ranking."""
    tables = [weighted_table(board), *[ratios_table(board)] * (len(board.evaluations) == 1)]
    return [SCHUTZ_NOTE, *(table.text() for table in tables)]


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
        is_english = found.languages == (ENGLISH,)
        label = dataset if is_english else f"{dataset} ({languages.listed(found.languages[:5])})"
        rows.append(
            [label, split, kind, found.documents, found.words, found.keyphrases, found.absent_percent]
        )
        if split == "test" and is_english and (name := published.paper_dataset(dataset, kind)):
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
    return evaluation.scores(metrics_against("present", "absent"))


def as_json(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    counts = evaluation.match_counts()
    return _scores(board, evaluation) | {
        "matches": {kind: counts[kind] for kind in MatchKind},
        **evaluation.weighted(),
        "ratios": _ratios(evaluation),
        "by_kind": _by_kind(evaluation),
        **details(board, evaluation),
    }


def details(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    """The end of a model's JSON, under any protocol."""
    return {
        "significance": [asdict(test) for test in board.comparisons if test.model == evaluation.model],
        "missing_ids": evaluation.missing,
        "unknown_ids": evaluation.unknown,
        "notes": evaluation.warnings() + evaluation.notes,
        **_provenance(evaluation),
    }


def results_csv(boards: Sequence[Leaderboard]) -> str:
    return as_csv(result_rows(boards))


def as_csv(rows: Sequence[dict[str, Any]]) -> str:
    return csv_text([list(rows[0]), *(row.values() for row in rows)])


def result_rows(boards: Sequence[Leaderboard]) -> list[dict[str, Any]]:
    """A row for each dataset and model."""
    return [
        csv_row(board, each, _scores(board, each) | _flat_weighted(each))
        for board in boards
        for each in board.evaluations
    ]


def csv_row(board: Leaderboard, evaluation: Evaluation, scores: dict[str, Any]) -> dict[str, Any]:
    row = {key: round(value, 4) if isinstance(value, float) else value for key, value in scores.items()}
    for metric in HEADLINE if board.protocol == KPEVAL else board.headline:
        mark = significance.mark(board.comparisons, evaluation.model, metric.key)
        row |= {f"{metric.key}_significant": bool(mark), f"{metric.key}_significant_holm": mark == "‡"}
    return row | _provenance(evaluation)


def with_counts(evaluation: Evaluation, scores: dict[str, Any]) -> dict[str, Any]:
    """Scores, between what was scored and how much of it there was."""
    outcomes = evaluation.outcomes
    return {
        "dataset": evaluation.dataset,
        "model": evaluation.model,
        "documents": len(outcomes),
        **scores,
        "gold": evaluation.kind,
        "gold_phrases": sum(outcome.gold for outcome in outcomes),
        "predicted_phrases": evaluation.predicted,
        "missing": len(evaluation.missing),
        "without_gold": len(evaluation.without_gold),
        "training_removed": evaluation.training_removed,
    }


def _provenance(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "signature": evaluation.signature,
        "protocol": evaluation.settings.protocol,
        "learned_from": evaluation.learned_from,
    }


def _scores(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    scores = evaluation.scores(metrics_against("whole"))
    scores |= {f"f_at_{k}": evaluation.mean(f_at(k)) for k in board.cutoffs}
    return with_counts(evaluation, scores | presence_scores(evaluation) | _published(board, evaluation))


def _published(board: Leaderboard, evaluation: Evaluation) -> dict[str, float | None]:
    figures = board.published_scores(evaluation)
    return {f"published_{key}": figures[key].value if figures else None for key, *_ in published.metrics()}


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
            metric.key: mean_percent((d.by_kind.get(kind) for d in evaluation.documents), metric.function)
            for metric in headline_metrics()
        }
        for kind in kinds
    }
