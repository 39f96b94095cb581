"""What a paper says about itself and its authors: thanks, funding, interests, biographies, how to cite it."""

import re
from itertools import pairwise

from extractor.document import LEFT_OUT, Block, BlockKind
from extractor.readers import wording
from extractor.readers.localisation import localised
from extractor.readers.structure.front_matter import FRONT
from extractor.readers.structure.notices import is_notice

# No paper's argument has a section by these names.
_SURE = [
    "$thanks",
    r"declarations? of (?:competing |conflicting |conflicts? of )?interests?|competing financial interests?",
    r"(?:conflicts? of interests?|disclosure|data availability|funding) (?:statement|disclosures?)",
    r"funding(?:/support| information)|role of the fund[\w/ ]+|financial disclosures?",
    r"(?:credit )?author(?:s|ship)?['’]?s? contributions?|consent for publication|publisher['’]s note",
    r"availability of (?:data and materials?|supporting data)|rights and permissions",
    r"(?:how to |please |to )?cite this \w+(?: as)?|how to cite|cite(?: this)? as",
    r"(?:recommended|suggested) citation|reference to this \w+ should be made as follows",
    r"biographical notes?|about the authors?|notes? on (?:the )?contributors?|orcid(?: ids?)?",
    r"authors?['’]? (?:biograph(?:y|ies)|information|notes?)|article (?:information|info|history)",
]
# These can be a paper's subject, so they count only as a label before a colon, or near the end.
_LIKELY = [
    r"(?:sources? of )?funding(?: sources?)?|(?:financial|grant) support",
    r"(?:conflicts? of|competing) interests?|declarations?|disclosures?",
    r"citation|contributors|biograph(?:y|ies)",
    r"(?:data|code)(?: and \w+)? (?:availability|sharing)|associated data",
    r"ethic(?:s|al) (?:approval|declarations|statement)[\w ]{0,40}",
    r"(?:supplementary|supplemental|supporting) (?:materials?|information|data)",
]
_NAME = rf"(?:(?P<sure>{'|'.join(_SURE)})|{'|'.join(_LIKELY)})(?: statement)?"
_HEADING = localised(_NAME)
_LABEL = localised(rf"\W{{0,2}}{_NAME}(?: ?[:—]|(?(sure)(?:\.| (?-i:[A-Z0-9]))|(?!)))", re.IGNORECASE)
_STATEMENT = re.compile(
    r"\W{0,2}(?:(?:the|all) authors? (?:ha(?:ve|s) )?(?:declare[sd]? (?:no|that)|made the following contrib"
    r"|(?:reports? )?no (?:competing|conflict|relevant))|word count:? \d"
    r"|supported (?:in part )?by (?:an? )?grants?|(?:funding|support) for this \w+ (?:was provided|came from)"
    r"|(?:this|the present) (?:work|research|study|project|material|paper) (?:was|is|has been) (?:\w+ ){0,4}"
    r"(?:(?:supported|funded|financed|sponsored)(?: \w+){0,3} by (?:the |an? )?(?:(?-i:[A-Z])|grant|fund)))",
    re.IGNORECASE,
)
_BIOGRAPHY = re.compile(
    r".{0,90}\breceived (?:the|his|her|an?) (?:B\.? ?[SAE]|M\.? ?[SAE]|Ph\.? ?D|Dipl)"
    r"|(?:[A-Z][\w.’'-]* ){2,5}.{0,600}\b(?:His|Her) (?:\w+ )?research (?:interests?|focus|areas?)"
)
_POST = re.compile(
    r"(?:[A-Z][\w.’'-]*,? ){2,6}is (?:currently )?(?:an? |the )?(?:[\w-]+ ){0,3}"
    r"(?i:professor|lecturer|researcher|fellow|candidate|student)\b.{0,200}\b(?:Universi|Institut|College)"
)
_LONGEST_PARAGRAPH, _LONGEST_SECTION, _LONGEST_ASIDE = 250, 700, 30  # words
_LATE = 0.6  # of the text
_MOST_BLOCKS = 80  # of a section
_FLOATS = (BlockKind.CAPTION, BlockKind.TABLE)


def mark_declarations(blocks: list[Block], title: str) -> list[Block]:
    words = [0 if block.kind in LEFT_OUT else len(block.text.split()) for block in blocks]
    late, read = _LATE * sum(words), 0
    found: set[int] = set()
    for at, block in enumerate(blocks):
        name = wording.unnumbered(block.text[:80])
        if heading := block.kind is not BlockKind.FURNITURE and _HEADING().fullmatch(name):
            is_placed = read > late and (block.kind is not BlockKind.TABLE or block.text.endswith(":"))
            is_confirmed = any(_STATEMENT.match(below.text) for below in blocks[at + 1 : at + 2])
            if name not in title.lower() and (heading["sure"] or is_placed or is_confirmed):
                found.update(_section(blocks, words, at, read > late))
        elif 0 < words[at] < _LONGEST_PARAGRAPH and (
            _is_declaration(block.text) or (read > late and _POST.match(block.text))
        ):
            found.add(at)
        read += words[at]
    found |= _side_bars(blocks, words, found)
    return [
        Block(_kind(block.text), block.text) if at in found and words[at] else block
        for at, block in enumerate(blocks)
    ]


def _kind(text: str) -> BlockKind:
    return BlockKind.AFFILIATION if _BIOGRAPHY.match(text) or _POST.match(text) else BlockKind.FURNITURE


def _is_declaration(text: str) -> bool:
    return bool(_LABEL().match(text) or _STATEMENT.match(text) or _BIOGRAPHY.match(text))


def _section(blocks: list[Block], words: list[int], heading: int, is_late: bool) -> list[int]:
    """Up to the next heading. Beside the opening text, which may follow without one, it is one paragraph."""
    held: list[int] = []
    for at in range(heading + 1, min(heading + _MOST_BLOCKS, len(blocks))):
        if blocks[at].kind in (BlockKind.HEADING, BlockKind.REFERENCE):
            break
        if words[at] and blocks[at].kind not in _FLOATS:
            held.append(at)
    if is_late and sum(words[at] for at in held) <= _LONGEST_SECTION:
        return [heading, *held]
    return [heading, *(at for at in held[:1] if at == heading + 1 and words[at] < _LONGEST_PARAGRAPH)]


def _side_bars(blocks: list[Block], words: list[int], declarations: set[int]) -> set[int]:
    """On the first pages, a few words between two notices are a notice too."""
    front = range(min(len(blocks), FRONT))
    notices = [at for at in front if at in declarations or is_notice(blocks[at].text)]
    return {
        at
        for above, below in pairwise(notices)
        if below - above == 2
        and words[at := above + 1] <= _LONGEST_ASIDE
        and blocks[at].kind is not BlockKind.HEADING
    }
