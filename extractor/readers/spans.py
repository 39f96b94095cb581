"""A paragraph of formatted text, as Word, ODT, RTF and HTML have it, turned into blocks."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from extractor.document import Block, BlockKind
from extractor.readers import wording

_MARK = r"(?:\d{1,3}[a-z]?|[*∗†‡§¶⋆#]|[a-z](?![a-z]))"
_NOTE_MARK = re.compile(rf"[\[(]?(?![a-z]$){_MARK}(?:[\s,–−-]*+(?<!\d(?=\d)){_MARK})*+[\])]?,?")
_UNIT = re.compile(r"(?:[kcmnµμ]?m|[Ff]t|in|sec|mol|kg|Hz|[^\W\d_])$")
_ORBITAL = re.compile(r"sp|sd|dsp|[1-7][spdf]")
# The nuclei that are studied by NMR or used as tracers. "1A study..." is a footnote.
_ISOTOPE = re.compile(r"(?:[123]H|1[134]C|15N|1[78]O|1[89]F|29Si|3[12]P|3[45]S|1(?:25|31)I)(?![a-z.])")


class Span(NamedTuple):
    text: str  # a line feed in it is a line break that the author forced
    bold: bool = False
    raised: bool = False


def is_mass_number(raised: str, after: str) -> bool:
    """Whether raised digits belong to the element that follows them, as in "1H NMR" and "13C"."""
    return (
        bool(_ISOTOPE.match(raised.strip() + after[:3])) and raised[-1:].isdigit() and not after[:1].isdigit()
    )


def raised_text(before: str, raised: str, after: str = "") -> str:
    """What a superscript adds to the text before it: nothing if it marks a note or a citation."""
    mark = raised.strip()
    stem = re.search(r"\w*$", before[-20:])
    word = stem[0] if stem else ""
    if (not word and is_mass_number(raised, after)) or (
        _ORBITAL.fullmatch(word) and mark.isdigit() and len(mark) == 1
    ):
        return raised
    if len(mark) == 1 and mark.islower() and len(word) > 3 and word.isalpha():
        return raised.replace(mark, "")
    if word.isdigit() and len(word) < 4 and re.fullmatch(r"[-−–]?\d+", mark):
        return "^" + raised
    if not _NOTE_MARK.fullmatch(mark) or (mark.isdigit() and before[-1:] in (" ", "(", "[", "-")):
        return raised  # "th", "2+", and the mass number of an isotope
    if mark in ("2", "3") and _UNIT.fullmatch(word):
        return {"2": "²", "3": "³"}[mark] + raised.partition(mark)[2]
    return " " if raised[-1].isspace() else ""


def is_run_in_heading(lead: str, rest: str) -> bool:
    """Whether the emphasised start of a paragraph is a heading, and not the start of its sentence."""
    rest = rest.strip()
    if not rest or not wording.could_be_heading(lead.strip().rstrip(".:—–"), longest=10):
        return False
    return rest[0].isupper() and not wording.is_caption(f"{lead.strip()} {rest}") and lead.strip()[-1] != ":"


def blocks_of(spans: Iterable[Span], kind: BlockKind = BlockKind.PARAGRAPH) -> list[Block]:
    """Split a paragraph at a run-in heading, and at the line breaks that fall outside a sentence."""
    lead, rest = _bold_start_and_rest(spans)
    if kind is BlockKind.PARAGRAPH and not rest.strip() and wording.could_be_heading(lead.strip()):
        return [Block(BlockKind.HEADING, line) for line in _lines(lead) if line.strip()]
    ends_word = lead[-1:].isspace() or rest[:1].isspace()
    if kind is BlockKind.PARAGRAPH and ends_word and is_run_in_heading(lead, rest):
        return [Block(BlockKind.HEADING, lead), *blocks_of([Span(rest)])]
    lines = [lead + rest] if kind in (BlockKind.HEADING, BlockKind.FORMULA) else _lines(lead + rest)
    return [Block(kind, line) for line in lines if line.strip()]


def _bold_start_and_rest(spans: Iterable[Span]) -> tuple[str, str]:
    lead: list[str] = []
    rest: list[str] = []
    before = ""
    groups = groupby(spans, key=lambda span: (span.bold, span.raised))
    runs = [Span("".join(span.text for span in group), *look) for look, group in groups]
    for (text, bold, raised), following in pairwise([*runs, Span("")]):
        if raised and text.strip():
            text = raised_text(before if before.strip() else "", text, following.text)
        before = (before + text)[-20:]
        (lead if not rest and (bold or not text.strip()) else rest).append(text)
    return "".join(lead), "".join(rest)


def _lines(text: str) -> list[str]:
    groups: list[list[str]] = []
    for line in map(str.strip, text.split("\n")):
        previous = groups[-1][-1] if groups else ""
        is_full = (
            len(previous) > 60 and not wording.ends_sentence(previous) and not wording.is_title_case(previous)
        )
        if line and previous and (wording.runs_on(previous, line) or (is_full and len(groups[-1]) > 1)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return ["\n".join(group) for group in groups]
