"""A study's background questions: who is still to be asked, and what a new wording does to the answers."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

from django.db import transaction

from studyapp.core import locks, stale
from studyapp.models import Participant, Study
from studyapp.studies.membership import require_taking_part

Question = dict[str, Any]  # its "text", and any "choices"


def unasked(judge: Participant) -> list[Question]:
    asked = {*judge.asked, *(judge.background or ())}
    return [question for question in judge.study.questions if question["text"] not in asked]


@transaction.atomic
def record_answers(judge: Participant, answers: Mapping[str, str], seen: stale.Seen = None) -> None:
    """Answer the questions that are due, or pass over them. Earlier answers stay."""
    locks.lock_judge(judge)
    require_taking_part(judge)
    due = _choices(unasked(judge))
    given = {text: answer for text, answer in answers.items() if text in due}
    if due:
        stale.require_fresh(
            seen, unasked(judge), "The questions changed meanwhile. Check your answers, and send them again."
        )
    judge.background, judge.asked = (judge.background or {}) | given, judge.asked | due
    judge.save(update_fields=["background", "asked"])


def carry_answers_over(study: Study, before: list[Question]) -> None:
    """Where a question or a choice was only respelled, its answers follow. Other wordings are asked anew."""
    old, new = _choices(before), _choices(study.questions)
    texts = respellings(old, new)
    choices = {text: respellings(old[text], new.get(texts.get(text, text), [])) for text in old}
    if not (texts or any(choices.values())):
        return
    for judge in study.participants.filter(background__isnull=False):
        asked, answers = {}, {}
        for text, shown in judge.asked.items():
            asked[texts.get(text, text)] = [choices.get(text, {}).get(each, each) for each in shown]
        for text, answer in (judge.background or {}).items():
            answers[texts.get(text, text)] = choices.get(text, {}).get(answer, answer)
        study.participants.filter(pk=judge.pk).update(asked=asked, background=answers)


def respellings(before: Iterable[str], after: Iterable[str]) -> dict[str, str]:
    """Each wording that went, with the one new wording that differs from it in spelling alone."""
    gone, new = set(before) - set(after), set(after) - set(before)
    pairs = [(old, text) for old in gone for text in new if _is_respelling(old, text)]
    wordings = [wording for pair in pairs for wording in pair]
    return {old: text for old, text in pairs if wordings.count(old) == wordings.count(text) == 1}


def _choices(questions: list[Question]) -> dict[str, list[str]]:
    return {question["text"]: question.get("choices") or [] for question in questions}


def _is_respelling(old: str, new: str) -> bool:
    first, second = (re.findall(r"\w+|[<>≤≥+#]", text.casefold()) for text in (old, new))
    if re.findall(r"\d+", old) != re.findall(r"\d+", new):
        return False
    if len(first) != len(second):
        return "".join(first) == "".join(second)
    return all(one == other or _is_typo(one, other) for one, other in zip(first, second, strict=True))


def _is_typo(one: str, other: str) -> bool:
    """One letter is wrong, missing or misplaced. With two, "male" would pass for "female"."""
    longest = max(len(one), len(other))
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return longest > 2 and longest - shared <= 1
