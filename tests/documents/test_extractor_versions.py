"""A study goes on with the extractor that it began with."""

import pytest

from extractor import registry
from extractor.tagging import tag
from studyapp.models import Ranking
from studyapp.studies.extractors import model_config
from tests.studies import SHORT_TEXT, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("is_from_first_release", "spec"), [(True, "jury,shipped=1"), (False, "jury")])
def test_a_new_document_gets_the_weights_that_the_study_began_with(is_from_first_release, spec):
    config = model_config("jury")
    if is_from_first_release:
        del config.description["parameters"]["shipped"], config.description["versions"]["shipped"]
    document = make_review(make_participant(make_study(extractors=[config])), SHORT_TEXT).document
    run = document.runs.get()
    best = registry.load(spec).rank(tag(document.as_read))[0]
    assert run.description["versions"] == registry.describe(spec)["versions"]
    assert Ranking.objects.filter(run=run).get(rank=1).score == pytest.approx(best.score)
