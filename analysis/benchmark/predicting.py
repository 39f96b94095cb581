"""Run models over a split. Each document is tagged once, for all the models that still lack it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from analysis.benchmark.contenders import DEFAULTS, Contender
from analysis.benchmark.datasets import Record, Split, fields
from analysis.benchmark.evaluation import System
from analysis.benchmark.gallina import DEPTH
from analysis.benchmark.journal import Journal
from analysis.benchmark.parallel import FAILURES_IN_A_ROW, Meter, Pool, batches
from analysis.benchmark.predictions import Predictions
from analysis.benchmark.survey import Survey
from analysis.benchmark.tag_cache import tag_record
from extractor import registry
from extractor.errors import ModelError
from extractor.protocol import Extractor, Progress
from extractor.tagged import TaggedDocument


class _Task(NamedTuple):
    records: list[Record]
    wanted: list[tuple[Contender, set[str]]]  # each model, with the ids that it lacks


@dataclass
class _Answers:
    """One model's work on one batch."""

    found: Predictions = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


class _Run:
    """One model's way through the split."""

    def __init__(self, contender: Contender, journal: Journal, survey: Survey) -> None:
        self.contender, self._journal = contender, journal
        self.found = journal.resume(f"{survey.fingerprint} {contender.key}")
        self.lacking = set(survey.ids) - self.found.keys()
        # An earlier run failed on the gaps before its last success; failing on them again is no outage.
        self._untried = set(takewhile(self.lacking.__contains__, reversed(survey.ids)))
        self._failures: dict[str, str] = {}
        self._streak = 0

    def add(self, answers: _Answers) -> None:
        self._journal.record(answers.found)
        self.found |= answers.found
        self._failures |= answers.failures
        self._streak = 0 if answers.found else self._streak + len(answers.failures.keys() & self._untried)
        if self._streak >= FAILURES_IN_A_ROW:
            raise self._gave_up()

    def system(self) -> System:
        if self._failures and not self.found:
            raise self._gave_up()
        notes = [*self.contender.notes]
        if self._failures:
            notes.append(
                f"Failed on {len(self._failures):,} documents, which a new run tries again: {self._cause()}"
            )
        own = self.contender
        return System(own.name, self.found, own.origin, notes, own.training_removed, own.learned)

    def _cause(self) -> str:
        return Counter(self._failures.values()).most_common(1)[0][0]

    def _gave_up(self) -> ModelError:
        return ModelError(
            f"{self.contender.name} keeps failing: {self._cause()} Mend that and run again to resume."
        )


def predict(
    split: Split, survey: Survey, entries: Sequence[tuple[Contender, Journal]], pool: Pool, progress: Progress
) -> list[System]:
    """Fill each journal with the predictions that it lacks. Where a model fails, they stay missing."""
    runs = [_Run(contender, journal, survey) for contender, journal in entries]
    pending = set().union(*(run.lacking for run in runs))
    if len(pending) < len(survey.ids):
        progress(f"{split.collection}: resuming after {len(survey.ids) - len(pending):,} documents")
    records = (record for record in split.records() if record.id in pending)
    tasks = (_task(batch, runs) for batch in batches(records))
    meter = Meter(split.collection, len(pending), progress)
    for size, answers in pool.map(_answer, tasks if pending else ()):
        for run, answer in zip(runs, answers, strict=True):
            run.add(answer)
        meter.add(size)
    return [run.system() for run in runs]


def _task(batch: list[Record], runs: Sequence[_Run]) -> _Task:
    ids = {record.id for record in batch}
    return _Task(batch, [(run.contender, ids & run.lacking) for run in runs])


def _answer(task: _Task) -> tuple[int, list[_Answers]]:
    records, wanted = task
    answers = [_Answers() for _ in wanted]
    by_language = {
        code: [own.model or _loaded(registry.spec_in(code, own.spec), own.key) for own, _ in wanted]
        for code in {record.rules for record in records}
    }
    for record in records:
        models = by_language[record.rules]
        needs_tags = any(getattr(model, "needs_tags", True) for model in models)
        tagged = tag_record(record) if needs_tags else TaggedDocument(record.document, [], [], [], [])
        for model, (_, ids), answer in zip(models, wanted, answers, strict=True):
            if record.id in ids:
                _rank(model, record.id, tagged, answer)
    return len(records), answers


def _rank(model: Extractor, document: str, tagged: TaggedDocument, answers: _Answers) -> None:
    try:
        ranking = model.rank(tagged)[:DEPTH] if tagged.document.words else []
    except Exception as error:  # anyone's model may run here, and one document must not end a long run
        answers.failures[document] = str(error) if isinstance(error, ModelError) else f"{error!r}."
    else:
        answers.found[document] = fields.phrases([phrase.text for phrase in ranking], "predictions")


@lru_cache(maxsize=32)
def _loaded(spec: str, key: str) -> Extractor:
    """Keep all of a run's models loaded; `key` tells apart two that were fitted into one folder."""
    return registry.load(spec, **DEFAULTS)
