"""One document of a dataset with its gold keyphrases, whatever format it came in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from extractor import languages
from extractor.document import Document
from extractor.errors import KeyjuryError
from extractor.languages import ENGLISH

Gold = tuple[tuple[str, ...], ...]  # one tuple an item, holding the forms that count as it
Sentences = Sequence[Sequence[Sequence[str]]]  # (token, Penn tag)

UNNAMED_KIND = "gold"

# In wrapped prose most lines start in mid-sentence; with a sentence or paragraph a line, few do.
_WRAPPED_SHARE = 0.3


class DatasetError(KeyjuryError):
    """A dataset or predictions file that cannot be used; the message names the file and the line."""


@dataclass(frozen=True)
class Record:
    id: str
    place: str  # the file and line, for messages
    title: str
    text: str | None  # None in a file that holds gold alone
    gold: dict[str, Gold]  # by kind; the first is the default
    stemmed: bool = False
    sentences: Sentences | None = None
    stated_words: int | None = None  # the length of a document whose text is not there
    other_ids: Mapping[str, str] = field(default_factory=dict, compare=False)  # by where they stand
    remarks: tuple[str, ...] = field(default=(), compare=False)  # what had to be assumed of its file
    is_tokenised: bool = field(default=False, compare=False)  # spaces alone part its tokens
    language: str = ""  # a code, perhaps of one that keyjury lacks; blank if neither stated nor detected
    is_language_detected: bool = field(default=False, compare=False)  # for its split, since it states none

    @property
    def rules(self) -> str:
        """The language whose tokens, stems and tagger it gets: its own if keyjury has that, else English."""
        return self.language if self.language in languages.codes() else ENGLISH

    def in_language(self, language: str, is_detected: bool = False) -> "Record":
        """Outside English a dataset's own tags are not Penn's, so they go."""
        record = replace(self, language=language, is_language_detected=is_detected)
        if not record.sentences or record.rules == ENGLISH:
            return record
        closed_up = languages.get(language).tokens.closed_up
        return replace(record, sentences=None, title=closed_up(self.title), text=closed_up(self.text or ""))

    @cached_property
    def document(self) -> Document:
        if self.text is None:
            raise DatasetError(f'{self.place}: the record has no "text". Add it, or remove the record.')
        return Document.from_paragraphs(_separate_paragraphs(self.text), self.title).in_language(self.rules)


def _separate_paragraphs(text: str) -> str:
    """Turn each line break that ends a heading, sentence or paragraph into a blank line."""
    lines = [line.strip() for line in text.splitlines()]
    following = [after for before, after in pairwise(lines) if before and after]
    if sum(line[0].islower() for line in following) > _WRAPPED_SHARE * len(following):
        return "\n".join(lines)
    return "".join(("\n" if line[:1].islower() else "\n\n") + line for line in lines)
