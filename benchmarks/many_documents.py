"""`keyjury extract` on a folder's PDFs, with one job and with two, beside pdftotext and YAKE in one run.

python -m benchmarks.many_documents FOLDER

Each is timed as a whole command, start-up included. Needs pdftotext, and taskset to pin it to its cores.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from analysis.tables import Column, Table

_PEER = """
import pathlib, subprocess, sys, yake
extractor = yake.KeywordExtractor(lan="en")
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()
    print(extractor.extract_keywords(text))
"""
_KEYJURY = "from studyapp.cli import main; main()"


class Contender(NamedTuple):
    name: str
    cores: int
    arguments: list[str]  # of Python


def contenders(folder: Path) -> list[Contender]:
    extract = ["-c", _KEYJURY, "extract", str(folder), "--format", "json", "--jobs"]
    return [
        Contender("pdftotext and YAKE", 1, ["-c", _PEER, str(folder)]),
        Contender("keyjury, one job", 1, [*extract, "1"]),
        Contender("keyjury, two jobs", 2, [*extract, "2"]),
    ]


def seconds(contender: Contender, bytecode: Path) -> float:
    """Python may keep bytecode, as after `pip install`; without it, compiling libraries is what is timed."""
    cores = ",".join(map(str, psutil.Process().cpu_affinity()[: contender.cores]))
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
    command = ["taskset", "--cpu-list", cores, sys.executable, *contender.arguments]
    start = time.perf_counter()
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{contender.name} failed:\n{finished.stderr}")
    return time.perf_counter() - start


def compare(field: list[Contender], rounds: int, bytecode: Path) -> Table:
    """They take turns, so that other load falls on all alike. A first round warms the disk's cache."""
    _, *timed = ([seconds(contender, bytecode) for contender in field] for _ in range(rounds + 1))
    times = list(zip(*timed, strict=True))
    peer, one_job, _ = medians = list(map(statistics.median, times))
    columns = [
        Column("Command"),
        Column("Cores", "d"),
        Column("Seconds, median", ".1f"),
        Column("Range"),
        Column("Times the peer's time", ".2f"),
        Column("Times as fast as one job", ".2f"),
    ]
    rows = [
        [name, cores, median, f"{min(each):.1f} to {max(each):.1f}", median / peer, one_job / median]
        for (name, cores, _), each, median in zip(field, times, medians, strict=True)
    ]
    return Table(columns, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="its PDFs are read, and its other files left out")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    pdfs = sorted(options.folder.glob("*.pdf"))
    if not pdfs or options.rounds < 1:
        parser.error("it takes a folder with PDFs, and at least one round")
    if (
        not (shutil.which("pdftotext") and shutil.which("taskset"))
        or len(psutil.Process().cpu_affinity()) < 2
    ):
        parser.error("it needs pdftotext, taskset and two cores")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as bytecode:
        for pdf in pdfs:
            shutil.copy(pdf, folder)
        table = compare(contenders(Path(folder)), options.rounds, Path(bytecode))
    print(f"{len(pdfs)} PDFs\n\n{table.markdown()}")


if __name__ == "__main__":
    main()
