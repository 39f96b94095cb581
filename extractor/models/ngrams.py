"""Stemmed word sequences as 48-bit hashes, which NumPy can count and a file can hold compactly."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from extractor.candidates import MIN_CHARACTERS, is_plain_word
from extractor.tagged import TaggedDocument

# Trained folders hold these hashes: a change here needs a new `trained.FORMAT`.
_MULTIPLIER = 0x9E3779B97F4A7C15
_DROPPED_BITS = 16


class Ngrams(NamedTuple):
    length: int
    starts: np.ndarray
    hashes: np.ndarray


def phrase_hashes(phrases: Sequence[Sequence[str]]) -> np.ndarray:
    """Hash each sequence of stems."""
    return np.array([_phrase_hash(stems) for stems in phrases], dtype=np.uint64) >> _DROPPED_BITS


def _phrase_hash(stems: Sequence[str]) -> int:
    value = 0
    for word in stems:
        value = (value * _MULTIPLIER + _stem_hash(word)) % 2**64
    return value


@lru_cache(maxsize=2**18)
def _stem_hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest())


def ngrams(document: TaggedDocument, longest: int) -> Iterator[Ngrams]:
    """For each length, the sequences within a sentence that pass the published shape filter."""
    words, stem = document.words, document.language.stemmer.stem
    word_hashes = np.array([_stem_hash(stem(word)) for word in words], dtype=np.uint64)
    plain = np.array(list(map(is_plain_word, words)), dtype=bool)
    continues = np.append(plain, False)  # whether the token can follow the one before it
    continues[[sentence.start for sentence in document.sentences]] = False

    starts = np.flatnonzero(plain)
    hashes = word_hashes[starts]
    long_enough = np.array(list(map(len, words)), dtype=int)[starts] >= MIN_CHARACTERS
    yield Ngrams(1, starts[long_enough], hashes[long_enough] >> _DROPPED_BITS)
    for length in range(2, longest + 1):
        extensible = continues[starts + length - 1]
        starts = starts[extensible]
        hashes = hashes[extensible] * np.uint64(_MULTIPLIER) + word_hashes[starts + length - 1]
        yield Ngrams(length, starts, hashes >> _DROPPED_BITS)
