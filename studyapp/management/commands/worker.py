import argparse
import os
import signal
import sys
import threading
from typing import Any

from django.core.management.base import CommandParser

from studyapp.core.sqlite import leave_whole_files
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Extract phrases, and run benchmarks and trainings, on any machine that reaches the database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-long-jobs", action="store_true", help="take no benchmarks or trainings")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, no_long_jobs: bool, supervised: bool, **options: Any) -> None:
        from studyapp.jobs.tasks import stopping
        from studyapp.jobs.worker import Worker
        from studyapp.operations import chores  # noqa: F401 - which registers them

        for signal_number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(signal_number, lambda *_: stopping.set())
        with Worker(long_jobs=not no_long_jobs) as worker:
            if supervised:
                threading.Thread(target=_stop_with_server, args=(stopping,), daemon=True).start()
            else:
                self.progress(f"Worker {worker.name} is waiting for jobs.")
            worker.beat_until_stopped()
        leave_whole_files()


def _stop_with_server(stopping: threading.Event) -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the server closes the pipe, or dies
    stopping.set()
