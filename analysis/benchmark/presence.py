"""Whether a phrase occurs in a document, which tells present gold from absent."""

from statistics import fmean

from analysis.benchmark.datasets import Gold, Record
from extractor import languages
from extractor.tokens import BRACKET_ESCAPES, tokenize


class StemmedText:
    """A document's stems in order: of the dataset's own tokens, if it has them."""

    def __init__(self, record: Record) -> None:
        self._language = language = languages.get(record.rules)
        if record.sentences:
            tokens = [
                BRACKET_ESCAPES.get(word, word) for sentence in record.sentences for word, _ in sentence
            ]
        elif record.is_tokenised:
            tokens = language.tokens.words(record.document.text)
        else:
            tokens = tokenize(record.document.text, language.code)
        self.tokens, self._is_tokenised = len(tokens), record.is_tokenised
        self._stems = f" {' '.join(map(language.stemmer.stem, tokens))} "

    def holds(self, phrase: str, stemmed: bool = False) -> bool:
        """The phrase may be split on white space, as it is scored, or into tokens, as the text is."""
        return self._has(phrase, stemmed) or (
            not self._is_tokenised and self._has(" ".join(tokenize(phrase, self._language.code)), stemmed)
        )

    def share_held(self, phrase: str, stemmed: bool = False) -> float:
        """The share of the phrase's words that occur anywhere."""
        return fmean(self.holds(word, stemmed) for word in self._language.tokens.words(phrase))

    def absent(self, gold: Gold, stemmed: bool) -> list[int]:
        """The indexes of the gold items that occur in none of their forms."""
        return [
            index for index, item in enumerate(gold) if not any(self.holds(form, stemmed) for form in item)
        ]

    def _has(self, words: str, stemmed: bool) -> bool:
        return f" {self._language.stem_phrase(words, stemmed)} " in self._stems
