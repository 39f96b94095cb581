"""Recall beside the predictions that Schutz (2008) released, each list cut to the length of his.

python -m benchmarks.recall_2008 $DATASETS/pubmed $DATASETS/published/schutz2008_predictions.jsonl.gz \
    results/predictions/pubmed/jury.jsonl
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from analysis.benchmark import datasets, predictions, schutz
from analysis.benchmark.datasets import Gold
from analysis.benchmark.predictions import Predictions
from analysis.tables import Column, Table

RECALLS = {"Strict recall": schutz.STRICT, "Fair": schutz.FAIR, "Relaxed": schutz.RELAXED}


def row(path: Path, gold: dict[str, Gold], released: Predictions) -> list[Any]:
    lists = predictions.read(path)
    kinds = Counter(
        match.kind
        for document, items in gold.items()
        for match in schutz.match(lists.get(document, [])[: len(released.get(document, []))], items)
    )
    items = sum(map(len, gold.values()))
    recalls = [100 * schutz.credit(kinds, weights) / items for weights in RECALLS.values()]
    return [path.name.partition(".")[0], kinds.total(), *recalls]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("released", type=Path, help="the 2008 system's predictions")
    parser.add_argument("predictions", type=Path, help="from `keyjury benchmark`, with or without --sample")
    options = parser.parse_args()
    covered = predictions.read(options.predictions)
    gold = {e.id: e.gold for e in datasets.load(options.dataset).test if e.id in covered}
    released = predictions.read(options.released)
    columns = [Column("System"), Column("Phrases", ",d"), *(Column(name, ".1f") for name in RECALLS)]
    rows = [row(path, gold, released) for path in [options.released, options.predictions]]
    print(f"{len(gold):,} documents.\n")
    print(Table(columns, rows).markdown())


if __name__ == "__main__":
    main()
