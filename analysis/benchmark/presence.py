"""Whether a phrase occurs in a document, which tells present gold from absent."""

from statistics import fmean

from analysis.benchmark.datasets import Gold, Record
from extractor.stemming import stem, stem_phrase
from extractor.tokens import BRACKET_ESCAPES, tokenize


class StemmedText:
    """A document's stems in order: of the dataset's own tokens, if it has them."""

    def __init__(self, record: Record) -> None:
        if record.sentences:
            tokens = [
                BRACKET_ESCAPES.get(word, word) for sentence in record.sentences for word, _ in sentence
            ]
        elif record.is_tokenised:
            tokens = record.document.text.split()
        else:
            tokens = tokenize(record.document.text)
        self.tokens, self._is_tokenised = len(tokens), record.is_tokenised
        self._stems = f" {' '.join(map(stem, tokens))} "

    def holds(self, phrase: str, stemmed: bool = False) -> bool:
        """The phrase may be split on white space, as it is scored, or into tokens, as the text is."""
        return f" {stem_phrase(phrase, stemmed)} " in self._stems or (
            not self._is_tokenised and f" {stem_phrase(' '.join(tokenize(phrase)), stemmed)} " in self._stems
        )

    def share_held(self, phrase: str, stemmed: bool = False) -> float:
        """The share of the phrase's words that occur anywhere."""
        return fmean(self.holds(word, stemmed) for word in phrase.split())

    def absent(self, gold: Gold, stemmed: bool) -> list[int]:
        """The indexes of the gold items that occur in none of their forms."""
        return [
            index for index, item in enumerate(gold) if not any(self.holds(form, stemmed) for form in item)
        ]
