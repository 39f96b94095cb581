"""How each model's processor time and memory grow from 8,000 to 80,000 words of real papers.

python -m benchmarks.long_documents $DATASETS/semeval2010 [MODEL...]
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import extractor
from analysis.benchmark.datasets import load
from analysis.tables import Column, Table
from extractor import registry

SHORT, LONG = 8_000, 80_000


def texts(dataset: Path, lengths: list[int]) -> list[str]:
    """Join papers into texts of these lengths. None repeats, so the vocabulary grows as in a real book."""
    words = _words(dataset)
    return ["".join(islice(words, length)) for length in lengths]


def _words(dataset: Path) -> Iterator[str]:
    for example in load(dataset).test:
        for block in example.document.kept_blocks:
            *first, last = block.text.split()
            yield from (f"{word} " for word in first)
            yield f"{last}\n\n"


def measure(model: str, texts: list[str]) -> list[Any]:
    """Run in a new process, whose peak memory is then this model's."""
    seconds = []
    for text in texts:
        start = time.process_time()
        extractor.extract(text, model)
        seconds.append(time.process_time() - start)
    _, before, long, after = seconds
    short = (before + after) / 2
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return [model, short, long, long / short, peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="a dataset of full papers")
    parser.add_argument("models", nargs="*", default=[m.name for m in registry.available() if m.ready])
    options = parser.parse_args()
    warm_up_and_inputs = texts(options.dataset, [1000, SHORT, LONG, SHORT])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = [pool.submit(measure, model, warm_up_and_inputs).result() for model in options.models]
    times = [Column(f"{words:,} words, s", ".2f") for words in (SHORT, LONG)]
    print(Table([Column("Model"), *times, Column("Ratio", ".1f"), Column("Peak MB", ".0f")], rows).markdown())


if __name__ == "__main__":
    main()
