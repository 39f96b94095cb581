"""Lines to paragraphs, within one column of one page."""

import re
from dataclasses import dataclass, replace

from extractor.document import BlockKind
from extractor.readers import spans, wording
from extractor.readers.pdf.body import Body, same_size
from extractor.readers.pdf.page import Line

_OPEN_PARAGRAPHS = 14
_KEYWORDS_LABEL = re.compile(r"Key ?words:?", re.IGNORECASE)
_LABELLED = re.compile(r"(?i:key ?words|index terms|abstract)\s*[:—–]")


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    left: float
    right: float
    kind: BlockKind = BlockKind.PARAGRAPH
    page: int = 0

    @classmethod
    def of(cls, line: Line, kind: BlockKind = BlockKind.PARAGRAPH) -> "Paragraph":
        return cls([line], line.left, line.right, kind)

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.left, self.right = min(self.left, line.left), max(self.right, line.right)

    @property
    def text(self) -> str:
        first, *rest = (line.text for line in self.lines)
        if rest and _KEYWORDS_LABEL.fullmatch(first) and not re.search("[,;·•]", "".join(rest)):
            return f"{first.rstrip(':')}: {'; '.join(rest)}"  # a keyword on each line
        return "\n".join([first, *rest])

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size

    @property
    def top(self) -> float:
        return self.lines[0].y

    @property
    def bottom(self) -> float:
        return self.lines[-1].y

    @property
    def is_prose(self) -> bool:
        return (
            any(wording.prose_words(line.text) >= 4 for line in self.lines[:3]) and not self.lines[0].in_row
        )

    def shares_column(self, other: "Paragraph") -> bool:
        return min(self.right, other.right) - max(self.left, other.left) > 0.5 * min(self.size, other.size)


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
    """The nearest one, looking past the scraps of an inline formula."""
    above = [
        paragraph
        for paragraph in recent
        if paragraph.bottom < line.y - 0.6 * line.size
        and min(paragraph.right, line.right) > max(paragraph.left, line.left)
        and not (
            len(paragraph.lines) == 1
            and len(paragraph.lines[0].text) < 8
            and not re.search("[A-Za-z]{3}", paragraph.text)
        )
    ]
    return max(above, key=lambda paragraph: paragraph.bottom, default=None)


def _continues(paragraph: Paragraph, line: Line, body: Body) -> bool:
    last = paragraph.lines[-1]
    if not _is_next_line(paragraph, line, body) or _LABELLED.match(line.text):
        return False
    if _KEYWORDS_LABEL.fullmatch(paragraph.lines[0].text):
        return not wording.ends_sentence(last.text) or len(paragraph.lines) == 1
    if _is_display(line, paragraph) or (
        wording.is_formula(last.text) and len(paragraph.lines) == 1 and not is_full(paragraph, line)
    ):
        return False
    if line.marked and (wording.ends_sentence(last.text) or paragraph.lines[0].marked):
        return False
    if last.in_row and line.in_row:
        return wording.hangs(last.text) or (wording.starts_lower(line.text) and " " in last.text)
    if wording.runs_on(last.text, line.text) and (" " in last.text or is_full(paragraph, line)):
        return not _is_heading_over(paragraph, line, body) or wording.hangs(last.text)
    if _is_heading_over(paragraph, line, body):
        return False
    if (
        body.stands_out(last)
        and last.face == line.face
        and len(paragraph.lines) < 4
        and not wording.ends_sentence(last.text)
    ):
        return _continues_heading(paragraph, line, body)
    return is_full(paragraph, line) and not _starts_paragraph(paragraph, line, body)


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


def is_full(paragraph: Paragraph, following: Line, right: float | None = None) -> bool:
    """Whether the following line's first word would not have fitted on the paragraph's last line."""
    last = paragraph.lines[-1]
    word = (len(following.text.split()[0]) + 1) * following.width / len(following.text)
    right = max(paragraph.right, following.right) if right is None else right
    return last.right + 1.2 * word + last.size > right and last.width > 7 * last.size


def _is_display(line: Line, paragraph: Paragraph) -> bool:
    is_set_in = line.left > paragraph.left + 1.5 * line.size
    return is_set_in and wording.is_formula(line.text) and not wording.is_formula(paragraph.lines[0].text)


def _is_heading_over(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """Whether a few lines in a face of their own, or in capitals, give way to ordinary text."""
    last = paragraph.lines[-1]
    if len(paragraph.lines) > 3 or wording.is_caption(paragraph.lines[0].text):
        return False
    if (
        all(above.text.isupper() for above in paragraph.lines)
        and len(last.text) > 5
        and not line.text[:12].isupper()
    ):
        return not wording.starts_lower(line.text)
    differs = all(body.stands_out(above) and above.face != line.face for above in paragraph.lines)
    return (
        differs
        and not line.lead_words
        and (last.face.bold or not wording.starts_lower(line.text) or not is_full(paragraph, line))
    )


def _continues_heading(paragraph: Paragraph, line: Line, body: Body) -> bool:
    last = paragraph.lines[-1]
    if wording.SECTION_NUMBER.match(line.text) or wording.starts_item(line.text):
        return False
    is_centred = (
        abs(last.left + last.right - line.left - line.right) < 2 * line.size
        and abs(last.left - line.left) > 1
    )
    is_display_size = line.size > 1.12 * body.size
    return (is_centred and (is_display_size or last.face.bold or last.text.isupper())) or is_full(
        paragraph, line
    )


def _starts_paragraph(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """Whether a line that follows a full one is the first of a paragraph, an item or a heading."""
    first, last = paragraph.lines[0], paragraph.lines[-1]
    if wording.BULLET.match(line.text) and line.text[0] not in "-+–":
        return True
    if wording.SECTION_NUMBER.match(line.text) and wording.SECTION_NUMBER.match(last.text):
        return True
    if (
        len(paragraph.lines) == 1
        and last.width < 0.62 * body.width
        and abs(last.right - line.right) > 0.3 * line.size
    ):
        return True  # it only seemed full as the next line is short too
    if wording.starts_item(line.text) and (
        wording.starts_item(first.text) or wording.ends_sentence(last.text)
    ):
        return True
    if line.left < last.left - 0.6 * line.size and len(paragraph.lines) > 1:
        return True  # the next entry of a list with hanging indents
    if line.uniform and line.face.bold and not last.face.bold and wording.could_be_heading(line.text):
        return True
    if not wording.ends_sentence(last.text):
        return (
            len(paragraph.lines) == 1
            and wording.is_title_case(last.text)
            and not wording.is_title_case(line.text)
            and last.right < line.right - line.size
        )
    is_indented = line.left > last.left + 0.6 * line.size and len(paragraph.lines) > 1
    is_heading = (
        wording.could_be_heading(line.text)
        and line.right < paragraph.right - 6 * line.size
        and not wording.ends_sentence(line.text)
    )
    return is_indented or is_heading or (bool(line.lead_words) and line.text[0].isupper())


def _split_run_in_heading(paragraph: Paragraph) -> list[Paragraph]:
    first = paragraph.lines[0]
    words = first.text.split()
    lead, rest = " ".join(words[: first.lead_words]), " ".join(words[first.lead_words :])
    if (
        not lead
        or not spans.is_run_in_heading(lead, rest)
        or _LABELLED.match(first.text)
        or wording.prose_words(paragraph.text) < 8
    ):
        return [paragraph]
    paragraph.lines[0] = replace(first, text=rest, uniform=False, lead_words=0)
    return [Paragraph.of(replace(first, text=lead), BlockKind.HEADING), paragraph]
