"""A study's extractor that was trained on some of its documents."""

import pytest

from analysis.study.comparison import compare
from analysis.study.conclusion import conclude
from analysis.study.export.records import RunRecord
from analysis.study.methods import methods_paragraph
from analysis.study.results import results
from extractor import registry
from extractor.document import Document
from extractor.protocol import Example
from studyapp.models import Role
from tests.analysis.benchmark.samples import TEXTS
from tests.analysis.study.worked_example import crossed_study
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review, make_study


def with_a_leader_that_learned_from_two_documents(*extractors):
    def accepted(name, judge, document):
        return {"x": 8, "y": 5, "z": 1}[name] + (judge * ord(name) + document) % 3

    draft = crossed_study(accepted, extractors=extractors)
    for run in [run for run in draft.rows[RunRecord] if run["extractor"] == "x"][:2]:
        run["description"] = {"learned_from": True}
    return draft


def test_it_is_not_tested_and_the_others_are(tmp_path):
    selection = with_a_leader_that_learned_from_two_documents("x", "y", "z").selection(tmp_path)
    numbers = results(selection)
    assert [each["learned_from"] for each in numbers["extractors"].values()] == [2, 0, 0]
    tested = [
        pair for pair in numbers["comparison"]["pairs"] if (pair["p"], pair["corrected_p"]) != (None, None)
    ]
    assert [(pair["first"], pair["second"], pair["corrected_p"]) for pair in tested] == [
        ("y", "z", tested[0]["p"])
    ]
    assert numbers["comparison"]["sentence"].startswith(
        "x learned from 2 of the documents, and so is not tested. Of the others: Judges accept more"
    )
    assert "x had been trained on 2 of the documents" in methods_paragraph(selection)


def test_the_other_documents_still_give_a_test(tmp_path):
    draft = with_a_leader_that_learned_from_two_documents("x", "z")
    assert conclude(compare(draft.selection(tmp_path))).sentence.endswith("is not tested.")
    (pair,) = compare(draft.selection(tmp_path, held_out=True)).pairs
    assert (pair.differs, pair.fit.documents) == (True, 6)


@pytest.mark.django_db
def test_an_upload_that_the_model_learned_from_is_counted_beside_its_score(tmp_path):
    registry.train(
        "tfidf", [Example("1", Document.from_paragraphs(SHORT_TEXT), ())], tmp_path / "ours", print
    )
    study = make_study(extractors=[str(tmp_path / "ours"), "mprank"])
    judge, researcher = make_participant(study), client_of(make_participant(study, Role.RESEARCHER))
    for text in (SHORT_TEXT, TEXTS["bread"][1]):
        judge_all(make_review(judge, text))
    address = f"/studies/{study.slug}/results/comparison/"
    page = researcher.get(address).text
    assert "ours (learned from 1)" in page and 'name="held_out"' in page
    assert "(learned from" not in researcher.get(address, {"held_out": "true"}).text
