"""A table's rows as lines of JSON, and back. Both directions stream."""

import base64
import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connections
from django.db.models import BinaryField, Field, JSONField, Model
from more_itertools import constrained_batches

_BATCH_BYTES = 4 * 1024 * 1024


def fields_of(model: type[Model]) -> dict[str, Field]:
    return {str(field.column): field for field in model._meta.local_fields if field.concrete}


def dump(model: type[Model]) -> Iterator[bytes]:
    fields = fields_of(model).values()
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
    for row in rows.iterator(chunk_size=_rows_at_once(fields)):
        yield f"{encoder.encode(row)}\n".encode()


def _rows_at_once(fields: Iterable[Field]) -> int:
    """A binary column may hold a whole upload, and a JSON column a whole thesis."""
    kinds = {type(field) for field in fields}
    return 1 if BinaryField in kinds else 100 if JSONField in kinds else 5000


def _as_text(value: object) -> str:
    """Write times, UUIDs and bytes as the text that their fields' `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> int:
    """Insert rows exactly as they were (saving models would renew their time stamps), and count them."""
    connection = connections["default"]
    fields = [fields_of(model)[column] for column in columns]
    quote = connection.ops.quote_name
    names, blanks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"

    def stored(line: bytes) -> list[Any]:
        pairs = zip(fields, json.loads(line), strict=True)
        return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]

    count = 0
    with connection.cursor() as cursor:
        for batch in constrained_batches(lines, _BATCH_BYTES, strict=False):
            cursor.executemany(statement, [stored(line) for line in batch])
            count += len(batch)
    return count
