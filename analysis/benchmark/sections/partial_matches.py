"""The tables and figures of Schutz's quantitative evaluation."""

from collections import Counter
from itertools import accumulate
from statistics import fmean

from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.outputs import ratios_table, weighted_table
from analysis.benchmark.schutz import MATCHING_KINDS, MatchKind
from analysis.charts import Chart, Series
from analysis.report import Section
from analysis.study.vocabulary import DECILES, rank_decile
from analysis.tables import Column, Table

_DECILE_LABELS = [f"{10 * decile - 10}–{10 * decile}%" for decile in DECILES]
_LENGTH_GROUPS = 10


def weighted_scores(board: Leaderboard) -> Section:
    weights = zip(MATCHING_KINDS, board.evaluations[0].settings.weights, strict=True)
    return Section(
        "partial-matches",
        "Strict, fair and relaxed matching",
        "Over whole lists and pooled over documents, in percent. Strict counts full "
        "matches, relaxed every match, and fair weights them: "
        f"{', '.join(f'{kind.label.lower()} {weight:g}' for kind, weight in weights)}.",
        table=weighted_table(board),
    )


def ratios(board: Leaderboard) -> Section:
    models = [each.model for each in board.ranked]
    shares = [
        {kind: 100 * count / each.gold for kind, count in each.match_counts().items()}
        for each in board.ranked
    ]
    series = [Series(kind.label, models, [share.get(kind, 0) for share in shares]) for kind in MATCHING_KINDS]
    return Section(
        "match-types",
        "Match types",
        "In class 1 the gold phrase ends or starts with the prediction; in class 2 it is the reverse. "
        "The prediction ratio is a type's share of all predictions, the target ratio its share of all gold.",
        chart=Chart("stacked", series, y_title="Target ratio, percent", horizontal=True),
        table=ratios_table(board),
    )


def by_position(board: Leaderboard) -> Section:
    counts = {each.model: matches_by_decile(each) for each in board.ranked}
    best = board.ranked[0].model
    series = [
        Series(kind.label, _DECILE_LABELS, [counts[best][kind, d] for d in DECILES])
        for kind in MATCHING_KINDS
    ]
    rows = [
        [model, kind.label, *(counts[model][kind, d] for d in DECILES)]
        for model in counts
        for kind in MATCHING_KINDS
    ]
    return Section(
        "match-positions",
        "Match types by list position",
        f"The matches in each tenth of a document's list. The chart shows {best}.",
        chart=Chart("lines", series, x_title="Position in the list", y_title="Matches", y_format=",.0f"),
        table=Table(
            [Column("Model"), Column("Match type"), *(Column(label, ",d") for label in _DECILE_LABELS)], rows
        ),
    )


def cumulative(board: Leaderboard) -> Section:
    labels = [f"{10 * decile}%" for decile in DECILES]
    series = [Series(each.model, labels, cumulative_matches(each)) for each in board.ranked]
    return Section(
        "cumulative-matches",
        "Cumulative matches",
        "The mean number of gold phrases that are matched, fully or partly, by each point of a list.",
        chart=Chart(
            "lines", series, x_title="Share of the list", y_title="Matches a document", y_format=".2f"
        ),
        table=Table(
            [Column("Model"), *(Column(label, ".2f") for label in labels)],
            [[line.name, *line.y] for line in series],
        ),
    )


def by_length(board: Leaderboard) -> Section | None:
    documents = board.evaluations[0].documents
    lengths = {
        index: document.words for index, document in enumerate(documents) if document.words is not None
    }
    if not lengths:
        return None
    groups = _equal_groups(sorted(lengths, key=lengths.__getitem__))
    words = [fmean(lengths[index] for index in group) for group in groups]
    series = [Series("Gold", words, [fmean(documents[i].whole.gold for i in group) for group in groups])]
    series += [
        Series(each.model, words, [fmean(each.documents[i].predicted for i in group) for group in groups])
        for each in board.ranked
    ]
    labels = [f"{lengths[group[0]]:,} to {lengths[group[-1]]:,}" for group in groups]
    columns = [Column("Words"), Column("Documents", ",d"), *(Column(line.name, ".1f") for line in series)]
    return Section(
        "by-length",
        "Predictions and gold by document length",
        "The mean number of phrases a document, in equal groups from the shortest documents to the longest.",
        chart=Chart("lines", series, x_title="Words", y_title="Phrases a document"),
        table=Table(columns, list(zip(labels, map(len, groups), *(line.y for line in series), strict=True))),
    )


def matches_by_decile(evaluation: Evaluation) -> Counter[tuple[MatchKind, int]]:
    return Counter(
        (kind, rank_decile(rank, document.predicted))
        for document in evaluation.documents
        for rank, kind in document.matches
    )


def cumulative_matches(evaluation: Evaluation) -> list[float]:
    counts = matches_by_decile(evaluation)
    totals = accumulate(sum(counts[kind, decile] for kind in MATCHING_KINDS) for decile in DECILES)
    return [total / len(evaluation.documents) for total in totals]


def _equal_groups(ordered: list[int]) -> list[list[int]]:
    count = min(_LENGTH_GROUPS, len(ordered))
    return [ordered[n * len(ordered) // count : (n + 1) * len(ordered) // count] for n in range(count)]
