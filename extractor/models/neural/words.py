"""Text as the networks read it.

Weights are only good for the split into words that they were trained on, so the networks have a fixed
rule of their own in place of the tagger's, which may change with its version.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

PAD, UNKNOWN, START, END = range(4)
MARKS = ("<pad>", "<unknown>", "<start>", "<end>")
BREAK = "."
LONGEST_PHRASE = 6

# A word, a paragraph break or a punctuation mark. Hyphens only separate, as they do in KP20k.
_TOKEN = re.compile(r"<digit>|[^\W_]+(?:['’][^\W_]+)*[+#]*|\n\n|[^\w\s\-‐‑]")
_HYPHENS = ("-", "‐", "‑")


@dataclass(frozen=True)
class Passage:
    """The opening of a text, in lower-case tokens that remember where they stood."""

    text: str
    words: list[str]
    spans: list[tuple[int, int]]

    @classmethod
    def of(cls, text: str, limit: int | None = None) -> "Passage":
        matches = list(islice(_TOKEN.finditer(text), limit))
        words = [BREAK if match[0].isspace() else match[0].lower() for match in matches]
        spans = [match.span() for match in matches]
        return cls(text[: spans[-1][1]] if spans else "", words, spans)

    def is_hyphenated(self, position: int) -> bool:
        """Whether a hyphen joins this word to the one before."""
        return self.text.endswith(_HYPHENS, 0, self.spans[position][0])

    def spell(self, phrase: tuple[str, ...]) -> str:
        """Write `phrase` as the author did (hyphens, capitals) if it occurs, and plainly if not."""
        size, words = len(phrase), list(phrase)
        spellings = [
            " ".join(self.text[self.spans[i][0] : self.spans[i + size - 1][1]].split())
            for i, word in enumerate(self.words)
            if word == phrase[0] and self.words[i : i + size] == words
        ]
        # Titles and sentence openings add capitals that are no part of the phrase.
        return min(spellings, key=lambda text: sum(map(str.isupper, text)), default=" ".join(phrase))


def is_word(token: str) -> bool:
    return token[0].isalnum()


class Vocabulary:
    """Words by number. Those that the decoder can generate come first."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self.ids = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def choose(cls, in_texts: Counter[str], in_gold: Counter[str], size: int, generated: int) -> "Vocabulary":
        """Take the commonest words of keyphrases, then of texts. A word seen once stays unknown."""
        words = dict.fromkeys([*MARKS, *_commonest(in_gold)][:generated])
        words.update(dict.fromkeys(_commonest(in_texts)))
        return cls(islice(words, size))


def _commonest(counts: Counter[str]) -> list[str]:
    repeated = (word for word, count in counts.items() if count > 1)
    return sorted(repeated, key=lambda word: (-counts[word], word))
