"""The authors' keywords: recorded, and kept from the extractors."""

import re
from itertools import pairwise

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.localisation import current, localised
from extractor.readers.structure.front_matter import FRONT, is_sentence

_LABEL = localised(r"$keywords(?:\s*(?P<mark>[:.—–|]|--|-(?=\s|[$upper]))\s*|\s+|$)")
_LABEL_AFTER_SENTENCE = localised(r"(?<=[.)] )(?=[A-Z])$keywords\s*[:—–]")
_CLASSIFICATION = re.compile(
    r"(?:CCS Concepts|Categories and Subject Descriptors|General Terms"
    r"|ACM (?:Reference Format|Classification(?: Keywords)?)"
    r"|JEL(?: (?:classifications?|codes?|nos?|numbers?))*|PACS(?: (?:numbers?|nos?))?|MSC(?: ?\d{4})?"
    r"|(?:\d{4} )?(?:AMS|Mathematics) Subject Classifications?(?: ?\(?\d{4}\)?)?)"
    r"\s*(?:[:.—–]|$|(?<=Terms )(?=Design|Algorithms|Experimentation|Performance|Theory|Human))",
    re.IGNORECASE,
)
_SEPARATORS = (r"[;·•|∙⋅]", r",", r" [–—-] |—", " / ")
_VERB = re.compile(r"\b(?:is|are|was|were|can|have|has|shall|will|may)\b")
_LONGEST_KEYWORD = 8  # words


def take_keywords(blocks: list[Block]) -> tuple[tuple[str, ...], list[Block]]:
    """Return the keywords, and the blocks with keyword lines and subject codes marked as left out."""
    blocks = [part for block in blocks for part in _split_at_label(block)]
    own: list[str] = []
    translated: list[str] = []
    for at, block in enumerate(blocks):
        if (label := _LABEL().match(block.text)) and not _is_in_table(blocks, at):
            listed, end = _list_after(label, blocks, at)
            is_own = re.match(current().labels.keywords, label[0], re.IGNORECASE)
            (own if is_own else translated).extend(listed)
            _mark(blocks, at, end, BlockKind.KEYWORDS)
        elif label := _CLASSIFICATION.match(block.text):
            _mark(blocks, at, _end_of_codes(label, blocks, at), BlockKind.FURNITURE)
    keywords = own or translated
    if not keywords and (at := _unlabelled_line(blocks)):
        keywords = _split_keywords(blocks[at].text)
        _mark(blocks, at, at + 1, BlockKind.KEYWORDS)
    return tuple(dict.fromkeys(keywords)), blocks


def _unlabelled_line(blocks: list[Block]) -> int:
    """The position of short phrases between bars or dots, right under one of the first paragraphs; or 0."""
    kept = [at for at, block in enumerate(blocks[:FRONT]) if block.kind not in LEFT_OUT]
    prose = [
        (at, below)
        for at, below in pairwise(kept)
        if len(blocks[at].text.split()) > 30 and is_sentence(blocks[at].text)
    ]
    for above, at in prose[:3]:
        text = blocks[at].text
        parts = _split_keywords(text)
        has_bars = len(re.findall(r" [|·•∙⋅] ", text)) == len(parts) - 1 >= 2
        is_topical = any(part.lower() in blocks[above].text.lower() for part in parts)  # unlike a menu
        if has_bars and is_topical and _is_list(parts, strictly=True):
            return at
    return 0


def is_label(text: str) -> bool:
    return bool(_LABEL().fullmatch(text.strip()))


def _split_keywords(text: str) -> list[str]:
    text = re.split(r"(?i)\bword count\b ?:", text)[0]
    text = _CLASSIFICATION.split(text)[0] if re.search(r"\b(?:JEL|PACS|MSC|AMS)\b", text) else text
    separator = next((pattern for pattern in _SEPARATORS if re.search(pattern, text)), r"\. ")
    parts = (
        part.strip(" .:—–").removeprefix(f"{current().conjunctions[0]} ")
        for part in re.split(rf"(?:{separator})(?![^()]{{0,80}}\))", text)
    )
    return [part for part in parts if part]


def _split_at_label(block: Block) -> list[Block]:
    """The keyword line often runs on from the abstract."""
    label = _LABEL_AFTER_SENTENCE().search(block.text, max(0, len(block.text) - 600))
    if label is None or block.kind is BlockKind.REFERENCE:
        return [block]
    parts = block.text[: label.start()].strip(), block.text[label.start() :]
    return [Block(block.kind, part) for part in parts]


def _list_after(label: re.Match[str], blocks: list[Block], at: int) -> tuple[list[str], int]:
    """The keywords that a label introduces, and the position after their last block."""
    rest = blocks[at].text[label.end() :]
    if not rest:
        return _list_below(blocks, at)
    listed = _split_keywords(rest)
    if not label[0][0].isupper() and not label["mark"]:
        return [], at
    is_list = _is_list(listed, strictly=label["mark"] in (None, "."))
    is_sentence = rest[0].islower() and rest.endswith(".")
    if label["mark"] is None and (
        len(listed) < 2 or is_sentence or label[0].strip().lower().endswith("word")
    ):
        is_list = False  # "Keyword extraction, a task..." starts a sentence
    return (listed, at + 1) if is_list else ([], at)


def _list_below(blocks: list[Block], at: int) -> tuple[list[str], int]:
    """Under a label that stands alone: one block with separators, or a short block for each keyword."""
    listed: list[str] = []
    end = at + 1
    for block in blocks[at + 1 : at + 16]:
        parts = _split_keywords(block.text)
        is_section = wording.SECTION_NUMBER.match(block.text) or wording.is_heading_of(
            block.text, "abstract", "introduction"
        )
        if is_section or block.kind in LEFT_OUT or not _is_list(parts, strictly=len(parts) < 3):
            break
        if listed and (len(parts) > 1 or block.text.endswith(".") or block.kind is BlockKind.HEADING):
            break
        listed += parts
        end += 1
        if len(parts) > 1 and not block.text.endswith((",", ";")):
            break
    return (listed, end) if listed else ([], at)


def _is_list(parts: list[str], strictly: bool) -> bool:
    lengths = [len(part.split()) for part in parts]
    if not parts or (strictly and _VERB.search(" ".join(parts))):
        return False
    return sum(lengths) / len(parts) <= (_LONGEST_KEYWORD if strictly else 2.5 * _LONGEST_KEYWORD)


def _mark(blocks: list[Block], start: int, end: int, kind: BlockKind) -> None:
    blocks[start:end] = [Block(kind, block.text) for block in blocks[start:end]]


def _is_in_table(blocks: list[Block], at: int) -> bool:
    return [block.kind for block in blocks[at - 1 : at + 2 : 2]] == [BlockKind.TABLE, BlockKind.CAPTION]


def _end_of_codes(label: re.Match[str], blocks: list[Block], at: int) -> int:
    """A paper's "General Terms" are a list; those of a contract are sentences, and stay."""
    end = at + 1 + (label.end() == len(blocks[at].text))
    text = " ".join(block.text for block in blocks[at:end])
    is_citation = "format" in label[0].lower()
    return end if len(text.split()) < 100 and (is_citation or not _VERB.search(text)) else at
