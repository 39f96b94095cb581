"""Authors, their affiliations, and what else stands between the title and the text."""

import re

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import LETTERS, word_share
from extractor.readers.localisation import current, localised
from extractor.readers.structure.notices import is_imprint, is_notice, is_rubric

__all__ = ["FRONT", "is_notice", "is_sentence", "mark_affiliations", "mark_imprint"]

_EMAIL = re.compile(r"[\w}\]] ?@ ?[\w-]+\.[a-z]{2}", re.IGNORECASE)
_INSTITUTION = re.compile(
    r"\b(?:Universi\w+|Univ\.|Department|Dept\.|Institut\w*|Laborato\w+|Labs?|School of|College|Faculty"
    r"|Cent(?:re|er)|Hospital|Academy|Division of|Corporation|Inc|Ltd|GmbH|USA"
    r"|UNIVERSITY|DEPARTMENT|INSTITUTE)\b"
)
_CONTACT = re.compile(
    r"\W{0,2}(?:corresponding author|correspondence(?::| to| should| concerning| and requests)"
    r"|to whom correspondence"
    r"|e-?mails?(?: address(?:es)?)?:|authors?['’]s? ?(?:address|contact)|(?:present|current) address"
    r"|the authors? (?:is|are|was|were) with|(?-i:(?:[A-Z]\.[ -]?){1,3} ?\w+ (?:is|was) (?:now )?with\b))",
    re.IGNORECASE,
)
_ADDRESS_HEADING = re.compile(
    r"author['’]?s?['’]? (?:address(?:es)?|affiliations?|details)|affiliations", re.IGNORECASE
)
_DEGREE = re.compile(r"(?:(?:[A-Z][a-z]{0,4}\.?){2,5}|Jr\.?)(?: \(\w+\))?")
_BETWEEN_NAMES = localised("[,;]? (?:$and|&) |[,;] ")
FRONT = 80  # blocks in which a paper's abstract is looked for


def mark_affiliations(blocks: list[Block]) -> list[Block]:
    """Leave out the byline between the title and the text, and contact details wherever they stand."""
    byline = _byline(blocks).union(_address_section(blocks))
    return [
        Block(BlockKind.AFFILIATION, block.text)
        if block.kind not in LEFT_OUT and (at in byline or _is_contact(block, near_start=at < FRONT))
        else block
        for at, block in enumerate(blocks)
    ]


def mark_imprint(blocks: list[Block]) -> list[Block]:
    """Leave out the type of article, the journal's particulars, and scraps between byline and abstract."""
    end = _front_end(blocks)
    byline = [at for at in range(end) if blocks[at].kind is BlockKind.AFFILIATION]
    scraps = range(byline[0], end) if byline and _is_abstract_label(blocks[end]) else range(0)
    return [
        Block(BlockKind.FURNITURE, block.text)
        if at < FRONT
        and block.kind not in LEFT_OUT
        and (at in scraps or is_imprint(block.text) or (at < end and is_rubric(block.text)))
        else block
        for at, block in enumerate(blocks)
    ]


def _front_end(blocks: list[Block]) -> int:
    return next((at for at, block in enumerate(blocks[:FRONT]) if _opens_text(block)), 0)


def _is_abstract_label(block: Block) -> bool:
    return wording.is_heading_of(block.text, "abstract") or wording.unnumbered(block.text) == "summary"


