"""What keyjury tells a PostgreSQL server, so that one with its factory settings is safe and quick."""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from studyapp.settings.services import KEEPALIVES

# If this machine vanishes in a transaction, the server would by default keep its locks for two hours.
_WATCH_US = [f"SET tcp_{name.removeprefix('tcp_')} = {value}" for name, value in KEEPALIVES.items()]
# The default, 4, is a spinning disk's. With it, every batch of an export reads the whole table of phrases.
_PREFER_INDEXES = """
    SELECT set_config(name, '1.1', false) FROM pg_settings
    WHERE name = 'random_page_cost' AND source = 'default'
"""


def set_up_session(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("; ".join([*_WATCH_US, _PREFER_INDEXES]))


def refresh_statistics() -> None:
    """Call after adding rows in bulk. Until autovacuum has come by, the server plans for the old tables."""
    connection = connections["default"]
    if connection.vendor == "postgresql":
        tables = connection.introspection.django_table_names(only_existing=True)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, sorted(tables)))}")
