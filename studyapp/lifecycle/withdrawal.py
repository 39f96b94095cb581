"""Withdrawing from a study. All that stays is a pseudonym with its dates, so that reports can count it."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from studyapp.core import audit
from studyapp.core.models import AuditEntry
from studyapp.models import Participant, Recruitment, Role


@transaction.atomic
def withdraw(judge: Participant) -> bool:
    """Delete a judge's uploads, verdicts and answers, and say whether their account went too.

    Their places on shared documents go to others. A researcher or an admin keeps that role.
    """
    reviews = list(judge.assignments.select_for_update().values_list("pk", flat=True))  # saves wait
    # Under the pseudonym, or the log would tie their name to it for good.
    as_pseudonym = User(username=judge.pseudonym)
    audit.record(as_pseudonym, "judge withdrew", judge, study=judge.study.slug, reviews=len(reviews))
    judge.assignments.all().delete()
    judge.uploads.only("pk").delete()
    _blank(judge).save()
    if judge.user and judge.role != Role.JUDGE:
        judge.study.participants.create(user=judge.user, role=judge.role, recruitment=Recruitment.STAFF)
    return judge.user is not None and _delete_unless_needed(judge.user, judge.pseudonym)


def _blank(judge: Participant) -> Participant:
    """The same row with every other column at its default, so that none can be forgotten."""
    return Participant(
        pk=judge.pk,
        study=judge.study,
        pseudonym=judge.pseudonym,
        recruitment=judge.recruitment,
        joined_at=judge.joined_at,
        withdrawn_at=timezone.now(),
    )


def _delete_unless_needed(user: User, pseudonym: str) -> bool:
    if user.is_staff or user.is_superuser or user.participations.exists():
        return False
    AuditEntry.objects.filter(user=user).update(actor=pseudonym)
    user.delete()
    return True
