"""Find the training documents that also occur in a test set, however they were tokenised or cased."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from extractor.document import Document
from extractor.learned import LONGEST_TITLE, OPENING_WORDS, RUN_WORDS, letters, opening
from extractor.protocol import Example

_SHORTEST_TITLE = 3  # unrelated documents share titles such as "Editorial" and "Book review"


class Index:
    """The titles and openings of test documents.

    Two documents are the same if they have one title, or if one holds more than half of the other's
    opening runs of six words. Some datasets leave the title inside the text, so it may match an opening.
    """

    def __init__(self, tests: Iterable[Iterable[Example]] = ()) -> None:
        self._titles: dict[int, str] = {}
        self._untitled_openings: dict[int, str] = {}
        self._runs: dict[int, list[int]] = {}
        self._documents: list[tuple[str, int]] = []  # the collection, and the number of runs
        for split in tests:
            for example in split:
                self.add(example.document, example.collection)

    def add(self, document: Document, collection: str) -> None:
        title, words = letters(document.title), opening(document, OPENING_WORDS)
        if len(title) >= _SHORTEST_TITLE:
            self._titles[hash(title)] = collection
        elif not title:
            self._untitled_openings.update(dict.fromkeys(_possible_titles(words), collection))
        runs = _runs(words, step=RUN_WORDS)
        for run in runs:
            self._runs.setdefault(run, []).append(len(self._documents))
        self._documents.append((collection, len(runs)))

    def find(self, document: Document) -> str | None:
        """The name of a test set that holds this document, if one does."""
        title, words = letters(document.title), opening(document, 2 * OPENING_WORDS)
        if hash(title) in self._untitled_openings:
            return self._untitled_openings[hash(title)]
        for candidate in [hash(title)] if title else _possible_titles(words):
            if candidate in self._titles:
                return self._titles[candidate]
        shared = Counter(index for run in _runs(words, step=1) for index in self._runs.get(run, ()))
        for index, count in shared.most_common():
            collection, runs = self._documents[index]
            if count > runs / 2:
                return collection
        return None


@dataclass
class Without:
    """The examples that are not in `index`. After a whole pass, `removed` counts the others by test set."""

    examples: Iterable[Example]
    index: Index
    removed: Counter[str] = field(default_factory=Counter)

    def __iter__(self) -> Iterator[Example]:
        removed: Counter[str] = Counter()
        for example in self.examples:
            test_set = self.index.find(example.document)
            if test_set is None:
                yield example
            else:
                removed[test_set] += 1
        self.removed = removed


def _possible_titles(words: tuple[str, ...]) -> list[int]:
    # One word more than for a stated title: three words open many texts without being their title.
    return [hash(words[:end]) for end in range(_SHORTEST_TITLE + 1, min(len(words), LONGEST_TITLE) + 1)]


def _runs(words: tuple[str, ...], step: int) -> set[int]:
    """A text shorter than one run is a run by itself."""
    starts = range(0, max(len(words) - RUN_WORDS, 0) + 1, step)
    return {hash(words[start : start + RUN_WORDS]) for start in starts} if words else set()
