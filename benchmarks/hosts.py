"""A worker on a second host, whose cable is pulled at the worst moment: how long until its job is done?

The hosts are Linux network namespaces, so this needs root and iproute2. The machine's own is left alone.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from analysis.tables import Column, Table
from tests.installation import MANAGE, Installation, kill_family, wait_for
from tests.remote_judge import RemoteJudge, paper
from tests.services import PostgreSQL

NEAR, FAR = "192.0.2.1", "192.0.2.2"
# A worker that stalls while it stores its result, and so holds the lock on its job's row.
_STALLING_WORKER = """
import time
from django.core.management import call_command
from studyapp.documents import pooling
save = pooling.Pool.save
def stall_once(pool):
    pooling.Pool.save = save
    print("storing", flush=True)
    time.sleep(5)
    save(pool)
pooling.Pool.save = stall_once
call_command("worker")
"""


class ReachablePostgreSQL(PostgreSQL):
    def _command(self) -> list[str]:
        with (self.folder / "data" / "pg_hba.conf").open("a") as rules:
            rules.write(f"host all all {FAR}/32 trust\n")
        return [*super()._command(), "-h", f"127.0.0.1,{NEAR}"]


def ip(command: str, *, on: list[str] | None = None) -> None:
    subprocess.run([*(on or []), "ip", *command.split()], check=True)


@contextlib.contextmanager
def far_host() -> Iterator[list[str]]:
    """Yield what to put before a command to run it there."""
    with subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE) as holder:
        namespace = Path(f"/proc/{holder.pid}/ns/net")
        wait_for(lambda: namespace.readlink() != Path("/proc/self/ns/net").readlink())
        there = ["nsenter", f"--net={namespace}"]
        ip("link set lo up")
        ip(f"link add near type veth peer name far netns {holder.pid}")
        for end, address, host in [("near", NEAR, None), ("far", FAR, there)]:
            ip(f"address add {address}/30 dev {end}", on=host)
            ip(f"link set {end} up", on=host)
        yield there


def seconds_until_ready(judge: RemoteJudge, document_id: str) -> float:
    started = time.monotonic()
    assert judge.await_status(document_id, every=0.5)["status"] == "ready"
    return time.monotonic() - started


def measure(folder: Path, stack: contextlib.ExitStack) -> list[list[object]]:
    there = stack.enter_context(far_host())
    url = stack.enter_context(ReachablePostgreSQL()).new_database()
    site = stack.enter_context(Installation(folder / "near", DATABASE_URL=url).serving("--no-worker"))
    far = Installation(folder / "far", DATABASE_URL=url.replace("127.0.0.1", NEAR))
    command = [*there, sys.executable, str(MANAGE), "shell", "--no-imports", "--command", _STALLING_WORKER]
    worker = subprocess.Popen(command, env=far.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    stack.callback(kill_family, worker.pid)

    judge = RemoteJudge(site.url)
    document_id = judge.upload(paper())
    assert worker.stdout
    assert worker.stdout.readline() == b"storing\n"
    ip("link set far down", on=there)
    spare = site.spawn("worker")
    taken_over = seconds_until_ready(judge, document_id)
    spare.terminate()
    spare.wait()
    ip("link set far up", on=there)
    back = seconds_until_ready(judge, judge.upload(paper()))
    runs = site.shell("from studyapp.models import Run; print(Run.objects.count())")
    assert runs == "2", "each document is stored once"
    return [
        ["Cable pulled: another worker finishes the job", taken_over],
        ["Cable back: the worker extracts again", back],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--apart", action="store_true", help=argparse.SUPPRESS)
    if not parser.parse_args().apart:
        os.execvp("unshare", ["unshare", "--net", sys.executable, "-m", "benchmarks.hosts", "--apart"])
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        print(Table([Column("Event"), Column("After, s", ".0f")], measure(Path(folder), stack)).markdown())


if __name__ == "__main__":
    main()
