"""Which automatic score agrees with the judges: on phrases, on documents and on the order of extractors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.charts import Chart, Reference, Series
from analysis.report import Fact, Section
from analysis.study.automatic import AutomaticComparison, Record
from analysis.study.automatic_scores import EXACT, FAIR, RELAXED, SEMANTIC, AutomaticScore
from analysis.study.comparison import Pair
from analysis.study.gold import MAX_DOCUMENTS
from analysis.study.intervals import MIN_DOCUMENTS, Estimate
from analysis.study.ordering import Outcome, measure_of
from analysis.study.recommendation import GOOD_AUC, recommend
from analysis.study.sections import parts
from analysis.study.sections.parts import estimate_series, in_points
from analysis.study.separation import CHANCE
from analysis.study.vocabulary import label
from analysis.tables import Cell, Column, Table
from analysis.wording import counted, listed
from extractor import languages
from extractor.models.embedder import DEFAULT_EMBEDDINGS

_CHARTED_PAIRS = 10
_COLOURS = {  # light and dark
    EXACT: ("#35308c", "#dedcff"),
    FAIR: ("#6259cf", "#aaa6ff"),
    RELAXED: ("#9a93e8", "#7d75e0"),
    SEMANTIC: ("#b852a8", "#e08ad2"),
}


def sections(found: AutomaticComparison) -> list[Section]:
    shown = [_which(found)]
    if found.leads:
        shown += [_separation(found), *_in_english(found.english), _correlation(found)]
    if found.records[0].order.contests:
        shown += [_pairs(found), _order(found.records)]
    return shown


def coloured(series: Series, score: AutomaticScore) -> Series:
    colour, dark_colour = _COLOURS[score]
    return replace(series, colour=colour, dark_colour=dark_colour)


def _which(found: AutomaticComparison) -> Section:
    misses = found.exact_misses()
    facts = [
        Fact("Documents", f"{found.documents:,}", "with gold or author keywords"),
        Fact("Verdicts", f"{len(found.rows):,}", "once for each list with the phrase"),
    ]
    if misses.value is not None:
        label = "Accepted, yet errors to exact matching"
        facts.append(Fact(label, parts.percent(misses.value), parts.interval_text(misses)))
    return Section(
        "which-score",
        "Which score to use",
        "Exact matching credits a phrase whose stems are a gold keyphrase’s, as a benchmark’s F score does. "
        "Relaxed matching also credits partial matches, and fair matching weighs them. The semantic score is "
        "a phrase’s similarity to the nearest gold keyphrase.",
        facts=facts,
        notes=[*_scope(found), *_encoder(found), parts.interval_note(found.gold.selection)],
        finding=recommend(found).sentence,
    )


def _scope(found: AutomaticComparison) -> Iterator[str]:
    gold, protocol = found.gold, found.gold.selection.data.protocol
    if protocol.simulated:
        yield (
            "A program made these verdicts, and may have read the gold: the demo’s judges favour the words "
            "of a paper’s title and keywords. Any agreement on this page may be built in."
        )
    yield from parts.learned_notes(gold.selection)
    if gold.sampled:
        yield f"Only the first {MAX_DOCUMENTS:,} documents with gold are used, which are no random sample."
    if neither := len(gold.rows) - len(found.rows):
        yield f"This leaves out {counted(neither, 'verdict')} that neither accepted nor rejected."
    if len(protocol.systems) < len(protocol.extractors):
        yield "The authors’ own list is left out, since it would be matched with itself."
    if name := gold.selection.filters.extractor:
        yield f"These are the phrases of {name} alone. Clear that filter to compare the order of extractors."


def _encoder(found: AutomaticComparison) -> Iterator[str]:
    _, encoder, missing = found.similarities
    if missing:
        yield f"The semantic score is missing. {missing}"
    else:
        yield f"The semantic score’s encoder is {encoder}."
    codes = sorted({each.language for each in found.gold.lists.judged}, key=languages.name_of)
    if encoder.partition("@")[0] == DEFAULT_EMBEDDINGS:
        yield "That encoder and the stems are made for English. KEYJURY_ENCODER names another encoder."
    elif len(codes) == 1:
        yield f"The stems are made for {languages.name_of(*codes)}."
    else:
        yield f"Each document has the stems of its own language: {languages.listed(codes, 'or')}."
    if encoder and any(each.gold.stemmed for each in found.gold.lists.judged):
        yield "Some gold has only stems, which an encoder reads less well than words."


def _by_score(records: Sequence[Record], estimates: Sequence[Estimate]) -> list[Series]:
    return [
        coloured(estimate_series(record.score.label, [record.score.label], [estimate]), record.score)
        for record, estimate in zip(records, estimates, strict=True)
    ]


def _separation(found: AutomaticComparison) -> Section:
    records, best = found.records, found.leads[0].first
    gaps = {
        lead.second: [Cell(lead.fit.value, lead.differs), lead.fit.as_mean().interval, lead.corrected_p]
        for lead in found.leads
        if lead.first == best
    }
    columns = [Column("Score"), Column("AUC", ".3f"), Column("95% interval", ".3f", True)]
    columns += [Column("Below the best", ".3f"), Column("Its 95% interval", ".3f", True)]
    rows = [[each.score.label, *each.auc, *gaps.get(each.score, [None] * 3)] for each in records]
    series, chance = _by_score(records, [each.auc for each in records]), Reference(CHANCE, "Chance")
    return Section(
        "score-separation",
        "Accepted against rejected phrases",
        "The AUC is the chance that an accepted phrase scores above a rejected one, a tie counting half. "
        f"{CHANCE} is a coin toss, and this page takes {GOOD_AUC} or more as good.",
        Chart("points", series, "", "AUC", ".3f", (0, 1), [chance], horizontal=True),
        Table([*columns, Column("Corrected p", ".2g")], rows),
        notes=["A gap in bold is significant, after Holm’s correction over all pairs.", *_constant(found)],
    )


def _in_english(english: AutomaticComparison | None) -> Iterator[Section]:
    if english is None or not english.leads:
        return
    section = _separation(english)
    yield replace(
        section,
        id=f"{section.id}-english",
        title=f"{section.title}, in English",
        text="The default encoder reads only English, so all scores here are of the "
        f"{counted(english.documents, 'English document')} alone. Filter by language for the whole page.",
        notes=[*section.notes, *_encoder(english)],
    )


def _constant(found: AutomaticComparison) -> Iterator[str]:
    if names := [score.name for score in found.constant_scores()]:
        yield f"Every phrase gets the same from {listed(names)}, which is an AUC of {CHANCE}."


def _correlation(found: AutomaticComparison) -> Section:
    section = Section("score-correlation", "Correlation over documents")
    records, estimates = found.records, [record.correlation for record in found.records]
    needs = f"A correlation needs {MIN_DOCUMENTS} documents that differ both in the score and in acceptance."
    if all(estimate.value is None for estimate in estimates):
        return replace(section, text=f"There is nothing to show. {needs}")
    columns = [Column("Score"), Column("Pearson’s r", ".2f"), Column("95% interval", ".2f", True)]
    series = _by_score(records, estimates)
    return replace(
        section,
        text="Whether a score is high on the documents where judges accept much: its mean over a document’s "
        f"phrases against their accepted share, in {counted(found.documents, 'document')}.",
        chart=Chart("points", series, "", "Pearson’s r", ".2f", (-1, 1), horizontal=True, zero_line=True),
        table=Table(columns, [[record.score.label, *record.correlation] for record in records]),
        notes=[needs] if any(estimate.value is None for estimate in estimates) else [],
    )


def _pairs(found: AutomaticComparison) -> Section:
    people = [contest.people for contest in found.records[0].order.contests]
    places = sorted(range(len(people)), key=lambda place: -people[place].fit.value)
    columns = [Column("Pair"), Column("By"), Column("Difference, points", "+.1f")]
    columns += [Column("95% interval", "+.1f", True), Column("Order")]
    notes = [
        "A difference in bold is significant, after Holm’s correction over the pairs; the intervals are not "
        "corrected. Compare signs, not sizes: each score has a scale of its own.",
        "A score only leans where its difference could be chance. A pair is open where the judges do not "
        "tell the two apart, so that no order is wrong.",
    ]
    if len(people) > _CHARTED_PAIRS:
        notes.append(f"The chart has the {_CHARTED_PAIRS} pairs that the judges put furthest apart.")
    return Section(
        "score-pairs",
        "Each pair of extractors",
        f"The difference in {measure_of(found.gold.selection.data.protocol).name} by the judges, and with "
        "each score’s credit in place of their verdicts. Below zero, a score puts the other extractor first.",
        _pairs_chart(found.records, people, places[:_CHARTED_PAIRS]),
        Table(columns, [row for place in places for row in _pair_rows(found.records, people[place], place)]),
        notes=notes,
        finding=_exact_reversal(found),
    )


def _exact_reversal(found: AutomaticComparison) -> str:
    contests = found.records[0].order.having(Outcome.REVERSED, Outcome.LEANS_REVERSED)
    if not contests:
        return ""
    people, score = worst = max(contests, key=lambda each: (each.score.differs, each.people.fit.value))
    judges = "the simulated judges" if found.gold.selection.data.protocol.simulated else "the judges"
    doubt = "" if worst.outcome is Outcome.REVERSED else ", which could be chance"
    return (
        f"Exact matching puts {people.second} above {people.first} (by {-100 * score.fit.value:.1f} points"
        f"{doubt}), while {judges} do the reverse (by {100 * people.fit.value:.1f})."
    )


def _pairs_chart(records: Sequence[Record], people: Sequence[Pair], places: Sequence[int]) -> Chart:
    def series(name: str, pairs: Sequence[Pair]) -> Series:
        shown = [pairs[place] for place in places]
        return estimate_series(name, [*map(_name, shown)], [in_points(pair.difference) for pair in shown])

    scores = [
        coloured(series(each.score.label, [contest.score for contest in each.order.contests]), each.score)
        for each in records
    ]
    judges = parts.coloured(series("Judges", people), "accept")
    return Chart(
        "points", [judges, *scores], "", "Difference in points", "+.1f", horizontal=True, zero_line=True
    )


def _pair_rows(records: Sequence[Record], people: Pair, place: int) -> Iterator[list[object]]:
    yield _pair_row(people, "Judges", "Settled" if people.differs else "Open")
    for record in records:
        contest = record.order.contests[place]
        yield _pair_row(contest.score, record.score.label, label(contest.outcome))


def _pair_row(pair: Pair, by: str, order: str) -> list[object]:
    value, interval = in_points(pair.difference)
    return [_name(pair), by, Cell(value, pair.differs), interval, order]


def _name(pair: Pair) -> str:
    return f"{pair.first} − {pair.second}"


def _order(records: Sequence[Record]) -> Section:
    contests = records[0].order.contests
    settled = sum(contest.people.differs for contest in contests)
    counts = {
        "Same": [Outcome.SAME],
        "Reversed": [Outcome.REVERSED],
        "Unconfirmed": [Outcome.LEANS_SAME, Outcome.TIE, Outcome.LEANS_REVERSED],
    }
    columns = [Column("Score"), Column("Kendall’s τ", ".2f"), Column("95% interval", ".2f", True)]
    rows = [
        [score.label, *order.tau, *(len(order.having(*outcomes)) for outcomes in counts.values())]
        for score, _, _, order in records
    ]
    return Section(
        "score-order",
        "The order of extractors",
        f"Kendall’s τ is 1 for the judges’ order and −1 for its reverse. The judges tell {settled:,} of "
        f"{counted(len(contests), 'pair')} apart, and the counts say what each score makes of those.",
        table=Table([*columns, *(Column(name, ",d") for name in counts)], rows),
        notes=[
            "In τ’s interval, a pair may go either way unless both the judges and the score tell it apart."
        ],
    )
