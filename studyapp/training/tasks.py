"""The training job. It may be killed and run again, on any worker."""

import tempfile
from dataclasses import asdict
from pathlib import Path

from analysis.study.examples import training_examples
from analysis.training.sources import study_source
from analysis.training.trainer import languages_learned_by, train
from studyapp.core.artifacts import store_folder
from studyapp.jobs.attempt import Attempt
from studyapp.models import Artifact
from studyapp.results.frames import study_data
from studyapp.training.models import Training


def train_on_study(training: Training, attempt: Attempt) -> None:
    study = training.study
    attempt.progress("Collecting the verdicts")
    source = study_source(study.slug, training_examples(study_data(study)), languages_learned_by("jury"))
    with tempfile.TemporaryDirectory() as scratch:
        outcome = train("jury", [source], Path(scratch), attempt.progress)
        [comparison] = outcome.comparisons
        training.documents, training.comparison = sum(outcome.trained_on.values()), asdict(comparison)
        with attempt.finish():
            training.artifact = store_folder(Path(scratch), Artifact.Kind.MODEL, training.model_name)
            training.artifact.studies.add(study)
            training.save(update_fields=["artifact", "documents", "comparison"])
