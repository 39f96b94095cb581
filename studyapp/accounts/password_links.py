"""One-time links that let a person choose a password, with no mail server."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from studyapp.core import audit
from studyapp.core.access import studies_with_role
from studyapp.core.refusals import NotAllowed
from studyapp.models import Participant, Recruitment, Role

FIRST_ADMIN = "admin"


def password_path(user: User) -> str:
    """The link expires, and dies as soon as the user signs in or the password changes."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("choose-password", args=[user_id, default_token_generator.make_token(user)])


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
    elsewhere = user.participations.exclude(study__in=studies_with_role(admin, Role.ADMIN))
    # Giving a stranger a role does not make their account the admin's to open.
    joined = participant.recruitment != Recruitment.STAFF
    if not admin.is_superuser and (user.is_superuser or user.is_staff or elsewhere.exists() or not joined):
        raise NotAllowed("This account reaches beyond your studies. Ask a site admin for the link.")
    audit.record(admin, "password link made", participant, study=participant.study.slug)
    return password_path(user)
