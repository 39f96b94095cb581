"""A run of lines within one column of one page."""

import re
from dataclasses import dataclass

from extractor.document import BlockKind
from extractor.readers import wording
from extractor.readers.localisation import localised
from extractor.readers.pdf.page import Line

_KEYWORDS_LABEL = localised("$keywords ?:?")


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
        if rest and self.lists_keywords and not re.search("[,;·•]", "".join(rest)):
            return f"{first.rstrip(':')}: {'; '.join(rest)}"  # a keyword on each line
        return "\n".join([first, *rest])

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def top(self) -> float:
        return self.lines[0].y

    @property
    def bottom(self) -> float:
        return self.lines[-1].y

    @property
    def is_prose(self) -> bool:
        has_words = any(wording.prose_words(line.text) >= 4 for line in self.lines[:3])
        return has_words and not self.lines[0].in_row

    @property
    def lists_keywords(self) -> bool:
        return bool(_KEYWORDS_LABEL().fullmatch(self.lines[0].text))

    def is_full(self, following: Line, margin: float | None = None) -> bool:
        """Whether the following line's first word would not have fitted on this paragraph's last line."""
        last = self.lines[-1]
        word = (len(following.text.split()[0]) + 1) * following.width / len(following.text)
        margin = max(self.right, following.right) if margin is None else margin
        return last.right + 1.2 * word + last.size > margin and last.width > 7 * last.size

    def shares_column(self, other: "Paragraph") -> bool:
        return min(self.right, other.right) - max(self.left, other.left) > 0.5 * min(self.size, other.size)
