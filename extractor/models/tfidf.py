"""TF×IDF (Salton and Buckley 1988): phrases that are frequent here and rare elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from extractor.candidates import Candidate
from extractor.errors import ModelError
from extractor.models.frequencies import SHIPPED, DocumentFrequencies
from extractor.models.ngrams import phrase_hashes
from extractor.models.ranking import CandidateRanker
from extractor.models.rarity import estimated_idf
from extractor.protocol import Example, Progress
from extractor.tagged import TaggedDocument
from extractor.tagging import tag
from extractor.trained import languages_learned

_REPORT_EVERY = 2000  # documents


@dataclass(frozen=True)
class TfIdf(CandidateRanker):
    min_documents: int = 1  # in training, forget the phrases of fewer documents
    leave_one_out: bool = False  # the documents to rank are the ones that were trained on
    folder: Path | None = None

    @property
    def learned_in(self) -> Path | None:
        return None if self.leave_one_out else self.folder or SHIPPED

    @cached_property
    def frequencies(self) -> DocumentFrequencies:
        return DocumentFrequencies.load(self.folder) if self.folder else DocumentFrequencies.shipped()

    @cached_property
    def _counted_languages(self) -> tuple[str, ...]:
        return languages_learned(self.folder or SHIPPED)

    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        if document.document.language in self._counted_languages:
            hashes = phrase_hashes([candidate.stems for candidate in candidates])
            idf = self.frequencies.idf(hashes, counted=self.leave_one_out)
        else:
            idf = estimated_idf([candidate.text for candidate in candidates], document.language)
        return idf * [candidate.frequency for candidate in candidates]

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        self._count(examples, progress).save(folder)

    def _count(self, examples: Iterable[Example], progress: Progress) -> DocumentFrequencies:
        documents = (document for _, document in with_tags(examples, "Counted phrases in", progress))
        frequencies = DocumentFrequencies.count(documents)
        if not frequencies.documents:
            raise ModelError("There are no documents to learn from. Give a dataset with at least one.")
        return frequencies.pruned(self.min_documents)


def with_tags(
    examples: Iterable[Example], doing: str, progress: Progress
) -> Iterator[tuple[Example, TaggedDocument]]:
    for count, example in enumerate(examples, start=1):
        yield example, example.tagged or tag(example.document)
        if count % _REPORT_EVERY == 0:
            progress(f"{doing} {count:,} documents")
