"""Whether a phrase occurs in a document, which tells present gold from absent."""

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
        else:
            tokens = tokenize(record.document.text)
        self.tokens = len(tokens)
        self._stems = f" {' '.join(map(stem, tokens))} "

    def holds(self, phrase: str, stemmed: bool = False) -> bool:
        """The phrase may be split on white space, as it is scored, or into tokens, as the text is."""
        return f" {stem_phrase(phrase, stemmed)} " in self._stems or (
            f" {stem_phrase(' '.join(tokenize(phrase)), stemmed)} " in self._stems
        )

    def absent(self, gold: Gold, stemmed: bool) -> list[int]:
        """The indexes of the gold items that occur in none of their forms."""
        return [
            index for index, item in enumerate(gold) if not any(self.holds(form, stemmed) for form in item)
        ]
