"""What a worker's child processes run first. Importing this module does not load Django."""

import os
import sys
from functools import cache
from typing import Any

import psutil

_SAMPLE = "Keyphrase extraction finds the main topics of a document. Human judges rate the extracted phrases."


@cache
def _yield_to_judges(niceness: int) -> None:
    """Run at a lower priority than the web server, which may share this machine."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


@cache
def warm_up() -> None:
    """Load the readers, the tagger and the default model, so that the first upload does not wait for them."""
    from extractor.readers import read
    from extractor.registry import DEFAULT_MODEL
    from studyapp.documents.ranking import rank

    _yield_to_judges(5)
    rank(read(_SAMPLE.encode()), DEFAULT_MODEL, {})


def perform_long_job(label: str, key: Any, lease: Any) -> None:
    import django
    from django.apps import apps

    _yield_to_judges(15)
    django.setup()

    from studyapp.operations.jobs.attempt import perform
    from studyapp.operations.jobs.worker import document_sandbox

    if job := apps.get_model(label)._base_manager.filter(pk=key, lease=lease).first():
        with document_sandbox() as sandbox:
            perform(job, sandbox)
