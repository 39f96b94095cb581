"""jury's time from raw text beside pke's MPRank, and its memory on a document of 80,000 words.

python -m benchmarks.jury_cost $DATASETS/inspec $DATASETS/kptimes $DATASETS/semeval2010
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from threadpoolctl import threadpool_limits

import extractor
from analysis.benchmark.datasets import load
from analysis.tables import Column, Table
from benchmarks.ranking_speed import mean_seconds, pke_loaded, pke_ranked
from extractor.pipeline import pipeline_folder

LONG_DOCUMENT_WORDS = 80_000
_EXTRACT = "import sys, pathlib, extractor; extractor.extract(pathlib.Path(sys.argv[1]), 'jury')"


def pke_pipeline() -> Any:
    nlp = spacy.load(pipeline_folder(), disable=["parser", "ner"])
    nlp.add_pipe("sentencizer")
    return nlp


def speed_row(dataset: Path, documents: int) -> list[Any]:
    """Called as its README shows, pke loads spaCy for each text; it can also be handed a loaded one."""
    texts = [example.document.text for example in islice(load(dataset).test, documents + 1)]
    kept = pke_pipeline()

    def mprank(text: str, nlp: Any = None) -> object:
        return pke_ranked(pke_loaded("MultipartiteRank", text, spacy_model=nlp or pke_pipeline()))

    ours = mean_seconds(partial(extractor.extract, model="jury"), texts)
    as_shown, reusing = mean_seconds(mprank, texts), mean_seconds(partial(mprank, nlp=kept), texts)
    words = sum(len(text.split()) for text in texts[1:]) / documents
    return [dataset.name, words, 1000 * ours, as_shown / ours, reusing / ours]


def long_document(dataset: Path) -> str:
    """Different papers end to end, which have more distinct phrases than one book."""
    texts: list[str] = []
    missing = LONG_DOCUMENT_WORDS
    for example in load(dataset).test:
        texts.append(example.document.text)
        missing -= example.document.words
        if missing <= 0:
            break
    return "\n\n".join(texts)


def peak_megabytes(text: str) -> float:
    """Of a new process that imports, loads, reads, tags and ranks."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.txt")
        path.write_text(text, encoding="utf-8")
        _, status, usage = os.wait4(subprocess.Popen([sys.executable, "-c", _EXTRACT, path]).pid, 0)
    if status:
        sys.exit("The extraction failed.")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path, nargs="+", help="the last one makes the long document")
    parser.add_argument("--documents", type=int, default=5)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    text = long_document(options.datasets[-1])
    print(f"Peak memory for {len(text.split()):,} words: {peak_megabytes(text):,.0f} MB.\n")
    columns = [
        Column("Texts"),
        Column("Words", ",.0f"),
        Column("jury, ms", ",.0f"),
        Column("Times as fast as pke's MPRank", ".1f"),
        Column("With pke's spaCy kept loaded", ".1f"),
    ]
    with threadpool_limits(1):
        print(Table(columns, [speed_row(path, options.documents) for path in options.datasets]).markdown())


if __name__ == "__main__":
    main()
