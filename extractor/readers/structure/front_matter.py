"""Authors, their affiliations, and publishers' notices."""

import re

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import LETTERS, MINOR_WORDS, english_share

_NOTICE = re.compile(
    r"(?:copyright:? )?(?:©|\(c\) ?\d{4}|c ?[©○⃝])|copyright:? (?:\(c\)|\d{4}|is held|held by)|\d{4}-\d{3}[\dX]/"
    r"|permission to (?:make digital|copy without)|this (?:work|article|paper) is licen[sc]ed under"
    r"|this is an open[- ]access article|(?:https?://(?:dx\.)?doi\.org/|doi:? ?)10\.\S+$|arxiv:\d{4}\.\d+"
    r"|digital object identifier|publisher item identifier|(?:acm )?is[bs]n:? ?\d|preprint submitted to"
    r"|(?:manuscript )?(?:received|accepted|published(?: online)?|available online):? (?:on )?(?:\d{1,2} )?[a-z]+\.? (?:\d{1,2}, )?\d{4}"
    r"|(?:appearing in )?proceedings of the .{0,150}\b(?:19|20)\d\d\b|(?:academic )?editor: |\(?dated?: |these authors contributed equally|downloaded from |authorized licensed use",
    re.IGNORECASE,
)
_RIGHTS = re.compile(r"all rights reserved|©\s?(?:19|20)\d\d", re.IGNORECASE)
_EMAIL = re.compile(r"[\w}\]] ?@ ?[\w-]+\.[a-z]{2}", re.IGNORECASE)
_INSTITUTION = re.compile(
    r"\b(?:Universi\w+|Univ\.|Department|Dept\.|Institut\w*|Laborato\w+|Labs?|School of|College|Faculty|Cent(?:re|er)"
    r"|Hospital|Academy|Division of|Corporation|Inc|Ltd|GmbH|USA)\b|\b(?:UNIVERSITY|DEPARTMENT|INSTITUTE)\b"
)
_CONTACT = re.compile(
    r"\W{0,2}(?:corresponding author|correspondence(?::| to| should| and requests)|e-?mails?(?: address(?:es)?)?:"
    r"|authors?['’]s? ?(?:address|contact)|to whom correspondence|the authors? (?:is|are|was|were) with"
    r"|(?-i:(?:[A-Z]\.[ -]?)+ ?\w+ (?:is|was) (?:now )?with\b)|(?:present|current) address)",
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
    """The front blocks with names and addresses. Without an abstract this may be no paper, and we are strict."""
    end = next((at for at, block in enumerate(blocks[:_FRONT]) if _opens_text(block)), 0)
    front = {at: block.text for at, block in enumerate(blocks[:end]) if block.kind is not BlockKind.CAPTION}
    if front and wording.unnumbered(blocks[end].text) == "abstract":
        return {at for at, text in front.items() if _is_address(text) or _is_names(text)}
    addresses = [at for at, text in front.items() if _is_address(text) and re.search("[,@]", text)]
    last = addresses[-1] if addresses and addresses[0] < 8 else -1
    return {
        at
        for at, text in front.items()
        if (at <= last and (_is_address(text) or _is_names(text))) or (at < 4 and _is_author_list(text))
    }


def _address_section(blocks: list[Block]) -> range:
    """The short blocks under a closing "Authors' Addresses"."""
    start = next(
        (at for at, block in enumerate(blocks) if _ADDRESS_HEADING.fullmatch(block.text)), len(blocks)
    )
    ends = (
        at
        for at in range(start + 1, len(blocks))
        if _is_sentence(blocks[at].text) and not _is_address(blocks[at].text)
    )
    end = next(ends, len(blocks))
    return range(start, end - (end < len(blocks) and blocks[end - 1].kind is BlockKind.HEADING))


def _opens_text(block: Block) -> bool:
    if block.kind in LEFT_OUT:
        return False
    return wording.unnumbered(block.text) in _OPENING or (
        _is_sentence(block.text) and not _is_address(block.text)
    )


def _is_sentence(text: str) -> bool:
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
    if len(text) > 1500:
        return False
    if (
        _CONTACT.match(text)
        or _BIOGRAPHY.match(text)
        or (_EMAIL.search(text) and _is_address(text) and (near_start or _INSTITUTION.search(text)))
    ):
        return True
    is_note = block.kind is BlockKind.FOOTNOTE
    return (
        near_start
        and _is_address(text)
        and text.count(",") >= 2
        and (is_note or not _is_sentence(text) and len(_INSTITUTION.findall(text)) > 1)
    )


def _is_author_list(text: str) -> bool:
    """Several names, one of them with an initial."""
    names = [name.split() for name in re.split(r",? (?:and|&) |, ", text)]
    are_names = all(2 <= len(name) <= 4 and name[0][0].isupper() and name[-1][0].isupper() for name in names)
    return are_names and len(names) > 1 and bool(re.search(r"\b[A-Z]\. ", text[1:]))
