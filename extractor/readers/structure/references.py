"""Reference lists, under their heading or without one."""

import re

from extractor.document import Block, BlockKind
from extractor.readers import wording
from extractor.readers.localisation import current, localised

_APPENDIX = localised("$appendix|$thanks")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_NUMBERED = re.compile(r"\[[\w+. -]{1,20}\]\s|\d{1,3}\.?\s")
_AUTHOR_FIRST = re.compile(
    r"(?:[a-z]{2,3} )?[^\W\da-z][\w'’-]+(?: [A-Z][\w-]+)?(?:, [A-Z](?:\.|\w+[.,] )| [A-Z]{1,3}[,. ])"
)
_SIGNS = [
    _YEAR,
    re.compile(r"\b[A-Z]\.(?:[ ,-]|[A-Z]\.)|\b[A-Z][a-z]+ [A-Z]{1,3}[,.]|\bet al\b|^[A-Z]\w+, [A-Z]\w+\. "),
    re.compile(r"\d ?[-–]+ ?\d|\b(?:pp|[Vv]ol|no)\.|\d\(\d+\)|\bdoi\b|https?:|arXiv"),
    re.compile(
        r"\b(?:Proc|Proceedings|Journal|Conference|Press|Trans|Transactions|Workshop|Report|Review|thesis)\b"
        r"|\b[A-Z]\w+: [A-Z][^.:]{2,40}, \d{4}"  # a place and its publisher
    ),
]
_FEWEST_WITHOUT_HEADING, _FEWEST_RESUMED = 4, 2  # entries
_LONGEST_INTERRUPTION = 8  # blocks


def mark_references(blocks: list[Block]) -> list[Block]:
    marked = list(blocks)
    at, fewest = 0, _FEWEST_WITHOUT_HEADING
    while at < len(blocks):
        end = _end_of_list(blocks, at) if _is_heading(blocks[at]) else _end_of_bare_list(blocks, at, fewest)
        if end > at:
            marked[at:end] = _as_references(blocks[at:end])
            fewest = _FEWEST_RESUMED
        at = max(end, at + 1)
    return marked


def _as_references(blocks: list[Block]) -> list[Block]:
    """A note among them stays, unless many entries look like notes: small print at the foot of a page."""
    notes = [block for block in blocks if block.kind is BlockKind.FOOTNOTE]
    notes_stay = len(notes) < 6 and sum(signs(note.text) > 1 for note in notes) < 2
    return [
        block
        if block.kind in (BlockKind.FURNITURE, BlockKind.KEYWORDS, BlockKind.CAPTION)
        or (block.kind is BlockKind.FOOTNOTE and notes_stay and signs(block.text) < 2)
        else Block(BlockKind.REFERENCE, block.text)
        for block in blocks
    ]


def _is_heading(block: Block) -> bool:
    is_short = len(block.text) < 50 and block.kind is not BlockKind.FURNITURE and not block.text[0].islower()
    return is_short and wording.is_heading_of(block.text, "references")


def _end_of_list(blocks: list[Block], start: int) -> int:
    """After the last entry before prose resumes. A "References" with no citation under it is no list."""
    end, citations = start + 1, 0
    for at in range(start + 1, len(blocks)):
        block, traits = blocks[at], signs(blocks[at].text)
        if block.kind in (BlockKind.FURNITURE, BlockKind.FOOTNOTE, BlockKind.CAPTION) and traits < 2:
            end += end == at
            continue
        if _is_prose(block.text) or _starts_section(blocks, at) or at - end > _LONGEST_INTERRUPTION:
            break
        citations += bool(traits) or block.kind is BlockKind.REFERENCE
        if traits or block.kind is BlockKind.REFERENCE or (at == end and block.kind is not BlockKind.HEADING):
            end = at + 1
    needed = (
        1
        if blocks[start].kind is not BlockKind.TABLE and "literature" not in blocks[start].text.lower()
        else 3
    )
    return end if citations >= needed else start


def _starts_section(blocks: list[Block], at: int) -> bool:
    if _APPENDIX().match(wording.unnumbered(blocks[at].text)) or _is_heading(blocks[at]):
        return True
    is_heading = blocks[at].kind is BlockKind.HEADING and not signs(blocks[at].text)
    return is_heading and not any(signs(block.text) > 1 for block in blocks[at + 1 : at + 3])


def _end_of_bare_list(blocks: list[Block], start: int, fewest: int) -> int:
    """Some journals print no heading, and a list may go on after another section: so any run of entries."""
    if not _is_entry(blocks[start]):
        return start
    end, entries = start, 0
    for at in range(start, len(blocks)):
        if _is_entry(blocks[at]):
            end, entries = at + 1, entries + 1
        elif blocks[at].kind is BlockKind.FURNITURE:
            end += end == at
        elif at - end > 3 or _is_prose(blocks[at].text):
            break
    return end if entries >= fewest else start


def _is_entry(block: Block) -> bool:
    text = block.text
    is_numbered = _NUMBERED.match(text) and signs(text) >= 2
    is_by_author = (
        block.kind is not BlockKind.TABLE
        and _AUTHOR_FIRST.match(text)
        and signs(text) >= 2
        and _YEAR.search(text)
    )
    return bool(is_numbered or is_by_author) and not _is_prose(text)


def signs(text: str) -> int:
    """How many of a citation's traits the text has: a year, initials, pages, a venue."""
    return sum(1 for sign in _SIGNS if sign.search(text))


def _is_prose(text: str) -> bool:
    words = wording.words_in_plain_case(text)
    if len(words) < 12:
        return False
    minor = sum(word in current().minor_words for word in words) / len(words)
    lower = sum(word.islower() for word in words) / len(words)
    traits = signs(text) + bool(_NUMBERED.match(text))
    return lower > 0.6 and minor > 0.15 if traits == 0 else len(words) > 40 and lower > 0.7 and minor > 0.24
