"""Find out who sent a request. Django's and the REST framework's rules apply, with quicker look-ups."""

from typing import Any

from django.contrib.auth import backends
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.utils import timezone
from rest_framework import authentication

from studyapp.core import sql

_USER_COLUMNS = [field.attname for field in User._meta.concrete_fields]
_ACTIVE_USER = f"SELECT {', '.join(_USER_COLUMNS)} FROM auth_user WHERE is_active AND id = "


def _active_user(id_expression: str, value: object) -> User | None:
    row = sql.first_row(_ACTIVE_USER + id_expression, value)
    return User.from_db("default", _USER_COLUMNS, row) if row else None


class PasswordBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _active_user("%s", user_id)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        if not key.isalnum():  # PostgreSQL cannot even look for a NUL
            key = ""
        user = _active_user('(SELECT user_id FROM authtoken_token WHERE "key" = %s)', key)
        return (user, key) if user else super().authenticate_credentials(key)  # which words the refusal


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        statement = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        if self.session_key and not self.session_key.isalnum():
            self._session_key = None
        row = sql.first_row(statement, self.session_key, timezone.now())
        return self.decode(row[0]) if row else super().load()
