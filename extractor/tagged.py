"""A document as the models see it: words with their parts of speech."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from typing import NamedTuple

from extractor import languages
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
    tags: list[str]  # Penn Treebank's, in every language
    spaces: list[bool]  # whether white space follows the token
    sentences: list[Sentence]
    title_end: int = 0  # the title is the tokens before this position

    @property
    def language(self) -> languages.Language:
        return languages.get(self.document.language)

    def surface(self, start: int, end: int) -> str:
        """The tokens from `start` up to `end`, as the author wrote them."""
        if all(self.spaces[start : end - 1]):
            return " ".join(self.words[start:end])
        return "".join(self.words[i] + " " * self.spaces[i] for i in range(start, end)).rstrip()

    def without_links(self) -> "TaggedDocument":
        """For counting word sequences, in which "analyse du discours" is two words."""
        if not self.language.shape.link_words:
            return self
        is_kept = [not self.language.is_link(word) for word in self.words]
        before = [0, *accumulate(is_kept)]
        words, tags = (list(compress(each, is_kept)) for each in (self.words, self.tags))
        sentences = [Sentence(before[start], before[end], kind) for start, end, kind in self.sentences]
        return TaggedDocument(
            self.document, words, tags, [True] * len(words), sentences, before[self.title_end]
        )

    @cached_property
    def content_stems(self) -> tuple[str, ...]:
        """For each token its stem if it is a noun or an adjective, else an empty string."""
        stem = self.language.stemmer.stem
        content = {tag for tag in set(self.tags) if tag.startswith(("NN", "JJ"))}
        return tuple(
            [stem(word) if tag in content else "" for word, tag in zip(self.words, self.tags, strict=True)]
        )
