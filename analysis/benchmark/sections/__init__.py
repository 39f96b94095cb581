"""A leaderboard as sections of chart and table, for the offline report and the web pages alike."""

from collections.abc import Callable
from dataclasses import replace

from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.protocols import GALLINA, KPEVAL, SCHUTZ_NOTE
from analysis.benchmark.sections import breakdowns, kpeval, partial_matches, ranking
from analysis.report import Section

_Builder = Callable[[Leaderboard], Section | None]

_SCORES: dict[str, list[_Builder]] = {
    GALLINA: [
        ranking.ranked,
        ranking.tests,
        ranking.paper_scores,
        ranking.original_scores,
        breakdowns.present_and_absent,
        breakdowns.by_kind,
        breakdowns.in_common,
    ],
    KPEVAL: [kpeval.ranked, ranking.tests, kpeval.other_cutoffs, kpeval.semantic, kpeval.prmu],
}
_SCHUTZ: list[_Builder] = [
    partial_matches.weighted_scores,
    partial_matches.ratios,
    partial_matches.by_position,
    partial_matches.cumulative,
]


def sections(board: Leaderboard) -> list[Section]:
    """Those that the data allows: a heat map needs two models, absent gold needs the texts."""
    found = _built(board, _SCORES[board.protocol], board.protocol_note)
    if board.protocol == GALLINA:
        found += _built(board, _SCHUTZ, SCHUTZ_NOTE)
        found += _built(board, [partial_matches.by_length, breakdowns.dataset])
    return [*found, breakdowns.signatures(board)]


def _built(board: Leaderboard, builders: list[_Builder], *notes: str) -> list[Section]:
    found = (build(board) for build in builders)
    return [replace(section, notes=[*section.notes, *notes]) for section in found if section]
