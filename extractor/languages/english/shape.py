"""An English noun phrase: optional adjectives, then nouns."""

import re
from collections.abc import Iterator

from extractor.languages.english.roles import MODIFIER, NEITHER, NOUN, roles
from extractor.languages.shapes import MAX_WORDS, Span
from extractor.tagged import Sentence, TaggedDocument

_ROLE_OF_TAG = {"NN": NOUN, "JJ": MODIFIER}
# A hyphen before a letter, or a letter before a digit or sign: "3-way", "p53", "COVID-19", "C++".
_TERM = re.compile(r"[^:@]*[-‐‑–][^\W\d_]|[^\W\d_]+[-‐‑–]?[\d+#]")


class AdjectivesThenNouns:
    link_words: frozenset[str] = frozenset()

    def mend(self, words: list[str], tags: list[str], sentences: list[Sentence]) -> None:
        """Mend the tags of symbols and of whole terms, which the tagger never saw in training."""
        for start, end, _ in sentences:
            for position in reversed(range(start, end)):
                if not words[position].isalpha():
                    following = tags[position + 1] if position + 1 < end else ""
                    tags[position] = _term_tag(words[position], tags[position], following)

    def spans(self, document: TaggedDocument, as_published: bool) -> Iterator[Span]:
        """The maximal runs within a sentence, unless they are too long. No two overlap."""
        import numpy as np  # slow to load, and the web process needs only this language's words

        token_roles = _by_tag_alone(document.tags) if as_published else roles(document)
        codes = np.frombuffer((token_roles + NEITHER).encode(), np.uint8)
        noun, modifier = codes == ord(NOUN), codes == ord(MODIFIER)
        continues = np.r_[False, (modifier[:-1] & (modifier | noun)[1:]) | (noun[:-1] & noun[1:])]
        continues[[sentence.start for sentence in document.sentences]] = False
        cuts = np.flatnonzero(~continues)
        starts, ends = cuts[:-1], cuts[1:]
        kept = noun[ends - 1] & (ends - starts <= MAX_WORDS)
        return zip(starts[kept].tolist(), ends[kept].tolist(), strict=True)

    def is_inflected(self, phrase: str) -> bool:
        return False


def _by_tag_alone(tags: list[str]) -> str:
    role_of = {tag: _ROLE_OF_TAG.get(tag[:2], NEITHER) for tag in set(tags)}
    return "".join(map(role_of.__getitem__, tags))


def _term_tag(word: str, guess: str, following: str) -> str:
    if not any(map(str.isalnum, word)):
        return "SYM" if guess.startswith(("NN", "JJ")) else guess
    if guess.startswith("NN") or not _TERM.match(word):
        return guess
    if following.startswith(("NN", "JJ")):
        return guess if guess in ("JJR", "JJS", "VB", "VBP", "VBZ") else "JJ"
    is_plain_compound = word.replace("-", "").isalpha() or word.endswith("ed")
    return guess if is_plain_compound and guess.startswith(("JJ", "VB", "RB")) else "NN"
