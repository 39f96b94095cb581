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
from extractor.models.jury.long_phrases import long_phrases
from extractor.models.jury.terms import mended_roles, with_whole_terms
from extractor.models.jury.words import Stems, roles, word_forms, word_stems
from extractor.tagged import TaggedDocument

EDITION = 2  # 1 tells phrases apart by Porter stems, and has only noun phrases as they were tagged
_SUFFIX_LETTERS = 3


def hashed(facet: str, texts: Iterable[str]) -> Array:
    """Checksums stand in for words and phrases, so a trained model holds no text."""
    seed = zlib.crc32(facet.encode())
    return np.array([zlib.crc32(text.encode(errors="replace"), seed) for text in texts], dtype=np.uint32)


@dataclass
class Evidence:
    """A document's shortlisted `candidates` and their `tail`; the rest is computed when first asked for.

    A model is always given the candidates of the `edition` that it learned from.
    """

    document: TaggedDocument
    edition: int = 1

    def __post_init__(self) -> None:
        self.as_tagged = self.document
        if self.edition == 1:
            self.stemmer, self.roles = word_stems, roles(self.document)
            found = find_candidates(self.document, self.roles)
        else:
            self.document = with_whole_terms(self.document)
            self.stemmer, self.roles = word_forms, mended_roles(self.document)
            found = find_candidates(self.document, self.roles, word_forms)
            known = {candidate.stems for candidate in found}
            found = [
                each for each in long_phrases(self.document, self.roles) if each.stems not in known
            ] + found
        self.candidates, self.tail = shortlist(found)

    @cached_property
    def long_forms(self) -> dict[int, int]:
        return long_forms(self.document, self.candidates)

    def spelled_out(self, stems: Stems) -> Stems:
        """With each acronym that the document defines replaced by its long form."""
        if self._acronyms.keys().isdisjoint(stems):
            return stems
        return tuple(part for stem in stems for part in self._acronyms.get(stem, [stem]))

    @cached_property
    def _acronyms(self) -> dict[str, Stems]:
        pairs = (
            (self.candidates[short].stems, self.candidates[long].stems)
            for short, long in self.long_forms.items()
        )
        return {short[0]: long for short, long in pairs if len(short) == 1}

    @cached_property
    def nesting(self) -> Nesting:
        return Nesting.of(self.candidates)

    @cached_property
    def features(self) -> Features:
        text = TextFeatures(self.document, self.roles, self.candidates, self.stemmer)
        return text.all(self.nesting, self.long_forms)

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
