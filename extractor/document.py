"""The one structure that every reader gives."""

import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    CAPTION = "caption"
    TABLE = "table"
    FOOTNOTE = "footnote"
    REFERENCE = "reference"
    AFFILIATION = "affiliation"
    FORMULA = "formula"
    KEYWORDS = "keywords"
    FURNITURE = "furniture"  # running headers and footers, page numbers, copyright notices


LEFT_OUT = frozenset(
    {BlockKind.REFERENCE, BlockKind.AFFILIATION, BlockKind.FORMULA, BlockKind.KEYWORDS, BlockKind.FURNITURE}
)


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of text that no sentence or candidate crosses. It holds no line break."""

    kind: BlockKind
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    """A title, the blocks after it in reading order, and the keywords that its authors listed."""

    title: str
    blocks: tuple[Block, ...]
    keywords: tuple[str, ...] = ()
    format: str = "text"
    language: str = "en"  # a code from `extractor.languages`

    @property
    def kept_blocks(self) -> tuple[Block, ...]:
        """The blocks that extractors get; the title, if there is one, is the first heading."""
        title = (Block(BlockKind.HEADING, self.title),) if self.title else ()
        return title + tuple(block for block in self.blocks if block.kind not in LEFT_OUT)

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.kept_blocks)

    @property
    def words(self) -> int:
        return sum(len(block.text.split()) for block in self.kept_blocks)

    def in_language(self, language: str) -> "Document":
        """For text that passed no reader. Accents are composed, but English is held to published results."""
        if language == "en":
            return replace(self, language=language)
        blocks = tuple(Block(block.kind, unicodedata.normalize("NFC", block.text)) for block in self.blocks)
        return replace(self, title=unicodedata.normalize("NFC", self.title), blocks=blocks, language=language)

    @classmethod
    def from_paragraphs(cls, text: str, title: str = "", language: str = "en") -> "Document":
        """Wrap text that needs no reader: a blank line ends a paragraph, and nothing is left out."""
        paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
        blocks = tuple(Block(BlockKind.PARAGRAPH, paragraph) for paragraph in paragraphs if paragraph)
        return cls(" ".join(title.split()), blocks, language=language)
