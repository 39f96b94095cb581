"""Each mock refuses in the words of the service that it stands for."""

import dataclasses
import json

import pytest

from extractor import registry
from extractor.errors import ModelError
from extractor.models.llm import LanguageModel
from extractor.models.remote.address import is_azure
from tests.extractor.models.neural.task import phrases
from tests.extractor.models.remote.service import Reply, completion, failure

TEXT = "Graphs rank words."
GOOD = completion(["graphs"])
KEY = "made-up-key-0123456789"
DEPLOYMENT = "/openai/deployments/small?api-version=2024-10-21"


def openai_reasoning(body):
    if "max_tokens" in body:
        said = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        return failure(f"Unsupported parameter: {said}", param="max_tokens", code="unsupported_parameter")
    if body.get("temperature", 1) != 1:
        said = "'temperature' does not support 0 with this model. Only the default (1) value is supported."
        return failure(f"Unsupported value: {said}", param="temperature", code="unsupported_value")
    return GOOD


def mistral(body):
    if "max_completion_tokens" not in body:
        return GOOD
    fault = {"type": "extra_forbidden", "loc": ["body", "max_completion_tokens"], "input": body["model"]}
    return Reply({"object": "error", "message": {"detail": [fault]}}, 422)


def small_vllm(body):
    if (limit := body.get("max_completion_tokens", 0)) <= 8192:
        return GOOD
    said = f"is too large: {limit}. This model's maximum context length is 8192 tokens."
    return failure(f"'max_tokens' or 'max_completion_tokens' {said}")


def anthropic(body):
    return failure("`temperature` is deprecated for this model.") if "temperature" in body else GOOD


def ordinary(body):
    return GOOD


def settings(request):
    return {name: value for name, value in request.body.items() if name not in ("model", "messages")}


def load(service, parameters=""):
    return registry.load(f"llm,url={service.url},model=small,retries=0{parameters}")


@pytest.mark.parametrize(
    ("server", "parameters", "sent"),
    [
        (ordinary, "", {"temperature": 0, "max_tokens": 1024}),
        (ordinary, ",max_completion_tokens=500", {"temperature": 0, "max_completion_tokens": 500}),
        (ordinary, ",reasoning_effort=none,max_tokens=none", {"temperature": 0, "reasoning_effort": "none"}),
        (openai_reasoning, "", {"max_completion_tokens": 16384}),
        (openai_reasoning, ",max_tokens=300,temperature=1", {"temperature": 1, "max_completion_tokens": 300}),
        (openai_reasoning, ",max_tokens=none,temperature=none", {}),
        (
            openai_reasoning,
            ",reasoning_effort=low",
            {"reasoning_effort": "low", "max_completion_tokens": 16384},
        ),
        (mistral, ",max_completion_tokens=500", {"temperature": 0, "max_tokens": 500}),
        (
            mistral,
            ",reasoning_effort=high",
            {"temperature": 0, "reasoning_effort": "high", "max_tokens": 16384},
        ),
        (small_vllm, ",reasoning_effort=low", {"temperature": 0, "reasoning_effort": "low"}),
        (anthropic, "", {"max_tokens": 1024}),
    ],
)
def test_the_request_is_fitted_to_the_service_without_a_retry(service, waits, server, parameters, sent):
    service.answers(server)
    assert phrases(load(service, parameters), TEXT) == ["graphs"]
    assert settings(service.requests[-1]) == sent
    assert waits == []


def test_a_model_adapts_once_and_says_that_answers_may_vary(service, caplog):
    service.answers(openai_reasoning)
    model = load(service)
    for text in ("One text.", "Another.", "A third."):
        phrases(model, text)
    assert len(service.requests) == 2 + 3
    assert caplog.text.count("answers may vary") == 1


def test_a_new_model_finds_the_cached_answer_of_an_adapted_request(service):
    service.answers(openai_reasoning)
    phrases(load(service), TEXT)
    service.requests.clear()
    assert phrases(load(service), TEXT) == ["graphs"]
    assert service.requests == []


@pytest.mark.parametrize(
    ("server", "name", "value"),
    [
        (openai_reasoning, "temperature", 0.3),
        (failure("Unrecognized request argument supplied: reasoning_effort"), "reasoning_effort", "low"),
        (small_vllm, "max_completion_tokens", 16384),
    ],
)
def test_a_value_that_the_user_chose_is_never_dropped(service, server, name, value):
    service.answers(server)
    with pytest.raises(ModelError, match=name):
        phrases(load(service, f",{name}={value}"), TEXT)
    assert {request.body[name] for request in service.requests} == {value}


