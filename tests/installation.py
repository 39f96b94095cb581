"""A real installation on a scratch folder and a free port, for tests and benchmarks.

with Installation(folder).serving() as site:
    httpx.get(f"{site.url}/healthz")
"""

import contextlib
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"

Found = TypeVar("Found")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition: Callable[[], Found | None], seconds: float = 180, every: float = 0.1) -> Found:
    """Return the first true value of `condition`. The limit is generous, for busy machines."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s")
        time.sleep(every)
    return found


def kill_family(pid: int) -> None:
    """End a process and all that it started, as a power cut would."""
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def new_python(command: list[str], environment: dict[str, str]) -> subprocess.CompletedProcess[str]:
    """Run a script, which is the first word of `command`, in a new interpreter."""
    return subprocess.run([sys.executable, *command], env=environment, capture_output=True, encoding="utf-8")


class Installation:
    """Keyword arguments are environment variables. One worker slot is the default, as it starts sooner."""

    run_script = staticmethod(new_python)  # under pytest, conftest.py puts a quicker one here

    def __init__(self, folder: Path, **environment: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        defaults = {"KEYJURY_DATA_DIR": str(self.data), "KEYJURY_WORKER_SLOTS": "1"}
        self.environment = {**os.environ, **defaults, **environment}
        self._log = folder / "output.log"
        self._processes: list[subprocess.Popen[bytes]] = []

    @property
    def log(self) -> str:
        """What the servers and workers have printed."""
        return self._log.read_text(encoding="utf-8")

    @property
    def admin_link(self) -> str:
        return re.findall(r"^https?://\S+$", self.log, re.MULTILINE)[-1]

    @property
    def web_processes(self) -> list[psutil.Process]:
        first = psutil.Process(self.server.pid)
        return [child for child in first.children() if child.cmdline() == first.cmdline()] or [first]

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        """Run a `keyjury` command to its end."""
        return self.run_script([str(MANAGE), *map(str, arguments)], self.environment)

    def output(self, *arguments: object) -> str:
        finished = self.run(*arguments)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def shell(self, code: str) -> str:
        """Run Python with Django set up on this installation, and return what it prints."""
        return self.output("shell", "--no-imports", "--command", code)

    def spawn(self, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        """Start a `keyjury` command in the background; `stop` ends it."""
        return self._python(MANAGE, *arguments, **options)

    def start(self, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        """Start `keyjury serve`, always on the same port, and wait until it answers."""
        return self.start_program(MANAGE, "serve", "--port", str(self.port), *arguments, **options)

    def start_program(self, *arguments: str | Path, **options: Any) -> subprocess.Popen[bytes]:
        """Start a Python program that serves on this installation's port."""
        self.server = self._python(*arguments, **options)
        wait_for(self._answers)
        return self.server

    def stop(self) -> None:
        """Kill every server and worker. `start` may follow."""
        while self._processes:
            process = self._processes.pop()
            if process.poll() is None:
                kill_family(process.pid)
            process.wait()

    @contextlib.contextmanager
    def serving(self, *arguments: str) -> Iterator[Self]:
        with self:
            self.start(*arguments)
            yield self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _python(self, *arguments: str | Path, **options: Any) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as log:
            options = {"env": self.environment, "stdout": log, "stderr": log, **options}
            self._processes.append(subprocess.Popen([sys.executable, *arguments], **options))
        return self._processes[-1]

    def _answers(self) -> bool:
        assert self.server.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code == 200
        except httpx.TransportError:
            return False
