"""Requests generated from the OpenAPI schema, valid and invalid, get no 500 and only documented answers."""

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import given, settings
from hypothesis import strategies as st
from rest_framework.authtoken.models import Token
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from studyapp.jobs.attempt import InProcess
from studyapp.jobs.counters import Counter
from studyapp.models import Role
from studyapp.reviews.additions import add_phrase
from tests.studies import SHORT_TEXT, judge_all, make_participant, make_review, make_study

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
EXAMPLES = 25


@pytest.fixture
def world(transactional_db, monkeypatch):
    """A study admin who also judges, so that every route lets them in; and the ids that exist."""
    monkeypatch.setattr("studyapp.jobs.counters.extracting", Counter(InProcess, places=1))
    study = make_study()
    judge_all(make_review(make_participant(study), SHORT_TEXT))
    caller = make_participant(study, Role.ADMIN)
    review = make_review(caller, SHORT_TEXT)
    ids = {"slug": study.slug, "document_id": review.document_id, "phrase_id": review.items.first().public_id}
    ids["addition_id"] = add_phrase(review, "ocean energy").id
    return Token.objects.create(user=caller.user).key, {name: str(value) for name, value in ids.items()}


def fuzz(operation, token, ids):
    statuses = set()
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=EXAMPLES)
    @given(cases, st.sampled_from([True, True, True, False]))
    def call(case, with_real_ids):
        if with_real_ids:
            case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
        answer = case.call(headers={"Authorization": f"Token {token}", "Accept-Encoding": "identity"})
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)

    call()
    return statuses


@pytest.mark.slow
def test_every_route_survives_generated_requests(world):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = {operation.label: fuzz(operation, *world) for operation in operations}
    assert len(statuses) >= 12
    assert [label for label, seen in statuses.items() if seen <= {401, 403, 404}] == []


ODD_JSON = [
    "null",
    "[]",
    b"\xff",
    "[" * 100_000,
    '{"verdict": "accept", "version": ' + "9" * 5000 + "}",
    r'{"verdict": "accept", "operation": "\u0000"}',
    r'{"verdict": "accept", "operation": "\ud800"}',
    r'{"verdict": "\ud800"}',
    '{"verdict": {"a": 1}}',
    '{"verdict": "accept", "active_ms": NaN}',
]


def test_json_that_no_schema_would_generate_is_refused(client, world):
    token, ids = world
    address, headers = f"/api/v1/phrases/{ids['phrase_id']}/judgment/", {"Authorization": f"Token {token}"}
    answers = [client.put(address, body, "application/json", headers=headers) for body in ODD_JSON]
    assert [answer.status_code for answer in answers] == [400] * len(ODD_JSON)
