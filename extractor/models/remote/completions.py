"""The answer in a chat completion, apart from the model's thinking, and whether it is whole."""

import re
from typing import Any

from extractor.models.remote.refusals import DECLINED_REMEDY, CutOff, Declined
from extractor.models.remote.replies import MalformedReply, excerpt, parse_json

_THINKING = re.compile(
    r"\A.*(?:</think>|</thought>|\[/THINK\])|(?:<think>|<thought>|\[THINK\]).*\Z", re.DOTALL
)
# Values of finish_reason. Besides OpenAI's, there are those of Gemini, Anthropic, Mistral, vLLM and DeepSeek.
_FILTERED = ("content_filter", "refusal", "safety", "recitation", "blocklist", "prohibited_content", "spii")
_CUT = ("length", "max_tokens", "model_length", "model_context_window_exceeded")
_BROKEN = ("error", "abort", "insufficient_system_resource")


def answer_in(reply: str) -> str:
    """The text of a whole answer. Any other raises Declined, CutOff or MalformedReply."""
    message, ending = _first_choice(reply)
    if refusal := message.get("refusal") or _text_of("refusal", message.get("content")):
        raise Declined(f"The model refused this text: {excerpt(str(refusal), 200)!r}. {DECLINED_REMEDY}")
    if ending.startswith(_FILTERED):
        raise Declined(f"A content filter blocked the answer ({excerpt(ending, 80)}). {DECLINED_REMEDY}")
    if ending in _BROKEN:
        raise MalformedReply(f"an answer that broke off with {ending!r}", "Try again later.")
    content = message.get("content")
    answer = without_thinking(content if isinstance(content, str) else _text_of("text", content))
    if ending in _CUT:
        raise CutOff("The answer was cut off at the token limit.", answer=answer)
    return answer.strip()


def without_thinking(answer: str) -> str:
    return _THINKING.sub("", answer)


def _first_choice(reply: str) -> tuple[dict[str, Any], str]:
    """Its message and finish_reason. Gemini sends no message with an answer that was blocked or cut off."""
    match parse_json(reply):
        case {"choices": [dict(choice), *_]}:
            message, ending = choice.get("message"), str(choice.get("finish_reason") or "").lower()
            if isinstance(message, dict) and isinstance(message.get("content"), str | list | None):
                return message, ending
            if ending.startswith(_FILTERED + _CUT + _BROKEN):
                return {}, ending
    remedy = "Check that the url is that of an OpenAI-compatible API; it usually ends in /v1."
    raise MalformedReply(f"not a chat completion: {excerpt(reply, 80)!r}", remedy)


def _text_of(kind: str, content: Any) -> str:
    """The parts of one kind, joined, where the content is a list of parts."""
    parts = content if isinstance(content, list) else []
    texts = (part.get(kind) for part in parts if isinstance(part, dict) and part.get("type", "text") == kind)
    return "".join(text for text in texts if isinstance(text, str))
