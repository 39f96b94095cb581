import pytest

from extractor.readers import read_text
from studyapp.jobs import sandboxed
from studyapp.jobs.attempt import document_sandbox
from studyapp.studies.extractors import model_config
from tests.extractor.models.baselines.with_transformers.tiny import TEXT
from tests.studies import SHORT_TEXT, make_participant, make_review, make_study


@pytest.mark.django_db
def test_a_study_keeps_to_its_folder_from_anywhere_and_does_not_show_the_path(classifier, monkeypatch):
    with monkeypatch.context() as here:
        here.chdir(classifier.parent)
        study = make_study(extractors=[model_config("hf:marker,merge=first")])
    document = make_review(make_participant(study), SHORT_TEXT).document
    assert study.extractors.get().name == "hf:marker"
    assert "rotor blades" in [phrase.text for phrase in document.phrases.all()]


def test_they_rank_in_a_workers_sandbox_within_its_limits(generator, classifier):
    specs, document = ["keybert", f"hf:{generator}", f"hf:{classifier}"], read_text(TEXT)
    with document_sandbox() as sandbox:
        sandbox.call(sandboxed.warm_up, 1)
        found = [sandbox.call(sandboxed.run_model, document, spec, {}) for spec in specs]
    assert all(found) and found == [sandboxed.run_model(document, spec, {}) for spec in specs]
