"""Glyphs to lines: where a line ends, where its spaces are, and what is raised or emphasised."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from extractor.readers import spans
from extractor.readers.pdf.accents import combine_accents
from extractor.readers.pdf.page import Face, Glyph, GlyphFields, Line

Value = TypeVar("Value")

# In ems
_SPACE = 0.11
_WIDE_GAP = 0.75  # may be a gutter, so the line is cut there until the columns are known
_SCRIPT_SHIFT = 0.62


def lines_of(glyphs: Sequence[GlyphFields], recognised: bool = False) -> list[Line]:
    """The pieces of lines between wide gaps, in stored order."""
    pieces = [_line(run, recognised) for run in _runs(combine_accents(glyphs))]
    distinct: dict[tuple[str, int, int], Line] = {}
    for piece in pieces:  # text printed twice to look bold counts once
        distinct.setdefault((piece.text, round(piece.left / 3), round(piece.y / 3)), piece)
    return [piece for piece in distinct.values() if piece.text]


def _runs(glyphs: list[GlyphFields]) -> list[list[GlyphFields]]:
    """Each glyph is compared with the last one, and with the base: the last of full size, not a script."""
    runs: list[list[GlyphFields]] = []
    run: list[GlyphFields] = []
    last_text, last_is_base = "", False
    last_left = last_right = last_y = base_y = base_size = 0.0
    for glyph in glyphs:
        text, left, right, y, size, face = glyph
        if text.isspace():
            run.append(glyph)
            continue
        em = base_size if base_size > size else size
        is_after_drop_capital = (
            base_size > 18
            and size < 0.55 * base_size
            and last_is_base
            and last_text.isupper()
            and text.isalpha()
        )
        is_near = abs(y - base_y) < _SCRIPT_SHIFT * em and -1.5 * em < left - last_right < _WIDE_GAP * em
        if is_after_drop_capital or not (is_near and runs):
            runs.append(run := [])
            last_is_base = True
        elif text == last_text and abs(left - last_left) < 0.1 * size and abs(y - last_y) < 1:
            continue
        else:
            last_is_base = size >= base_size and not face.math
        if last_is_base:
            base_y, base_size = y, size
        run.append(glyph)
        last_text, last_left, last_right, last_y = text, left, right, y
    return runs


def _line(run: list[GlyphFields], recognised: bool) -> Line:
    glyphs = _with_spaces(run, trust_spaces=recognised)
    texts, lefts, rights, ys, sizes, faces = zip(*glyphs, strict=True)
    if has_one_size := _are_alike(sizes):
        size, y = sizes[0], statistics.median_low(ys)
    else:
        size = _main_size(sizes)
        y = statistics.median_low([y for y, own in zip(ys, sizes, strict=True) if own == size])
    is_plain = recognised or has_one_size
    text, marked = ("".join(texts), False) if is_plain else _with_scripts(glyphs, y, size)
    line = Line(" ".join(text.split()), lefts[0], max(rights), y, size, faces[0], marked=marked)
    if line.text.isupper() and not recognised:  # small capitals have the size of their initials
        line.size = max(_of_letters(sizes, texts))
    if not _are_alike(faces):
        counts = Counter(_of_letters(faces, texts))
        line.face, count = counts.most_common(1)[0]
        line.uniform, line.lead_words = count > 0.9 * counts.total(), _lead_words(glyphs, line.size)
    return line


def _are_alike(values: Sequence[object]) -> bool:
    return values.count(values[0]) == len(values)


def _main_size(sizes: Sequence[float]) -> float:
    counts = Counter(sizes)
    return max(size for size, count in counts.items() if count >= 0.25 * max(counts.values()))


def _of_letters(values: Sequence[Value], texts: Sequence[str]) -> Sequence[Value]:
    """The values of the glyphs that are letters, or of all if none is."""
    return [value for value, text in zip(values, texts, strict=True) if text[-1].isalpha()] or values


def _with_spaces(run: list[GlyphFields], trust_spaces: bool) -> list[GlyphFields]:
    """Put a space before the text of each glyph that starts a word. Most PDFs store only gaps."""
    widest = _SPACE + max(_tracking(run), -0.03)
    spaced = [run[0]]
    _, _, last_right, _, last_size, _ = run[0]
    after_space = False
    for glyph in run[1:]:
        text, left, right, y, size, face = glyph
        if text.isspace():
            after_space = True
            continue
        gap = (left - last_right) / (last_size if last_size > size else size)
        starts_word = gap > widest or (after_space and (trust_spaces or abs(gap) > 0.04))
        spaced.append((" " + text, left, right, y, size, face) if starts_word else glyph)
        last_right, last_size, after_space = right, size, False
    return spaced


def _tracking(run: list[GlyphFields]) -> float:
    """The usual gap between two letters of a word, in ems."""
    gaps = []
    letter_end = None
    for text, left, right, _, size, _ in run:
        if text.isalpha():
            if letter_end is not None:
                gaps.append((left - letter_end) / size)
            letter_end = right
        elif not text.isspace():
            letter_end = None
    return sorted(gaps)[len(gaps) // 3] if len(gaps) > 3 else 0


def _with_scripts(glyphs: list[GlyphFields], y: float, size: float) -> tuple[str, bool]:
    """The text without note and citation marks, and whether it began with one."""

    def level(glyph: GlyphFields) -> int:
        _, _, _, own_y, own_size, _ = glyph
        if own_size > 0.88 * size:
            return 0
        return 1 if y - own_y > 0.2 * size else -1 if own_y - y > 0.08 * size else 0

    text, marked, base = "", False, None
    groups = [(shift, list(group)) for shift, group in groupby(glyphs, key=level)]
    parts = ["".join([glyph[0] for glyph in members]) for _, members in groups]
    for (shift, members), part, after in zip(groups, parts, [*parts[1:], ""], strict=True):
        if shift == 0:
            base = Glyph(*members[-1])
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


def _lead_words(glyphs: list[GlyphFields], size: float) -> int:
    """Count the words before the first change of face, if they are bold or a wide space follows them."""
    first: Face | None = None
    words, last_right = 1, 0.0
    for text, left, right, _, _, face in glyphs:
        if first and face != first and text[-1].isalpha():
            is_set_off = (first.bold and not face.bold) or left - last_right > 0.55 * size
            is_prose = not (first.math or face.math or first.typewriter)
            return words if is_set_off and is_prose and text.startswith(" ") else 0
        words += text.startswith(" ")
        if first is None and text[-1].isalpha():
            first = face
        last_right = right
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
