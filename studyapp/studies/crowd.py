"""Judges from a crowd platform, known by their participant id alone.

An id is no secret: other studies' researchers see it too. So with the link it opens only an account that
holds nothing but work on shared documents, and doing so signs everybody else out of that account.
"""

import re

from django.contrib.auth.models import User
from django.db import transaction
from rest_framework.authtoken.models import Token

from studyapp.accounts.users import create_nameless_user
from studyapp.core import locks
from studyapp.core.refusals import Locked, NotAllowed
from studyapp.models import Invitation, Participant, Recruitment, Role
from studyapp.studies.exclusions import require_not_excluded
from studyapp.studies.invitations import require_valid, take_a_use
from studyapp.studies.membership import give_consent
from studyapp.studies.sample_paper import sample_digest
from studyapp.studies.terms import require_version

PARTICIPANT_ID = re.compile(r"[\w.@+:=-]{1,100}\Z", re.ASCII)


def known_participant(invitation: Invitation, crowd_id: str) -> Participant | None:
    return invitation.study.participants.filter(crowd_id=crowd_id).exclude(crowd_id="").first()


@transaction.atomic
def enrol(invitation: Invitation, crowd_id: str, allows_training: bool, version: int | None = None) -> User:
    """A new account without a password, whoever is signed in. They read the terms of `version`."""
    locks.lock_study(invitation.study)
    require_version(invitation.study, version)
    require_not_excluded(invitation.study, crowd_id=crowd_id)
    take_a_use(invitation)
    user = create_nameless_user()
    judge, created = invitation.study.participants.get_or_create(
        crowd_id=crowd_id, defaults={"user": user, "recruitment": Recruitment.CROWD}
    )
    if not created:
        raise Locked("This participant id has joined already. Open the link again to go on.")
    give_consent(judge, allows_training)
    return user


@transaction.atomic
def resume(invitation: Invitation, judge: Participant) -> User:
    """The account to sign in to, in a browser that is not signed in to it."""
    locks.lock_judge(judge)
    require_valid(invitation)
    user = judge.user
    if user is None or not _holds_nothing_private(user):
        raise NotAllowed(
            "A participant id alone cannot open this account, because it has uploads, a password or other "
            "roles. Use the browser that you started in, sign in, or ask the admin for a password link."
        )
    user.set_unusable_password()  # a new random value, which ends the account's other sessions
    user.save(update_fields=["password"])
    Token.objects.filter(user=user).delete()
    return user


def _holds_nothing_private(user: User) -> bool:
    places = list(user.participations.all())
    return (
        user.is_active
        and not (user.is_staff or user.is_superuser or user.has_usable_password() or user.identities.exists())
        and [place.role for place in places] == [Role.JUDGE]
        and not places[0].uploads.exclude(sha256=sample_digest()).exists()
    )
