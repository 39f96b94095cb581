"""Giving somebody a role in a study."""

from django.contrib.auth.models import User
from django.db import transaction

from studyapp.accounts.users import require_account
from studyapp.core import audit, locks, stale
from studyapp.core.access import role_in
from studyapp.core.refusals import NotAllowed, Refused
from studyapp.models import Invitation, Participant, Recruitment, Role, Study
from studyapp.studies.invitations import offer
from studyapp.studies.membership import set_role


@transaction.atomic
def give_role(
    admin: User, study: Study, user: User, role: Role, seen: stale.Seen = None
) -> Participant | Invitation:
    """Another admin's judge is only invited, since a new place changes who can let them back in."""
    locks.lock_study(study)
    require_account(user)
    present = study.participants.filter(user=user).first()
    _require_allowed(admin, study, user, role, is_member=present is not None)
    if present is None and _is_another_admins(user, study):
        return offer(admin, study, user, role)
    if present and not stale.is_change(seen, role.value, present.role):
        return present
    stored = present.role if present else "none"
    stale.require_fresh(
        seen, stored, f"Their role became “{stored}” meanwhile, so “{role}” is not saved. Choose it again."
    )
    participant = set_role(study, user, role, Recruitment.STAFF)
    audit.record(admin, "role changed", participant, study=study.slug, role=role.value)
    return participant


def _require_allowed(admin: User, study: Study, user: User, role: Role, is_member: bool) -> None:
    if role_in(admin, study) != Role.ADMIN:
        raise NotAllowed("You are no longer an admin of this study.")
    if user == admin and role != Role.ADMIN and not admin.is_superuser:
        raise Refused("You cannot give up your own admin role. Ask another admin to change it.")
    from_crowd = user.participations.filter(recruitment=Recruitment.CROWD, study__preview_of=None).exists()
    if from_crowd and not (is_member and role == Role.JUDGE):
        raise Refused(
            "Anyone who knew a participant id may hold this account. Send an invitation link instead."
        )


def _is_another_admins(user: User, study: Study) -> bool:
    theirs = user.participations.exclude(role=Role.ADMIN).values("study")
    admins = Participant.objects.filter(role=Role.ADMIN, user__is_superuser=False)
    return (
        admins.filter(study__in=theirs).exclude(user__in=admins.filter(study=study).values("user")).exists()
    )
