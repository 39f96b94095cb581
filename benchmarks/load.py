"""Judges who each save a verdict a second while papers are extracted, on SQLite and on PostgreSQL.

It fails below the floor: no error, nothing lost, and with up to 100 judges a p95 under 100 ms.
"""

import argparse
import contextlib
import http.client
import json
import random
import statistics
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from analysis.tables import Column, Table
from benchmarks.workload import VERDICTS, pdf, require_verdicts
from tests.installation import Installation
from tests.remote_judge import RemoteJudge, paper
from tests.services import PostgreSQL, Redis

FLOOR_JUDGES, FLOOR_P95_MS = 100, 100
SLOTS = 2  # the default; as many uploaders keep every slot busy
COLUMNS = [
    *(Column(name) for name in ("Database", "Judges", "Saves", "Errors", "Lost", "Papers extracted")),
    *(Column(f"{name}, ms", ".1f") for name in ("p50", "p95", "p99")),
]


@dataclass
class Review:
    judge: RemoteJudge
    document_id: str
    milliseconds: list[float] = field(default_factory=list)
    acknowledged: dict[str, str] = field(default_factory=dict)
    errors: int = 0

    def judge_steadily(self, port: int, phrases: list[str], start: float) -> None:
        """Save on a fixed beat, and time each save from its beat: a slow answer cannot hide the next wait."""
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        for second, phrase in enumerate(phrases):
            time.sleep(max(0, start + second - time.perf_counter()))
            self._save(connection, phrase, random.choice(VERDICTS))
            self.milliseconds.append(1000 * (time.perf_counter() - start - second))
        connection.close()

    def unjudged(self) -> list[str]:
        return [
            each["id"] for each in self.judge.document(self.document_id)["phrases"] if not each["verdict"]
        ]

    def lost(self) -> int:
        stored = {each["id"]: each["verdict"] for each in self.judge.document(self.document_id)["phrases"]}
        return sum(stored[phrase] != verdict for phrase, verdict in self.acknowledged.items())

    def _save(self, connection: http.client.HTTPConnection, phrase: str, verdict: str) -> None:
        body = json.dumps(
            {"verdict": verdict, "operation": uuid.uuid4().hex, "version": 0, "active_ms": 1000}
        )
        headers = {"Authorization": f"Token {self.judge.token}", "Content-Type": "application/json"}
        try:
            connection.request("PUT", f"/api/v1/phrases/{phrase}/judgment/", body.encode(), headers)
            answer = connection.getresponse()
            answer.read()
        except (OSError, http.client.HTTPException):
            connection.close()
            self.errors += 1
            return
        if answer.status == 200:
            self.acknowledged[phrase] = verdict
        else:
            self.errors += 1


@contextlib.contextmanager
def papers_being_extracted(site: Installation, original: bytes) -> Iterator[list[str]]:
    """Keep a copy of the PDF running and another waiting for every slot; yield how each one ended."""
    endings: list[str] = []
    stop = threading.Event()

    def keep_uploading(judge: RemoteJudge) -> None:
        def upload() -> str:
            return judge.upload(original + f"%{uuid.uuid4()}\n".encode(), "paper.pdf")

        running = upload()
        while not stop.is_set():
            waiting = upload()
            endings.append(judge.await_status(running, every=0.5)["status"])
            running = waiting

    with ThreadPoolExecutor(SLOTS) as pool:
        uploaders = [pool.submit(keep_uploading, RemoteJudge(site.url)) for _ in range(SLOTS)]
        try:
            yield endings
        finally:
            stop.set()
        for uploader in uploaders:
            uploader.result()


def sign_up(site: Installation, judges: int) -> list[tuple[RemoteJudge, str]]:
    """Return judges with a document each, once all are extracted."""
    uploads = [(judge := RemoteJudge(site.url), judge.upload(paper())) for _ in range(judges)]
    for judge, document_id in uploads:
        judge.await_status(document_id)
    return uploads


def measure(site: Installation, reviews: list[Review], seconds: int, original: bytes) -> list[Any]:
    judges = len(reviews)
    lists = [review.unjudged()[:seconds] for review in reviews]
    with papers_being_extracted(site, original) as endings, ThreadPoolExecutor(judges) as pool:
        start = time.perf_counter() + 2
        starts = [start + random.random() for _ in reviews]
        list(pool.map(Review.judge_steadily, reviews, [site.port] * judges, lists, starts))
        extracted = endings.count("ready")
    times = [milliseconds for review in reviews for milliseconds in review.milliseconds]
    percentiles = statistics.quantiles(times, n=100)
    errors = sum(review.errors for review in reviews) + endings.count("failed")
    lost = sum(review.lost() for review in reviews)
    return [judges, len(times), errors, lost, extracted, *(percentiles[p - 1] for p in (50, 95, 99))]


@contextlib.contextmanager
def installation(database: str) -> Iterator[Installation]:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = {"KEYJURY_WORKER_SLOTS": str(SLOTS), "KEYJURY_RATE_LIMITS": "off"}
        if database == "postgresql":
            environment["DATABASE_URL"] = stack.enter_context(PostgreSQL()).new_database()
            environment["KEYJURY_QUEUE_URL"] = stack.enter_context(Redis()).url
        yield stack.enter_context(Installation(folder, **environment).serving())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judges", type=int, nargs="+", default=[FLOOR_JUDGES], help="a round for each")
    parser.add_argument("--seconds", type=int, default=15, help="the length of a round")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], action="append")
    parser.add_argument("--pdf", type=Path, help="the paper to extract (default: 5,000 generated words)")
    options = parser.parse_args()
    original = options.pdf.read_bytes() if options.pdf else pdf(5000)
    rows = []
    for database in options.database or ["sqlite", "postgresql"]:
        with installation(database) as site:
            require_verdicts(site, options.seconds * len(options.judges))
            uploads = sign_up(site, max(options.judges))
            for judges in options.judges:
                reviews = [Review(*upload) for upload in uploads[:judges]]
                rows.append([database, *measure(site, reviews, options.seconds, original)])
    print(Table(COLUMNS, rows).markdown())
    if below := [f"{row[0]} with {row[1]} judges" for row in rows if _is_below_floor(*row[1:])]:
        raise SystemExit(f"Below the floor: {', '.join(below)}.")


def _is_below_floor(
    judges: int, saves: int, errors: int, lost: int, papers: int, *percentiles: float
) -> bool:
    return bool(errors or lost) or (judges <= FLOOR_JUDGES and percentiles[1] >= FLOOR_P95_MS)


if __name__ == "__main__":
    main()
