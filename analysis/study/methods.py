"""A paper's methods paragraph, filled from the study. It says only what the study knows."""

from collections import Counter
from collections.abc import Iterator

from analysis.study import by_language
from analysis.study.agreement import agreement
from analysis.study.effort import effort
from analysis.study.intervals import MIN_DOCUMENTS, MIN_JUDGES
from analysis.study.judges import judge_records, stand_ins, unblinded_judges
from analysis.study.metrics import metrics_of
from analysis.study.protocol import StudyProtocol
from analysis.study.rounds import rounds
from analysis.study.selection import Filters, Selection
from analysis.study.verdicts import SIDES
from analysis.wording import counted, listed
from extractor.languages import ENGLISH, name_of


def methods_paragraph(selection: Selection) -> str:
    parts = (_design, _later_rounds, _quality, _analysis)
    simulated = ["The judgments were simulated by a program."] * selection.data.protocol.simulated
    return " ".join([*simulated, *(sentence for part in parts for sentence in part(selection.pooled))])


def verdicts_in_words(protocol: StudyProtocol) -> str:
    """To follow "They"."""
    accept, reject, neither = (
        [verdict.label.lower() for verdict in protocol.verdicts if verdict.counts_as == side]
        for side in SIDES
    )
    text = "accepted each phrase" + (f" as {listed(accept, 'or')}" if accept not in ([], ["accept"]) else "")
    if reject:
        text += ", or rejected it" + (f" as {listed(reject, 'or')}" if reject != ["reject"] else "")
    if neither:
        text += f"; {listed(f'“{name}”' for name in neither)} counted as neither, and moved no score"
    return text


def intervals_in_words(selection: Selection) -> str:
    method = "CR2, Student’s t, Wilson’s form for proportions"
    if selection.clusters.fixed_judges:
        return (
            f"95% intervals are clustered by document ({method}) and withheld below {MIN_DOCUMENTS} "
            "documents; they speak for these judges only."
        )
    return (
        f"95% intervals are clustered by judge and by document ({method}), and withheld below {MIN_JUDGES} "
        f"judges or {MIN_DOCUMENTS} documents."
    )


def _design(selection: Selection) -> Iterator[str]:
    protocol, numbers = selection.data.protocol, effort(selection)
    labels = zip(protocol.extractors, by_language.extractor_labels(selection), strict=True)
    names = ["the authors’ own keywords" if entry.is_reference else label for entry, label in labels]
    unnamed = protocol.collected_elsewhere and numbers.judges == 1
    yield (
        f"We evaluated {listed(names)} with keyjury on {counted(numbers.documents, 'document')} "
        f"(median length {numbers.words.median or 0:,.0f} words)."
    )
    yield from _languages(selection)
    verdicts = counted(len(selection.verdicts), "verdict")
    each = selection.first_round[selection.reviews.index].sum() / max(numbers.documents, 1)
    if unnamed:
        yield f"The judges, whom the data does not tell apart, gave {verdicts}."
    else:
        yield f"In all, {counted(numbers.judges, 'judge')} ({each:.1f} a document) gave {verdicts}."
    blind = "" if protocol.collected_elsewhere else ", without scores or extractors’ names"
    yield f"They saw {protocol.list_policy_text}{blind}."
    yield f"They {verdicts_in_words(protocol)}."
    if selection.filters != Filters():
        yield f"{selection.filters} count."


def _languages(selection: Selection) -> Iterator[str]:
    counts = Counter[str](selection.documents["language"])
    if len(counts) > 1:
        parts = (f"{counts[code]:,} in {name_of(code)}" for code in by_language.counted_languages(selection))
        yield f"The documents were {listed(parts)}."
    elif counts and (ENGLISH not in counts or len(selection.data.languages) > 1):
        yield f"The documents were in {name_of(*counts)}."


def _later_rounds(selection: Selection) -> Iterator[str]:
    if late := [entry.name for entry in selection.data.protocol.extractors if entry.added_at]:
        later = [each for each in rounds(selection) if each.round > 1]
        reviews, earlier = sum(each.reviews for each in later), sum(each.by_earlier_judges for each in later)
        yield f"We added {listed(late)} after judging had begun. Judged phrases kept their verdicts."
        if reviews:
            yield (
                f"The others were judged among up to three old ones in {counted(reviews, 'more review')}, "
                f"{earlier:,} of them by an earlier judge of the document."
            )
        yield "A document counts for an extractor only once its whole list is judged."


def _quality(selection: Selection) -> Iterator[str]:
    protocol = selection.data.protocol
    controls = {
        "attention check": protocol.attention_checks,
        "instruction check": protocol.instruction_checks,
        "repeated phrase": protocol.repeats,
    }
    if used := [counted(count, name) for name, count in controls.items() if count]:
        yield f"Each first review held {listed(used)}, which do not count."
    if replaced := stand_ins(selection):
        yield replaced
    records = judge_records(selection)
    if one_sided := int((records["one_answer"] & ~records["excluded"].astype(bool)).sum()):
        yield f"We kept the verdicts of {counted(one_sided, 'judge')} who gave one answer throughout."
    if pilot := sum(pilot.verdicts for pilot in protocol.pilots):
        yield f"We set aside {counted(pilot, 'verdict')} from piloting."
    if excluded := effort(selection).excluded:
        yield f"We excluded {counted(excluded, 'judge')}."
    if unblinded := unblinded_judges(selection):
        yield f"Blinding did not hold for {counted(unblinded, 'judge')} who could read the results."
    if (agreed := agreement(selection)) and (alpha := agreed.binary.alpha.value) is not None:
        yield f"Agreement on acceptance was {alpha:.2f} (Krippendorff’s α, {agreed.phrases:,} phrases)."


def _analysis(selection: Selection) -> Iterator[str]:
    protocol = selection.data.protocol
    measure = metrics_of(protocol)[0]
    yield f"The primary measure is {measure.name}: {measure.meaning}."
    yield "It is averaged over a document’s judges and then over documents."
    yield f"The {intervals_in_words(selection)}"
    if len(protocol.extractors) > 1:
        yield "Extractors are compared in paired t tests, with Holm’s correction, at the 5% level."
    for name, count in selection.learned.items():
        yield f"{name} had been trained on {count:,} of the documents, and takes part in no test."
