"""Tables of contents: entries with leader dots, or a run of blocks that later headings repeat."""

import re

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import LETTERS
from extractor.readers.localisation import is_label

_LEADER = re.compile(r"(?:\. ?){5}\s*[\divx]+$")
_FEWEST = 4


def mark_contents(blocks: list[Block]) -> list[Block]:
    found = {at for at, block in enumerate(blocks) if _LEADER.search(block.text[-40:])}
    names = [_name(block) for block in blocks]
    last_heading = {names[at]: at for at, block in enumerate(blocks) if block.kind is BlockKind.HEADING}
    run: list[int] = []
    for at, name in enumerate([*names, "the end"]):
        if name and last_heading.get(name, 0) > at and name not in (names[entry] for entry in run[:1]):
            run.append(at)
        elif name and run:
            if len({names[entry] for entry in run}) >= _FEWEST and run[0] < len(blocks) / 3:
                found.update(range(run[0], run[-1] + 1))
            run = []
    if found:
        found.update(at for at, name in enumerate(names) if is_label(name, "contents"))
    return [
        Block(BlockKind.FURNITURE, block.text) if at in found and block.kind not in LEFT_OUT else block
        for at, block in enumerate(blocks)
    ]


def _name(block: Block) -> str:
    """Without the numbers of its section and its page."""
    return " ".join(LETTERS.findall(wording.unnumbered(block.text[:200])))
