"""A methods datasheet, filled from the study. What the study cannot know is left as open questions."""

import json
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from analysis.study import by_language
from analysis.study.agreement import agreement
from analysis.study.effort import Spread, effort
from analysis.study.judges import judge_records, stand_ins, unblinded_judges
from analysis.study.left_out import in_words, left_out
from analysis.study.methods import intervals_in_words, verdicts_in_words
from analysis.study.metrics import metrics_of
from analysis.study.model_judge import has_model_verdicts
from analysis.study.offline import SIMULATED_NOTICE
from analysis.study.rounds import rounds
from analysis.study.selection import Selection
from analysis.study.suggestions import has_suggestions
from analysis.tables import escape_markdown
from analysis.wording import counted, listed
from extractor import languages

OPEN_QUESTIONS = (
    "Where and how was the call for judges made, and who could take part?",
    "Were judges paid? How much, and how does that compare with wages where they live?",
    "How do the judges relate to the researchers, or to the makers of an extractor?",
    "What expertise and command of {languages} did they have, beyond the background questions?",
    "Did an ethics board approve or exempt the study?",
    "How were the shared documents chosen, and under what licence may they be passed on?",
    "Were the hypotheses, the sample size and the rules for exclusion fixed beforehand?",
    "Where is the dataset published, and for how long are the uploads kept?",
)


def datasheet(selection: Selection) -> str:
    protocol = selection.data.protocol
    facts = {
        "Judges": _judges(selection),
        "Documents": _documents(selection),
        "Extractors": _extractors(selection),
        "Task": _task(selection),
        "Rounds": _rounds(selection),
        "Quality control and exclusions": _quality(selection),
        "Time spent": _time(selection),
        "Analysis": _analysis(selection),
    }
    if has_model_verdicts(selection):
        facts["Model-labelled verdicts"] = _model_judges(selection)
    parts = [f"# Methods datasheet: {escape_markdown(protocol.title)}"]
    parts += [f"**{SIMULATED_NOTICE}**"] * protocol.simulated
    parts += [f"## {heading}\n\n{_bullets(lines)}" for heading, lines in facts.items()]
    parts += ["## Instructions and consent", *_terms(selection), "## Open questions"]
    read = languages.listed(by_language.counted_languages(selection) or protocol.languages)
    questions = (question.format(languages=read) for question in OPEN_QUESTIONS)
    parts += ["The study cannot answer these; its authors can.", _bullets(questions, "- [ ] ")]
    return "\n\n".join(parts) + "\n"


def _bullets(lines: Iterable[str], marker: str = "- ") -> str:
    return "\n".join(marker + escape_markdown(line) for line in lines)


def _frequencies(values: Iterable[object]) -> str:
    return ", ".join(f"{value} ({count:,})" for value, count in Counter(values).most_common()) or "none"


def _spread(spread: Spread, spec: str = ",.0f") -> str:
    if spread.mean is None:
        return "not recorded"
    mean, median, least, most = (format(value, spec) for value in spread)
    return f"mean {mean}, median {median}, range {least} to {most}"


def _judges(selection: Selection) -> list[str]:
    numbers, protocol = effort(selection), selection.data.protocol
    judges = selection.data.judges.loc[selection.reviews["judge"].unique()]
    backgrounds = [answers for answers in judges["background"] if isinstance(answers, dict)]
    return [
        f"{numbers.signed_up:,} signed up; {numbers.judges:,} gave verdicts that count.",
        f"Sign-up: {protocol.sign_up}. How those who count came: {_frequencies(judges['recruitment'])}.",
        f"Runs a judge: {_spread(numbers.runs_per_judge, ',.1f')}.",
        *(
            f"“{question.text}”: {_frequencies(each.get(question.text) or 'none' for each in backgrounds)}."
            for question in protocol.questions
            if question.choices  # an answer in a judge's own words could identify them
        ),
    ]


