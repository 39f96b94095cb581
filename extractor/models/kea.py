"""Kea (Witten et al. 1999): multinomial naive Bayes on a phrase's TF×IDF and first position."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from extractor.candidates import Candidate
from extractor.errors import ModelError
from extractor.languages import Language
from extractor.models.frequencies import SHIPPED, DocumentFrequencies
from extractor.models.ngrams import ngrams, phrase_hashes
from extractor.models.tfidf import TfIdf, with_tags
from extractor.protocol import Example, Progress
from extractor.tagged import TaggedDocument
from extractor.trained import damaged

_FILE = "kea.json"
_LONGEST_IN_TRAINING = 3  # as published: it learns from all short sequences, not from the candidates

# All that naive Bayes learns is a *tally*: a row for other phrases and one for keyphrases, each holding
# their number and the sums of the two features. Tallies add up, so a document's own can be taken out.
_TALLY_SHAPE = (2, 3)
_ALL = "all"


@dataclass(frozen=True)
class Kea(TfIdf):
    @cached_property
    def _tallies(self) -> dict[str, np.ndarray]:
        path = (self.folder or SHIPPED) / _FILE
        try:
            stored = json.loads(path.read_bytes())
            return {key: np.array(stored[key], dtype=float).reshape(_TALLY_SHAPE) for key in {_ALL, *stored}}
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise damaged(path) from error

    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        tally = self._tallies[_ALL]
        if self.leave_one_out:
            tally = tally - self._tallies.get(_identity(document), 0)
        firsts = np.array([candidate.first for candidate in candidates])
        return _keyphrase_probability(_features(super().score(document, candidates), firsts), tally)

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        frequencies = self._count(examples, progress)
        tallies: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(_TALLY_SHAPE))
        for example, document in with_tags(examples, "Learned from", progress):
            tally = _tally(example, document, frequencies)
            tallies[_ALL] += tally
            if self.leave_one_out:
                tallies[_identity(document)] += tally
        if not tallies[_ALL][1, 0]:
            raise ModelError(
                "Kea cannot learn: no gold phrase of up to three words occurs in its document. "
                "Check the dataset's keyphrases."
            )
        frequencies.save(folder)
        text = json.dumps({key: tally.tolist() for key, tally in tallies.items()})
        (folder / _FILE).write_text(text + "\n", encoding="utf-8")


def _identity(document: TaggedDocument) -> str:
    return hashlib.blake2b(" ".join(document.words).encode(errors="replace"), digest_size=8).hexdigest()


def _features(tfidf: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """Scale both to 0..1 within the document, which also cancels its length."""
    features = np.column_stack([tfidf, firsts])
    spread = np.ptp(features, axis=0)
    return (features - features.min(axis=0)) / np.where(spread > 0, spread, 1)


def _keyphrase_probability(features: np.ndarray, tally: np.ndarray) -> np.ndarray:
    priors = np.maximum(tally[:, 0], 1)  # leaving a document out may empty a class
    smoothed = tally[:, 1:] + 1
    likelihoods = np.exp(features @ np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).T)
    return likelihoods[:, 1] * priors[1] / (likelihoods @ priors)


def _tally(example: Example, document: TaggedDocument, frequencies: DocumentFrequencies) -> np.ndarray:
    hashes, firsts, counts = _training_phrases(document)
    if not len(hashes):
        return np.zeros(_TALLY_SHAPE)
    features = _features(counts * frequencies.idf(hashes, counted=True), firsts)
    among = partial(_among, hashes, document.language)
    is_key = among([form for item in example.gold for form in item], example.stemmed)
    is_other = ~is_key if example.rejected is None else ~is_key & among(example.rejected)
    return np.array([[chosen.sum(), *features[chosen].sum(axis=0)] for chosen in (is_other, is_key)])


def _training_phrases(document: TaggedDocument) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The hash, first position and frequency of each short sequence with no stop word at either end."""
    document, stop_words = document.without_links(), document.language.stop_words
    may_end = np.array([word.lower() not in stop_words for word in document.words], dtype=bool)
    hashes, starts = [], []
    for grams in ngrams(document, _LONGEST_IN_TRAINING):
        kept = may_end[grams.starts] & may_end[grams.starts + grams.length - 1]
        hashes.append(grams.hashes[kept])
        starts.append(grams.starts[kept])
    distinct, earliest, counts = np.unique(np.concatenate(hashes), return_index=True, return_counts=True)
    return distinct, np.concatenate(starts)[earliest], counts


def _among(
    hashes: np.ndarray, language: Language, phrases: Iterable[str], stemmed: bool = False
) -> np.ndarray:
    links = set(map(language.stemmer.stem, language.shape.link_words))
    stems = (language.stem_phrase(phrase, stemmed).split() for phrase in phrases)
    return np.isin(hashes, phrase_hashes([[stem for stem in each if stem not in links] for each in stems]))
