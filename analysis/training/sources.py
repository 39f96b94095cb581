"""What a model can learn from: benchmark datasets and study exports alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from analysis.benchmark import datasets
from analysis.training import minimums
from extractor.errors import KeyjuryError
from extractor.protocol import Example, Progress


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


def open_source(path: Path, gold: str | None, progress: Progress) -> Source:
    """A zip file is a study's export; anything else is a dataset."""
    if path.suffix.lower() == ".zip":
        from analysis.study.examples import read_training_examples

        examples = read_training_examples(path)
        return study_source(examples[0].collection, examples)
    dataset = datasets.load(path)
    if dataset.train:
        splits = {name: split.with_gold(gold) for name, split in dataset.splits.items()}
        return Source(dataset.name, splits["train"], splits.get("validation"), splits.get("test"))
    if dataset.test.name != "train":
        progress(f"{path} has no training split, so all of it is used: do not benchmark the result on it.")
    return Source(dataset.name, dataset.test.with_gold(gold))


def study_source(name: str, examples: Iterable[Example]) -> Source:
    """Refuse a study that is too small. Only a document with both verdicts shows what its judges prefer."""
    examples = list(examples)
    telling = [example for example in examples if example.gold and example.rejected]
    documents = len({example.document.text for example in telling})
    verdicts = sum(len(example.gold) + len(example.rejected or ()) for example in telling)
    if documents < minimums.DOCUMENTS or verdicts < minimums.VERDICTS:
        raise TooFewJudgments(
            f"There are too few judgments to learn from in {name}: {verdicts:,} judged phrases in "
            f"{documents:,} different documents. Training needs at least {minimums.VERDICTS} in "
            f"{minimums.DOCUMENTS}, counting the submitted reviews of judges who allowed training, and only "
            "documents with both an accepted and a rejected phrase. Collect more reviews, then try again."
        )
    return Source(name, telling, is_private=True)
