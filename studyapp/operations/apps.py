from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from studyapp.settings.services import KEEPALIVES


class OperationsConfig(AppConfig):
    name = "studyapp.operations"

    def ready(self) -> None:
        connection_created.connect(_have_server_watch_us)


def _have_server_watch_us(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """If this machine vanishes in a transaction, PostgreSQL would by default keep its locks for two hours."""
    if connection.vendor == "postgresql":
        statements = (f"SET tcp_{name.removeprefix('tcp_')} = {value}" for name, value in KEEPALIVES.items())
        with connection.cursor() as cursor:
            cursor.execute("; ".join(statements))
