"""A document as the models see it: words with their parts of speech."""

from dataclasses import dataclass
from typing import NamedTuple

from extractor.document import BlockKind, Document


class Sentence(NamedTuple):
    """The tokens from `start` up to `end`, and the kind of block that they stand in."""

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH


@dataclass(frozen=True)
class TaggedDocument:
    """Parallel lists with an entry a token; a position is an index into them."""

    document: Document
    words: list[str]
    tags: list[str]  # Penn Treebank
    spaces: list[bool]  # whether white space follows the token
    sentences: list[Sentence]
    title_end: int = 0  # the title is the tokens before this position

    def surface(self, start: int, end: int) -> str:
        """The tokens from `start` up to `end`, as the author wrote them."""
        return "".join(self.words[i] + " " * self.spaces[i] for i in range(start, end)).rstrip()

    def content_positions(self) -> list[int]:
        """The positions of the nouns and adjectives."""
        return [position for position, tag in enumerate(self.tags) if tag.startswith(("NN", "JJ"))]
