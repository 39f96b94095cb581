"""The time to a PDF's first marked page, in a sandbox that has yet to start, beside pdftoppm's bare picture.

python -m benchmarks.pdf_pages FOLDER
"""

import argparse
import subprocess
import time
from pathlib import Path
from statistics import median

from extractor.isolation import Sandbox
from extractor.pdf_pages import Passage, Withheld, picture, places
from extractor.readers import read

MARKS = 600  # as many as a paper's core list has


def ours(data: bytes) -> float:
    text = read(data).text
    starts = range(60, len(text), max(len(text) // MARKS, 1))
    passages = [Passage(text[at - 60 : at], text[at : at + 15], text[at + 15 : at + 75]) for at in starts]
    start = time.perf_counter()
    with Sandbox(seconds=60) as sandbox:
        sandbox.call(places, data, passages, Withheld())
        sandbox.call(picture, data, 1, Withheld())
        return time.perf_counter() - start


def pdftoppm(data: bytes) -> float:
    start = time.perf_counter()
    command = ["pdftoppm", "-jpeg", "-singlefile", "-scale-to-x", "1400", "-scale-to-y", "-1", "-"]
    subprocess.run(command, input=data, capture_output=True, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = [path.read_bytes() for path in sorted(parser.parse_args().folder.glob("*.pdf"))]
    own, peer = list(map(ours, files)), list(map(pdftoppm, files))
    print(f"{len(files)} PDFs: median {median(own):.2f} s, slowest {max(own):.2f} s")
    print(f"pdftoppm: median {median(peer):.2f} s; keyjury / pdftoppm: {median(own) / median(peer):.1f}")
