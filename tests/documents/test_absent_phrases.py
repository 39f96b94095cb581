import pytest
from bs4 import BeautifulSoup

from studyapp.models import Role
from studyapp.reviews.allocation import next_review
from tests.shared_documents import predictions, shared_study
from tests.studies import client_of, judge_all, make_participant

pytestmark = pytest.mark.django_db


def study_with_generators(show_context):
    first = predictions("first", ["RENEWABLE ENERGY", "MARINE GROWTH", "Offshore Power"])
    second = predictions("second", ["Renewable-Energies", "rotor blade"])
    return shared_study(extractors=[first, second], show_context=show_context)


def entries_for(judge):
    page = client_of(judge).get(f"/documents/{next_review(judge).document_id}/").text
    return {entry.legend.text: entry for entry in BeautifulSoup(page, "html.parser").select("[data-phrase]")}


@pytest.mark.parametrize("show_context", [True, False])
def test_an_absent_phrase_is_judged_once_and_credited_to_each_generator(show_context):
    study = study_with_generators(show_context)
    review = next_review(make_participant(study))
    judge_all(review)
    results = client_of(make_participant(study, Role.RESEARCHER)).get("/api/v1/studies/trial/results/").json()
    assert results["judged"] == 4
    assert {name: own["accepted"] for name, own in results["extractors"].items()} == {"first": 3, "second": 2}


def test_with_contexts_an_absent_phrase_says_so_and_the_admin_is_warned():
    study = study_with_generators(show_context=True)
    entries = entries_for(make_participant(study))
    assert "does not occur in the text" in entries["renewable energy"].text
    assert entries["Marine growth"].mark.text == "Marine growth"
    tab = client_of(make_participant(study, Role.ADMIN)).get("/studies/trial/documents/").text
    assert "2 phrases are absent from the text" in tab


def test_without_contexts_nothing_sets_an_absent_phrase_apart():
    entries = entries_for(make_participant(study_with_generators(show_context=False)))
    assert set(entries) == {"renewable energy", "marine growth", "offshore power", "rotor blades"}
    assert len({entry.text.removeprefix(phrase) for phrase, entry in entries.items()}) == 1
