"""Authors, their affiliations, and publishers' notices."""

import re

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import LETTERS, MINOR_WORDS, english_share

_DATE = r"(?:\d{1,2} )?[a-z]+\.? (?:\d{1,2}, )?\d{4}"
_NOTICE_OPENINGS = [
    r"(?:copyright:? )?(?:©|\(c\) ?\d{4}|c ?[©○])|copyright:? (?:\(c\)|\d{4}|is held|held by)",
    r"permission to (?:make digital|copy without)|authorized licensed use|downloaded from ",
    r"this (?:work|article|paper) is licen[sc]ed under|this is an open[- ]access article",
    r"(?:https?://(?:dx\.)?doi\.org/|doi:? ?)10\.\S+$|(?:digital object|publisher item) identifier",
    r"arxiv:\d{4}\.\d+|(?:acm )?is[bs]n:? ?\d|\d{4}-\d{3}[\dX]/|preprint submitted to",
    rf"(?:manuscript )?(?:received|accepted|published(?: online)?|available online):? (?:on )?{_DATE}",
    r"(?:appearing in )?proceedings of the .{0,150}\b(?:19|20)\d\d\b",
    r"(?-i:[A-Z]\w{1,9}[A-Z]) ?[’']\d\d, [a-z]+ \d",  # a conference and its dates
    r"(?:academic )?editor: |\(dated: |(?:these|both) authors contributed equally",
]
_NOTICE = re.compile("|".join(_NOTICE_OPENINGS), re.IGNORECASE)
_RIGHTS = re.compile(r"all rights reserved|©\s?(?:19|20)\d\d", re.IGNORECASE)
_EMAIL = re.compile(r"[\w}\]] ?@ ?[\w-]+\.[a-z]{2}", re.IGNORECASE)
_INSTITUTION = re.compile(
    r"\b(?:Universi\w+|Univ\.|Department|Dept\.|Institut\w*|Laborato\w+|Labs?|School of|College|Faculty"
    r"|Cent(?:re|er)|Hospital|Academy|Division of|Corporation|Inc|Ltd|GmbH|USA"
    r"|UNIVERSITY|DEPARTMENT|INSTITUTE)\b"
)
_CONTACT = re.compile(
    r"\W{0,2}(?:corresponding author|correspondence(?::| to| should| and requests)|to whom correspondence"
    r"|e-?mails?(?: address(?:es)?)?:|authors?['’]s? ?(?:address|contact)|(?:present|current) address"
    r"|the authors? (?:is|are|was|were) with|(?-i:(?:[A-Z]\.[ -]?){1,3} ?\w+ (?:is|was) (?:now )?with\b))",
    re.IGNORECASE,
)
_ADDRESS_HEADING = re.compile(
    r"author['’]?s?['’]? (?:address(?:es)?|affiliations?|details)|affiliations", re.IGNORECASE
)
_BIOGRAPHY = re.compile(r".{0,90}\breceived (?:the|his|her|an?) (?:B\.? ?[SAE]|M\.? ?[SAE]|Ph\.? ?D|Dipl)")
_OPENING = frozenset(["abstract", "summary", "introduction", "background"])
_FRONT = 80  # blocks in which a paper's abstract is looked for


def is_notice(text: str) -> bool:
    """Whether a block is a copyright, licence or publication notice."""
    words = len(text.split())
    return (words < 130 and bool(_NOTICE.match(text))) or (words < 30 and bool(_RIGHTS.search(text)))


def mark_affiliations(blocks: list[Block]) -> list[Block]:
    """Leave out the byline between the title and the text, and contact details wherever they stand."""
    byline = _byline(blocks).union(_address_section(blocks))
    return [
        Block(BlockKind.AFFILIATION, block.text)
        if block.kind not in LEFT_OUT and (at in byline or _is_contact(block, near_start=at < _FRONT))
        else block
        for at, block in enumerate(blocks)
    ]


def _byline(blocks: list[Block]) -> set[int]:
    """The front blocks with names and addresses. Without an abstract, it takes a clear sign."""
    end = next((at for at, block in enumerate(blocks[:_FRONT]) if _opens_text(block)), 0)
    front = {at: block.text for at, block in enumerate(blocks[:end]) if block.kind is not BlockKind.CAPTION}
    if front and wording.unnumbered(blocks[end].text) == "abstract":
        return {at for at, text in front.items() if _is_address(text) or _is_names(text)}
    addresses = [at for at, text in front.items() if _is_address(text) and re.search("[,@]|Universi", text)]
    last = addresses[-1] if addresses and addresses[0] < 8 else -1
    return {
        at
        for at, text in front.items()
        if (at <= last and (_is_address(text) or _is_names(text))) or (at < 4 and _is_author_list(text))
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
    return wording.unnumbered(block.text) in _OPENING or (
        is_sentence(block.text) and not _is_address(block.text)
    )


def is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > 7 and _lower_share(text) > 0.45 and (len(words) > 25 or wording.ends_sentence(text))


def _lower_share(text: str) -> float:
    words = [word for word in text.split() if word not in MINOR_WORDS and "@" not in word]
    return sum(word.islower() and len(word) > 3 for word in words) / max(len(words), 1)


def _is_address(text: str) -> bool:
    return bool(_EMAIL.search(text) or _INSTITUTION.search(text)) and _lower_share(text) < 0.3


def _is_names(text: str) -> bool:
    """Capitalised words, as in a list of people or a place, and not a subtitle of ordinary words."""
    if _lower_share(text) >= 0.3:
        return False
    return len(LETTERS.findall(text)) < 5 or "," in text or " and " in text or english_share(text) < 0.85


def _is_contact(block: Block, near_start: bool) -> bool:
    text = block.text
    if len(text) < 1500 and (_CONTACT.match(text) or _BIOGRAPHY.match(text)):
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


def _is_author_list(text: str) -> bool:
    """Several names, one of them with an initial."""
    names = [name.split() for name in re.split(r",? (?:and|&) |, ", text)]
    are_names = all(2 <= len(name) <= 4 and name[0][0].isupper() and name[-1][0].isupper() for name in names)
    return are_names and len(names) > 1 and bool(re.search(r"\b[A-Z]\. ", text[1:]))
