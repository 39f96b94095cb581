import argparse
import os
import signal
from typing import Any

from django.core.management.base import CommandParser

from extractor.process_watch import when_ended
from studyapp.core.sqlite import leave_whole_files
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Extract phrases, and run benchmarks and trainings, on any machine that reaches the database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-long-jobs", action="store_true", help="take no benchmarks or trainings")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)
        parser.add_argument("--server-pid", type=int, default=os.getppid(), help=argparse.SUPPRESS)

    def handle(
        self, *args: Any, no_long_jobs: bool, supervised: bool, server_pid: int, **options: Any
    ) -> None:
        from studyapp.jobs.tasks import stopping
        from studyapp.jobs.worker import Worker
        from studyapp.operations import chores  # noqa: F401 - which registers them

        for signal_number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(signal_number, lambda *_: stopping.set())
        with Worker(long_jobs=not no_long_jobs) as worker:
            if supervised:
                when_ended(server_pid, stopping.set)
            else:
                self.progress(f"Worker {worker.name} is waiting for jobs.")
            worker.beat_until_stopped()
        leave_whole_files()
