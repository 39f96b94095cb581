"""From datasets and models, or from predictions files, to leaderboards."""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from more_itertools import unique_everseen

from analysis.benchmark import datasets, predictions
from analysis.benchmark.contenders import DEFAULTS, Contender, Fitting, require_served
from analysis.benchmark.datasets import Dataset, Source, Split
from analysis.benchmark.evaluation import Settings, System, evaluate
from analysis.benchmark.journal import FileJournal
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.overlap import Index
from analysis.benchmark.pairing import paired
from analysis.benchmark.parallel import Pool
from analysis.benchmark.predicting import predict
from analysis.benchmark.protocols import KPEVAL, PROTOCOLS
from analysis.benchmark.semantic import available_encoder
from analysis.benchmark.survey import Survey, survey
from extractor import registry
from extractor.errors import KeyjuryError
from extractor.functions import Model, as_model, name_of
from extractor.protocol import Extractor, Progress


@dataclass(frozen=True)
class Options:
    gold: str | None = None
    settings: Settings = field(default_factory=Settings)
    baselines: Sequence[str] = ()
    sample: int | None = None
    seed: int = 0
    language: str | None = None  # of every record, whatever it states


def benchmark(
    paths: Sequence[Source],
    specs: Sequence[Model] | Mapping[str, Model],
    folder: Path,
    options: Options,
    jobs: int,
    progress: Progress,
) -> list[Leaderboard]:
    """Run every model on every dataset, keeping predictions in `folder` and resuming from those there."""
    models = _by_name(specs)
    _check(options, list(models))
    for model in models.values():
        if isinstance(model, str):
            registry.describe(model, **DEFAULTS)
    loaded = _load_all(paths, options.language)
    tests = [_test_split(dataset, options) for dataset in loaded]
    surveys = [_checked(test, models, progress) for test in tests]
    test_documents = cache(lambda: Index(dataset.test for dataset in loaded))
    boards = []
    with Pool(jobs) as pool:
        for dataset, test, found in zip(loaded, tests, surveys, strict=True):
            fitting = Fitting(test, found, dataset.train, test_documents, pool, progress)
            systems = _predictions(fitting, models, folder)
            progress(f"{dataset.name}: scoring")
            boards.append(_leaderboard(test, found, systems, options))
    return boards


def score(gold: Source, files: Sequence[Source] | Mapping[str, Source], options: Options) -> Leaderboard:
    """Score tables of predictions; one without a name is called after its file."""
    if not isinstance(files, Mapping):
        files = _once_each(files)
        stems = [Path(source.name.removesuffix(".gz")).stem for source in files]
        files = dict(zip(_distinct(files, stems), files, strict=True))
    _check(options, list(files))
    dataset = datasets.load(gold, language=options.language)
    test = _test_split(dataset, options)
    found = survey(test)
    whole = survey(dataset.test) if options.sample else found
    systems = [system_from_file(name, source, whole) for name, source in files.items()]
    return _leaderboard(test, found, systems, options)


def system_from_file(name: str, path: Source, gold: Survey | None = None) -> System:
    """With `gold`, the lists are paired with its documents, and refused if they cannot be."""
    table = predictions.load(path)
    content = path.read_bytes() if isinstance(path, Path) else json.dumps(table.lists).encode()
    table = paired(table, gold) if gold else table
    return System(name, table.lists, {"predictions": hashlib.sha256(content).hexdigest()[:12]}, table.remarks)


def _by_name(models: Sequence[Model] | Mapping[str, Model]) -> dict[str, str | Extractor]:
    """Specs stay specs. Two functions with one name are numbered."""
    if not isinstance(models, Mapping):
        given = list(unique_everseen(models, key=lambda each: each if isinstance(each, str) else id(each)))
        models = dict(zip(_numbered(list(map(name_of, given))), given, strict=True))
    return {name: str(m) if isinstance(m, str | Path) else as_model(m) for name, m in models.items()}


def _load_all(paths: Sequence[Source], language: str | None) -> list[Dataset]:
    paths = _once_each(paths)
    names = _distinct(paths, [datasets.load(path).name for path in paths])
    return [datasets.load(path, name, language=language) for path, name in zip(paths, names, strict=True)]


