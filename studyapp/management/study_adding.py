"""`keyjury study add`. It does the jobs itself, beside any worker, so that it can tell their outcome."""

import time
from pathlib import Path
from typing import Any

from studyapp.core.artifacts import discard_unused
from studyapp.core.refusals import Refused
from studyapp.core.sqlite import in_turns
from studyapp.jobs import states
from studyapp.jobs.attempt import document_sandbox, perform
from studyapp.lifecycle import adding
from studyapp.management.base import KeyjuryCommand, agrees
from studyapp.models import ExtractorConfig, Job, Study
from studyapp.studies import extractors


def add_extractor(command: KeyjuryCommand, study: Study, dry_run: bool, yes: bool, **options: Any) -> None:
    config = _config(options["model"], options["predictions"], options["name"].strip())
    try:
        candidate = adding.nominate(study, config, None)
    finally:
        discard_unused([config.artifact_id])
    try:
        command.progress(f"Getting the lists of {candidate.name}")
        _work(candidate)
        cost = adding.cost_of(candidate, study)
        command.stdout.write(str(cost))
        for warning in cost.warnings():
            command.progress(warning)
        if dry_run or not (yes or agrees("Add it?")):
            return
        adding.confirm(study, candidate, None)
    finally:
        if candidate is config and study.candidates.filter(pk=config.pk).exists():
            adding.discard(study, config)
    _work(candidate)
    command.stdout.write(f"Added {candidate.name}. {adding.CONSEQUENCES}")
    if cost.verdicts and not study.is_open:
        command.progress(f"The study is closed. To have the round judged: keyjury study open {study.slug}")


def _config(model: str | None, predictions: Path | None, name: str) -> ExtractorConfig:
    if len(name) > 100:
        raise Refused("--name takes up to 100 characters.")
    if predictions:
        config = extractors.upload_predictions(predictions.read_bytes(), predictions.name)
    else:
        config = (
            extractors.authors_config()
            if model == extractors.AUTHORS
            else extractors.model_config(model or "")
        )
    config.name = name or config.name
    return config


def _work(config: ExtractorConfig) -> None:
    pending = config.added_lists.filter(status__in=Job.PENDING)
    with document_sandbox() as sandbox:
        for _ in in_turns(iter(pending.exists, False)):
            if job := states.claim_oldest(pending):
                perform(job, sandbox)
            else:
                time.sleep(0.2)
                states.sweep()
