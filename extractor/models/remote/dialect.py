"""The form of chat request that one service takes, learned from what it refuses."""

import logging
import re
from typing import Any

from extractor.models.remote.refusals import Refused, TooLong

DEFAULT_TEMPERATURE = 0.0
DEFAULT_TOKENS = 1024
THINKING_TOKENS = 16_384  # takes the default's place for a reasoning model, whose thinking counts against it
LIMITS = ("max_tokens", "max_completion_tokens")
LIST_BOUNDS = ("maxItems", "minItems")

_ROOM = "room for thinking"
_UNSUPPORTED = (
    r"unsupported|not (?:\w+ )?(?:support|permitted|allowed)|n't support|unrecogni[sz]ed|unknown|unexpected"
    r"|deprecated|extra_forbidden|\bonly\b"
)
_TOO_HIGH = r"too large|less than|at most|exceed"

log = logging.getLogger(__name__)


class Dialect:
    """Leaves out or raises only what is a default. A value that the user chose is sent, if renamed."""

    def __init__(self, refused: tuple[str, ...] = ()) -> None:
        self._refused = set(refused)

    def adapted(self, request: dict[str, Any]) -> dict[str, Any]:
        adapted = {name: value for name, value in request.items() if name not in LIMITS}
        if "temperature" in self._refused and request.get("temperature") == DEFAULT_TEMPERATURE:
            del adapted["temperature"]
        if "response_format" in request and self._refused.intersection(LIST_BOUNDS):
            adapted["response_format"] = _unbounded(request["response_format"])
        return adapted | self._limit(request)

    def learn(self, error: Refused, sent: dict[str, Any]) -> None:
        if error.status not in (400, 422) or type(error) not in (Refused, TooLong):
            return
        limits = [name for name in LIMITS if sent.get(name) == THINKING_TOKENS]
        if limits and (str(THINKING_TOKENS) in error.reply or _says(error, limits[0], _TOO_HIGH)):
            self._refused.add(_ROOM)
        if isinstance(error, TooLong):
            return
        names = [name for name in ("temperature", *LIMITS) if name in sent] + list(LIST_BOUNDS)
        refused = {name for name in names if _says(error, name, _UNSUPPORTED)} - self._refused
        if "temperature" in refused and sent["temperature"] == DEFAULT_TEMPERATURE:
            log.warning("%s takes no temperature of 0, so its answers may vary between runs.", sent["model"])
        self._refused |= refused

    def _limit(self, request: dict[str, Any]) -> dict[str, int]:
        thinks = "reasoning_effort" in request or "max_tokens" in self._refused
        is_modern = thinks or "max_completion_tokens" in request
        name = LIMITS[is_modern and "max_completion_tokens" not in self._refused]
        if "max_completion_tokens" in request:
            return {name: request["max_completion_tokens"]}
        if thinks and request.get("max_tokens") == DEFAULT_TOKENS:
            return {} if _ROOM in self._refused else {name: THINKING_TOKENS}
        return {name: request["max_tokens"]} if "max_tokens" in request else {}


def _says(error: Refused, name: str, complaint: str) -> bool:
    """The complaint must stand by the name, since some replies quote the whole request."""
    gap = r"[^{}]{0,60}"
    pattern = rf"\b{name}\b{gap}(?:{complaint})|(?:{complaint}){gap}\b{name}\b"
    return bool(re.search(pattern, error.reply[:10_000], re.IGNORECASE))


def _unbounded(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_unbounded(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    bounds = [name for name in LIST_BOUNDS if isinstance(schema.get(name), int)]
    return {name: _unbounded(value) for name, value in schema.items() if name not in bounds}
