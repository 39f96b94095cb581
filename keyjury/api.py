"""The public functions. Each imports its work when it is called, so that `import keyjury` is instant."""

from __future__ import annotations

import sys
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from extractor import Document
from extractor.functions import Model

if TYPE_CHECKING:
    import pandas as pd

    from analysis.benchmark.leaderboard import Leaderboard
    from keyjury.scores import Scores
    from keyjury.study import Study

AnyPath: TypeAlias = str | PathLike[str]
Data: TypeAlias = "AnyPath | pd.DataFrame | pd.Series[Any] | Mapping[Any, Any] | Sequence[Any]"


class KeyjuryWarning(UserWarning):
    """What a reader must know of how a score came about, such as documents without predictions."""


def read(path: AnyPath, language: str | None = None) -> Document:
    """Read a PDF, Word, ODT, RTF, HTML, JATS, Markdown or text file, or raise `UnreadableDocument`.

    Its language is detected, unless `language` gives a code such as "fr".
    """
    from extractor.extraction import as_document

    return as_document(Path(path), language)


def benchmark(
    dataset: Data,
    models: Model | Sequence[Model] | Mapping[str, Model],
    *,
    kind: str | None = None,
    baselines: Sequence[Model] = (),
    k: Sequence[int] = (5,),
    top: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    out: AnyPath | None = None,
    protocol: str = "gallina",
    encoder: AnyPath = "",
    language: str | None = None,
) -> Scores:
    """Run models on a dataset, and return a DataFrame with the columns of results.csv, in percent.

    Args:
        dataset: A file or folder, a DataFrame, a list of records, or a list of paths to several datasets.
        models: Specs such as "tfidf", objects with `rank`, or functions from a text to its phrases or
            (phrase, score) pairs, best first. A dictionary names them.
        kind: The kind of gold; by default the first that is listed.
        baselines: The models to test against; by default firstphrases, textrank and tfidf, else the first.
        k: Report F@k too, besides F@10.
        top: Cut every list to this length before scoring.
        sample: Use only this many documents, which `seed` chooses.
        jobs: Processes for the models that are given as specs. Functions and objects run in this one.
        out: A folder for the predictions, tables and report. A second run resumes from it.
        protocol: "gallina" for F@10 and MAP, or "kpeval" for F1@5 and F1@M, semantic scores and diversity.
        encoder: For the semantic scores: a name on the Hugging Face hub, a folder, or "none".
        language: That of every document, such as "fr". By default each record's own, else the dataset's.
    """
    from analysis.benchmark import runner
    from keyjury import arguments

    options = arguments.options(kind, baselines, k, top, sample, seed, protocol, encoder, language, jobs)
    sources, chosen = arguments.datasets(dataset), arguments.models(models)
    with tempfile.TemporaryDirectory() as scratch:
        boards = runner.benchmark(
            sources, chosen, Path(out or scratch).expanduser(), options, jobs, _progress
        )
    return _scores(boards, out)


def score(
    gold: Data,
    predictions: Data,
    *,
    kind: str | None = None,
    baselines: Sequence[str] = (),
    k: Sequence[int] = (5,),
    top: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    out: AnyPath | None = None,
    protocol: str = "gallina",
    encoder: AnyPath = "",
    language: str | None = None,
) -> Scores:
    """Score predictions against gold, and return what `benchmark` does. It takes the same options.

    Args:
        gold: A dataset, or a dictionary from each document's id to its gold phrases.
        predictions: A file, a DataFrame, or a dictionary from each id to its phrases, best first. To compare
            several, give a list of them, or a dictionary from each one's name to it.
    """
    from analysis.benchmark import runner
    from keyjury import arguments

    options = arguments.options(kind, baselines, k, top, sample, seed, protocol, encoder, language)
    return _scores(
        [runner.score(arguments.source(gold, "gold"), arguments.systems(predictions), options)], out
    )


def load_study(path: AnyPath, **filters: Any) -> Study:
    """Open a study's export: its tables as DataFrames, its results and its plotly figures.

    The filters are those of the dashboards: `since` and `until` (days), `document_format`, `authored`,
    `extractor`, `include_unsubmitted` and `held_out`. They apply to results, tables and figures, not frames.
    """
    from keyjury.study import Study

    study = Study(Path(path).expanduser(), **filters)
    if study.notice:
        warnings.warn(study.notice, KeyjuryWarning, stacklevel=2)
    return study


def _scores(boards: Sequence[Leaderboard], out: AnyPath | None) -> Scores:
    from analysis.benchmark import writing
    from keyjury.scores import Scores

    for board in boards:
        for remark in board.warnings():
            warnings.warn(f"{board.dataset}, {remark}", KeyjuryWarning, stacklevel=3)
    if out:
        writing.write(boards, Path(out).expanduser())
    return Scores.of(boards)


def _progress(message: str) -> None:
    print(message, file=sys.stderr)
