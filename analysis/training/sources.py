"""What a model can learn from: benchmark datasets and study exports alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.benchmark import datasets
from analysis.benchmark.census import Census
from analysis.benchmark.datasets import Split
from analysis.training import minimums
from analysis.wording import counted
from extractor import languages
from extractor.errors import KeyjuryError
from extractor.languages import ENGLISH
from extractor.protocol import Example, Progress
from extractor.serving import LanguageNotServed


class TooFewJudgments(KeyjuryError):
    code = "too_few_judgments"


@dataclass(frozen=True)
class Source:
    """One collection. Its examples can be walked many times, and a dataset's are never all in memory."""

    name: str
    train: Iterable[Example]
    validation: Iterable[Example] | None = None
    test: Iterable[Example] | None = None
    is_private: bool = False
    left_out: str = ""  # says which documents are in a language that the model cannot learn


def open_source(
    path: Path, gold: str | None, progress: Progress, language: str | None = None, among: Sequence[str] = ()
) -> Source:
    """A zip file is a study's export; anything else is a dataset, whose `language` may be given.

    Documents in a language that is not `among` some codes, if there are any, are left out.
    """
    if path.suffix.lower() == ".zip":
        from analysis.study.examples import read_training_examples

        examples = read_training_examples(path)
        return study_source(examples[0].collection, examples, among)
    dataset, census = datasets.load(path, language=language), Census()
    for record in (dataset.train or dataset.test).records():
        census.add(record)
    left_out = _left_out(dataset.name, census.counts, among)
    for note in census.notes:
        progress(f"{dataset.name}: {note}")
    if dataset.train:
        splits = {name: split.with_gold(gold) for name, split in dataset.splits.items()}
        validation = _only(splits["validation"], among) if "validation" in splits else None
        return Source(
            dataset.name, _only(splits["train"], among), validation, splits.get("test"), left_out=left_out
        )
    if dataset.test.name != "train":
        progress(f"{path} has no training split, so all of it is used: do not benchmark the result on it.")
    return Source(dataset.name, _only(dataset.test.with_gold(gold), among), left_out=left_out)


def study_source(name: str, examples: Iterable[Example], among: Sequence[str] = ()) -> Source:
    """Refuse a study that is too small. Only a document with both verdicts shows what its judges prefer."""
    examples = list(examples)
    left_out = _left_out(name, Counter(example.document.language for example in examples), among)
    examples = [example for example in examples if not among or example.document.language in among]
    telling = [example for example in examples if example.gold and example.rejected]
    documents = len({example.document.text for example in telling})
    verdicts = sum(len(example.gold) + len(example.rejected or ()) for example in telling)
    if documents < minimums.DOCUMENTS or verdicts < minimums.VERDICTS:
        raise TooFewJudgments(
            f"There are too few judgments to learn from in {name}: {verdicts:,} judged phrases in "
            f"{documents:,} different documents. Training needs at least {minimums.VERDICTS} in "
            f"{minimums.DOCUMENTS}, counting the submitted reviews of judges who allowed training, and only "
            "documents with both an accepted and a rejected phrase. Collect more reviews, then try again. "
            f"{left_out}".rstrip()
        )
    return Source(name, telling, is_private=True, left_out=left_out)


def _only(split: Split, among: Sequence[str]) -> Split:
    if not among:
        return split
    return replace(split, read=lambda: (each for each in split.read() if (each.language or ENGLISH) in among))


def _left_out(name: str, counts: Counter[str], among: Sequence[str]) -> str:
    """Refuses a collection of which nothing would be left."""
    if not (others := {code: count for code, count in counts.items() if among and code not in among}):
        return ""
    rule, names = f"The model learns from {languages.listed(among)} only", languages.listed(list(others)[:5])
    if len(others) == len(counts):
        raise LanguageNotServed(f"{rule}, and {name} is in {names}. Train kea or tfidf on it instead.")
    return f"{rule}, which leaves out {counted(sum(others.values()), 'document')} of {name} in {names}."
