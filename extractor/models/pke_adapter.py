"""pke's own models, with their own candidates and defaults. pke is GPL-3, and is imported only here."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from extractor.errors import ModelError
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument

UNSUPERVISED = (
    "FirstPhrases", "KPMiner", "MultipartiteRank", "PositionRank", "SingleRank", "TextRank", "TfIdf",
    "TopicalPageRank", "TopicRank", "YAKE",
)  # fmt: skip
SUPERVISED = ("Kea", "WINGNUS")
_WITH_ENGLISH_STATISTICS = ("KPMiner", "TfIdf", "TopicalPageRank", *SUPERVISED)

# pke reads Universal Dependencies tags; ours are Penn's, looked up by their first three or two letters.
_UNIVERSAL = {
    "NNP": "PROPN", "NN": "NOUN", "JJ": "ADJ", "VB": "VERB", "MD": "AUX", "RB": "ADV", "IN": "ADP",
    "DT": "DET", "CC": "CCONJ", "CD": "NUM", "PRP": "PRON", "TO": "PART", "POS": "PART", "SYM": "SYM",
}  # fmt: skip
_YAKE_FILTERED = 20  # its filter of near-duplicates compares every pair, which takes hours for a whole list


@dataclass(frozen=True)
class Pke:
    model: str

    def __post_init__(self) -> None:
        if self.model not in UNSUPERVISED + SUPERVISED:
            known = ", ".join(f"pke:{name}" for name in sorted(UNSUPERVISED + SUPERVISED))
            raise ModelError(f"pke has no model called {self.model!r}. Choose one of: {known}.")

    @property
    def languages(self) -> tuple[str, ...] | None:
        return ("en",) if self.model in _WITH_ENGLISH_STATISTICS else None

    @property
    def versions(self) -> dict[str, str]:
        return {"pke": version("ccpke")}

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        if not document.sentences:
            return []
        try:
            with _quiet():
                extractor = self._loaded(document)
                extractor.candidate_selection()
                if not extractor.candidates:
                    return []
                extractor.candidate_weighting()
                ranked = self._ranked(extractor)
        except (ArithmeticError, LookupError, ValueError) as error:
            raise ModelError(
                f"pke:{self.model} failed on this document ({type(error).__name__}: {error}). "
                "Very short texts are a common cause; try another model."
            ) from error
        spellings = _spellings(extractor)
        closed_up = document.language.tokens.closed_up
        return [Keyphrase(closed_up(spellings.get(text, text)), float(score)) for text, score in ranked]

    def _loaded(self, document: TaggedDocument) -> Any:
        """A fresh pke extractor that holds our tokens and tags."""
        import pke

        extractor = getattr(pke.supervised if self.model in SUPERVISED else pke.unsupervised, self.model)()
        # pke's default stop list is a set, which the scikit-learn part of TopicalPageRank refuses.
        language = document.document.language
        stop_words = sorted(pke.lang.stopwords.get(language) or document.language.stop_words)
        extractor.load_document(universal_sentences(document), language=language, stoplist=stop_words)
        return extractor

    def _ranked(self, extractor: Any) -> list[tuple[str, float]]:
        everything = extractor.get_n_best(n=len(extractor.candidates), redundancy_removal=False)
        if self.model != "YAKE" or not everything:
            return everything
        head = extractor.get_n_best(n=_YAKE_FILTERED)
        rest = everything[everything.index(head[-1]) + 1 :] if head[-1] in everything else []
        return [(text, -score) for text, score in head + rest]  # in YAKE, lower is better


def universal_sentences(document: TaggedDocument) -> list[list[tuple[str, str]]]:
    return [
        [(document.words[i], _universal(document.tags[i])) for i in range(start, end)]
        for start, end, _ in document.sentences
    ]


def _universal(tag: str) -> str:
    return _UNIVERSAL.get(tag[:3]) or _UNIVERSAL.get(tag[:2]) or ("X" if tag[:1].isalpha() else "PUNCT")


def _spellings(extractor: Any) -> dict[str, str]:
    """pke lower-cases its phrases; judges should see them as they were written."""
    forms = (form for candidate in extractor.candidates.values() for form in candidate.surface_forms[:1])
    return {" ".join(form).lower(): " ".join(form) for form in forms}


@contextmanager
def _quiet() -> Iterator[None]:
    """pke warns, for every document, that it uses the statistics which it ships."""
    root, muted = logging.getLogger(), logging.NullHandler()

    def is_not_from_pke(record: logging.LogRecord) -> bool:
        return "pke" not in record.pathname

    root.addFilter(is_not_from_pke)
    root.addHandler(muted)  # or pke's first warning would configure the caller's logging
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.removeFilter(is_not_from_pke)
        root.removeHandler(muted)
