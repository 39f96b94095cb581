"""Print leaderboards, and write their folder of results."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from analysis.benchmark import outputs
from analysis.benchmark.kpeval import outputs as kpeval_outputs
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.protocols import KPEVAL
from analysis.benchmark.sections import sections
from analysis.report import Part, Report, Section
from analysis.tables import BYTE_ORDER_MARK


def formatted(boards: Sequence[Leaderboard], format: str) -> str:
    if format == "json":
        return "".join(
            json.dumps(_outputs(board).as_json(board, each)) + "\n"
            for board in boards
            for each in board.evaluations
        )
    if format == "csv":
        return outputs.as_csv(result_rows(boards))
    if format == "latex":
        signatures = "".join(
            f"% {' '.join(each.signature.split())}\n" for board in boards for each in board.evaluations
        )
        table = _outputs(boards[0]).overview_table(boards)
        return table.latex("tab:results", fit=boards[0].protocol == KPEVAL) + signatures
    return "\n".join(map(_text, boards))


def result_rows(boards: Sequence[Leaderboard]) -> list[dict[str, Any]]:
    return _outputs(boards[0]).result_rows(boards)


def file_content(boards: Sequence[Leaderboard], format: str) -> str:
    """What is printed, and in a CSV file the mark that Excel needs."""
    return BYTE_ORDER_MARK * (format == "csv") + formatted(boards, format)


def write(boards: Sequence[Leaderboard], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, format in (("results.csv", "csv"), ("results.jsonl", "json"), ("results.tex", "latex")):
        (folder / name).write_text(file_content(boards, format), encoding="utf-8", newline="")
    report(boards).write(folder / "report.html")


def report(boards: Sequence[Leaderboard]) -> Report:
    parts = [
        Part(
            board.dataset,
            [replace(section, id=f"dataset-{number}-{section.id}") for section in sections(board)],
        )
        for number, board in enumerate(boards, start=1)
    ]
    if len(boards) > 1:
        table = _outputs(boards[0]).overview_table(boards)
        parts.insert(0, Part("Overview", [Section("overview", "All datasets", table.caption, table=table)]))
    return Report("Keyphrase benchmark", parts, subtitle=", ".join(board.dataset for board in boards))


def _outputs(board: Leaderboard) -> ModuleType:
    """Each protocol's module has the same functions."""
    return kpeval_outputs if board.protocol == KPEVAL else outputs


def _text(board: Leaderboard) -> str:
    blocks = [
        f"{board.dataset}: {board.scope}, {board.kind} keyphrases. {board.protocol_note}",
        _outputs(board).ranking_table(board).text(),
        f"{outputs.MARKS} Baselines: {', '.join(board.baselines)}." if board.comparisons else "",
        *_outputs(board).text_blocks(board),
        "\n".join(f"{each.model}: {each.signature}" for each in board.ranked),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"
