"""A judge who works through a running installation's API, for tests and benchmarks."""

import uuid
from pathlib import Path
from typing import Any

import httpx

from tests.installation import wait_for

SAMPLE = (Path(__file__).resolve().parent.parent / "fixtures" / "papers" / "sample.md").read_text("utf-8")


def paper(copies: int = 1) -> bytes:
    """The sample paper, with an ending that makes it a new document every time."""
    return f"{SAMPLE * copies}\n\nThis is copy {uuid.uuid4().int}.".encode()


class RemoteJudge:
    """Without a token, signs up as a new judge of the study `main`."""

    def __init__(self, url: str, token: str = "") -> None:
        self.api = httpx.Client(base_url=f"{url}/api/v1/", timeout=120, trust_env=False, verify=False)
        self.api.headers["Connection"] = "close"  # hundreds of idle judges then hold nothing open
        self.token = token or self._join()
        self.api.headers["Authorization"] = f"Token {self.token}"

    def _join(self) -> str:
        return self.api.post("studies/main/join/", json={"consent": True}).raise_for_status().json()["token"]

    def upload(self, data: bytes, name: str = "paper.md") -> str:
        answer = self.api.post("studies/main/documents/", files={"file": (name, data)})
        return answer.raise_for_status().json()["id"]

    def document(self, document_id: str) -> dict[str, Any]:
        return self.api.get(f"documents/{document_id}/").raise_for_status().json()

    def await_status(self, document_id: str, *statuses: str, every: float = 0.1) -> dict[str, Any]:
        """Return the document once it has one of `statuses`; by default, once it is ready or failed."""

        def arrived() -> dict[str, Any] | None:
            document = self.document(document_id)
            return document if document["status"] in (*statuses, "ready", "failed") else None

        return wait_for(arrived, every=every)

    def save(self, phrase_id: str, verdict: str, **more: object) -> httpx.Response:
        return self.api.put(f"phrases/{phrase_id}/judgment/", json={"verdict": verdict, **more})
