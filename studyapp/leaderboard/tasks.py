"""The leaderboard's jobs. Each may be killed and run again, on any worker."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import shorten
from typing import Any

from more_itertools import chunked
from pydantic import TypeAdapter

from analysis import archives
from analysis.benchmark import datasets, parallel, runner
from analysis.benchmark.contenders import Fitting, require_served
from analysis.benchmark.datasets import Dataset, DatasetError, Record, Split
from analysis.benchmark.evaluation import METRICS, Evaluation, Settings, System, evaluate
from analysis.benchmark.overlap import Index
from analysis.benchmark.predicting import predict
from analysis.benchmark.predictions import Predictions
from analysis.benchmark.presence import StemmedText
from analysis.benchmark.protocols import KPEVAL
from analysis.benchmark.survey import Survey, survey
from extractor.drafts import drafted
from studyapp.core.artifacts import local_path
from studyapp.core.sqlite import in_turns
from studyapp.jobs.attempt import Attempt
from studyapp.leaderboard.models import Benchmark, Entry, GoldDocument, Prediction, Scoring


def read_dataset(benchmark: Benchmark, attempt: Attempt) -> None:
    attempt.progress("Checking the records")
    with _opened(benchmark) as dataset:
        for split in dataset.splits.values():
            survey(split)
        test = dataset.test.with_gold(benchmark.kind or None)
        documents = [_document(benchmark, test.kind, *pair) for pair in enumerate(test.records(), start=1)]
    benchmark.kind, benchmark.size = test.kind, len(documents)
    if not any(document.gold for document in documents):
        raise DatasetError("No document has gold keyphrases. Add them, and upload the dataset again.")
    with attempt.transaction():
        benchmark.documents.all().delete()
    _store(documents, attempt)
    with attempt.finish():
        benchmark.save(update_fields=["kind", "size"])


def score_entry(entry: Entry, attempt: Attempt) -> None:
    attempt.progress("Reading the dataset")
    with _opened(entry.benchmark) as dataset:
        test = dataset.test.with_gold(entry.benchmark.kind)
        found = survey(test)
        journal = _DatabaseJournal(entry, attempt, found.ids)
        if entry.is_uploaded:
            system = _uploaded(entry, found, journal)
        else:
            system = _run(entry, dataset, test, found, journal)
        attempt.progress("Scoring")
        [evaluation] = evaluate(test, found.fingerprint, [system], Settings(), found.census)
        [kpeval] = evaluate(test, found.fingerprint, [system], Settings(protocol=KPEVAL), found.census)
    entry.f_at_10, entry.missing = evaluation.mean(METRICS["f_at_10"]), len(evaluation.missing)
    entry.learned_from = evaluation.learned_from
    content = {"evaluation": _as_json(evaluation), "kpeval": _as_json(kpeval)}
    with attempt.finish():
        Scoring.objects.update_or_create(entry=entry, defaults=content)
        entry.save(update_fields=["f_at_10", "missing", "learned_from"])


def _as_json(evaluation: Evaluation) -> str:
    return TypeAdapter(Evaluation).dump_json(evaluation).decode()


class _DatabaseJournal:
    def __init__(self, entry: Entry, attempt: Attempt, ids: list[str]) -> None:
        self.attempt = attempt
        self._entry, self._ids = entry, ids
        self._positions = {document: position for position, document in enumerate(ids, start=1)}

    def resume(self, key: str) -> Predictions:
        if self._entry.journal_key != key:
            self._entry.journal_key = key
            with self.attempt.transaction():
                self._entry.predictions.all().delete()
                self._entry.save(update_fields=["journal_key"])
        saved = self._entry.predictions.values_list("position", "phrases")
        return {self._ids[position - 1]: phrases for position, phrases in saved}

    def record(self, found: Predictions) -> None:
        rows = [
            Prediction(entry=self._entry, position=self._positions[document], phrases=phrases)
            for document, phrases in found.items()
            if document in self._positions
        ]
        _store(rows, self.attempt)


def _store(rows: Sequence[Any], attempt: Attempt) -> None:
    for batch in in_turns(chunked(rows, 500)):
        with attempt.transaction():
            type(batch[0]).objects.bulk_create(batch, ignore_conflicts=True)


def _uploaded(entry: Entry, found: Survey, journal: _DatabaseJournal) -> System:
    assert entry.artifact is not None
    path = local_path(entry.artifact, entry.filename)
    with _named_as_uploaded(path, entry.filename or entry.artifact.name):
        system = runner.system_from_file(entry.name, path, found)
    journal.record(system.predictions)
    return system


def _run(entry: Entry, dataset: Dataset, test: Split, found: Survey, journal: _DatabaseJournal) -> System:
    found.require_texts()
    spec = str(local_path(entry.artifact)) if entry.artifact else entry.spec
    require_served(spec, entry.name, test, found)
    progress = journal.attempt.progress
    with parallel.Pool(parallel.cores()) as pool, tempfile.TemporaryDirectory() as scratch:
        fitting = Fitting(test, found, dataset.train, lambda: Index([test]), pool, progress)
        contender = fitting.contender(spec, Path(scratch, "model"), entry.name)
        return predict(test, found, [(contender, journal)], pool, progress)[0]


def _document(benchmark: Benchmark, kind: str, position: int, record: Record) -> GoldDocument:
    gold = record.gold.get(kind, ())
    return GoldDocument(
        benchmark=benchmark,
        position=position,
        key=record.id,
        title=shorten(record.title or (record.text or "")[:400], 120, placeholder="…"),
        gold=gold,
        stemmed=record.stemmed,
        absent=[] if record.text is None else StemmedText(record).absent(gold, record.stemmed),
        language=record.rules,
    )


@contextmanager
def _opened(benchmark: Benchmark) -> Iterator[Dataset]:
    path = local_path(benchmark.artifact, benchmark.filename)
    if archives.is_archive(path) and not path.name.lower().endswith(".xlsx"):  # which is a zip too
        path = _unpacked(path)
    with _named_as_uploaded(path, benchmark.filename or benchmark.artifact.name):
        yield datasets.load(path, benchmark.name, language=benchmark.language)


def _unpacked(archive: Path) -> Path:
    folder = archive.with_name(f"{archive.name}-unpacked")
    if not folder.exists():
        with drafted(folder) as draft:
            draft.mkdir()
            archives.unpack(archive, draft)
    return archives.innermost(folder)


@contextmanager
def _named_as_uploaded(path: Path, filename: str) -> Iterator[None]:
    """A refusal names the admin's file, not the worker's copy."""
    try:
        yield
    except DatasetError as error:
        raise DatasetError(str(error).replace(os.fspath(path), filename)) from error
