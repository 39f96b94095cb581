from django.apps import AppConfig
from django.db.backends.signals import connection_created

from studyapp.core import postgresql


class CoreConfig(AppConfig):
    name = "studyapp.core"
    label = "operations"  # stored in the names of its tables and migrations

    def ready(self) -> None:
        connection_created.connect(postgresql.set_up_session)
