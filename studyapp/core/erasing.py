"""Deleting rows with all that hangs on them. Django's own way loads every row, while judges' saves wait."""

from django.db import connection, transaction
from django.db.models import CASCADE, ForeignObjectRel, QuerySet

from studyapp.core import locks, sql
from studyapp.core.sqlite import in_turns
from studyapp.models import Assignment, Document, Job


def erase(rows: QuerySet) -> None:
    """Call it in a transaction. `rows` must not be selected by what hangs on them, which goes first."""
    if issubclass(rows.model, Job | Assignment):  # so that no job or save adds to them meanwhile
        locks.hold(rows)
    if rows.model is Document:
        locks.hold(Assignment.objects.filter(document__in=rows))
    table = rows.model._meta
    for relation in table.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is CASCADE:
            erase(relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows}))
    keys, values = rows.order_by().values("pk").query.sql_with_params()
    name, key = map(connection.ops.quote_name, (table.db_table, table.pk.column))
    sql.in_one_trip((f"DELETE FROM {name} WHERE {key} IN ({keys})", values))


def erase_in_turns(rows: QuerySet) -> None:
    """A transaction for each row, with room for saves between them."""
    for key in in_turns(list(rows.values_list("pk", flat=True))):
        with transaction.atomic():
            erase(rows.model._base_manager.filter(pk=key))
