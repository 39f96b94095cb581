"""Starting and stopping a model judge. Neither needs an open study: no person is asked."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from studyapp.core import audit, locks, stale
from studyapp.core.erasing import erase
from studyapp.core.refusals import Refused
from studyapp.jobs import states
from studyapp.lifecycle.model_judges.planning import Plan, resolved
from studyapp.models import ModelJudge

_CHANGED = "The study or this model’s verdicts changed meanwhile, so nothing was sent. Look again."


@transaction.atomic
def start(plan: Plan, admin: User | None, seen: stale.Seen = None) -> ModelJudge:
    """Allow the plan's number of requests, which the admin has `seen`. One under way is left as it is."""
    study = plan.judge.study
    locks.lock_study(study)
    judge = resolved(plan.judge)
    if judge.pk and judge.is_pending:
        return judge
    stale.require_fresh(seen or stale.fingerprint(plan.state), replace(plan, judge=judge).state, _CHANGED)
    if not plan.requests:
        raise Refused(" ".join([str(plan), *plan.notes()]))
    if blank := [other.pk for other in study.model_judges.exclude(pk=judge.pk) if other.is_blank]:
        erase(ModelJudge.objects.filter(pk__in=blank))
    judge.owner, judge.requests_allowed, judge.requests_made = admin, plan.requests, 0
    judge.save()
    states.retry(judge)
    audit.record(
        admin, "model judge started", study, model=judge.name, host=judge.host, requests=plan.requests
    )
    return judge


@transaction.atomic
def stop(judge: ModelJudge, admin: User | None, seen: stale.Seen = None) -> None:
    """Its verdicts so far stay. The admin has `seen` when it was started."""
    locks.lock_study(judge.study)
    row = ModelJudge.objects.filter(pk=judge.pk)
    started = row.values_list("queued_at", flat=True).first()
    stale.require_fresh(seen, started, "It has been started anew meanwhile, and was not stopped.")
    if states.stop(row):
        audit.record(admin, "model judge stopped", judge.study, model=judge.name)
