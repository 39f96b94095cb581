"""From datasets and models, or from predictions files, to leaderboards."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from analysis.benchmark import datasets, predictions
from analysis.benchmark.contenders import DEFAULTS, Contender, Fitting
from analysis.benchmark.datasets import Dataset, Split
from analysis.benchmark.evaluation import Settings, System, evaluate
from analysis.benchmark.journal import FileJournal
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.overlap import Index
from analysis.benchmark.parallel import Pool
from analysis.benchmark.predicting import predict
from analysis.benchmark.survey import Survey, survey
from extractor import registry
from extractor.errors import KeyjuryError
from extractor.protocol import Progress


@dataclass(frozen=True)
class Options:
    gold: str | None = None
    settings: Settings = field(default_factory=Settings)
    baselines: Sequence[str] = ()
    sample: int | None = None
    seed: int = 0


def benchmark(
    paths: Sequence[Path], specs: Sequence[str], folder: Path, options: Options, jobs: int, progress: Progress
) -> list[Leaderboard]:
    """Run every model on every dataset, keeping predictions in `folder` and resuming from those there."""
    specs = list(dict.fromkeys(specs))
    _check_baselines(options.baselines, specs)
    for spec in specs:
        registry.describe(spec, **DEFAULTS)
    loaded = _load_all(paths)
    tests = [_test_split(dataset, options) for dataset in loaded]
    surveys = [_checked(test, progress) for test in tests]
    test_documents = cache(lambda: Index(dataset.test for dataset in loaded))
    boards = []
    with Pool(jobs) as pool:
        for dataset, test, found in zip(loaded, tests, surveys, strict=True):
            fitting = Fitting(test, found, dataset.train, test_documents, pool, progress)
            entries = [_entry(fitting, spec, folder) for spec in specs]
            systems = predict(test, found, entries, pool, progress)
            progress(f"{dataset.name}: scoring")
            boards.append(_leaderboard(test, found, systems, options))
    return boards


def score(gold: Path, files: Sequence[Path], options: Options) -> Leaderboard:
    """Score predictions files; each is named after its file."""
    files = _once_each(files)
    names = _distinct(files, [Path(path.name.removesuffix(".gz")).stem for path in files])
    _check_baselines(options.baselines, names)
    test = _test_split(datasets.load(gold), options)
    systems = [system_from_file(name, path) for name, path in zip(names, files, strict=True)]
    return _leaderboard(test, survey(test), systems, options)


def system_from_file(name: str, path: Path) -> System:
    found = predictions.read(path)
    return System(name, found, {"predictions": hashlib.sha256(path.read_bytes()).hexdigest()[:12]})


def _load_all(paths: Sequence[Path]) -> list[Dataset]:
    paths = _once_each(paths)
    names = _distinct(paths, [datasets.load(path).name for path in paths])
    return list(map(datasets.load, paths, names))


def _checked(test: Split, progress: Progress) -> Survey:
    """Read every record before any model runs, so that a bad one cannot end a long run."""
    found = survey(test)
    found.require_texts()
    progress(f"{test.collection}: {len(found.ids):,} {test.name} documents, {test.kind} keyphrases")
    return found


def _entry(fitting: Fitting, spec: str, folder: Path) -> tuple[Contender, FileJournal]:
    place = Path(_file_name(fitting.test.collection), _file_name(spec))
    contender = fitting.contender(spec, folder / "models" / place, spec)
    return contender, FileJournal(folder / "predictions" / f"{place}.jsonl")


def _leaderboard(test: Split, found: Survey, systems: Sequence[System], options: Options) -> Leaderboard:
    evaluations = evaluate(test, found.fingerprint, systems, options.settings)
    return Leaderboard(evaluations, options.baselines)


def _test_split(dataset: Dataset, options: Options) -> Split:
    test = dataset.test.with_gold(options.gold)
    return test.sampled(options.sample, options.seed) if options.sample else test


def _check_baselines(baselines: Sequence[str], models: Sequence[str]) -> None:
    if unknown := [name for name in baselines if name not in models]:
        raise KeyjuryError(
            f'The baseline "{unknown[0]}" is not among the models. Choose from: {", ".join(models)}.'
        )


def _once_each(paths: Sequence[Path]) -> list[Path]:
    return list({path.resolve(): path for path in paths}.values())


def _distinct(paths: Sequence[Path], names: list[str]) -> list[str]:
    """Where names clash, tell them apart by their paths: "inspec" and "corenlp/inspec"."""
    clashing = [path.resolve() for path, name in zip(paths, names, strict=True) if names.count(name) > 1]
    root = os.path.commonpath([path.parent for path in clashing]) if clashing else ""
    return [
        path.resolve().relative_to(root).as_posix() if names.count(name) > 1 else name
        for path, name in zip(paths, names, strict=True)
    ]


def _file_name(name: str) -> str:
    """A name that is safe on any file system; one that had to change gets a hash, to stay distinct."""
    safe = re.sub(r"[^\w-]+", "_", name, flags=re.ASCII)[-60:]
    return name if safe == name else f"{safe}-{hashlib.sha256(os.fsencode(name)).hexdigest()[:6]}"
