"""A leaderboard as sections of chart and table, for the offline report and the web pages alike."""

from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.sections import breakdowns, partial_matches, ranking
from analysis.report import Section


def sections(board: Leaderboard) -> list[Section]:
    """Those that the data allows: a heat map needs two models, absent gold needs the texts."""
    builders = (
        ranking.ranked,
        ranking.tests,
        ranking.paper_scores,
        ranking.original_scores,
        breakdowns.present_and_absent,
        breakdowns.by_kind,
        breakdowns.in_common,
        partial_matches.weighted_scores,
        partial_matches.ratios,
        partial_matches.by_position,
        partial_matches.cumulative,
        partial_matches.by_length,
        breakdowns.dataset,
        breakdowns.signatures,
    )
    return [section for build in builders if (section := build(board))]