def _documents(selection: Selection) -> list[str]:
    documents, reviews = selection.documents, selection.reviews
    return [
        f"{counted(len(documents), 'document')} in {counted(len(reviews), 'review')}.",
        f"Origin: {_frequencies(documents['origin'])}. Format: {_frequencies(documents['format'])}.",
        f"Language: {_frequencies(map(languages.name_of, documents['language']))}.",
        f"Words: {_spread(Spread.of(documents['words']))}.",
        f"Judges a document: {_spread(Spread.of(reviews['document'].value_counts()), ',.1f')}.",
        f"Reviews by an author of the document: {int(reviews['authored'].eq(True).sum()):,}.",
    ]


def _extractors(selection: Selection) -> list[str]:
    sources = {
        "model": "a model",
        "trained": "a trained model",
        "predictions": "a predictions file",
        "authors": "the authors’ keywords, as a reference; unblinded where the judge is an author",
    }
    lines = [
        f"{entry.name} ({sources[entry.source]})"
        + (f": {json.dumps(entry.description, ensure_ascii=False)}" if entry.description else "")
        + (f". Added on {entry.added_at:%Y-%m-%d}, after judging had begun." if entry.added_at else "")
        for entry in selection.data.protocol.extractors
    ]
    lines += by_language.model_sentences(selection)
    if set(taggers := by_language.of_runs(selection, "tagger")) - {languages.ENGLISH}:
        lines.append(f"Whichever tagger is named above, the runs had {by_language.in_words(taggers)}.")
    return lines


def _task(selection: Selection) -> list[str]:
    protocol = selection.data.protocol
    meanings = [
        f"“{each.label}” ({each.counts_as}): {each.meaning}".rstrip(": ") for each in protocol.verdicts
    ]
    if protocol.collected_elsewhere:
        return [f"Judges saw {protocol.list_policy_text}.", f"They {verdicts_in_words(protocol)}."]
    lines = [
        f"Judges saw {protocol.list_policy_text}, without ranks, scores or extractors’ names.",
        f"They {verdicts_in_words(protocol)}.",
        *meanings,
        f"Phrases were shown {'in' if protocol.show_context else 'without'} their sentences.",
    ]
    offered = {
        "correct a wording": protocol.corrections,
        "mark a repeat": protocol.same_as,
        "add a phrase": protocol.additions,
    }
    if has_suggestions(selection) and any(offered.values()):
        lines.append(f"They could also {listed(filter(offered.get, offered))}, which moves no accept ratio.")
    practised, judges = _practised_first(selection), selection.reviews["judge"].nunique()
    if protocol.practice or practised:
        lines.append(
            f"{practised:,} of {counted(judges, 'judge')} finished a practice round, which does not count, "
            "before they submitted a review."
        )
    return lines + ["Judges also rated each whole list from 1 to 5, blind."] * protocol.rate_lists


def _rounds(selection: Selection) -> list[str]:
    pilots = [
        f"Pilot {pilot.number} ended on {pilot.ended_at:%Y-%m-%d}, with {counted(pilot.verdicts, 'verdict')} "
        "that do not count."
        for pilot in selection.data.protocol.pilots
    ]
    return [*pilots, *map(str, rounds(selection))]


def _practised_first(selection: Selection) -> int:
    reviews = selection.data.reviews
    is_practice = selection.of_document("origin") == "practice"
    practice = reviews[is_practice & reviews["submitted"].to_numpy(bool)].groupby("judge")["date"].min()
    first = reviews[~is_practice].groupby("judge")["date"].min()
    judges = practice.index.intersection(pd.Index(selection.reviews["judge"].unique()))
    return int((practice[judges] <= first[judges]).sum())