def _checked(test: Split, models: Mapping[str, str | Extractor], progress: Progress) -> Survey:
    """Read every record before any model runs, so that a bad one cannot end a long run."""
    found = survey(test)
    found.require_texts()
    for name, model in models.items():
        require_served(model, name, test, found)
    progress(f"{test.collection}: {len(found.ids):,} {test.name} documents, {test.kind} keyphrases")
    for remark in found.remarks:
        progress(remark)
    return found


def _predictions(fitting: Fitting, models: dict[str, str | Extractor], folder: Path) -> list[System]:
    """The caller's own models run first, and in this process: a notebook's function cannot leave it."""
    own = [name for name, model in models.items() if not isinstance(model, str)]
    systems: dict[str, System] = {}
    for names, pool in ((own, Pool(1)), ([name for name in models if name not in own], fitting.pool)):
        if entries := [_entry(fitting, name, models[name], folder) for name in names]:
            found = predict(fitting.test, fitting.survey, entries, pool, fitting.progress)
            systems |= zip(names, found, strict=True)
    return [systems[name] for name in models]


def _entry(
    fitting: Fitting, name: str, model: str | Extractor, folder: Path
) -> tuple[Contender, FileJournal]:
    place = Path(_file_name(fitting.test.collection), _file_name(name))
    path = folder / "predictions" / f"{place}.jsonl"
    if isinstance(model, str):
        return fitting.contender(model, folder / "models" / place, name), FileJournal(path)
    # Nothing tells whether its code has changed since the last run.
    own = Contender(name, name, {"model": f"python:{name}"}, model=model)
    return fitting.checked(own), FileJournal(path, resumes=False)


def _leaderboard(test: Split, found: Survey, systems: Sequence[System], options: Options) -> Leaderboard:
    evaluations = evaluate(test, found.fingerprint, systems, options.settings, found.census)
    return Leaderboard(evaluations, options.baselines)


def _test_split(dataset: Dataset, options: Options) -> Split:
    test = dataset.test.with_gold(options.gold)
    return test.sampled(options.sample, options.seed) if options.sample else test


def _check(options: Options, models: Sequence[str]) -> None:
    """Before any model runs."""
    protocol, encoder = options.settings.protocol, options.settings.encoder
    if protocol not in PROTOCOLS:
        raise KeyjuryError(f'There is no protocol "{protocol}". Choose one of: {", ".join(PROTOCOLS)}.')
    if encoder and protocol != KPEVAL:
        raise KeyjuryError(
            f'Only the protocol "{KPEVAL}" has semantic scores. Choose it, or name no encoder.'
        )
    if encoder:
        available_encoder(encoder)
    if unknown := [name for name in options.baselines if name not in models]:
        raise KeyjuryError(
            f'The baseline "{unknown[0]}" is not among the models. Choose from: {", ".join(models)}.'
        )


def _once_each(sources: Sequence[Source]) -> list[Source]:
    return list({each.resolve() if isinstance(each, Path) else id(each): each for each in sources}.values())


def _distinct(sources: Sequence[Source], names: list[str]) -> list[str]:
    """Where names clash, tell files apart by their paths: "inspec" and "corenlp/inspec"."""
    clashing = {
        position: source.resolve()
        for position, (source, name) in enumerate(zip(sources, names, strict=True))
        if names.count(name) > 1 and isinstance(source, Path)
    }
    root = os.path.commonpath([path.parent for path in clashing.values()]) if clashing else ""
    paths = {position: path.relative_to(root).as_posix() for position, path in clashing.items()}
    return _numbered([paths.get(position, name) for position, name in enumerate(names)])


def _numbered(names: list[str]) -> list[str]:
    return [
        f"{name} {names[: position + 1].count(name)}" if names.count(name) > 1 else name
        for position, name in enumerate(names)
    ]


def _file_name(name: str) -> str:
    """A name that is safe on any file system; one that had to change gets a hash, to stay distinct."""
    safe = re.sub(r"[^\w-]+", "_", name, flags=re.ASCII)[-60:]
    return name if safe == name else f"{safe}-{hashlib.sha256(os.fsencode(name)).hexdigest()[:6]}"