def test_a_service_that_refuses_both_limits_is_reported(service):
    service.answers(failure("Unsupported parameters: max_tokens, max_completion_tokens"))
    with pytest.raises(ModelError, match="Unsupported parameters"):
        phrases(load(service), TEXT)
    assert len(service.requests) == 3


def test_a_refusal_that_only_quotes_the_request_changes_nothing(service):
    service.answers(lambda body: Reply({"error": {"message": "Unknown model"}, "request": body}, 400))
    with pytest.raises(ModelError, match="Unknown model"):
        phrases(load(service), TEXT)
    assert len(service.requests) == 1


@pytest.mark.parametrize(
    "parameters",
    [{"max_tokens": 200, "max_completion_tokens": 300}, {"max_completion_tokens": 0}, {"key_header": "Host"}],
)
def test_parameters_that_cannot_work_are_refused(service, parameters):
    with pytest.raises(ModelError, match=next(iter(parameters))):
        LanguageModel(service.url, "small", **parameters)


def test_positional_arguments_keep_their_places():
    released = "url model prompt count temperature max_tokens structured part_words timeout retries cache"
    assert [field.name for field in dataclasses.fields(LanguageModel)][:12] == [
        *released.split(),
        "key_variable",
    ]


@pytest.mark.parametrize(
    "parameters", ["", ",reasoning_effort=none,max_completion_tokens=9,key_header=api-key"]
)
def test_recorded_parameters_give_the_same_model(service, parameters):
    spec = f"llm,url={service.url},model=small{parameters}"
    assert registry.load("llm", **registry.parameters_of(registry.describe(spec))) == registry.load(spec)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.openai.azure.com/openai/v1", True),
        ("https://example.services.ai.azure.com/models", True),
        ("https://example.org/openai/deployments/small", True),
        ("https://example.org/models?api-version=2024-05-01", True),
        ("https://openai.azure.com.example.org/v1", False),
        ("https://example.org/openai/v1", False),
    ],
)
def test_azure_is_known_by_its_host_or_the_form_of_its_address(url, expected):
    assert is_azure(url) is expected


@pytest.mark.parametrize(("path", "header"), [(DEPLOYMENT, None), ("", "api-key")])
def test_azure_gets_its_key_as_api_key_and_no_max_items(service, monkeypatch, path, header):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    service.answers(completion(["graphs", "words"]))
    model = LanguageModel(service.url + path, "small", count=1, structured=True, key_header=header)
    assert phrases(model, TEXT) == ["graphs"]
    assert [(sent["api-key"], sent["Authorization"]) for sent in service.headers] == [(KEY, None)]
    schema = service.requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema["properties"] == {"keyphrases": {"type": "array", "items": {"type": "string"}}}


def test_max_items_is_sent_elsewhere_until_it_is_refused(service):
    service.answers(failure("Invalid schema: In context=('keyphrases',), 'maxItems' is not permitted."), GOOD)
    assert phrases(load(service, ",structured=true"), TEXT) == ["graphs"]
    assert ["maxItems" in json.dumps(request.body) for request in service.requests] == [True, False]


def test_a_bearer_token_still_works_at_an_azure_address(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    service.answers(lambda body: GOOD if service.requests[-1].authorization else Reply(status=401))
    model = LanguageModel(service.url + DEPLOYMENT, "small", retries=0)
    assert phrases(model, TEXT) == phrases(model, "Another.") == ["graphs"]
    assert [request.authorization for request in service.requests] == [None, *[f"Bearer {KEY}"] * 2]


def test_an_azure_key_that_is_tied_to_a_server_goes_to_no_other(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    monkeypatch.setenv("KEYJURY_LLM_URL", service.url.replace("http:", "https:"))
    service.answers(Reply(status=401))
    with pytest.raises(ModelError, match="KEYJURY_LLM_URL"):
        phrases(LanguageModel(service.url + DEPLOYMENT, "small"), TEXT)
    assert [(sent["api-key"], sent["Authorization"]) for sent in service.headers] == [(None, None)]
