"""Endnotes that nothing but their numbers marks: a run of paragraphs counted from one, after the text."""

import re

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.structure.references import signs

_HEADING = re.compile(r"(?:end ?)?notes")
_NUMBER = re.compile(r"\[?(\d{1,3}|[ivxl]{1,7})[\].)]? ?(?=[^\sa-z\d])")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_LATE = 0.4  # of the text
_FEWEST_WITHOUT_HEADING = 4
_LONGEST_STEP = 3  # a note that was joined to the one before it hides its number
_MOST_PARAGRAPHS = 6  # of one note


def mark_endnotes(blocks: list[Block]) -> list[Block]:
    kept = {at: block for at, block in enumerate(blocks) if block.kind not in LEFT_OUT}
    text = list(kept.values())
    total, read = sum(len(block.text) for block in text), 0
    for start, block in enumerate(text):
        if read > _LATE * total and _opens(block) and (end := _end_of_notes(text, start)) > start:
            notes = set(list(kept)[start:end])
            return [Block(BlockKind.REFERENCE, b.text) if at in notes else b for at, b in enumerate(blocks)]
        read += len(block.text)
    return blocks


def _opens(block: Block) -> bool:
    return _is_heading(block) or (block.kind is BlockKind.PARAGRAPH and _number(block) == 1)


def _is_heading(block: Block) -> bool:
    return block.kind is not BlockKind.TABLE and bool(_HEADING.fullmatch(wording.unnumbered(block.text[:30])))


def _end_of_notes(blocks: list[Block], start: int) -> int:
    """Without a heading, notes must close the text and cite sources."""
    is_headed = _is_heading(blocks[start])
    notes: list[int] = []
    last = 0
    for at in range(start + is_headed, len(blocks)):
        if last < (number := _number(blocks[at])) <= last + _LONGEST_STEP:
            notes.append(at)
            last = number
        elif not notes or blocks[at].kind is BlockKind.HEADING or at - notes[-1] > _MOST_PARAGRAPHS:
            break
    if not notes:
        return start
    cite = sum(signs(blocks[at].text) > 0 for at in notes) > len(notes) / 2
    close = len(blocks) - notes[-1] < 4
    return notes[-1] + 1 if is_headed or (len(notes) >= _FEWEST_WITHOUT_HEADING and cite and close) else start


def _number(block: Block) -> int:
    if not (found := _NUMBER.match(block.text)):
        return 0
    if found[1].isdigit():
        return int(found[1])
    values = [_ROMAN[letter] for letter in found[1]]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
