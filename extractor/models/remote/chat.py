"""One question to an OpenAI-compatible chat endpoint, and its whole answer."""

from collections.abc import Callable
from typing import Any, TypeVar

from extractor.models.remote.address import is_azure
from extractor.models.remote.client import Client
from extractor.models.remote.completions import answer_in
from extractor.models.remote.dialect import DEFAULT_TOKENS, LIMITS, LIST_BOUNDS, Dialect
from extractor.models.remote.refusals import CutOff, Refused

T = TypeVar("T")


class Chat:
    def __init__(
        self, url: str, key_variable: str, key_header: str | None, timeout: float, retries: int
    ) -> None:
        base, mark, query = url.partition("?")
        self.url = base.rstrip("/").removesuffix("/chat/completions") + "/chat/completions" + mark + query
        # Azure's Entra tokens, and gateways that copy its addresses, go by Authorization.
        usual = ("api-key", "Authorization") if is_azure(url) else ("Authorization",)
        headers = (key_header,) if key_header else usual
        self._client = Client(self.url, key_variable, "Bearer", timeout, retries, headers)
        self._dialect = Dialect(LIST_BOUNDS if is_azure(url) or key_header == "api-key" else ())

    def ask(self, request: dict[str, Any], read: Callable[[str], T], reminded: dict[str, Any]) -> T:
        """Return what `read` makes of the answer. Once it has raised MalformedReply, `reminded` is sent."""
        while True:
            sent, insist = self._dialect.adapted(request), self._dialect.adapted(reminded)
            try:
                return self._client.post(sent, lambda reply: read(answer_in(reply)), insist)
            except CutOff as error:
                raise CutOff(_why_cut(request, sent, error), error.status, answer=error.answer) from None
            except Refused as error:
                self._dialect.learn(error, sent)
                if self._dialect.adapted(request) == sent:
                    raise


def _why_cut(request: dict[str, Any], sent: dict[str, Any], error: CutOff) -> str:
    tokens = next((sent[name] for name in LIMITS if name in sent), None)
    limit = f"its limit of {tokens} tokens" if tokens else "the service's token limit"
    moment = "in mid-answer" if error.answer.strip() else "before it began to answer, probably on thinking"
    is_default = request.get("max_tokens", DEFAULT_TOKENS) == DEFAULT_TOKENS
    is_modern = "max_completion_tokens" in request or (is_default and "max_completion_tokens" in sent)
    return (
        f"{request['model']} was cut off: it spent {limit} {moment}. Raise the parameter "
        f"{LIMITS[is_modern]}, if its context has room, or lower reasoning_effort if it thinks."
    )
