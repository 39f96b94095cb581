"""What it takes to have a model judge a study. Working that out sends nothing."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User

from analysis.study.model_prompt import wording
from analysis.wording import counted
from extractor import registry, specs
from studyapp.core.refusals import NotAllowed, Refused
from studyapp.lifecycle.model_judges import due
from studyapp.models import ModelJudge, Study
from studyapp.results.public_protocol import without_secrets

SITE_MODEL = "llm"  # without parameters, it is the one that the site's environment names
DEFAULTS = {"count": 30, "part_words": 6000, "cache": False}
_LEFT_OUT = {
    due.NOT_READY: "Left out, as failed or still being prepared: {documents}.",
    due.NO_TEXT: "Left out, as imported without text: {documents}.",
    due.NO_CONSENT: (
        "Left out, since their judges have not agreed that uploads go to {host}: {documents}. To ask them, "
        "name that host in the study’s settings, under “Instructions and consent”."
    ),
}
_NO_INSTRUCTIONS = (
    "The study has no instructions, so the model gets its verdicts alone. To give it those that people had, "
    "first put them in the study’s settings."
)


@dataclass(frozen=True)
class Plan:
    judge: ModelJudge  # unsaved if it is new; with the spec and description that it would get
    phrases: dict[UUID, int]  # by document, in the order of asking
    left_out: Counter[str]  # documents, by reason
    long_documents: int
    namesakes: list[str]  # judges of the same model that it does not continue

    @property
    def requests(self) -> int:
        return sum(math.ceil(phrases / self.judge.parameters["count"]) for phrases in self.phrases.values())

    @property
    def state(self) -> list[object]:
        """What whoever confirms it must have seen."""
        judge = self.judge
        return [_identity(judge), self.requests, judge.pk and [judge.queued_at, judge.finished_at]]

    def __str__(self) -> str:
        if not self.requests:
            return f"0 requests: there is nothing to ask {self.judge.name}."
        work = f"{counted(sum(self.phrases.values()), 'phrase')} in {counted(len(self.phrases), 'document')}"
        address = without_secrets(self.judge.parameters["url"])
        return f"{counted(self.requests, 'request')} to {address}, for {self.judge.name} to judge {work}."

    def notes(self) -> list[str]:
        notes = [
            _LEFT_OUT[reason].format(documents=counted(number, "document"), host=self.judge.host)
            for reason, number in self.left_out.items()
        ]
        shortened = (
            f"Shortened to the first {self.judge.parameters['part_words']:,} words and a passage around each "
            f"phrase: {counted(self.long_documents, 'document')}."
        )
        anew = (
            f"It starts anew, since {', '.join(self.namesakes)} had other instructions, or another address, "
            "temperature or reasoning effort. Those verdicts stay."
        )
        notes += [shortened] * bool(self.long_documents) + [anew] * bool(self.namesakes)
        return notes + [_NO_INSTRUCTIONS] * (not self.judge.pk and not self.judge.instructions.strip())


def may_ask(user: User, spec: str) -> bool:
    """Only a site admin may point the server at a host."""
    return user.is_superuser or spec == SITE_MODEL


def plan_for(study: Study, spec: str, admin: User | None = None) -> Plan:
    if admin and not may_ask(admin, spec):
        raise NotAllowed("Only the site’s admins can name a language model, or set its parameters.")
    wanted = ModelJudge(study=study, spec=spec, description=_described(spec), instructions=study.instructions)
    return plan_of(resolved(wanted))


def plan_of(judge: ModelJudge) -> Plan:
    documents = due.documents_of(judge.study)
    obstacles, phrases = due.obstacles(judge.study, documents, judge.host), _phrases_due(judge)
    sent = {pk: number for pk, number in phrases.items() if pk not in obstacles}
    left_out = Counter(reason for pk, reason in obstacles.items() if pk in phrases or reason == due.NOT_READY)
    long = documents.filter(words__gt=judge.parameters["part_words"]).values_list("pk", flat=True)
    namesakes = (
        [] if judge.pk else [other.name for other in _lasting_judges(judge) if _is_namesake(other, judge)]
    )
    return Plan(judge, sent, left_out, len(sent.keys() & set(long)), namesakes)


def resolved(wanted: ModelJudge) -> ModelJudge:
    """The study's judge that `wanted` continues, with its parameters; or else a new one under a free name."""
    alike = (each for each in wanted.study.model_judges.all() if _identity(each) == _identity(wanted))
    judge = next(alike, None) or ModelJudge(
        study=wanted.study, name=_free_name(wanted), instructions=wanted.instructions
    )
    judge.spec, judge.description = wanted.spec, wanted.description
    return judge


def _described(spec: str) -> dict[str, Any]:
    name, given = specs.parse(spec)
    if name != SITE_MODEL:
        raise Refused(
            f"“{name[:40]}” is no language model, so it cannot judge. "
            "Name one as llm,url=http://HOST:PORT/v1,model=NAME."
        )
    if "prompt" in given:
        raise Refused("A model judge takes no prompt: it gets the study’s instructions, as people do.")
    description = registry.describe(spec, **DEFAULTS)
    del description["parameters"]["prompt"]
    return description


def _identity(judge: ModelJudge) -> list[object]:
    """Limits and the like may change between runs. An export's address has lost its query."""
    address = str(without_secrets(judge.parameters.get("url"))).rstrip("/").removesuffix("/chat/completions")
    manner = map(judge.parameters.get, ("model", "temperature", "reasoning_effort"))
    return [address, *manner, judge.instructions]


def _lasting_judges(judge: ModelJudge) -> list[ModelJudge]:
    return [other for other in judge.study.model_judges.all() if not other.is_blank]


def _is_namesake(one: ModelJudge, other: ModelJudge) -> bool:
    return one.parameters.get("model") == other.parameters.get("model")


def _free_name(judge: ModelJudge) -> str:
    taken, model = {other.name for other in _lasting_judges(judge)}, judge.parameters["model"][-90:]
    names = [model, *(f"{model} ({number})" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def _phrases_due(judge: ModelJudge) -> dict[UUID, int]:
    """Documents that failed come last, and in turn, so that none of them holds the others up."""
    documents, wordings = due.documents_of(judge.study), defaultdict(set)
    for document, text in due.unjudged(documents, judge if judge.pk else None).values_list(
        "document", "text"
    ):
        wordings[document].add(wording(text))
    failed = dict(judge.failures.values_list("document", "pk")) if judge.pk else {}
    order = sorted(documents.values_list("pk", flat=True), key=lambda pk: failed.get(pk, 0))
    return {pk: len(wordings[pk]) for pk in order if pk in wordings}
