"""A leaderboard under KPEval's protocol, as tables and as plain data. Scores are in percent."""

from collections.abc import Sequence
from typing import Any

from analysis.benchmark import outputs
from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.kpeval import metrics
from analysis.benchmark.kpeval.metrics import F1, Mean, score
from analysis.benchmark.leaderboard import Leaderboard
from analysis.tables import Column, Table

_MAIN = [*metrics.HEADLINE, *metrics.DIVERSITY]
DIVERSITY = (
    "Dup. is a list's share of repeated tokens, and Sim. its phrases' mean cosine; lower is more diverse."
)


def ranking_table(board: Leaderboard) -> Table:
    return outputs.with_learned(table(board, _MAIN), board.ranked)


def overview_table(boards: Sequence[Leaderboard]) -> Table:
    """A row for each dataset and model, with the columns that papers print."""
    evaluations = [each for board in boards for each in board.evaluations]
    shown = _available(_MAIN, evaluations)
    names = ["Dataset", "Model"][len(boards) == 1 :]
    rows = [
        [*[board.dataset, each.model][-len(names) :], *(_cell(board, each, metric) for metric in shown)]
        for board in boards
        for each in board.evaluations
    ]
    on = f" on {boards[0].dataset} ({boards[0].scope})" * (len(boards) == 1)
    cut = f", with lists cut at {top}" if (top := evaluations[0].settings.top) else ""
    scores = " ".join(filter(None, [f"Scores in percent{on}{cut}.", DIVERSITY, encoder_note(evaluations)]))
    columns = [*map(Column, names), *map(_column, shown)]
    return outputs.with_learned(Table(columns, rows, outputs.caption(boards, scores)), evaluations)


def table(board: Leaderboard, wanted: Sequence[F1 | Mean]) -> Table:
    shown = _available(wanted, board.evaluations)
    rows = [[each.model, *(_cell(board, each, metric) for metric in shown)] for each in board.ranked]
    return Table([Column("Model"), *map(_column, shown)], rows)


def other_cutoffs(board: Leaderboard) -> Table:
    scores = metrics.f1_scores(board.evaluations[0].settings.cutoffs)
    return table(board, [metric for metric in scores if metric not in metrics.HEADLINE])


def prmu_table(board: Leaderboard) -> Table | None:
    """The gold's shares head each model's."""
    gold = [score(metric, board.evaluations[0]) for metric in metrics.PRMU_GOLD]
    if None in gold:
        return None
    wanted = [*metrics.PRMU_PREDICTED, *metrics.PRMU_RECALL]
    rows = [[each.model, *(score(metric, each) for metric in wanted)] for each in board.ranked]
    return Table([Column("List"), *map(_column, wanted)], [["Gold", *gold, *[None] * len(gold)], *rows])


def text_blocks(board: Leaderboard) -> list[str]:
    semantic = table(board, metrics.SEMANTIC) if encoder_note(board.evaluations) else None
    return [DIVERSITY, *(each.text() for each in (other_cutoffs(board), semantic, prmu_table(board)) if each)]


def encoder_note(evaluations: Sequence[Evaluation]) -> str:
    names = dict.fromkeys(each.encoder for each in evaluations if each.encoder)
    return f"Encoder: {', '.join(names)}." if names else ""


def as_json(board: Leaderboard, evaluation: Evaluation) -> dict[str, Any]:
    return _scores(evaluation) | outputs.details(board, evaluation)


def result_rows(boards: Sequence[Leaderboard]) -> list[dict[str, Any]]:
    return [outputs.csv_row(board, each, _scores(each)) for board in boards for each in board.evaluations]


def _scores(evaluation: Evaluation) -> dict[str, Any]:
    f1_scores = metrics.f1_scores(evaluation.settings.cutoffs)
    sides = [side for metric in f1_scores for side in metric.sides()]
    prmu = [*metrics.PRMU_GOLD, *metrics.PRMU_PREDICTED, *metrics.PRMU_RECALL]
    every: list[F1 | Mean] = [*f1_scores, *metrics.SEMANTIC, *metrics.DIVERSITY, *prmu, *sides]
    return outputs.with_counts(evaluation, {metric.key: score(metric, evaluation) for metric in every})


def _available(wanted: Sequence[F1 | Mean], evaluations: Sequence[Evaluation]) -> list[F1 | Mean]:
    """Present and absent need the texts, and semantic scores an encoder."""
    return [metric for metric in wanted if any(map(metric.per_document, evaluations))]


def _cell(board: Leaderboard, evaluation: Evaluation, metric: F1 | Mean) -> Any:
    is_tested = metric.key in board.means[evaluation.model]
    return board.cell(evaluation.model, metric.key) if is_tested else score(metric, evaluation)


def _column(metric: F1 | Mean) -> Column:
    return Column(metric.label, ".1f", group=metric.group)
