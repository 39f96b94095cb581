"""Glyphs to lines: where a line ends, where its spaces are, and what is raised or emphasised."""

import re
import statistics
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from extractor.readers import spans
from extractor.readers.pdf.accents import combine_accents
from extractor.readers.pdf.page import Face, Glyph, Line

# In ems
_SPACE = 0.11
_WIDE_GAP = 0.75  # may be a gutter, so the line is cut there until the columns are known
_SCRIPT_SHIFT = 0.62


def lines_of(glyphs: list[Glyph], recognised: bool = False) -> list[Line]:
    """The pieces of lines between wide gaps, in stored order."""
    pieces = [_line(run, recognised) for run in _runs(combine_accents(glyphs))]
    distinct: dict[tuple[str, int, int], Line] = {}
    for piece in pieces:  # text printed twice to look bold counts once
        distinct.setdefault((piece.text, round(piece.left / 3), round(piece.y / 3)), piece)
    return [piece for piece in distinct.values() if piece.text]


def _runs(glyphs: list[Glyph]) -> list[list[Glyph]]:
    runs: list[list[Glyph]] = []
    base = last = None
    for glyph in glyphs:
        if glyph.text.isspace():
            if runs:
                runs[-1].append(glyph)
            continue
        if base is None or last is None or not _follows(glyph, last, base):
            runs.append([])
            base = glyph
        elif (
            glyph.text == last.text
            and abs(glyph.left - last.left) < 0.1 * glyph.size
            and abs(glyph.y - last.y) < 1
        ):
            continue
        elif glyph.size >= base.size and not glyph.face.math:
            base = glyph
        runs[-1].append(glyph)
        last = glyph
    return runs


def _follows(glyph: Glyph, last: Glyph, base: Glyph) -> bool:
    size = max(glyph.size, base.size)
    if (
        glyph.size < 0.55 * base.size
        and base is last
        and base.text.isupper()
        and glyph.text.isalpha()
        and base.size > 18
    ):
        return False  # a drop capital
    return (
        abs(glyph.y - base.y) < _SCRIPT_SHIFT * size
        and -1.5 * size < glyph.left - last.right < _WIDE_GAP * size
    )


def _line(run: list[Glyph], recognised: bool) -> Line:
    glyphs = _with_spaces(run, trust_spaces=recognised)
    sizes = Counter(glyph.size for glyph in glyphs)
    size = max(size for size, count in sizes.items() if count >= 0.25 * max(sizes.values()))
    y = statistics.median_low(glyph.y for glyph in glyphs if glyph.size == size)
    letters = [glyph for glyph in glyphs if glyph.text[-1].isalpha()] or glyphs
    face, count = Counter(glyph.face for glyph in letters).most_common(1)[0]
    is_plain = recognised or len(sizes) == 1
    text, marked = (
        ("".join(glyph.text for glyph in glyphs), False) if is_plain else _with_scripts(glyphs, y, size)
    )
    text = " ".join(text.split())
    if text.isupper() and not recognised:  # small capitals have the size of their initials
        size = max(glyph.size for glyph in letters)
    right = max(glyph.right for glyph in glyphs)
    return Line(
        text,
        glyphs[0].left,
        right,
        y,
        size,
        face,
        count > 0.9 * len(letters),
        _lead_words(glyphs, size),
        marked,
    )


def _with_spaces(run: list[Glyph], trust_spaces: bool) -> list[Glyph]:
    """Put a space before the text of each glyph that starts a word. Most PDFs store only gaps."""
    visible = [glyph for glyph in run if not glyph.text.isspace()]
    gaps = sorted(
        (b.left - a.right) / b.size for a, b in pairwise(visible) if a.text.isalpha() and b.text.isalpha()
    )
    tracking = gaps[len(gaps) // 3] if len(gaps) > 3 else 0
    spaced = [run[0]]
    after_space = False
    for glyph in run[1:]:
        if glyph.text.isspace():
            after_space = True
            continue
        gap = (glyph.left - spaced[-1].right) / max(glyph.size, spaced[-1].size)
        starts_word = gap > _SPACE + max(tracking, -0.03) or (
            after_space and (trust_spaces or abs(gap) > 0.04)
        )
        spaced.append(glyph._replace(text=" " + glyph.text) if starts_word else glyph)
        after_space = False
    return spaced


def _with_scripts(glyphs: list[Glyph], y: float, size: float) -> tuple[str, bool]:
    """The text without note and citation marks, and whether it began with one."""

    def level(glyph: Glyph) -> int:
        if glyph.size > 0.88 * size:
            return 0
        return 1 if y - glyph.y > 0.2 * size else -1 if glyph.y - y > 0.08 * size else 0

    text, marked, base = "", False, None
    groups = [(shift, list(group)) for shift, group in groupby(glyphs, key=level)]
    parts = ["".join(glyph.text for glyph in members) for _, members in groups]
    for (shift, members), part, after in zip(groups, parts, [*parts[1:], ""], strict=True):
        if shift == 0:
            base = members[-1]
        elif shift > 0 and (base is None or part.startswith(" ")) and spans.is_mass_number(part, after):
            pass
        elif base is None and shift > 0:
            part, marked = ("", True) if len(part) < 8 else (part, False)
        elif (
            base
            and not part.startswith(" ")
            and (_is_variable(base, text) or (shift < 0 and part[0].isalpha()))
        ):
            part = ("^" if shift > 0 else "_") + part
        elif shift > 0:
            space = " " if part.startswith(" ") else ""
            part = space + spans.raised_text(text + space, part.lstrip(), after)
        text += part
    return text, marked


def _is_variable(base: Glyph, text: str) -> bool:
    """Whether a script belongs to a variable, so that "x" and "i" must not make the word "xi"."""
    return base.face.math or (base.face.italic and bool(re.search(r"(?<![^\W\d_])[^\W\d_]$", text[-2:])))


def _lead_words(glyphs: list[Glyph], size: float) -> int:
    """Count the words before the first change of face, if they are bold or a wide space follows them."""
    first: Face | None = None
    words = 1
    for previous, glyph in pairwise([glyphs[0], *glyphs]):
        if first and glyph.face != first and glyph.text[-1].isalpha():
            is_set_off = (first.bold and not glyph.face.bold) or glyph.left - previous.right > 0.55 * size
            is_prose = not (first.math or glyph.face.math or first.typewriter)
            return words if is_set_off and is_prose and glyph.text.startswith(" ") else 0
        words += glyph.text.startswith(" ")
        if first is None and glyph.text[-1].isalpha():
            first = glyph.face
    return 0


def joined(first: Line, second: Line) -> Line:
    """One line of two pieces that stand side by side."""
    main = first if len(first.text) > len(second.text) else second
    is_label = len(first.text) <= 3 or not any(map(str.isalpha, first.text))
    lead_words = first.lead_words
    if is_label:
        lead_words = second.lead_words and second.lead_words + len(first.text.split())
    elif first.uniform and first.face != second.face and not (first.face.math or second.face.math):
        lead_words = len(first.text.split())
    return replace(
        main,
        text=first.text + " " * (second.left - first.right > _SPACE * main.size) + second.text,
        left=first.left,
        right=max(first.right, second.right),
        uniform=second.uniform and (is_label or (first.uniform and first.face == second.face)),
        lead_words=lead_words,
        marked=first.marked or (first.text.isdigit() and first.size < 0.85 * second.size),
    )
