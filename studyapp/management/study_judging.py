"""`keyjury study judge`. It does the job itself, since the key may be in its environment alone."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction

from analysis.wording import counted
from extractor.protocol import Progress
from studyapp.core.refusals import Gone, Refused
from studyapp.jobs import states
from studyapp.jobs.attempt import InProcess, perform
from studyapp.jobs.tasks import surviving_faults
from studyapp.lifecycle.model_judges import starting
from studyapp.lifecycle.model_judges.planning import Plan, plan_for, plan_of
from studyapp.management.base import KeyjuryCommand, agrees
from studyapp.models import Job, ModelJudge, Study

_FAILURES_SHOWN = 10
_AGAIN = "Run the command again to ask for the rest."


def judge_with_model(command: KeyjuryCommand, study: Study, spec: str, dry_run: bool, yes: bool) -> None:
    plan = plan_for(study, spec)
    command.stdout.write("\n".join([str(plan), *plan.notes()]))
    command.stdout.flush()
    if dry_run or not plan.requests or not (yes or agrees("Send them?")):
        return
    with transaction.atomic():  # claimed at once, or a worker without the key might take it
        judge = starting.start(plan, None)
        job = states.claim_oldest(ModelJudge.objects.filter(pk=judge.pk))
    try:
        _work(judge, job, command.progress)
    except KeyboardInterrupt:
        command.progress(f"Interrupted. The verdicts so far are stored. {_AGAIN}")
        raise
    _report(command, plan, judge)


def _work(judge: ModelJudge, job: Job | None, progress: Progress) -> None:
    pending = ModelJudge.objects.filter(pk=judge.pk, status__in=Job.PENDING)
    if job is None:
        progress("It is under way in another process. Waiting, to take over if that has died.")
    while job or pending.exists():
        if job:
            with _holding(judge, job, progress):
                perform(job, InProcess())
        else:
            time.sleep(0.2)
            states.sweep()
        job = states.claim_oldest(pending)


@contextmanager
def _holding(judge: ModelJudge, job: Job, progress: Progress) -> Iterator[None]:
    """Renew the lease, which one request may outlast. Ctrl-C stops the job, so that no worker goes on."""
    done = threading.Event()
    threading.Thread(target=_beat, args=[job, done, progress], daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        starting.stop(judge, None)
        raise
    finally:
        done.set()


def _beat(job: Job, done: threading.Event, progress: Progress) -> None:
    told = ""
    while not done.wait(settings.LEASE_SECONDS / 5):
        with surviving_faults():
            states.renew(job)
            if (now := states.held(job).values_list("progress", flat=True).first()) and now != told:
                progress(told := now)
    connection.close()


def _report(command: KeyjuryCommand, before: Plan, started: ModelJudge) -> None:
    judge = ModelJudge.objects.filter(pk=started.pk).first()
    if judge is None:
        raise Gone("The study was deleted meanwhile, or its lists were changed.")
    for failure in judge.failures.select_related("document").order_by("-pk")[:_FAILURES_SHOWN]:
        command.progress(f"{failure.document.external_id or failure.document.name}: {failure.cause}")
    missing = plan_of(judge).phrases
    command.stdout.write(
        f"{judge.name} has given {counted(judge.verdicts.count(), 'model-labelled verdict')}."
    )
    rest = f"Its verdicts are missing in {counted(len(missing), 'document')}. {_AGAIN}"
    if judge.error or missing == before.phrases:
        raise Refused(f"{judge.error} {rest}".strip())
    if missing:
        command.progress(rest)
