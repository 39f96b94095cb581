"""A study as tidy frames. The database and an export both give this, and every number comes from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from analysis.study.protocol import StudyProtocol
from analysis.study.verdicts import SIDES
from extractor.document import Document
from extractor.languages import ENGLISH, name_of


class Gold(NamedTuple):
    items: Sequence[Sequence[str]]  # the forms that count as each keyphrase
    stemmed: bool

    @classmethod
    def of(cls, gold: Sequence[Sequence[str]], stemmed: bool, keywords: Sequence[str]) -> "Gold":
        """A dataset's gold where a document has one, else its authors' keywords."""
        return cls(gold, stemmed) if gold else cls([[keyword] for keyword in keywords], False)


class Texts(Protocol):
    """The words behind the frames' numbers, fetched only where they are needed."""

    def has_gold(self) -> bool: ...

    def gold(self, keys: Sequence[Any]) -> Iterator[tuple[Any, Gold]]:
        """The documents among `keys` that have gold or author keywords, in that order."""
        ...

    def phrases(self, keys: Sequence[int]) -> dict[int, str]: ...

    def document(self, key: Any) -> Document | None:
        """None where the text was left out of an export."""
        ...

    def names(self) -> dict[Any, list[str]]:
        """For each document's key, the hashes of the ids that a predictions file may give it, best first."""
        ...


AMENDMENT_COLUMNS = ["review", "phrase", "correction", "same_as"]
ADDITION_COLUMNS = ["review", "text", "occurrences", "ranks"]
MODEL_VERDICT_COLUMNS = ["model", "phrase", "verdict"]


@dataclass(frozen=True)
class StudyData:
    """Each frame is indexed from 0, and a column named after another frame holds positions in it.

    judges     key, pseudonym, recruitment, consent_version, background, excluded, exclusion_reason,
               withdrawn, allows_training, unblinded
    documents  key, words, format, origin, language
    reviews    key, judge, document, authored, active_seconds, submitted, date, round
    runs       document, extractor, list_size, candidates, round, learned: was trained on the document,
               model, tagger: what ran, if anything did
    ratings    review, extractor, rating
    judgments  review, item, phrase, kind, verdict, side, cause, present, extractor, rank, list_size
    amendments review, phrase, correction, same_as: the texts that verdicts carry
    additions  review, text, occurrences, ranks: by extractor, None if it was no candidate
    model_verdicts  model, phrase, verdict: model-labelled; `model` is a position in `protocol.model_judges`

    `judgments` has a row for each verdict (`item`) and extractor that returned the phrase, a verdict's rows
    next to each other. It holds only integers, coded as in `vocabulary`, so that a million rows are quick.
    An `extractor` is a position in the protocol's list, or -1 where none returned the phrase. A `verdict` is
    a position in the protocol's scale, and `side`, which is filled in here, what it counts as.
    """

    protocol: StudyProtocol
    judges: pd.DataFrame
    documents: pd.DataFrame
    reviews: pd.DataFrame
    runs: pd.DataFrame
    ratings: pd.DataFrame
    judgments: pd.DataFrame
    texts: Texts
    amendments: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=AMENDMENT_COLUMNS))
    additions: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=ADDITION_COLUMNS))
    model_verdicts: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=MODEL_VERDICT_COLUMNS, dtype=int)
    )

    def __post_init__(self) -> None:
        sides = np.array([SIDES.index(verdict.counts_as) for verdict in self.protocol.scale], np.int8)
        self.judgments["side"] = sides[self.judgments["verdict"].to_numpy()]
        for frame in (self.reviews, self.runs):
            if "round" not in frame:
                frame["round"] = 1
        self.runs["learned"] = self.runs["learned"].astype(bool) if "learned" in self.runs else False
        for column in {"model", "tagger"} - set(self.runs):
            self.runs[column] = None
        if "language" not in self.documents:
            self.documents["language"] = ENGLISH

    @property
    def languages(self) -> list[str]:
        """Those of the documents, judged or not. A practice round has no results, so its own is left out."""
        documents = self.documents
        return sorted(documents["language"][documents["origin"] != "practice"].unique(), key=name_of)

    @property
    def unblinded(self) -> np.ndarray:
        """For each judge, whether they have had a role that reads the results."""
        return self.judges.reindex(columns=["unblinded"], fill_value=False)["unblinded"].to_numpy(bool)


def linked(frame: pd.DataFrame, **keys: Any) -> pd.DataFrame:
    """Replace each named column's keys by their positions among `keys`; rows with unknown keys go."""
    positions = {column: pd.Index(known).get_indexer(frame[column]) for column, known in keys.items()}
    found = np.logical_and.reduce([position >= 0 for position in positions.values()])
    frame = frame.assign(**positions)
    return frame if found.all() else frame[found].reset_index(drop=True)
