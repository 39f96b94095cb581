"""Lines to paragraphs: where one ends and the next, a heading or a cell begins."""

import re
from dataclasses import replace

from extractor.document import BlockKind
from extractor.readers import spans, wording
from extractor.readers.localisation import localised
from extractor.readers.pdf.body import Body, same_size
from extractor.readers.pdf.page import Line
from extractor.readers.pdf.paragraph import Paragraph

_OPEN_PARAGRAPHS = 14
_LABELLED = localised(r"(?:$keywords|$abstract)\s*[:—–]")
_INDENT = 0.6  # ems


def paragraphs_of(lines: list[Line], body: Body) -> list[Paragraph]:
    """Each line joins the paragraph just above it or starts one; they keep the order of their first lines."""
    paragraphs: list[Paragraph] = []
    recent: list[Paragraph] = []
    for line in sorted(lines, key=lambda line: line.y):
        above = _paragraph_above(line, recent)
        if above and _continues(above, line, body):
            above.add(line)
            recent.remove(above)
        else:
            above = Paragraph.of(line)
            paragraphs.append(above)
        recent = [*recent[-_OPEN_PARAGRAPHS:], above]
    stored = {line: at for at, line in enumerate(lines)}
    paragraphs.sort(key=lambda paragraph: stored[paragraph.lines[0]])
    return [part for paragraph in paragraphs for part in _split_run_in_heading(paragraph)]


def _paragraph_above(line: Line, recent: list[Paragraph]) -> Paragraph | None:
    above = [
        paragraph
        for paragraph in recent
        if paragraph.bottom < line.y - 0.6 * line.size
        and min(paragraph.right, line.right) > max(paragraph.left, line.left)
        and not _is_scrap(paragraph)
    ]
    return max(above, key=lambda paragraph: paragraph.bottom, default=None)


def _is_scrap(paragraph: Paragraph) -> bool:
    """Parts of an inline formula, such as the limits of a sum, stand between the lines of a paragraph."""
    text = paragraph.lines[0].text
    return len(paragraph.lines) == 1 and len(text) < 8 and not re.search("[A-Za-z]{3}", text)


def _continues(paragraph: Paragraph, line: Line, body: Body) -> bool:
    last = paragraph.lines[-1]
    if not _is_next_line(paragraph, line, body) or _LABELLED().match(line.text):
        return False
    if paragraph.lists_keywords:
        return not wording.ends_sentence(last.text) or len(paragraph.lines) == 1
    if _parts_formula_from_text(paragraph, line) or _starts_footnote(paragraph, line):
        return False
    if last.in_row and line.in_row:
        return wording.hangs(last.text) or (wording.starts_lower(line.text) and " " in last.text)
    if _is_heading_over(paragraph, line, body):
        return wording.hangs(last.text) and not wording.starts_item(line.text)
    if wording.runs_on(last.text, line.text) and (" " in last.text or paragraph.is_full(line)):
        return True
    is_set_alike = body.stands_out(last) and last.face == line.face
    if is_set_alike and len(paragraph.lines) < 4 and not wording.ends_sentence(last.text):
        return _continues_heading(paragraph, line, body)
    if not paragraph.is_full(line) or _only_seems_full(paragraph, line, body):
        return False
    return not (_starts_item(paragraph, line) or _starts_paragraph(paragraph, line))


