"""A language model behind any OpenAI-compatible chat endpoint."""

import math
import os
import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, ClassVar

from extractor.errors import ModelError
from extractor.models.remote.answers import phrases_in_completion
from extractor.models.remote.cache import CachedAnswer
from extractor.models.remote.client import Client, Refused
from extractor.phrases import phrase_key
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument

# It shows no example of an answer, because small models repeat the example.
PROMPT = (
    "<document>\n{text}\n</document>\n\n"
    "List up to {count} keyphrases for this document, the most important first. A keyphrase is a noun "
    "phrase of one to five words that names a main topic; it need not occur in the document. "
    'Answer with a JSON object alone, whose field "keyphrases" is a list of strings.'
)
REMINDER = "\n\nYour whole answer must be JSON: a list of short keyphrases, as strings."
FEWEST_WORDS = 50  # a part is not cut further
RANK_OFFSET = 4  # the higher, the more it counts to be named in many parts, against being first in one
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large|many tokens)", re.IGNORECASE)


@dataclass
class LanguageModel:
    """Asks for each part of a document's keyphrases, and merges the lists by rank."""

    remote: ClassVar[bool] = True
    needs_tags: ClassVar[bool] = False

    url: str = field(default_factory=lambda: os.environ.get("KEYJURY_LLM_URL", ""))
    model: str = field(default_factory=lambda: os.environ.get("KEYJURY_LLM_MODEL", ""))
    prompt: str = PROMPT
    count: int = 20
    temperature: float | None = 0.0  # None: left to the service, as is max_tokens
    max_tokens: int | None = 1024
    structured: bool = False
    part_words: int = 1500
    timeout: float = 120.0
    retries: int = 3
    cache: bool = True
    key_variable: str = "KEYJURY_LLM_API_KEY"

    def __post_init__(self) -> None:
        if not (self.url and self.model):
            raise ModelError(
                "llm needs the address of an OpenAI-compatible API and the name of a model. Write it as "
                "llm,url=http://HOST:PORT/v1,model=NAME or set KEYJURY_LLM_URL and KEYJURY_LLM_MODEL."
            )
        if self.count < 1 or self.part_words < FEWEST_WORDS:
            raise ModelError(f"llm needs a count of 1 or more, and part_words of {FEWEST_WORDS} or more.")
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise ModelError(f"The temperature of llm must be from 0 to 2, not {self.temperature}.")
        base, mark, query = self.url.partition("?")
        endpoint = base.rstrip("/").removesuffix("/chat/completions") + "/chat/completions" + mark + query
        self._client = Client(endpoint, self.key_variable, "Bearer", self.timeout, self.retries)

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        words = re.findall(r"\S{1,100}\s*", document.document.text)
        return _merged(self._lists(words, math.ceil(len(words) / self.part_words), document.document.title))

    def _lists(self, words: list[str], parts: int, title: str) -> list[list[str]]:
        """A list for each of so many equal parts. A part that overflows the model's context is halved."""
        lists = []
        for start, end in pairwise(len(words) * part // max(parts, 1) for part in range(parts + 1)):
            text = "".join(words[start:end]).strip()
            try:
                lists.append(self._ask(text if text.startswith(title) else f"{title[:300]}\n\n{text}"))
            except Refused as error:
                if end - start <= FEWEST_WORDS or not (error.status == 413 or _TOO_LONG.search(str(error))):
                    raise
                lists += self._lists(words[start:end], 2, title)
        return lists

    def _ask(self, text: str) -> list[str]:
        template = self.prompt if "{text}" in self.prompt else self.prompt + "\n\n{text}"
        message = template.replace("{count}", str(self.count)).replace("{text}", text)
        request = self._request(message)
        cached = CachedAnswer(self._client.url, request)
        phrases = cached.read() if self.cache else None
        if phrases is None:
            phrases = self._client.post(request, phrases_in_completion, self._request(message + REMINDER))
            if self.cache:
                cached.write(phrases)
        return phrases[: self.count]

    def _request(self, message: str) -> dict[str, Any]:
        request = {
            "model": self.model,
            "messages": [{"role": "user", "content": message}],
            "temperature": self.temperature,
            "max_tokens": self.max_tokens,
            "response_format": _answer_format(self.count) if self.structured else None,
        }
        return {name: value for name, value in request.items() if value is not None}


def _answer_format(count: int) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {"keyphrases": {"type": "array", "items": {"type": "string"}, "maxItems": count}},
        "required": ["keyphrases"],
        "additionalProperties": False,
    }
    return {"type": "json_schema", "json_schema": {"name": "keyphrases", "strict": True, "schema": schema}}


def _merged(lists: list[list[str]]) -> list[Keyphrase]:
    """Reciprocal rank fusion, scaled so that a phrase that is first in every list scores 1."""
    merged: dict[str, Keyphrase] = {}
    for phrases in lists:
        for rank, text in enumerate(phrases, 1):
            known = merged.get(phrase_key(text), Keyphrase(text, 0.0))
            vote = (RANK_OFFSET + 1) / (RANK_OFFSET + rank) / len(lists)
            merged[phrase_key(text)] = Keyphrase(known.text, known.score + vote)
    return sorted(merged.values(), key=lambda phrase: -phrase.score)
