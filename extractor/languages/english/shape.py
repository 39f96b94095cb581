"""An English noun phrase: optional adjectives, then nouns."""

from collections.abc import Iterator

from extractor.languages.english.roles import MODIFIER, NEITHER, NOUN, roles
from extractor.languages.shapes import MAX_WORDS, Span
from extractor.tagged import TaggedDocument

_ROLE_OF_TAG = {"NN": NOUN, "JJ": MODIFIER}


class AdjectivesThenNouns:
    link_words: frozenset[str] = frozenset()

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
