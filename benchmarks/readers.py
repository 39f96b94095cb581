"""The readers beside default pdfminer.six and pdftotext: expectations met, seconds a page, and growth.

python -m benchmarks.readers FOLDER
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pypdfium2
from pdfminer.high_level import extract_text

from benchmarks import expectations
from benchmarks.expectations import Entry
from extractor.errors import UnreadableDocument
from extractor.isolation import Sandbox
from extractor.readers import read

LENGTHS = (50, 150, 500)  # pages


def with_keyjury(data: bytes) -> str:
    return read(data).text


def with_pdfminer(data: bytes) -> str:
    return extract_text(io.BytesIO(data))


def with_pdftotext(data: bytes) -> str:
    return subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True).stdout.decode()


def cpu_seconds() -> float:
    """Of this process and the programs that it ran, so that other load on the machine cancels out."""
    return sum(os.times()[:4])


def compare(folder: Path, entries: list[Entry]) -> None:
    readers: dict[str, Callable[[bytes], str]] = {"keyjury": with_keyjury, "pdfminer.six": with_pdfminer}
    if shutil.which("pdftotext"):
        readers["pdftotext"] = with_pdftotext
    met, seconds, pages = dict.fromkeys(readers, 0), dict.fromkeys(readers, 0.0), 0
    for entry in entries:
        data = (folder / entry["file"]).read_bytes()
        pages += len(pypdfium2.PdfDocument(data))
        for name, reader in readers.items():
            start = cpu_seconds()
            text = reader(data)
            seconds[name] += cpu_seconds() - start
            met[name] += expectations.count(entry) - len(expectations.misses(entry, text))
    total = sum(map(expectations.count, entries))
    print(f"\n{len(entries)} PDFs, {pages} pages\n")
    print(
        f"| reader | expectations met, of {total} | seconds a page | times pdfminer.six |\n|---|--:|--:|--:|"
    )
    for name, taken in seconds.items():
        print(f"| {name} | {met[name]} | {taken / pages:.3f} | {taken / seconds['pdfminer.six']:.2f} |")


def check_all(folder: Path, entries: list[Entry]) -> None:
    passed = refused = 0
    for entry in entries:
        try:
            misses = expectations.misses(entry, with_keyjury((folder / entry["file"]).read_bytes()))
        except UnreadableDocument as error:
            misses = [] if expectations.is_right_refusal(entry, error.message) else [error.message]
            refused += not misses
        passed += not misses
        for miss in misses:
            print(f"{entry['file']} {miss}", file=sys.stderr)
    print(f"\n{passed} of {len(entries)} files meet every expectation, {refused} of them by a right refusal.")


def growth(paper: Path) -> None:
    print(f"{paper.name}, repeated\n")
    print("| pages | seconds | seconds a page | MB added | MB a page |\n|--:|--:|--:|--:|--:|")
    for pages in LENGTHS:
        with Sandbox(seconds=3600) as fresh_process:
            seconds, megabytes = fresh_process.call(cost, repeated(paper, 1), repeated(paper, pages))
        print(
            f"| {pages} | {seconds:.1f} | {seconds / pages:.3f} | {megabytes:.0f} | {megabytes / pages:.2f} |"
        )


def repeated(paper: Path, pages: int) -> bytes:
    source, copy, file = pypdfium2.PdfDocument(paper), pypdfium2.PdfDocument.new(), io.BytesIO()
    copy.import_pages(source, [number % len(source) for number in range(pages)])
    copy.save(file)
    return file.getvalue()


def cost(warm_up: bytes, data: bytes) -> tuple[float, float]:
    """The CPU seconds of a reading, and the megabytes by which it raises the process's memory."""
    read(warm_up)
    process = psutil.Process()
    start, sizes = cpu_seconds(), [process.memory_info().rss]
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read, data)
        while not reading.done():
            time.sleep(0.1)
            sizes.append(process.memory_info().rss)
    reading.result()
    return cpu_seconds() - start, (max(sizes) - sizes[0]) / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="documents and their expected.json")
    folder = parser.parse_args().folder
    entries = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    pdfs = [entry for entry in entries if entry["outcome"] == "read" and entry["file"].endswith(".pdf")]
    growth(folder / pdfs[0]["file"])
    compare(folder, pdfs)
    check_all(folder, entries)


if __name__ == "__main__":
    from benchmarks import readers  # the sandbox finds `cost` by its module's name, which __main__ is not

    readers.main()
