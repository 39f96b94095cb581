"""The abstract once more, in English say, which the document's own tagger would turn into nonsense."""

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.language import detect
from extractor.readers.localisation import current, is_english

_MOST_BLOCKS = 8  # of an abstract


def mark_translated_abstracts(blocks: list[Block]) -> list[Block]:
    if is_english():
        return blocks
    marked = list(blocks)
    for at, block in enumerate(blocks):
        if wording.is_heading_of(block.text, "abstract") and (translated := _translated(blocks, at + 1)):
            for each in (at, *translated):
                marked[each] = Block(BlockKind.FURNITURE, blocks[each].text)
    # A language that was given wrongly must not leave nothing.
    return marked if any(b.kind is BlockKind.PARAGRAPH for b in marked) else blocks


def _translated(blocks: list[Block], start: int) -> list[int]:
    found = []
    for at, block in enumerate(blocks[start : start + _MOST_BLOCKS], start):
        if block.kind is BlockKind.KEYWORDS:
            break
        if block.kind not in LEFT_OUT:
            if detect(block.text) in (None, current().code):
                break
            found.append(at)
    return found
