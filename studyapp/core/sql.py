"""Plain SQL that both databases understand, for the few queries that every verdict waits for.

Building those with the ORM took three quarters of a save's time. Everything else uses the ORM.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Any
from uuid import UUID

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from more_itertools import chunked

_ROWS_A_STATEMENT = 150  # some builds of SQLite take 999 values at most

Statement = tuple[str, Sequence[object]]  # with its values


def in_one_trip(*statements: Statement) -> list[Any] | None:
    """Run statements in order, and return the last one's first row.

    PostgreSQL gets them in one message, since each wait for it costs as much as a small query.
    """
    database = connections["default"]
    joined = database.vendor == "postgresql" and len(statements) > 1
    with database.cursor() as cursor:
        for statement, values in [_join(statements)] if joined else statements:
            cursor.execute(statement, [_stored(value, database) for value in values])
        while joined and cursor.nextset():
            pass
        row = cursor.fetchone() if cursor.description else None
    return row and [_loaded(value, database) for value in row]


def insert(table_and_columns: str, rows: Iterable[Sequence[object]]) -> None:
    """Many rows a statement: `executemany` lets the process's other threads go first after every row."""
    for batch in chunked(rows, _ROWS_A_STATEMENT):
        places = ", ".join([f"({', '.join(['%s'] * len(batch[0]))})"] * len(batch))
        in_one_trip((f"INSERT INTO {table_and_columns} VALUES {places}", [*chain.from_iterable(batch)]))


def _join(statements: Sequence[Statement]) -> Statement:
    texts, values = zip(*statements, strict=True)
    return ";".join(texts), [*chain.from_iterable(values)]


def _stored(value: object, database: BaseDatabaseWrapper) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    if isinstance(value, UUID) and not database.features.has_native_uuid_field:
        return value.hex
    return value


def _loaded(value: object, database: BaseDatabaseWrapper) -> object:
    if isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=database.timezone)
    return value
