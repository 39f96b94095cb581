"""A language model behind any OpenAI-compatible chat endpoint."""

import logging
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, ClassVar, Literal, TypeVar, get_args

from extractor.document import Document
from extractor.errors import ModelError
from extractor.languages import ENGLISH, name_of
from extractor.models.remote.answers import phrases_before_cut, phrases_in_answer
from extractor.models.remote.cache import CachedAnswer
from extractor.models.remote.chat import Chat
from extractor.models.remote.dialect import DEFAULT_TEMPERATURE, DEFAULT_TOKENS
from extractor.models.remote.refusals import CutOff, TooLong
from extractor.phrases import phrase_key
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument

T = TypeVar("T")
KeyHeader = Literal["Authorization", "api-key"]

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

log = logging.getLogger(__name__)


@dataclass
class LanguageModel:
    """Asks for each part of a document's keyphrases, and merges the lists by rank."""

    remote: ClassVar[bool] = True
    needs_tags: ClassVar[bool] = False

    url: str = field(default_factory=lambda: os.environ.get("KEYJURY_LLM_URL", ""))
    model: str = field(default_factory=lambda: os.environ.get("KEYJURY_LLM_MODEL", ""))
    prompt: str = PROMPT
    count: int = 20
    temperature: float | None = DEFAULT_TEMPERATURE  # None: left to the service, as is max_tokens
    max_tokens: int | None = DEFAULT_TOKENS
    structured: bool = False
    part_words: int = 1500
    timeout: float = 120.0
    retries: int = 3
    cache: bool = True
    key_variable: str = "KEYJURY_LLM_API_KEY"
    max_completion_tokens: int | None = None
    # "none" is a level of effort, which a spec would turn into None if the type were `str | None`.
    reasoning_effort: None | str = None  # noqa: RUF036
    key_header: KeyHeader | None = None  # None: by the url

    def __post_init__(self) -> None:
        self._check()
        self._chat = Chat(self.url, self.key_variable, self.key_header, self.timeout, self.retries)

    def _check(self) -> None:
        if not (self.url and self.model):
            raise ModelError(
                "llm needs the address of an OpenAI-compatible API and the name of a model. Write it as "
                "llm,url=http://HOST:PORT/v1,model=NAME or set KEYJURY_LLM_URL and KEYJURY_LLM_MODEL."
            )
        if self.count < 1 or self.part_words < FEWEST_WORDS:
            raise ModelError(f"llm needs a count of 1 or more, and part_words of {FEWEST_WORDS} or more.")
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise ModelError(f"The temperature of llm must be from 0 to 2, not {self.temperature}.")
        if self.max_completion_tokens is not None and self.max_tokens not in (None, DEFAULT_TOKENS):
            raise ModelError("max_tokens and max_completion_tokens are one limit. Give llm only one of them.")
        if self.max_completion_tokens is not None and self.max_completion_tokens < 1:
            raise ModelError("llm needs max_completion_tokens of 1 or more.")
        if self.key_header not in (None, *get_args(KeyHeader)):
            raise ModelError("The key_header of llm must be Authorization or api-key.")

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        words = re.findall(r"\S{1,100}\s*", document.document.text)
        lists = self._lists(words, math.ceil(len(words) / self.part_words), document.document)
        return _merged(lists, document.document.language)

    def ask(
        self, message: str, read: Callable[[str], T], schema: dict[str, Any] | None = None, reminder: str = ""
    ) -> T:
        """Send one message, uncached, and return what `read` makes of the whole answer, less its thinking.

        If `read` raises MalformedReply, the message is sent again with `reminder` appended. `schema`, a JSON
        schema, binds the answer if `structured` is set. Declined, CutOff and TooLong are raised at once.
        """
        return self._chat.ask(self._request(message, schema), read, self._request(message + reminder, schema))

    def _lists(self, words: list[str], parts: int, document: Document) -> list[list[str]]:
        """A list for each of so many equal parts. A part that overflows the model's context is halved."""
        lists, title = [], document.title
        for start, end in pairwise(len(words) * part // max(parts, 1) for part in range(parts + 1)):
            text = "".join(words[start:end]).strip()
            try:
                titled = text if text.startswith(title) else f"{title[:300]}\n\n{text}"
                lists.append(self._phrases(titled, document.language))
            except TooLong:
                if end - start <= FEWEST_WORDS:
                    raise
                lists += self._lists(words[start:end], 2, document)
        return lists

    def _phrases(self, text: str, language: str) -> list[str]:
        template = self.prompt if "{text}" in self.prompt else self.prompt + "\n\n{text}"
        if language != ENGLISH and self.prompt == PROMPT:  # asked in English, a model tends to translate
            template += f" Write the keyphrases in {name_of(language)}, as the document does."
        message = template.replace("{count}", str(self.count)).replace("{text}", text)
        try:
            return self._whole_list(message)[: self.count]
        except CutOff as error:
            if not (phrases := phrases_before_cut(error.answer)[: self.count]):
                raise
            log.warning("%s The phrases that it finished are used, and not cached.", error)
            return phrases

    def _whole_list(self, message: str) -> list[str]:
        schema = _list_schema(self.count)
        cached = CachedAnswer(self._chat.url, self._request(message, schema))
        phrases = cached.read(self.count) if self.cache else None
        if phrases is None:
            phrases = self.ask(message, phrases_in_answer, schema, REMINDER)
            if self.cache:
                cached.write(phrases)
        return phrases

    def _request(self, message: str, schema: dict[str, Any] | None) -> dict[str, Any]:
        """What the parameters ask for, before it is adapted to the service. It names the cache's entry."""
        request = {
            "model": self.model,
            "messages": [{"role": "user", "content": message}],
            "temperature": self.temperature,
            "max_tokens": self.max_tokens,
            "max_completion_tokens": self.max_completion_tokens,
            "reasoning_effort": self.reasoning_effort or None,
            "response_format": _answer_format(schema) if self.structured and schema else None,
        }
        return {name: value for name, value in request.items() if value is not None}


def _list_schema(count: int) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {"keyphrases": {"type": "array", "items": {"type": "string"}, "maxItems": count}},
        "required": ["keyphrases"],
        "additionalProperties": False,
    }


def _answer_format(schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "json_schema", "json_schema": {"name": "keyphrases", "strict": True, "schema": schema}}


def _merged(lists: list[list[str]], language: str) -> list[Keyphrase]:
    """Reciprocal rank fusion, scaled so that a phrase that is first in every list scores 1."""
    merged: dict[str, Keyphrase] = {}
    for phrases in lists:
        for rank, text in enumerate(phrases, 1):
            key = phrase_key(text, language)
            known = merged.get(key, Keyphrase(text, 0.0))
            vote = (RANK_OFFSET + 1) / (RANK_OFFSET + rank) / len(lists)
            merged[key] = Keyphrase(known.text, known.score + vote)
    return sorted(merged.values(), key=lambda phrase: -phrase.score)
