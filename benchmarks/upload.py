"""From uploading a 5,000-word PDF to having its phrases, on a warm worker."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from analysis.tables import Column, Table
from benchmarks.workload import pdf
from tests.installation import Installation
from tests.remote_judge import RemoteJudge

RUNS = 10
COLUMNS = [Column("Document"), Column("Words", ","), Column("Median, s", ".2f"), Column("Slowest, s", ".2f")]


def measure(site: Installation, name: str, data: bytes) -> list[object]:
    seconds = []
    for _ in range(RUNS):
        judge = RemoteJudge(site.url)  # the same judge would get their first upload back
        started = time.perf_counter()
        document = judge.await_status(judge.upload(data, name), every=0.05)
        seconds.append(time.perf_counter() - started)
        assert document["phrases"], document["error"]
    return [name, document["words"], statistics.median(seconds), max(seconds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="real papers to time as well")
    papers = {
        "generated.pdf": pdf(5000),
        **{path.name: path.read_bytes() for path in parser.parse_args().files},
    }
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)).serving() as site:
        first = RemoteJudge(site.url)
        first.await_status(first.upload(b"A short text shows that the worker has finished warming up."))
        print(Table(COLUMNS, [measure(site, name, data) for name, data in papers.items()]).markdown())


if __name__ == "__main__":
    main()
