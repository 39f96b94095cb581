"""Real PostgreSQL and Redis servers on loopback, for tests and benchmarks.

`python -m tests.services COMMAND...` runs a command with both started and named in its environment.
"""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

import psycopg
import redis

from tests.installation import free_port, kill_family, wait_for

# PostgreSQL refuses to run as root, and Redis should.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def program(name: str) -> str | None:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


def installed() -> bool:
    return all(program(name) for name in ("initdb", "postgres", "redis-server"))


class Service:
    """A server in a scratch folder. After `kill`, `start` brings it back on the same port and files."""

    url: str

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="keyjury-service-"))
        if _USER:
            shutil.chown(self.folder, _USER)

    def start(self) -> None:
        self._process = self._spawn(*self._command())
        wait_for(self._ready, seconds=60)

    def kill(self) -> None:
        """Stop at once, without a checkpoint."""
        if self._process.poll() is None:
            self._crash()
            self._process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def _spawn(self, name: str, *arguments: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("ab") as log:
            command = [program(name) or name, *arguments]
            return subprocess.Popen(command, user=_USER, cwd=self.folder, stdout=log, stderr=log)

    def _ready(self) -> bool:
        assert self._process.poll() is None, (self.folder / "log").read_text()
        return self._answers()

    def _crash(self) -> None:
        kill_family(self._process.pid)

    def _command(self) -> list[str]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class PostgreSQL(Service):
    def __init__(self, durable: bool = True) -> None:
        super().__init__()
        self.url = f"postgresql://keyjury@127.0.0.1:{self.port}/postgres"
        self._durable = durable
        self._numbers = itertools.count(1)
        options = ["--username=keyjury", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        assert self._spawn("initdb", *options, "data").wait() == 0, (self.folder / "log").read_text()

    def new_database(self) -> str:
        """Create an empty database and return its URL."""
        name = f"keyjury_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def _crash(self) -> None:
        """Its immediate shutdown, which needs the same recovery as a power cut, but frees shared memory."""
        self._process.send_signal(signal.SIGQUIT)

    def _command(self) -> list[str]:
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # Tests roll back, so autovacuum would record every table as empty, and a join planned on that
        # can take minutes.
        return ["postgres", *place, *([] if self._durable else ["-F", "-c", "autovacuum=off"])]

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _command(self) -> list[str]:
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self) -> bool:
        try:
            return bool(redis.Redis.from_url(self.url).ping())
        except redis.ConnectionError:
            return False


def main() -> int:
    with PostgreSQL(durable=False) as database, Redis() as queue:
        addresses = {"DATABASE_URL": database.new_database(), "KEYJURY_QUEUE_URL": queue.url}
        return subprocess.run(sys.argv[1:], env={**os.environ, **addresses}).returncode


if __name__ == "__main__":
    sys.exit(main())
