"""Plain text: hard-wrapped or not, with or without pages."""

import re
from collections import Counter
from itertools import pairwise

from extractor.document import Block, BlockKind, Document
from extractor.readers import ligatures, wording
from extractor.readers.cleaning import clean_text
from extractor.readers.localisation import localised
from extractor.readers.structure import assemble

_RULE = re.compile(r"\s*([-=_*~#+^])(?: ?\1){2,}\s*")
_DRAWING = re.compile(r"[-=+|_/\\<>^*]")
_PAGE_NUMBER = re.compile(r".*\[Page \w+\]|(?:Page |- ?)?\d{1,4}(?: of \d+| ?-)?")
_RFC_HEADER = re.compile(r"(?:RFC \d+|Internet-Draft) {2,}.* {2,}\w+ \d{4}")
_LOST_GLYPH = localised(
    r"\(cid:(\d{1,5})\)|(?<=[$upper$lower])[\x01-\x08\x0b\x0c\x0e-\x1f](?=[$lower])"
    r"|[\x01-\x08\x0e-\x1f](?=[$lower])"
)
_KEYWORD_LINE = localised(r"\s*$keywords\s*[:—]")
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135  # characters


def read(text: str) -> Document:
    return assemble(blocks_of_text(text), "text")


def blocks_of_text(text: str) -> list[Block]:
    body, furniture = _without_page_furniture(_with_lost_glyphs(text))
    lines = ["" if _RULE.fullmatch(line) else line.rstrip() for line in body.expandtabs().split("\n")]
    width = _wrap_width(lines)
    chunks = [chunk.strip("\n").split("\n") for chunk in "\n".join(lines).split("\n\n") if chunk.strip()]
    if width and _is_double_spaced(chunks):
        chunks = [[line for chunk in chunks for line in chunk]]
    blocks = [block for chunk in chunks for block in _blocks_of_chunk(chunk, width)]
    return blocks + [Block(BlockKind.FURNITURE, line) for line in furniture]


def _with_lost_glyphs(text: str) -> str:
    """Text copied out of a PDF can hold the codes of its ligatures, such as "speci(cid:12)c"."""
    return ligatures.restore_placeholders(_LOST_GLYPH().sub(_placeholder, text))


def _placeholder(match: re.Match[str]) -> str:
    return ligatures.placeholder(int(match[1]) if match[1] else ord(match[0]))


def _without_page_furniture(text: str) -> tuple[str, list[str]]:
    """Take headers and footers off the pages, and close the sentences that a page break cut."""
    text = re.sub(r"(\[Page \d+\]) *\n(?!\s*\f)", "\\1\n\f", text)
    pages = [clean_text(page).strip("\n").split("\n") for page in text.split("\f") if page.strip()]
    edges = Counter(key for page in pages for key in {_edge_key(page[0]), _edge_key(page[-1])})
    body: list[str] = []
    furniture = []
    for page in pages:
        for edge in (0, -1):
            if len(pages) > 1 and page and _is_furniture(page[edge].strip(), edges, alone=len(page) == 1):
                furniture.append(page.pop(edge))
        if lines := re.sub(r"\A(?: *\n)+", "", "\n".join(page)).rstrip():
            body += ["\n" if body and _goes_on(body[-1], lines) else "\n\n", lines]
    return "".join(body), furniture


def _edge_key(line: str) -> str:
    return " ".join(re.sub(r"\d+", "", line).split())


def _is_furniture(line: str, edges: Counter[str], alone: bool) -> bool:
    if _PAGE_NUMBER.fullmatch(line) or _RFC_HEADER.fullmatch(line[:200]):
        return True
    recurs = not alone and edges[_edge_key(line)] > 1
    return recurs and len(line) < _WIDEST_WRAP and not wording.ends_sentence(line)


def _goes_on(page: str, following: str) -> bool:
    last, opening = page[-200:].split("\n")[-1].strip(), following[:200].lstrip()
    is_cut = len(last) > 50 and not wording.ends_sentence(last)
    return wording.runs_on(last, opening) or (is_cut and not wording.SECTION_NUMBER.match(opening))


def _wrap_width(lines: list[str]) -> int:
    """The column at which the text is wrapped, or 0 if its lines are whole paragraphs."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP else 0


def _is_double_spaced(chunks: list[list[str]]) -> bool:
    cut = sum(wording.runs_on(a[-1], b[0]) for a, b in pairwise(chunks))
    return all(len(chunk) == 1 for chunk in chunks) and cut > max(2, len(chunks) / 2)


def _blocks_of_chunk(lines: list[str], width: int) -> list[Block]:
    """The blocks of lines that have no blank line between them."""
    whole = "\n".join(lines)
    is_drawing = len(lines) > 1 and len(_DRAWING.findall(whole)) > 0.25 * len("".join(whole.split()))
    if is_drawing or _is_table(lines):
        cells = (cell for line in lines for cell in re.split(r" {2,}|\|", line))
        return [Block(BlockKind.TABLE, cell) for cell in cells if re.search(r"[^\W_]", cell)]
    groups = [[lines[0]]]
    for line in lines[1:]:
        if _continues(groups[-1], line, width):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Block(BlockKind.PARAGRAPH, re.sub(r"^\s+o {2}", "• ", "\n".join(group))) for group in groups]


def _is_table(lines: list[str]) -> bool:
    rows = [line for line in lines if re.search(r"[^\s.] {4,}\S", line[:500].strip()[4:])]
    return len(lines) > 1 and len(rows) > 0.6 * len(lines)


def _continues(group: list[str], line: str, width: int) -> bool:
    previous = group[-1]
    if _KEYWORD_LINE().match(line):
        return False
    if wording.runs_on(previous, line):
        return True
    is_full = bool(width) and len(previous) + 1 + len(line.split()[0]) > 0.85 * width
    if not is_full or len(previous) > 1.3 * width or re.search(r"(?:\. ?){5}\s*\d+$", previous[-40:]):
        return False
    if wording.ends_sentence(previous):
        is_indented = _indent(line) > _indent(previous) and len(group) > 1
        return not (is_indented or wording.starts_item(line) or _is_heading(line, width))
    is_title = len(group) == 1 and wording.is_title_case(previous) and not wording.is_title_case(line)
    return not is_title and not (wording.starts_item(line) and wording.starts_item(group[0]))


def _is_heading(line: str, width: int) -> bool:
    return (
        len(line) < 0.7 * width and wording.could_be_heading(line.strip()) and not wording.ends_sentence(line)
    )


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
