"""What PostgreSQL is told. `.ci/services` runs these."""

from contextlib import closing

import psycopg
import pytest
from django.db import connection, connections

from studyapp.lifecycle.importing import import_study
from studyapp.models import Judgment
from tests.analysis.study.worked_example import worked_example
from tests.installation import Installation
from tests.operations import kept

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL"),
]

ROWS_PLANNED_FOR = "SELECT reltuples FROM pg_class WHERE relname = 'studyapp_judgment'"


def value_of(query, database=connection):
    with database.cursor() as cursor:
        return cursor.execute(query).fetchone()[0]


def test_postgresql_is_told_to_drop_a_silent_machine_within_a_minute():
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting::int FROM pg_settings WHERE name LIKE 'tcp_keepalives_%%'")
        seconds = {name.removeprefix("tcp_keepalives_"): value for name, value in cursor.fetchall()}
    assert 0 < seconds["idle"] + seconds["interval"] * seconds["count"] < 60


@pytest.mark.parametrize(("options", "cost"), [("", "1.1"), ("-c random_page_cost=3", "3")])
def test_indexes_are_preferred_unless_the_operator_has_chosen(options, cost):
    with closing(connections.create_connection("default")) as new:
        new.settings_dict = {**new.settings_dict, "OPTIONS": {"options": options}}
        assert value_of("SHOW random_page_cost", new) == cost


def test_the_planner_knows_of_an_imports_rows_at_once(tmp_path):
    import_study(worked_example().write(tmp_path / "study.zip"), None, print)
    assert value_of(ROWS_PLANNED_FOR) == Judgment.objects.count() > 0


def test_the_planner_knows_of_a_restores_rows_at_once(postgresql, tmp_path):
    address = postgresql.new_database()
    Installation(tmp_path, DATABASE_URL=address).output("restore", kept.FOLDERS[-1] / "backup.zip")
    with psycopg.connect(address) as restored:
        stored = value_of("SELECT count(*) FROM studyapp_judgment", restored)
        assert value_of(ROWS_PLANNED_FOR, restored) == stored > 0
