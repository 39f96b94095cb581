"""jury's processor time from raw text to phrases, beside pke's MPRank on the same texts in one run.

python -m benchmarks.jury_speed $DATASETS/inspec $DATASETS/kptimes $DATASETS/semeval2010
"""

import argparse
import logging
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from threadpoolctl import threadpool_limits

import extractor
from analysis.benchmark.datasets import load
from analysis.tables import Column, Table
from benchmarks.ranking_speed import mean_seconds, run_pke
from extractor.pipeline import pipeline_folder


def pke_pipeline() -> Any:
    nlp = spacy.load(pipeline_folder(), disable=["parser", "ner"])
    nlp.add_pipe("sentencizer")
    return nlp


def row(dataset: Path, documents: int) -> list[Any]:
    """Called as its README shows, pke loads spaCy for each text; it can also be handed a loaded one."""
    texts = [example.document.text for example in islice(load(dataset).test, documents + 1)]
    seconds = mean_seconds(
        {
            "jury": partial(extractor.extract, model="jury"),
            "as shown": lambda text: run_pke("MultipartiteRank", text, spacy_model=pke_pipeline()),
            "kept": partial(run_pke, "MultipartiteRank", spacy_model=pke_pipeline()),
        },
        texts,
    )
    words, ours = sum(len(text.split()) for text in texts[1:]) / (len(texts) - 1), seconds["jury"]
    return [dataset.name, words, 1000 * ours, seconds["as shown"] / ours, seconds["kept"] / ours]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path, nargs="+")
    parser.add_argument("--documents", type=int, default=4)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    columns = [
        Column("Texts"),
        Column("Words", ",.0f"),
        Column("jury, ms", ",.0f"),
        Column("Times as fast as pke's MPRank", ".1f"),
        Column("With pke's spaCy kept loaded", ".1f"),
    ]
    with threadpool_limits(1):
        print(Table(columns, [row(path, options.documents) for path in options.datasets]).markdown())


if __name__ == "__main__":
    main()
