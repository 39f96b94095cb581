"""The audit log: exports, role changes and deletions."""

import json

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Model

from studyapp.core.logs import request_id
from studyapp.core.models import AuditEntry


def record(
    user: AbstractBaseUser | AnonymousUser | None, action: str, subject: object, **details: object
) -> None:
    """Note that `user` (None on the command line) did `action` to `subject`.

    Call it inside the action's own transaction, and before a deletion.
    """
    known = user if isinstance(user, AbstractBaseUser) else None
    AuditEntry.objects.create(
        user_id=known.pk if known else None,
        actor=known.get_username() if known else "",
        action=action,
        subject=_name(subject)[:200],
        details=json.loads(json.dumps(details, default=_name)),
        request_id=request_id.get(),
    )


def _name(subject: object) -> str:
    """Name a row by its kind and handle: a document's title must not outlive the document here."""
    if not isinstance(subject, Model):
        return str(subject)
    handles = (getattr(subject, field, None) for field in ("slug", "pseudonym", "username", "pk"))
    return f"{subject._meta.verbose_name} {next(filter(None, handles), '')}"
