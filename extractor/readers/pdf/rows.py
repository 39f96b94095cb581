"""Pieces that share a baseline: one line with wide spaces, two columns, or the cells of a table."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise

from extractor.readers import wording
from extractor.readers.lexicon import LETTERS, is_word
from extractor.readers.pdf.body import same_size
from extractor.readers.pdf.lines import joined
from extractor.readers.pdf.page import Line

_LABEL = re.compile(
    r"\W|\(?\w{1,4}[.)]|\d+(?:\.\d+)*\.?|[A-Z](?:\.\d+)*|\[[^\]]{1,12}\]|(?:Fig\w*\.?|Table) ?\w+[.:]?"
)
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d+(?:\.\d+)*[a-z]?\)")
_LOOK_BACK = 8  # pieces; a fraction or a sum interrupts a line with a few of them
_WIDEST_SPACE = 2.2  # ems


def whole_lines(pieces: list[Line]) -> list[Line]:
    """Join the pieces of each line, and mark those that are cells."""
    pieces = _with_stretched_lines(_with_drop_capitals(pieces))
    edges = _column_edges(pieces)
    lines: list[Line] = []
    for piece in pieces:
        at = _left_neighbour(lines, piece)
        if at is None or (round(piece.left) in edges and not _LABEL.fullmatch(lines[at].text)):
            lines.append(piece)
        elif _is_one_line(lines[at], piece):
            lines[at] = joined(lines[at], piece)
        else:
            lines[at].in_row = piece.in_row = True
            lines.append(piece)
    return _without_holes(lines)


def _without_holes(lines: list[Line]) -> list[Line]:
    """A formula drawn as a picture leaves a hole in a line. Unlike a gutter, the next line covers it."""
    by_height = sorted(lines, key=lambda line: line.y)
    heights = [line.y for line in by_height]
    replaced: dict[Line, Line | None] = {}
    for _, row in groupby(by_height, key=lambda line: round(line.y)):
        first, *others = sorted(row, key=lambda line: line.left)
        whole = first
        for piece in others:
            reach = 1.45 * piece.size
            near = by_height[bisect(heights, piece.y - reach) : bisect(heights, piece.y + reach)]
            if _is_hole(whole, piece, near[:50]):
                whole = replace(joined(whole, piece), in_row=False)
                replaced |= {first: whole, piece: None}
            else:
                first = whole = piece
    return [kept for line in lines if (kept := replaced.get(line, line))]


def _is_hole(left: Line, right: Line, near: list[Line]) -> bool:
    others = [
        line for line in near if abs(line.y - right.y) > 0.8 * right.size and same_size(line.size, right.size)
    ]
    covers = [line for line in others if line.left < left.right - line.size and line.right > right.left]
    is_prose = any(
        wording.prose_words(line.text) > 3 and not wording.is_caption(line.text) for line in covers
    )
    is_gutter = any(abs(line.left - right.left) < 1.5 for line in others)
    return is_prose and not is_gutter and same_size(left.size, right.size) and left.right < right.left


def _with_stretched_lines(pieces: list[Line]) -> list[Line]:
    """In a narrow justified column, a line of few words has wide, equal spaces from margin to margin."""
    spans = Counter((round(p.left), round(p.right)) for p in pieces if p.text.count(" ") > 2)
    margins = {
        (left + a, right + b)
        for (left, right), count in spans.items()
        if count > 2
        for a in (-1, 0, 1)
        for b in range(-3, 4)
    }
    lines = []
    for _, group in groupby(pieces, key=lambda piece: (round(piece.y), " " in piece.text)):
        row = list(group)
        gaps = [b.left - a.right for a, b in pairwise(row)]
        is_even = bool(gaps) and 0 < max(gaps) < min(gaps) + 0.2 * row[0].size and " " not in row[0].text
        if is_even and (round(row[0].left), round(row[-1].right)) in margins:
            row = [reduce(joined, row)]
        lines += row
    return lines


def _left_neighbour(lines: list[Line], piece: Line) -> int | None:
    beside = [
        at
        for at in range(max(0, len(lines) - _LOOK_BACK), len(lines))
        if abs(lines[at].y - piece.y) < 0.45 * max(piece.size, lines[at].size)
        and lines[at].right < piece.left + 0.3 * piece.size
    ]
    return max(beside, key=lambda at: lines[at].right, default=None)


def _is_one_line(line: Line, piece: Line) -> bool:
    gap = (piece.left - line.right) / max(piece.size, line.size)
    if _LABEL.fullmatch(line.text) and not line.in_row and LETTERS.search(piece.text):
        return gap < 5
    if _EQUATION_NUMBER.fullmatch(piece.text) or line.face.math or wording.is_formula(line.text[-200:]):
        return gap < 4 or bool(_EQUATION_NUMBER.fullmatch(piece.text))
    is_spaced_out = (
        piece.text.islower()
        or len(line.text.split()) + len(piece.text.split()) > 5
        or line.face != piece.face
    )
    return gap < (_WIDEST_SPACE if is_spaced_out and not line.in_row else 1.05)


def _column_edges(pieces: list[Line]) -> set[int]:
    """Where a column of running text starts. A gap before such a place is a gutter, however narrow."""
    starts = Counter(round(piece.left) for piece in pieces if piece.width > 8 * piece.size)
    edges: set[int] = set()
    for left in [left for left, count in starts.items() if count + starts[left - 1] + starts[left + 1] >= 3]:
        column = [piece for piece in pieces if abs(piece.left - left) <= 1.5]
        top, bottom = min(piece.y for piece in column), max(piece.y for piece in column)
        crossing = sum(top <= piece.y <= bottom and piece.left < left - 3 < piece.right for piece in pieces)
        if crossing < len(column):
            edges.update(range(left - 1, left + 2))
    return edges


def _with_drop_capitals(pieces: list[Line]) -> list[Line]:
    """Give a large initial back to the topmost line that stands beside it."""
    for capital in [
        piece for piece in pieces if re.fullmatch(r"[“‘\"]?[A-Z]", piece.text) and piece.size > 15
    ][:20]:
        beside = [
            piece
            for piece in pieces
            if piece.size < 0.6 * capital.size
            and -0.2 * capital.size < piece.left - capital.right < 0.6 * capital.size
            and -0.3 * capital.size < capital.y - piece.y < 0.85 * capital.size
            and LETTERS.match(piece.text)
        ]
        if beside:
            first = min(beside, key=lambda piece: piece.y)
            rest = LETTERS.findall(first.text)[0]
            is_own_word = capital.text in "AI" and is_word(rest) and not is_word(capital.text + rest)
            first.text = capital.text + " " * is_own_word + first.text
            for piece in beside:
                piece.left = capital.left
            pieces = [piece for piece in pieces if piece is not capital]
    return pieces


def without_line_numbers(pieces: list[Line]) -> list[Line]:
    """Manuscripts under review count their lines in the margin."""
    margins: list[list[Line]] = []
    for piece in sorted((p for p in pieces if p.text.isdecimal() and len(p.text) < 6), key=lambda p: p.right):
        if not margins or piece.left > margins[-1][-1].right:
            margins.append([])
        margins[-1].append(piece)
    prose = [piece for piece in pieces if piece.width > 12 * piece.size]
    numbers: set[Line] = set()
    for margin in margins:
        margin.sort(key=lambda piece: piece.y)
        steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(margin))
        counts_up = max(steps[1], steps[5]) >= max(4, 0.7 * len(margin))
        over = sum(piece.left < margin[0].right and piece.right > margin[0].left for piece in prose)
        spacing = (margin[-1].y - margin[0].y) / max(1, int(margin[-1].text) - int(margin[0].text))
        if counts_up and over < 3 and spacing < 30 and not _numbers_entries(margin, prose):
            numbers.update(margin)
    return [piece for piece in pieces if piece not in numbers]


def _numbers_entries(margin: list[Line], prose: list[Line]) -> bool:
    """The numbers of a list skip the lines that continue an entry, so their spacing is uneven."""
    steps = sorted(b.y - a.y for a, b in pairwise(margin))
    return steps[len(steps) * 3 // 4] > 1.9 * steps[len(steps) // 4] and len(margin) < 0.6 * len(prose)
