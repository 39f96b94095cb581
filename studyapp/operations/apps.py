from django.apps import AppConfig
from django.db.backends.signals import connection_created

from studyapp.operations import postgresql


class OperationsConfig(AppConfig):
    name = "studyapp.operations"

    def ready(self) -> None:
        connection_created.connect(postgresql.set_up_session)
