"""F@10 outside English beside pke and YAKE, on one dataset in one run. It fails if `mprank` is behind pke.

python -m benchmarks.languages $DATASETS/termith
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pke
import spacy
from scipy import stats

from analysis.benchmark import datasets, gallina
from analysis.benchmark.datasets import Record
from analysis.benchmark.tag_cache import tag_record
from analysis.tables import Column, Table
from extractor import registry
from extractor.pipeline import pipeline_folder, pipeline_name
from extractor.tagged import TaggedDocument

Ranker = Callable[[TaggedDocument], list[str]]

OURS = ("firstphrases", "textrank", "positionrank", "mprank", "tfidf", "kea")
TARGET, PEER = "mprank,profile=paper", "pke's MultipartiteRank, from the text"


def as_shipped(spec: str) -> Ranker:
    """Nothing is fitted on the dataset, since a study's documents get the model as it ships."""
    model = registry.load(spec)
    return lambda document: [phrase.text for phrase in model.rank(document)]


def pke_alone(language: str) -> Ranker:
    """The calls of pke's README, with its own tokens and tags from the same spaCy pipeline."""
    nlp = spacy.load(pipeline_folder(language), exclude=["parser", "ner"])
    nlp.add_pipe("sentencizer")

    def rank(document: TaggedDocument) -> list[str]:
        model = pke.unsupervised.MultipartiteRank()
        text = ". ".join(block.text.removesuffix(".") for block in document.document.kept_blocks) + "."
        model.load_document(input=text, language=language, spacy_model=nlp)
        model.candidate_selection()
        model.candidate_weighting()
        return [phrase for phrase, _ in model.get_n_best(n=10)]

    return rank


def f_at_10(record: Record, kind: str, rank: Ranker) -> float:
    phrases, language = rank(tag_record(record)), record.document.language
    return 100 * gallina.score(phrases, record.gold[kind], record.stemmed, language=language).f


def row(name: str, own: np.ndarray, peer: np.ndarray) -> list[object]:
    if own is peer:
        return [name, own.mean(), 1.0, ""]
    low, high = stats.ttest_rel(own, peer).confidence_interval()
    return [name, own.mean(), own.mean() / peer.mean(), f"{low:+.1f} to {high:+.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="in one language")
    split = datasets.load(parser.parse_args().dataset).test
    language = next(split.records()).document.language
    specs = [f"{name},profile={profile}" for profile in ("paper", "study") for name in OURS]
    rankers = {PEER: pke_alone(language)} | {
        spec: as_shipped(spec) for spec in ["pke:MultipartiteRank", "pke:YAKE", "yake", *specs]
    }
    found = {
        name: np.array([f_at_10(record, split.kind, rank) for record in split.records()])
        for name, rank in rankers.items()
    }
    columns = [Column("Model"), Column("F@10", ".1f"), Column("Times pke", ".2f"), Column("Less pke, 95%")]
    print(f"{len(found[PEER]):,} documents, tagged by {pipeline_name(language)}.\n")
    print(Table(columns, [row(name, own, found[PEER]) for name, own in found.items()]).markdown())
    if found[TARGET].mean() < max(found[PEER].mean(), found["pke:MultipartiteRank"].mean()):
        sys.exit("mprank is behind pke's MultipartiteRank.")


if __name__ == "__main__":
    main()
