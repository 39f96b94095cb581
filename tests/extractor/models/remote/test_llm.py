import json
import re

import pytest

from extractor import registry
from extractor.errors import ModelError
from extractor.models.llm import LanguageModel
from extractor.models.remote.answers import phrases_in_answer
from extractor.models.remote.replies import MalformedReply
from tests.extractor.models.neural.task import phrases, untagged
from tests.extractor.models.remote.service import Reply, completion

TEXT = "Graphs rank {count} words."
LONG = " ".join(f"w{number}" for number in range(400))
KEY = "made-up-key-0123456789"


def message(body):
    return body["messages"][0]["content"]


def test_asks_the_named_model_with_the_prompt_and_key(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    service.answers(completion(["graph ranking", "words", "more"]))
    model = LanguageModel(service.url, "small", prompt="Give {count} {phrases}.", count=2, temperature=None)
    assert phrases(model, TEXT) == ["graph ranking", "words"]
    messages = [{"role": "user", "content": "Give 2 {phrases}.\n\n" + TEXT}]
    body = {"model": "small", "messages": messages, "max_tokens": 1024}
    assert service.requests == [("/v1/chat/completions", f"Bearer {KEY}", body)]


def test_a_run_records_prompt_model_and_address_but_not_the_key(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    monkeypatch.setenv("KEYJURY_LLM_URL", service.url)
    description = registry.describe("llm,model=small")
    assert description["remote"] is True
    assert (description["parameters"]["url"], description["parameters"]["model"]) == (service.url, "small")
    assert "keyphrases for this document" in description["parameters"]["prompt"]
    assert KEY not in json.dumps(description)


def test_structured_output_sends_a_schema(service):
    service.answers(completion(["graphs"]))
    phrases(LanguageModel(service.url + "/chat/completions?api-version=1", "small", structured=True), TEXT)
    assert service.requests[0].path == "/v1/chat/completions?api-version=1"
    assert service.requests[0].body["response_format"]["json_schema"]["schema"]["required"] == ["keyphrases"]


def test_an_answer_is_cached_until_the_request_changes(service):
    service.answers(*(completion([f"answer {number}"]) for number in range(5)))
    settings = [{}, {}, {"model": "large"}, {"prompt": "Topics?"}, {"cache": False}, {}]
    answers = [phrases(LanguageModel(service.url, **{"model": "small"} | s), TEXT)[0] for s in settings]
    assert answers == [f"answer {number}" for number in (0, 0, 1, 2, 3, 0)]


def test_the_cache_holds_neither_key_nor_text_and_survives_damage(service, monkeypatch, tmp_path):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    service.answers(completion(["graphs", KEY]))
    model = LanguageModel(service.url, "small")
    phrases(model, TEXT)
    [entry] = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert json.loads(entry.read_text()) == ["graphs", "[key]"]
    entry.write_text("{")
    assert phrases(model, TEXT)[0] == "graphs"


def test_a_long_document_goes_in_titled_parts_and_phrases_named_often_rise(service):
    service.answers(
        completion(["opening", "graphs"]), completion(["middle", "Graph"]), completion(["ending", "graphs"])
    )
    ranked = LanguageModel(service.url, "small", "{text}", part_words=150).rank(untagged(LONG, "Title"))
    assert [phrase.text for phrase in ranked] == ["graphs", "opening", "middle", "ending"]
    parts = [message(request.body).removeprefix("Title\n\n") for request in service.requests]
    assert all(message(request.body).startswith("Title") for request in service.requests)
    assert " ".join(parts) == LONG


def test_a_part_that_overflows_the_context_is_halved(service):
    def small_context(body):
        words = re.findall(r"w\d+", message(body))
        return Reply("exceeds the available context size", 400) if len(words) > 100 else completion(words[:1])

    service.answers(small_context)
    assert phrases(LanguageModel(service.url, "small"), LONG) == ["w0", "w100", "w200", "w300"]


def test_after_a_429_and_a_malformed_answer_the_model_is_reminded_of_the_form(service):
    service.answers(Reply(status=429), completion("What a fine paper."), completion(["graphs"]))
    assert phrases(LanguageModel(service.url, "small"), TEXT) == ["graphs"]
    assert ["whole answer must be JSON" in message(r.body) for r in service.requests] == [False, False, True]


@pytest.mark.parametrize(
    ("reply", "report"),
    [
        (completion("I cannot help."), "I cannot help.*structured=true"),
        (completion(None), "higher max_tokens"),
        (Reply({"choices": []}), "not a chat completion"),
        (Reply({"error": {"message": "No model named small"}}, 404), "No model named small"),
        (Reply("", 413), "413"),
    ],
)
def test_a_lasting_failure_is_reported_and_not_cached(service, reply, report):
    service.answers(reply)
    model = LanguageModel(service.url, "small")
    with pytest.raises(ModelError, match=report):
        phrases(model, LONG)
    service.answers(completion(["graphs"]))
    assert phrases(model, LONG) == ["graphs"]


def test_an_empty_document_is_not_sent(service):
    assert phrases(LanguageModel(service.url, "small"), "") == service.requests == []


def test_there_is_no_default_address():
    with pytest.raises(ModelError, match="KEYJURY_LLM_URL"):
        LanguageModel(model="small")


@pytest.mark.parametrize(
    "answer",
    [
        '["graph ranking", "C++"]',
        'Sure [1]! ```json\n{"keyphrases": ["graph ranking", "C++"]}\n``` Anything else?',
        '<think>Perhaps ["wrong"].</think>["graph ranking", "C++"]',
        '{"keyphrases": ["graph ranking", "C++", "Graph Ranking", "cut sh',
        '[{"phrase": "graph ranking", "score": 1}, {"phrase": "C++", "score": 2}]',
        'Here they are:\n1. **graph ranking**: the method\n2) "C++".\n',
        "- graph ranking\r\n- C++\r\n- this one is a whole sentence that goes on and on and on",
    ],
)
def test_reads_the_forms_in_which_models_answer(answer):
    assert phrases_in_answer(answer) == ["graph ranking", "C++"]


@pytest.mark.parametrize("answer", ["", "Sorry, no.", '{"keyphrases": ["...", "..."]}', '<think>["wrong"]'])
def test_an_answer_without_a_list_is_malformed(answer):
    with pytest.raises(MalformedReply):
        phrases_in_answer(answer)


def test_an_empty_list_is_an_answer():
    assert phrases_in_answer('```json\n{"keyphrases": []}\n```') == []