def _quality(selection: Selection) -> list[str]:
    protocol, judges, records = selection.data.protocol, selection.data.judges, judge_records(selection)
    excluded = judges[judges["excluded"].astype(bool)]
    reasons = excluded["exclusion_reason"].fillna("the reason is only in an export with texts")
    return [
        f"Each review had {counted(protocol.attention_checks, 'attention check')}, "
        f"{counted(protocol.instruction_checks, 'instruction check')} and "
        f"{counted(protocol.repeats, 'repeated phrase')}, which do not count.",
        *filter(None, [stand_ins(selection)]),
        f"Checks passed: {records['checks_passed'].sum():,} of {records['checks'].sum():,}. "
        f"Instructions followed: {records['instructions_followed'].sum():,} of "
        f"{records['instructions'].sum():,}. "
        f"Repeats decided as before: {records['repeats_same'].sum():,} of {records['repeats'].sum():,}.",
        f"Judges flagged for rushing: {records['rushed'].sum():,}; for failed checks: "
        f"{records['failed_checks'].sum():,}; for missed instructions: "
        f"{records['missed_instructions'].sum():,}; for one answer throughout: "
        f"{records['one_answer'].sum():,}.",
        f"Judges who withdrew: {int(judges['withdrawn'].sum()):,}. Judges excluded: {len(excluded):,}.",
        *(f"Excluded {name}: {reason}" for name, reason in zip(excluded["pseudonym"], reasons, strict=True)),
        f"Judges unblinded by a role that reads the results: {unblinded_judges(selection):,}.",
        *filter(None, [in_words(left_out(selection))]),
    ]


def _time(selection: Selection) -> list[str]:
    numbers, dates = effort(selection), selection.reviews["date"]
    if selection.data.protocol.collected_elsewhere and not numbers.total_seconds:
        return ["Not recorded."]
    lines = [f"Reviews date from {dates.min():%Y-%m-%d} to {dates.max():%Y-%m-%d}."] if len(dates) else []
    return [
        *lines,
        f"Active seconds a review: {_spread(numbers.seconds)}.",
        f"Active time in all: {numbers.total_seconds / 3600:,.1f} hours.",
    ]


def _analysis(selection: Selection) -> list[str]:
    lines = [f"{selection.filters} count.", intervals_in_words(selection)]
    if len(selection.data.protocol.extractors) > 1:
        measure = metrics_of(selection.data.protocol)[0]
        lines.append(f"The primary measure is {measure.name}: {measure.meaning}.")
        lines.append("Pairs of extractors are tested on it, paired, with Holm’s correction.")
    if (agreed := agreement(selection)) and (alpha := agreed.binary.alpha.value) is not None:
        lines.append(
            f"Krippendorff’s alpha, accept against reject: {alpha:.3f} on {agreed.phrases:,} phrases."
        )
    return lines


def _model_judges(selection: Selection) -> list[str]:
    verdicts = selection.data.model_verdicts
    given = Counter(verdicts["model"][verdicts["phrase"].isin(selection.verdicts["phrase"])])
    lines = [
        f"{entry.name} gave {counted(given[model], 'model-labelled verdict')} on phrases that people judged, "
        f"{'from the' if entry.instructions == selection.data.protocol.instructions else 'from earlier'} "
        f"instructions, blind: {json.dumps(entry.description, ensure_ascii=False)}"
        for model, entry in enumerate(selection.data.protocol.model_judges)
        if given[model]
    ]
    return [*lines, "No person gave these verdicts, and no other figure here counts them."]


def _terms(selection: Selection) -> list[str]:
    agreed = Counter(selection.data.judges["consent_version"].dropna().astype(int))
    return [
        f"### Version {terms.version}, of {terms.created_at:%Y-%m-%d}\n\n"
        f"The last version agreed to by {counted(agreed[terms.version], 'judge')}.\n\n"
        f"Instructions:\n\n{_quoted(terms.instructions)}\n\nConsent:\n\n{_quoted(terms.consent_text)}"
        for terms in selection.data.protocol.terms
    ]


def _quoted(text: str) -> str:
    return "\n".join(f"> {escape_markdown(line)}".rstrip() for line in text.splitlines())