def _byline(blocks: list[Block]) -> set[int]:
    """The front blocks with names and addresses. Without an abstract, it takes a clear sign."""
    end = _front_end(blocks)
    front = {at: block.text for at, block in enumerate(blocks[:end]) if block.kind is not BlockKind.CAPTION}
    if front and wording.is_heading_of(blocks[end].text, "abstract"):
        return {at for at, text in front.items() if _is_address(text) or _is_names(text)}
    text_words = {
        word.lower()
        for block in blocks[end : end + FRONT]
        if block.kind is BlockKind.PARAGRAPH
        for word in LETTERS.findall(block.text)
    }
    addresses = [at for at, text in front.items() if _is_address(text) and re.search("[,@]|Universi", text)]
    near_title = [at for at in front if blocks[at].kind is not BlockKind.FURNITURE or at in addresses][:8]
    last = addresses[-1] if addresses and addresses[0] in near_title else -1
    return {
        at
        for at, text in front.items()
        if (at <= last and (_is_address(text) or _is_names(text)))
        or (at in near_title and _is_author_list(text, text_words))
    }


def _address_section(blocks: list[Block]) -> range:
    """The blocks under a closing "Authors' Addresses", up to the next sentence and its heading."""
    headings = (at for at, block in enumerate(blocks) if _ADDRESS_HEADING.fullmatch(block.text))
    start = next(headings, len(blocks))
    for at in range(start + 1, len(blocks)):
        if is_sentence(blocks[at].text):
            return range(start, at - 1 if blocks[at - 1].kind is BlockKind.HEADING else at)
    return range(start, len(blocks))


def _opens_text(block: Block) -> bool:
    if block.kind in LEFT_OUT:
        return False
    if _is_abstract_label(block) or wording.is_heading_of(block.text, "introduction"):
        return True
    return wording.unnumbered(block.text) == "background" or (
        is_sentence(block.text) and not _is_address(block.text)
    )


def is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > 7 and _lower_share(text) > 0.45 and (len(words) > 25 or wording.ends_sentence(text))


def _lower_share(text: str) -> float:
    minor = current().minor_words
    words = [word for word in wording.words_in_plain_case(text) if word not in minor and "@" not in word]
    return sum(word.islower() and len(word) > 3 for word in words) / max(len(words), 1)


def _is_address(text: str) -> bool:
    return bool(_EMAIL.search(text) or _INSTITUTION.search(text)) and _lower_share(text) < 0.3


def _is_names(text: str) -> bool:
    """Capitalised words, as in a list of people or a place, and not a subtitle of ordinary words."""
    if _lower_share(text) >= 0.3:
        return False
    is_list = "," in text or f" {current().conjunctions[0]} " in text
    return len(LETTERS.findall(text)) < 5 or is_list or word_share(text) < 0.85


def _is_contact(block: Block, near_start: bool) -> bool:
    text = block.text
    if len(text) < 1500 and _CONTACT.match(text):
        return True
    institutions = len(_INSTITUTION.findall(text))
    if not _is_address(text) or block.kind is BlockKind.TABLE:
        return False
    if _EMAIL.search(text):
        return near_start or institutions > 0
    if near_start and _INSTITUTION.match(text.lstrip("*°†‡ ")) and "," in text and _lower_share(text) < 0.15:
        return True
    is_note = near_start and block.kind is BlockKind.FOOTNOTE
    return text.count(",") >= 2 and (is_note or (institutions > 1 and _lower_share(text) < 0.1))


def _is_author_list(text: str, text_words: set[str]) -> bool:
    """Names with a degree or an initial; or several whose words, unlike a subtitle's, do not recur."""
    parts = [part.strip(" *†‡.") for part in _BETWEEN_NAMES().split(text.removeprefix("By "))]
    degrees = [part for part in parts[1:] if _DEGREE.fullmatch(part)]
    names = [part.split() for part in parts if part and part not in degrees]
    if not names or not all(
        2 <= len(name) <= 5 and name[0][0].isupper() and name[-1][0].isupper() for name in names
    ):
        return False
    words = [word.lower() for name in names for word in name if len(word) > 2]
    is_foreign = sum(word in text_words for word in words) <= len(words) / 5
    has_initial = bool(re.search(r"\b[A-Z]\. ", text[1:]))
    return (is_foreign and bool(degrees)) or (len(names) > 1 and (is_foreign or has_initial or bool(degrees)))
