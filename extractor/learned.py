"""Which documents a trained model learned from, kept as checksums beside its weights.

A document is known again by its title, or by most of five short runs of words from its opening. Only letters
count, so a copy that was tokenised, cased or read from another format is found too.
"""

import hashlib
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from extractor import tagging
from extractor.document import Document
from extractor.protocol import Example
from extractor.tagged import TaggedDocument
from extractor.trained import MANIFEST, damaged

FILE = "documents.npz"
OPENING_WORDS = 120
RUN_WORDS = 6
LONGEST_TITLE = 40

_WORD = re.compile(r"[^\W\d_]+")
_RUNS = 5
_SHORTEST_TITLE = 5  # unrelated documents share titles such as "Letter to the editor"
_SKETCH = np.dtype([("title", "<u8"), ("runs", "<u4", _RUNS)])


def letters(text: str) -> tuple[str, ...]:
    """The words without digits: copies of one paper differ in hyphens, digits and punctuation."""
    return tuple(_WORD.findall(text.lower().replace("<digit>", " ")))


def opening(document: Document, length: int) -> tuple[str, ...]:
    return letters(document.text[: 12 * length])[:length]


@dataclass(frozen=True, eq=False)
class Learned:
    """`own` sketches the documents of a model's last training, and `base` those of weights that it kept."""

    own: np.ndarray = field(default_factory=lambda: np.empty(0, _SKETCH))
    base: np.ndarray = field(default_factory=lambda: np.empty(0, _SKETCH))
    is_whole: bool = True  # if not, it also learned from documents of which there is no record

    @classmethod
    def load(cls, folder: Path) -> "Learned":
        path = folder / FILE
        return _read(path, path.stat().st_mtime_ns) if path.is_file() else cls(is_whole=False)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE, own=self.own, base=self.base, is_whole=self.is_whole)

    def followed_by(self, sketches: np.ndarray) -> "Learned":
        """After a further training, which keeps the first one's weights and replaces any later one's."""
        is_further = len(self.base) or not self.is_whole
        return Learned(sketches, self.base if is_further else self.own, self.is_whole)

    def holds(self, document: Document) -> bool:
        if not len(self.own) + len(self.base):
            return False
        words = opening(document, 2 * OPENING_WORDS)
        # A title may stand in the text, where a reader or a dataset has not told it apart.
        titles = [words[:end] for end in range(1, LONGEST_TITLE + 1) if not document.title]
        if not self._titles.isdisjoint(map(_title, [letters(document.title), *titles])):
            return True
        checksums, owners = self._runs
        found = np.unique(np.array([_run(words, start) for start in _starts(words)], np.uint32))
        spans = zip(*(checksums.searchsorted(found, side) for side in ("left", "right")), strict=True)
        hits = [owners[start:end] for start, end in spans if start < end]
        return bool(hits) and bool(np.unique(np.concatenate(hits), return_counts=True)[1].max() > _RUNS / 2)

    @cached_property
    def _titles(self) -> set[int]:
        return {*self.own["title"].tolist(), *self.base["title"].tolist()} - {0}

    @cached_property
    def _runs(self) -> tuple[np.ndarray, np.ndarray]:
        """Every run's checksum in order, and the position of its document."""
        checksums = np.concatenate([self.own["runs"], self.base["runs"]]).ravel()
        order = checksums.argsort()
        return checksums[order], order // _RUNS


def learned_by(model: object) -> Learned:
    """Nothing, unless keyjury trained the model."""
    folder = getattr(model, "learned_in", getattr(model, "folder", None))
    return Learned.load(folder) if isinstance(folder, Path) and (folder / MANIFEST).is_file() else Learned()


def has_learned_from(
    model: object, document: Document, tag: Callable[[Document], TaggedDocument] = tagging.tag
) -> bool:
    """Where its folder lacks the record, a model may still know some of its documents by their tokens."""
    learned = learned_by(model)
    knows = None if learned.is_whole else getattr(model, "has_learned_from", None)
    return learned.holds(document) or bool(knows and knows(tag(document)))


class Noted:
    """Examples that are sketched as a model walks them."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._examples = examples
        self._sketches: set[bytes] = set()
        self._is_done = False
        self.languages: set[str] = set()

    def __iter__(self) -> Iterator[Example]:
        for example in self._examples:
            if not self._is_done and (words := opening(example.document, OPENING_WORDS)):
                self._sketches.add(_sketch(letters(example.document.title), words))
            self.languages.add(example.document.language)
            yield example
        self._is_done = True

    @property
    def sketches(self) -> np.ndarray:
        return np.frombuffer(b"".join(sorted(self._sketches)), _SKETCH)


def _sketch(title: tuple[str, ...], words: tuple[str, ...]) -> bytes:
    starts = np.linspace(0, _starts(words)[-1], _RUNS, dtype=int)
    return np.array((_title(title), [_run(words, start) for start in starts]), _SKETCH).tobytes()


def _title(words: tuple[str, ...]) -> int:
    digest = hashlib.blake2b(" ".join(words).encode(), digest_size=8).digest()
    return int.from_bytes(digest) if len(words) >= _SHORTEST_TITLE else 0


def _starts(words: tuple[str, ...]) -> range:
    """A text shorter than one run is a run by itself."""
    return range(max(len(words) - RUN_WORDS, 0) + 1)


def _run(words: tuple[str, ...], start: int) -> int:
    return zlib.crc32(" ".join(words[start : start + RUN_WORDS]).encode())


@lru_cache(maxsize=8)
def _read(path: Path, changed: int) -> Learned:
    try:
        with np.load(path) as arrays:
            own, base = (arrays[name].astype(_SKETCH, casting="no") for name in ("own", "base"))
            return Learned(own, base, bool(arrays["is_whole"]))
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
        raise damaged(path) from error
