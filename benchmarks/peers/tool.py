"""What the comparison needs to know about an annotation tool."""

import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from playwright.sync_api import Page

from tests.installation import free_port, kill_family, wait_for


@dataclass(frozen=True)
class Task:
    text: str
    phrases: list[str]


class Tool(ABC):
    name: str
    #: A JavaScript condition that holds once the page can take a verdict.
    ready: str
    #: A regular expression for the address of the request that saves a verdict.
    saves_at: str

    @abstractmethod
    def open_task(self, page: Page) -> str:
        """Sign a new judge up, and return the address of their judging page."""

    @abstractmethod
    def give_verdict(self, page: Page, number: int) -> None:
        """Judge one more phrase, in the quickest way that the page offers."""

    def next_save(self, body: bytes, number: int) -> bytes:
        """Return a captured save's body, fit to be sent again."""
        return body


class Peer(Tool):
    """A tool that runs from its own environment, on loopback."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder, self.port = program.absolute(), folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        folder.mkdir(parents=True, exist_ok=True)

    @abstractmethod
    def serving(self, task: Task) -> AbstractContextManager[None]: ...

    @contextmanager
    def _running(self, *arguments: str, **environment: str) -> Iterator[None]:
        inherited = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        variables = {**inherited, "HOME": str(self.folder), **environment}
        with (self.folder / "output.log").open("wb") as log:
            command = [str(self.program), *arguments]
            process = subprocess.Popen(command, cwd=self.folder, env=variables, stdout=log, stderr=log)
        try:
            wait_for(lambda: self._answers(process), seconds=600, every=0.5)
            yield
        finally:
            kill_family(process.pid)
            process.wait()

    def _answers(self, process: subprocess.Popen[bytes]) -> bool:
        if process.poll() is not None:
            raise SystemExit(f"{self.name} did not start:\n{(self.folder / 'output.log').read_text()}")
        try:
            return httpx.get(self.url, trust_env=False, timeout=60).status_code < 500
        except httpx.TransportError:
            return False
