"""One-time links that let a person choose a password, with no mail server."""

import re
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from rest_framework.authtoken.models import Token

from studyapp.core import audit
from studyapp.core.access import studies_with_role
from studyapp.core.refusals import NotAllowed
from studyapp.models import Participant, Recruitment, Role

FIRST_ADMIN = "admin"


class _RecoveryTokens(PasswordResetTokenGenerator):
    """They hold for one admin, and for the account with the roles that it had or was offered at the time."""

    def __init__(self, admin: User) -> None:
        super().__init__()
        self.key_salt = f"recovery by {admin.pk}"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        roles = [sorted(rows.values_list("study", "role")) for rows in (user.participations, user.offers)]
        return f"{super()._make_hash_value(user, timestamp)} {user.is_superuser} {user.is_staff} {roles}"


class LinkChecker(PasswordResetTokenGenerator):
    """Checks every kind of link. An admin's token begins with their id, and they must still be in charge."""

    def check_token(self, user: Any, token: str | None) -> bool:
        made_by_admin = re.fullmatch(r"([0-9]{1,18})_(.+)", token or "")
        if not made_by_admin:
            return default_token_generator.check_token(user, token)
        admin = User.objects.filter(pk=made_by_admin[1], is_active=True).first()
        if admin is None or not _RecoveryTokens(admin).check_token(user, made_by_admin[2]):
            return False
        return _may_open(admin, user)


def password_path(user: User, token: str = "") -> str:
    """The link expires, and dies as soon as the user signs in or the password changes."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("choose-password", args=[user_id, token or default_token_generator.make_token(user)])


def admin_link(base_url: str) -> str | None:
    """The first admin's link, for as long as they have not chosen a password."""
    admin = User.objects.filter(username=FIRST_ADMIN, is_superuser=True, is_active=True).first()
    if admin is None or admin.has_usable_password():
        return None
    return base_url.rstrip("/") + password_path(admin)


@transaction.atomic
def recovery_path(admin: User, participant: Participant) -> str:
    """A link opens the whole account, so the admin must be in charge of all that the account can reach."""
    user = participant.user
    if user is None:
        raise NotAllowed("This judge has no account here.")
    # Giving a stranger a role does not make their account the admin's to open.
    joined = participant.recruitment != Recruitment.STAFF
    if not (_may_open(admin, user) and (joined or admin.is_superuser)):
        raise NotAllowed(
            "This account is an admin’s, or reaches beyond your studies. Ask a site admin for the link."
        )
    audit.record(admin, "password link made", participant, study=participant.study.slug)
    return password_path(user, f"{admin.pk}_{_RecoveryTokens(admin).make_token(user)}")


def close_other_ways_in(user: User) -> None:
    """Call before a link sets the password. Whoever held the account loses it, and the link gains no role."""
    if not (user.username == FIRST_ADMIN and user.is_superuser and not user.has_usable_password()):
        Token.objects.filter(user=user).delete()
    user.offers.update(revoked=True)


def _may_open(admin: User, user: User) -> bool:
    in_their_charge = Q(study__in=studies_with_role(admin, Role.ADMIN)) & ~Q(role=Role.ADMIN)
    beyond = user.is_superuser or user.is_staff or user.participations.exclude(in_their_charge).exists()
    return admin.is_superuser or not beyond
