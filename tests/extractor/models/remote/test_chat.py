import hashlib
import json
import pickle
import traceback

import pytest

from extractor.errors import ModelError
from extractor.models.llm import LanguageModel
from extractor.models.remote.client import CutOff, Declined, Refused, TooLong
from extractor.models.remote.replies import MalformedReply, parse_json
from extractor.pipeline import cache_folder
from tests.extractor.models.neural.task import phrases
from tests.extractor.models.remote.service import Reply, choice, completion, failure

TEXT = "Graph ranking serves keyphrase extraction from networks."
KEY = "made-up-key-0123456789"
SCHEMA = {"type": "object", "properties": {"verdict": {"type": "string"}}}
THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": '["wrong"]'}]}


@pytest.fixture
def model(service):
    return LanguageModel(service.url, "small")


def unread(answer):
    pytest.fail(f"{answer!r} was read.")


def test_ask_gives_the_answer_without_its_thinking_and_caches_nothing(service, model):
    service.answers(choice("<think>No?</think>\nyes"), choice("no"))
    assert [model.ask("Well?", str.upper), model.ask("Well?", str.upper)] == ["YES", "NO"]
    assert service.requests[0].body["messages"] == [{"role": "user", "content": "Well?"}]


def test_ask_adds_the_reminder_after_a_malformed_answer(service, model):
    service.answers(choice("Gladly."), choice("Of course."), choice("[1]"))
    assert model.ask("Well?", parse_json, reminder=" In JSON.") == [1]
    sent = [request.body["messages"][0]["content"] for request in service.requests]
    assert sent == ["Well?", "Well? In JSON.", "Well? In JSON."]


def test_ask_reports_the_readers_fault_and_remedy(service, model):
    def read(answer):
        raise MalformedReply("no verdict", "Use a larger model.")

    service.answers(choice("Gladly."))
    with pytest.raises(ModelError, match=r"no verdict.*4 tries\. Use a larger model"):
        model.ask("Well?", read)


def test_a_schema_is_sent_only_if_there_is_one_and_structured_is_set(service):
    service.answers(choice("yes"))
    for structured, schema in [(False, SCHEMA), (True, None), (True, SCHEMA)]:
        LanguageModel(service.url, "small", structured=structured).ask("Well?", str, schema)
    assert ["response_format" in request.body for request in service.requests] == [False, False, True]
    assert service.requests[2].body["response_format"]["json_schema"]["schema"] == SCHEMA


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (choice(None, refusal="I cannot help."), Declined, "refused this text: 'I cannot help"),
        (choice([{"type": "refusal", "refusal": "No."}]), Declined, "refused this text: 'No"),
        (choice('["graphs"]', "content_filter"), Declined, "content filter"),
        (Reply({"choices": [{"finish_reason": "content_filter: SPII"}]}), Declined, "content filter"),
        (choice(None, "RECITATION"), Declined, "content filter"),
        (failure("The response was filtered", code="content_filter"), Declined, "content filter"),
        (failure("Your prompt was flagged", code="invalid_prompt"), Declined, "content filter"),
        (failure("Check your plan", 429, code="insufficient_quota"), Refused, "quota or credit is spent"),
        (failure("Insufficient Balance", 402), Refused, "quota or credit is spent"),
        (choice('["graphs"]', "length"), CutOff, "1024 tokens in mid-answer"),
        (choice("ye", "model_length"), CutOff, "cut off"),
        (failure("Could not finish the message because max_tokens was reached."), CutOff, "max_tokens"),
        (failure("Reduce the length", code="context_length_exceeded"), TooLong, "too long"),
        (failure("prompt is too long: 200251 tokens > 200000 maximum"), TooLong, "too long"),
        (failure("The input token count (9) exceeds the maximum number of tokens"), TooLong, "too long"),
        (Reply(status=413), TooLong, "too long"),
        (failure("max_tokens is too large: 1024. This model supports 512"), Refused, "parameters"),
    ],
)
def test_what_another_try_cannot_mend_is_named_at_once_and_never_read(service, model, reply, kind, cause):
    service.answers(reply)
    with pytest.raises(Refused, match=cause) as refusal:
        model.ask("Well?", unread)
    assert len(service.requests) == 1
    from_a_worker = pickle.loads(pickle.dumps(refusal.value))
    assert (type(from_a_worker), str(from_a_worker)) == (kind, str(refusal.value))


@pytest.mark.parametrize(
    "reply",
    [
        failure(
            "You exceeded your current quota. Please retry in 9s.", 429, status_name="RESOURCE_EXHAUSTED"
        ),
        choice("- keyphrase ext", "error"),
    ],
)
def test_a_rate_limit_or_an_answer_that_broke_off_is_tried_again(service, model, reply):
    service.answers(reply, completion(["graphs"]))
    assert phrases(model, TEXT) == ["graphs"]


