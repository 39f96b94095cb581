import argparse
import os
import signal
import sys
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from studyapp.jobs.worker import Worker
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Extract phrases, and run benchmarks and trainings, on any machine that reaches the database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-long-jobs", action="store_true", help="take no benchmarks or trainings")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, no_long_jobs: bool, supervised: bool, **options: Any) -> None:
        worker = Worker(settings.WORKER_SLOTS, long_jobs=not no_long_jobs)
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(signal_number, lambda *_: worker.stopping.set())
        if supervised:
            threading.Thread(target=_stop_with_server, args=(worker,), daemon=True).start()
        else:
            self.progress(f"Worker {worker.name} is waiting for jobs.")
        worker.run()


def _stop_with_server(worker: Worker) -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the server closes the pipe, or dies
    worker.stopping.set()
