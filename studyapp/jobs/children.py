"""What a worker's child processes run first. Importing this module does not load Django."""

import os
import sys
from functools import cache
from typing import Any

import psutil

_SAMPLE = "Keyphrase extraction finds the main topics of a document. Human judges rate the extracted phrases."


def _yield_to_judges(niceness: int) -> None:
    """Run at a lower priority than the web server, which may share this machine."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


@cache
def warm_up(slots: int) -> None:
    """Load the readers, the tagger and the default model, so that the first upload does not wait for them."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # a slot is one core's worth of work
        os.environ.setdefault(variable, "1")

    from extractor.quick_imports import import_spacy_without_torch
    from extractor.readers import pdf, read  # noqa: F401 - readers load on demand
    from extractor.registry import DEFAULT_MODEL
    from studyapp.jobs.sandboxed import run_model

    import_spacy_without_torch()
    run_model(read(_SAMPLE.encode()), DEFAULT_MODEL, {})
    if slots >= (os.cpu_count() or 1):
        _yield_to_judges(8)


def perform_long_job(label: str, key: Any, lease: Any) -> None:
    import django
    from django.apps import apps

    _yield_to_judges(15)
    django.setup()

    from studyapp.jobs.attempt import perform
    from studyapp.jobs.worker import document_sandbox

    if job := apps.get_model(label)._base_manager.filter(pk=key, lease=lease).first():
        with document_sandbox() as sandbox:
            perform(job, sandbox)
