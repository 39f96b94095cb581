"""An extractor that runs elsewhere, behind an HTTP address."""

import os
from dataclasses import dataclass, field
from typing import ClassVar

from extractor.errors import ModelError
from extractor.models.remote.client import Client
from extractor.models.remote.replies import parse_json, phrases_in
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument


@dataclass
class HttpService:
    """Posts the text as JSON and reads a ranked list, such as another keyjury's extractor service sends."""

    remote: ClassVar[bool] = True
    needs_tags: ClassVar[bool] = False

    url: str = field(default_factory=lambda: os.environ.get("KEYJURY_HTTP_URL", ""))
    model: str = ""  # passed on, for a service that offers several
    timeout: float = 60.0
    retries: int = 3
    key_variable: str = "KEYJURY_HTTP_API_KEY"
    scheme: str = "Token"

    def __post_init__(self) -> None:
        if not self.url:
            raise ModelError(
                "http needs the address of your service. Write the model as http,url=https://HOST/PATH "
                "or set KEYJURY_HTTP_URL."
            )
        self._client = Client(self.url, self.key_variable, self.scheme, self.timeout, self.retries)

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        text = document.document.text
        if not text:
            return []
        body = {"text": text, "title": document.document.title} | (
            {"model": self.model} if self.model else {}
        )
        return self._client.post(body, lambda reply: phrases_in(parse_json(reply)))
