"""Our extractors' speed beside pke's and YAKE's, in processor time on the same papers in one run.

python -m benchmarks.ranking_speed $DATASETS/semeval2010
"""

import argparse
import gc
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any, TypeVar

import pke
import spacy
import yake
from threadpoolctl import threadpool_limits

import extractor
from analysis.benchmark.datasets import load
from analysis.benchmark.tag_cache import Tagged
from analysis.tables import Column, Table
from extractor import registry
from extractor.models.pke_adapter import universal_sentences
from extractor.pipeline import pipeline_folder
from extractor.stemming import stem
from extractor.tagged import TaggedDocument

GRAPH_MODELS = {"textrank": "TextRank", "positionrank": "PositionRank", "mprank": "MultipartiteRank"}
FEW = 10  # papers, for the comparisons in which pke takes seconds on each

Input = TypeVar("Input")


def mean_seconds(contenders: dict[str, Callable[[Input], object]], inputs: list[Input]) -> dict[str, float]:
    """Take turns on each input, so that load on the machine hits all alike. The first only warms up."""
    stem.cache_clear()
    totals = dict.fromkeys(contenders, 0.0)
    for index, each in enumerate(inputs):
        for name, work in contenders.items():
            gc.collect()
            gc.freeze()  # so that nobody pays for walking the others' objects
            start = time.process_time()
            work(each)
            totals[name] += time.process_time() - start if index else 0
    return {name: total / (len(inputs) - 1) for name, total in totals.items()}


def run_pke(name: str, source: Any, **options: Any) -> object:
    """The four calls of pke's README."""
    model = getattr(pke.unsupervised, name)()
    model.load_document(input=source, language="en", **options)
    model.candidate_selection()
    model.candidate_weighting()
    return model.get_n_best(n=10)


def ranking_row(ours: str, theirs: str, papers: list[TaggedDocument]) -> list[Any]:
    """Both sides start from the same tokens and tags, and do their own stemming and candidates."""
    model = registry.load(ours, profile="paper")
    seconds = mean_seconds(
        {"ours": lambda pair: model.rank(pair[0]), "pke": lambda pair: run_pke(theirs, pair[1])},
        [(replace(paper), universal_sentences(paper)) for paper in papers],  # copies remember no stems
    )
    times = 1000 * seconds["ours"], 1000 * seconds["pke"]
    return [ours, len(papers) - 1, *times, times[1] / times[0]]


def from_tags(papers: list[TaggedDocument]) -> Table:
    columns = [Column("From tagged text"), Column("Papers", "d"), Column("Ours, ms", ",.1f")]
    rows = [
        ranking_row(ours, theirs, papers[: FEW + 1] if ours == "mprank" else papers)
        for ours, theirs in GRAPH_MODELS.items()
    ]
    return Table([*columns, Column("pke, ms", ",.0f"), Column("Times as fast", ".1f")], rows)


def from_text(texts: list[str]) -> Table:
    """In pke's favour, it is handed a loaded spaCy pipeline and need not load one for each paper."""
    nlp = spacy.load(pipeline_folder(), exclude=["parser", "ner"])
    nlp.add_pipe("sentencizer")
    contenders: dict[str, Callable[[str], object]] = {
        "pke's TopicRank": partial(run_pke, "TopicRank", spacy_model=nlp),
        **{name: partial(extractor.extract, model=name) for name in (registry.DEFAULT_MODEL, "mprank")},
        "YAKE, which uses no tagger": yake.KeywordExtractor(lan="en", top=10).extract_keywords,
    }
    seconds = mean_seconds(contenders, texts)
    rows = [[name, 1000 * each, seconds["pke's TopicRank"] / each] for name, each in seconds.items()]
    return Table([Column("From raw text"), Column("ms", ",.0f"), Column("Times as fast as pke", ".1f")], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="a dataset of full papers")
    logging.disable(logging.WARNING)
    examples = Tagged(load(parser.parse_args().dataset).test)
    papers = [example.tagged for example in islice(examples, 100) if example.tagged]
    print(f"The papers have {mean(paper.document.words for paper in papers):,.0f} words on average.\n")
    with threadpool_limits(1):
        print(from_tags(papers).markdown(), end="\n\n", flush=True)
        print(from_text([paper.document.text for paper in papers[: FEW + 1]]).markdown())


if __name__ == "__main__":
    main()
