"""Rejoin each paragraph across columns, pages, figures and footnotes; what interrupted it follows it."""

from collections.abc import Iterator

from extractor.document import Block, BlockKind
from extractor.readers import wording
from extractor.readers.pdf.body import Body, same_size
from extractor.readers.pdf.paragraph import Paragraph

_FLOATS = (BlockKind.CAPTION, BlockKind.TABLE, BlockKind.FOOTNOTE, BlockKind.FURNITURE)
_FARTHEST = 3  # pages; figures can fill the ones between


def flow(paragraphs: list[Paragraph], body: Body) -> Iterator[Block]:
    taken: set[Paragraph] = set()
    waiting: list[Block] = []  # floats do not come between a heading and its text
    after_heading = False
    for at, paragraph in enumerate(paragraphs):
        if paragraph in taken:
            continue
        parts, end = [paragraph], at
        while (following := _continuation(paragraphs, end, body)) and paragraphs[following] not in taken:
            _demote_labels(paragraphs[end + 1 : following])
            parts.append(paragraphs[following])
            end = following
        taken.update(parts)
        block = Block(paragraph.kind, "\n".join(part.text for part in parts))
        if after_heading and block.kind in _FLOATS:
            waiting.append(block)
            continue
        yield block
        after_heading = block.kind is BlockKind.HEADING
        if not after_heading:
            yield from waiting
            waiting = []
    yield from waiting


def _continuation(paragraphs: list[Paragraph], at: int, body: Body) -> int | None:
    """The position of the paragraph that goes on where this one stops."""
    first = paragraphs[at]
    if first.kind not in (BlockKind.PARAGRAPH, BlockKind.CAPTION) or not first.is_prose:
        return None
    passed_heading = False
    for ahead in range(at + 1, len(paragraphs)):
        second = paragraphs[ahead]
        is_like = second.kind is BlockKind.PARAGRAPH and same_size(first.size, second.size)
        if is_like and _goes_on(first, second, passed_heading, body):
            return ahead
        if first.kind is BlockKind.CAPTION or _ends_search(first, second, paragraphs[ahead - 1], body):
            break
        passed_heading |= second.kind is BlockKind.HEADING
    return None


def _is_below(second: Paragraph, first: Paragraph, body: Body) -> bool:
    """Whether the second stands right under the first, so that nothing cut the first one short."""
    is_near = 0 < second.top - first.bottom < 3.5 * body.leading(first.size)
    return second.page == first.page and is_near and first.shares_column(second)


def _goes_on(first: Paragraph, second: Paragraph, passed_heading: bool, body: Body) -> bool:
    last, opening = first.lines[-1], second.lines[0]
    is_beside = second.page == first.page and abs(second.top - first.top) < first.size
    if (first.kind is BlockKind.CAPTION and not is_beside) or wording.starts_item(opening.text):
        return False
    if not (second.is_prose or wording.ends_sentence(second.text)):
        return False
    margin = first.right if len(first.lines) > 1 else max(first.right, first.left + 0.85 * second.width)
    is_full = first.is_full(opening, margin)
    if wording.starts_lower(opening.text):
        is_open = not wording.ends_sentence(last.text) or (is_full and last.text.endswith(":"))
        return is_open and (is_full or wording.hangs(last.text) or not passed_heading)
    is_cut = is_full and not wording.ends_sentence(last.text) and not _is_below(second, first, body)
    return is_cut and not passed_heading and not _starts_afresh(second, first)


def _starts_afresh(second: Paragraph, first: Paragraph) -> bool:
    """A capital may start a name in mid-sentence, but not after an indent or under a narrower line."""
    opening, last = second.lines[0], first.lines[-1]
    is_lower_down = second.page == first.page and second.top > first.bottom and first.shares_column(second)
    is_indented = opening.left > second.left + 0.5 * opening.size
    return is_indented or opening.lead_words > 0 or (is_lower_down and last.right < second.right - last.size)


def _ends_search(first: Paragraph, second: Paragraph, before: Paragraph, body: Body) -> bool:
    """Running text ends the search, but not small print or the words in a figure."""
    if second.page > first.page + _FARTHEST:
        return True
    if second.kind is not BlockKind.PARAGRAPH:
        return before is first and second.kind not in _FLOATS and _is_below(second, first, body)
    if second.size < 0.94 * first.size:
        return False
    is_narrow = second.width < 0.7 * first.width
    is_running = second.is_prose and (not is_narrow or len(second.lines) > 3)
    return is_running or wording.ends_sentence(first.lines[-1].text)


def _demote_labels(between: list[Paragraph]) -> None:
    """No section starts in the middle of a sentence: what looked like a heading there is part of a figure."""
    for paragraph in between:
        if paragraph.kind is BlockKind.HEADING:
            paragraph.kind = BlockKind.TABLE
