"""Training records kept on disk, so that memory does not grow with their text."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

import numpy as np

from extractor.models.neural.words import LONGEST_PHRASE, Passage
from extractor.protocol import Example, Progress

MOST_PHRASES = 20  # of one document in one batch
MOST_COUNTED = 500_000  # distinct words
LENGTH_BAND = 24  # tokens


class Record(NamedTuple):
    passage: Passage
    phrases: list[list[str]]


class Corpus:
    """One pass over the examples leaves their text in `spool` and 24 bytes of each in memory."""

    def __init__(self, examples: Iterable[Example], spool: IO[bytes], words: int, progress: Progress) -> None:
        self._spool = spool
        index = array("q")
        for count, record in enumerate(_usable(examples, words), 1):
            line = json.dumps([record.passage.text, record.phrases]).encode() + b"\n"
            digest = int.from_bytes(hashlib.sha256(line).digest()[:7])
            size = len(record.passage.words) // LENGTH_BAND * 100 + min(len(record.phrases), MOST_PHRASES)
            index.extend((digest, spool.tell(), size))
            spool.write(line)
            if count % 10_000 == 0:
                progress(f"Read {count:,} records")
        rows = np.array(index, dtype=np.int64).reshape(-1, 3)
        # In order of digest: exact repeats go, and the order of the files has no bearing on the result.
        digests, firsts = np.unique(rows[:, 0], return_index=True)
        self._offsets, self._sizes = rows[firsts, 1], rows[firsts, 2]
        self.fingerprint = hashlib.sha256(digests.tobytes()).hexdigest()

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, number: int) -> Record:
        self._spool.seek(self._offsets[number])
        text, phrases = json.loads(self._spool.readline())
        return Record(Passage.of(text), phrases)

    def count_words(self, numbers: range) -> tuple[Counter[str], Counter[str]]:
        """In how many of these records each word occurs: in the text, and in the keyphrases."""
        in_texts: Counter[str] = Counter()
        in_gold: Counter[str] = Counter()
        for number in numbers:
            passage, phrases = self[number]
            in_texts.update(dict.fromkeys(passage.words).keys())
            in_gold.update({word: None for phrase in phrases for word in phrase}.keys())
            if len(in_texts) > MOST_COUNTED:
                in_texts = Counter(dict(in_texts.most_common(MOST_COUNTED // 2)))
        return in_texts, in_gold

    def batches(self, numbers: range, size: int, random: np.random.Generator) -> list[np.ndarray]:
        """Deal records into shuffled batches, alike in length and number of phrases to spare padding."""
        shuffled = random.permutation(np.array(numbers))
        by_size = shuffled[np.argsort(self._sizes[shuffled], kind="stable")]
        return [by_size[start : start + size] for start in random.permutation(range(0, len(by_size), size))]


def _usable(examples: Iterable[Example], words: int) -> Iterator[Record]:
    """Stemmed gold is left out: it would teach the network to write stems."""
    for example in examples:
        passage = Passage.of(example.document.text, words)
        gold = (Passage.of(forms[0]).words for forms in example.gold if forms)
        phrases = sorted(phrase for phrase in gold if 0 < len(phrase) <= LONGEST_PHRASE)
        if passage.words and phrases and not example.stemmed:
            yield Record(passage, phrases)
