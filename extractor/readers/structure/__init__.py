"""The last step of every reader: clean the blocks, and find the parts that wording alone gives away."""

import re
from collections.abc import Iterable

from extractor.document import LEFT_OUT, Block, BlockKind, Document
from extractor.readers import limits, wording
from extractor.readers.cleaning import tidy
from extractor.readers.hyphens import LineJoiner
from extractor.readers.lexicon import LETTERS
from extractor.readers.localisation import current, is_english, is_label, localised
from extractor.readers.structure.contents import mark_contents
from extractor.readers.structure.declarations import mark_declarations
from extractor.readers.structure.endnotes import mark_endnotes
from extractor.readers.structure.front_matter import mark_affiliations, mark_imprint
from extractor.readers.structure.keywords import take_keywords
from extractor.readers.structure.notices import is_notice, is_rubric
from extractor.readers.structure.references import mark_references
from extractor.readers.structure.translations import mark_translated_abstracts

_ABSTRACT_LABEL = localised(r"(?=[A-Z])($abstract|Summary|SUMMARY)(?:\s*[.:—–]\s*|\s*-+\s+|\s+)(?=[$upper])")
_NUMBER_OR_KEYWORDS = localised(r"\d{1,2}[. ]|(?i:key ?words?)\b|$keywords\s*(?::|$)")
_PLACEHOLDER = re.compile(
    r"\[?(?:(?:click|tap)(?: or tap)? (?:here )?to (?:enter|add|type) |choose an item\b)[^.]{0,60}\.?\]?$"
    r"|\[(?:type|enter|insert) [^\]]{1,400}\]$|lorem ipsum dolor",
    re.IGNORECASE,
)


def assemble(raw: Iterable[Block], format: str, title: str = "") -> Document:
    """Make a document of a reader's blocks, whose text may still hold the ends of wrapped lines."""
    blocks = list(raw)
    whole = "\n\n".join([title, *(block.text for block in blocks)])
    limits.check_text(whole)
    joiner = LineJoiner(whole)
    title, blocks = _take_title(
        tidy(joiner.join(title)), mark_contents(_with_kinds(_cleaned(blocks, joiner)))
    )
    keywords, blocks = take_keywords(blocks)
    blocks = mark_declarations(mark_endnotes(mark_references(blocks)), title)
    blocks = mark_translated_abstracts(mark_imprint(mark_affiliations(blocks)))
    return Document(title.rstrip(" †‡"), tuple(_merge_numbers(blocks)), keywords, format)


def _cleaned(blocks: list[Block], joiner: LineJoiner) -> list[Block]:
    cleaned = []
    for block in blocks:
        text = tidy(joiner.join(block.text))
        label = _ABSTRACT_LABEL().match(text)
        if label and block.kind is BlockKind.PARAGRAPH and _is_label(label, text):
            cleaned.append(Block(BlockKind.HEADING, label[1]))
            text = text[label.end() :]
        if text:
            cleaned.append(Block(block.kind, text))
    return cleaned


def _is_label(label: re.Match[str], text: str) -> bool:
    """A label, unlike the first word of "Abstract Syntax Trees are...", has a mark or a sentence after it."""
    words = text[label.end() :].split()
    is_set_off = label[0].strip() != label[1] or label[1].isupper()
    opening = ("We", "The", "This", "In", "A", "An") if is_english() else current().tokens.opening_words
    return len(words) > 10 and (is_set_off or current().tokens.split(words[0])[0][0] in opening)


def _with_kinds(blocks: list[Block]) -> list[Block]:
    """Work backwards, as a heading is known by what follows it."""
    marked: list[Block] = []
    for at in reversed(range(len(blocks))):
        before = blocks[at - 1].text if at else ""
        kind = _kind(blocks[at], before, marked[-1] if marked else None)
        bullet = wording.BULLET.match(blocks[at].text)
        if text := blocks[at].text[bullet.end() if bullet else 0 :]:
            marked.append(Block(kind, text))
    return marked[::-1]


def _kind(block: Block, before: str, following: Block | None) -> BlockKind:
    text = block.text
    if block.kind in LEFT_OUT:
        return block.kind
    if is_notice(text) or _PLACEHOLDER.match(text):
        return BlockKind.FURNITURE
    if wording.is_caption(text) and block.kind is not BlockKind.FOOTNOTE:
        return BlockKind.CAPTION
    if block.kind is BlockKind.HEADING and not LETTERS.search(text):
        return BlockKind.FORMULA  # the number of an equation, in a heading's style
    if block.kind is not BlockKind.PARAGRAPH:
        return block.kind
    if wording.is_formula(text):
        return BlockKind.FORMULA
    if following and wording.could_be_heading(text) and not before.endswith(":") and not text.endswith(":"):
        opens_prose = following.kind is BlockKind.PARAGRAPH and len(following.text.split()) > 5
        if (opens_prose and not wording.starts_lower(following.text)) or (
            wording.SECTION_NUMBER.match(text) and wording.is_title_case(text)
        ):
            return BlockKind.HEADING
    return BlockKind.PARAGRAPH


def _take_title(title: str, blocks: list[Block]) -> tuple[str, list[Block]]:
    """Without a title from the reader, it is the first block if that reads like one."""
    kept = [block for block in blocks if block.kind not in LEFT_OUT]
    if title or len(kept) < 2:
        return title, blocks
    if len(kept) > 2 and is_rubric(kept[0].text) and _reads_like_title(kept[1]) and " " in kept[1].text:
        del kept[0]
    found = kept[0] if _reads_like_title(kept[0]) else _title_before_abstract(kept[:30])
    return found.text if found else "", [block for block in blocks if block is not found]


def _title_before_abstract(front: list[Block]) -> Block | None:
    """RFCs and reports start with a table of particulars."""
    end = next((at for at, block in enumerate(front) if wording.is_heading_of(block.text, "abstract")), 0)
    return next(filter(_reads_like_title, front[:end]), None)


def _reads_like_title(block: Block) -> bool:
    name = wording.unnumbered(block.text)
    is_section = is_label(name, "abstract", "introduction", "contents") or name == "references"
    if is_section or _NUMBER_OR_KEYWORDS().match(block.text):
        return False
    if block.kind is BlockKind.PARAGRAPH:
        return wording.could_be_heading(block.text, longest=30) and not block.text.endswith(":")
    return block.kind is BlockKind.HEADING


def _merge_numbers(blocks: list[Block]) -> list[Block]:
    """Neighbouring cells that hold no word make one block, so that a table is not a block a number."""
    groups: list[list[Block]] = []
    previous_is_number = False
    for block in blocks:
        is_number = block.kind is BlockKind.TABLE and not LETTERS.search(block.text)
        if is_number and previous_is_number:
            groups[-1].append(block)
        else:
            groups.append([block])
        previous_is_number = is_number
    return [Block(group[0].kind, " ".join(block.text for block in group)) for group in groups]
