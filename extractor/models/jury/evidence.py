"""Everything that the ranker needs to know of one document."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extractor.models.jury.acronyms import long_forms
from extractor.models.jury.candidates import find_candidates, shortlist
from extractor.models.jury.features import TextFeatures
from extractor.models.jury.layout import Array, Features, Groups, Nesting
from extractor.models.jury.words import roles
from extractor.tagged import TaggedDocument

_SUFFIX_LETTERS = 3


def hashed(facet: str, texts: Iterable[str]) -> Array:
    """Checksums stand in for words and phrases, so a trained model holds no text."""
    seed = zlib.crc32(facet.encode())
    return np.array([zlib.crc32(text.encode(errors="replace"), seed) for text in texts], dtype=np.uint32)


@dataclass
class Evidence:
    """A document's shortlisted `candidates` and their `tail`; the rest is computed when first asked for."""

    document: TaggedDocument

    def __post_init__(self) -> None:
        self.roles = roles(self.document)
        self.candidates, self.tail = shortlist(find_candidates(self.document, self.roles))

    @cached_property
    def long_forms(self) -> dict[int, int]:
        return long_forms(self.document, self.candidates)

    @cached_property
    def nesting(self) -> Nesting:
        return Nesting.of(self.candidates)

    @cached_property
    def features(self) -> Features:
        return TextFeatures(self.document, self.roles, self.candidates).all(self.nesting, self.long_forms)

    @cached_property
    def phrase_keys(self) -> dict[str, Array]:
        """For each facet that a lexicon counts, one key a candidate."""
        phrases = [" ".join(candidate.stems) for candidate in self.candidates]
        heads = [self.document.words[candidate.spans[0][1] - 1].lower() for candidate in self.candidates]
        return {
            "phrase": hashed("phrase", phrases),
            "listed": hashed("listed", phrases),
            "opener": hashed("opener", (candidate.stems[0] for candidate in self.candidates)),
            "closer": hashed("closer", (candidate.stems[-1] for candidate in self.candidates)),
            "head": hashed("head", heads),
            "suffix": hashed("suffix", (head.removesuffix("s")[-_SUFFIX_LETTERS:] for head in heads)),
        }

    @cached_property
    def word_keys(self) -> Array:
        """One key for each stem of each candidate; `words` groups them by candidate."""
        return hashed("word", (stem for candidate in self.candidates for stem in candidate.stems))

    @cached_property
    def words(self) -> Groups:
        return Groups([len(candidate.stems) for candidate in self.candidates])