def _is_next_line(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """Whether the line has the paragraph's size and spacing; a sentence that runs on earns some leeway."""
    last = paragraph.lines[-1]
    step, leading = line.y - last.y, body.leading(line.size)
    runs_on = wording.runs_on(last.text, line.text)
    if not (same_size(last.size, line.size) or same_size(paragraph.size, line.size)):
        return runs_on and abs(last.size - line.size) < 0.13 * line.size and step < 1.1 * leading
    if len(paragraph.lines) > 1:
        leading = (last.y - paragraph.top) / (len(paragraph.lines) - 1)
    elif runs_on or line.size > 1.12 * body.size:
        leading = max(leading, line.size * max(1.4, body.leading(body.size) / body.size))
    return step < leading * (1.45 if runs_on else 1.2) + 0.5


def _parts_formula_from_text(paragraph: Paragraph, line: Line) -> bool:
    if wording.is_formula(paragraph.lines[0].text):
        return len(paragraph.lines) == 1 and not paragraph.is_full(line)
    return line.left > paragraph.left + 1.5 * line.size and wording.is_formula(line.text)


def _starts_footnote(paragraph: Paragraph, line: Line) -> bool:
    return line.marked and (paragraph.lines[0].marked or wording.ends_sentence(paragraph.lines[-1].text))


def _is_heading_over(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """Whether a few lines in a face of their own, or in capitals, give way to ordinary text."""
    last = paragraph.lines[-1]
    if len(paragraph.lines) > 3 or wording.is_caption(paragraph.lines[0].text):
        return False
    if paragraph.text.isupper() and len(last.text) > 5 and not line.text[:12].isupper():
        return not wording.starts_lower(line.text)
    differs = all(body.stands_out(above) and above.face != line.face for above in paragraph.lines)
    is_emphasis = not last.face.bold and wording.starts_lower(line.text) and paragraph.is_full(line)
    return differs and not (is_emphasis or line.lead_words)


def _continues_heading(paragraph: Paragraph, line: Line, body: Body) -> bool:
    last = paragraph.lines[-1]
    if wording.SECTION_NUMBER.match(line.text) or wording.starts_item(line.text):
        return False
    off_centre = abs(last.left + last.right - line.left - line.right) / 2
    is_centred = off_centre < line.size and abs(last.left - line.left) > 1
    is_prominent = line.size > 1.12 * body.size or last.face.bold or last.text.isupper()
    return (is_centred and is_prominent) or paragraph.is_full(line)


def _only_seems_full(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """A first line has no margin to be measured against but the next line's end."""
    first = paragraph.lines[0]
    if len(paragraph.lines) > 1 or abs(first.right - line.right) < 0.3 * line.size:
        return False
    is_title = wording.is_title_case(first.text) and not wording.is_title_case(line.text)
    return first.width < 0.62 * body.width or (is_title and first.right < line.right - line.size)


def _starts_item(paragraph: Paragraph, line: Line) -> bool:
    """Whether the line opens the next entry of a list, by its bullet, its number or a hanging indent."""
    first, last = paragraph.lines[0], paragraph.lines[-1]
    if wording.BULLET.match(line.text) and line.text[0] not in "-+–":
        return True
    if wording.SECTION_NUMBER.match(line.text) and wording.SECTION_NUMBER.match(last.text):
        return True
    is_in_list = wording.starts_item(first.text) or wording.ends_sentence(last.text)
    hangs_out = line.left < last.left - _INDENT * line.size and len(paragraph.lines) > 1
    return hangs_out or (is_in_list and wording.starts_item(line.text))


def _starts_paragraph(paragraph: Paragraph, line: Line) -> bool:
    """Whether a line that follows a full one is indented, or is a heading, or starts with one."""
    last = paragraph.lines[-1]
    could_be_heading = wording.could_be_heading(line.text)
    if could_be_heading and line.uniform and line.face.bold and not last.face.bold:
        return True
    if not wording.ends_sentence(last.text):
        return False
    is_indented = line.left > last.left + _INDENT * line.size and len(paragraph.lines) > 1
    is_short = line.right < paragraph.right - 6 * line.size and not wording.ends_sentence(line.text)
    return is_indented or (could_be_heading and is_short) or (line.lead_words > 0 and line.text[0].isupper())


def _split_run_in_heading(paragraph: Paragraph) -> list[Paragraph]:
    first = paragraph.lines[0]
    words = first.text.split()
    lead, rest = " ".join(words[: first.lead_words]), " ".join(words[first.lead_words :])
    has_heading = lead and spans.is_run_in_heading(lead, rest) and not _LABELLED().match(first.text)
    if not has_heading or wording.prose_words(paragraph.text) < 8:
        return [paragraph]
    paragraph.lines[0] = replace(first, text=rest, uniform=False, lead_words=0)
    return [Paragraph.of(replace(first, text=lead), BlockKind.HEADING), paragraph]