@pytest.mark.parametrize(
    "content",
    [
        [THINKING, {"type": "text", "text": '["graph '}, {"type": "text", "text": 'ranking"]'}],
        [{"type": "reasoning", "text": '["wrong"]'}, None, {"type": "text", "text": '["graph ranking"]'}],
        '[THINK]["wrong"][/THINK]["graph ranking"]',
        '<thought>["wrong"]</thought>["graph ranking"]',
    ],
)
def test_parts_are_joined_and_thinking_is_not_the_answer(service, model, content):
    service.answers(choice(content, refusal=None))
    assert phrases(model, TEXT) == ["graph ranking"]


@pytest.mark.parametrize(
    "content",
    [
        "1. graph ranking\n2. keyphrase ext",
        "Here they are:\n- graph ranking\n",
        '<think>Hm.</think>{"keyphrases": ["graph ranking", "keyphrase ext',
        '[{"phrase": "graph ranking"}, {"phrase": "keyphrase ext',
    ],
)
def test_a_cut_list_gives_its_whole_phrases_and_is_not_cached(service, model, caplog, content):
    service.answers(choice(content, "length"), completion(["graph ranking", "keyphrase extraction"]))
    assert phrases(model, TEXT) == ["graph ranking"]
    assert "Raise the parameter max_tokens" in caplog.text
    assert phrases(model, TEXT) == ["graph ranking", "keyphrase extraction"]


@pytest.mark.parametrize(
    "reply",
    [
        choice("", "length", reasoning_content='["draft"]'),
        choice('<think>Perhaps ["draft"]', "length"),
        choice([THINKING], "length"),
        Reply({"choices": [{"finish_reason": "length"}]}),
    ],
)
def test_a_model_that_spent_its_limit_on_thinking_is_asked_once(service, model, reply):
    service.answers(reply)
    with pytest.raises(CutOff, match=r"1024 tokens.*on thinking\. Raise the parameter max_tokens"):
        phrases(model, TEXT)
    assert len(service.requests) == 1


@pytest.mark.parametrize("content", ["- keyphrase ext", "Let me think. " * 20 + '\n- draft\n["draft"]\nOr'])
def test_neither_half_a_phrase_nor_a_draft_in_untagged_thinking_is_a_list(service, model, content):
    service.answers(choice(content, "length"))
    with pytest.raises(CutOff):
        phrases(model, TEXT)


@pytest.mark.parametrize(
    ("parameters", "advice"),
    [
        ({"max_completion_tokens": 50}, "50 tokens.*parameter max_completion_tokens"),
        ({"reasoning_effort": "high"}, "16384 tokens.*parameter max_completion_tokens"),
        ({"reasoning_effort": "high", "max_tokens": 70}, "70 tokens.*parameter max_tokens"),
        ({"max_tokens": None}, "the service's token limit.*parameter max_tokens"),
    ],
)
def test_a_cut_names_the_limit_that_applied_and_its_parameter(service, parameters, advice):
    service.answers(choice("", "length"))
    with pytest.raises(CutOff, match=advice):
        phrases(LanguageModel(service.url, "small", **parameters), TEXT)


@pytest.mark.parametrize(
    "reply", [choice(None, refusal=KEY), choice(KEY, "length"), failure(KEY), failure(KEY[:-2], 401)]
)
def test_an_echoed_key_is_in_no_part_of_an_error(service, monkeypatch, caplog, reply):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", KEY)
    caplog.set_level("DEBUG")
    service.answers(reply)
    with pytest.raises(Refused) as refusal:
        LanguageModel(service.url, "small", key_header="api-key").ask("Well?", unread)
    told = [*traceback.format_exception(refusal.value), str(vars(refusal.value)), caplog.text]
    assert KEY[:-2] not in "".join(told)


def cache_as_released(service, stored, max_tokens):
    """Write an entry as version 0.2 did, which kept no note of whether the answer was whole."""
    messages = [{"role": "user", "content": TEXT}]
    body = {"model": "small", "messages": messages, "temperature": 0.0, "max_tokens": max_tokens}
    name = json.dumps([1, service.url + "/chat/completions", body], sort_keys=True)
    digest = hashlib.sha256(name.encode()).hexdigest()
    path = cache_folder() / "llm" / digest[:2] / digest[2:]
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(stored))


@pytest.mark.parametrize(
    ("stored", "max_tokens", "is_kept"),
    [
        (["graph ranking", "keyphrase extraction"], 1024, True),
        (["graph ranking", "network"], 1024, True),
        (["graph ranking", "an absent phrase"], 1024, True),
        (["graph ranking", "keyphrase extraction", "networks"], 20, True),
        ([], 1024, True),
        (["graph ranking", "keyphrase ext"], 1024, False),
        (["graph ranking", "keyphrase"], 20, False),
    ],
)
def test_an_entry_of_an_earlier_release_is_used_unless_it_seems_cut(service, stored, max_tokens, is_kept):
    cache_as_released(service, stored, max_tokens)
    service.answers(completion(["keyphrase ext"]))
    model = LanguageModel(service.url, "small", "{text}", count=3, max_tokens=max_tokens)
    assert phrases(model, TEXT) == phrases(model, TEXT) == (stored if is_kept else ["keyphrase ext"])
    assert len(service.requests) == (0 if is_kept else 1)
