"""The usual mistakes of OCR, in Tesseract's text and in the text layer that a scan came with."""

import re
import statistics
import string
from collections import Counter
from collections.abc import Iterator

from extractor.readers.lexicon import LETTERS, is_common, is_word
from extractor.readers.localisation import localised
from extractor.readers.pdf.page import Face, Line

_TOKEN = localised("[$upper$lower~][$upper${lower}01~]{3,25}")
_MISREAD_BULLET = re.compile(r"^[eo«¢°] (?=[A-Z])")
_UNREAD = "~"  # what OCR programs write for a letter that they could not make out
_CONFUSIONS = [
    ("rn", "m"),
    ("m", "rn"),
    ("li", "h"),
    ("cl", "d"),
    ("ii", "u"),
    ("1", "l"),
    ("I", "l"),
    ("0", "o"),
    ("e", "c"),
    ("c", "e"),
]


def correct(lines: list[Line]) -> None:
    _even_out(lines)
    counts = Counter(word.lower() for line in lines for word in LETTERS.findall(line.text))
    for line in lines:
        text = _MISREAD_BULLET.sub("• ", line.text)
        line.text = _TOKEN().sub(lambda token: _corrected(token[0], counts), text)


def _even_out(lines: list[Line]) -> None:
    """OCR guesses each line's size and face; treat those near the usual size as having it."""
    usual = statistics.median([line.size for line in lines if len(line.text) > 30] or [10.0])
    for line in lines:
        line.face, line.uniform, line.lead_words = Face(), True, 0
        if 0.86 * usual < line.size < 1.25 * usual or (line.size < usual and line.text.isupper()):
            line.size = usual


def _corrected(token: str, counts: Counter[str]) -> str:
    """A misread word becomes a real one, if that is long or the document uses it as often."""
    if is_word(token):
        return token
    if token.count(_UNREAD) == 1:
        spellings = [word for word in _with_letter_filled_in(token) if len(word) > 4 and is_word(word)]
    else:
        spellings = [
            word
            for word in filter(is_word, _unconfused(token))
            if counts[word.lower()] >= max(1, counts[token.lower()])
            or (len(word) > 7 and token.islower() and is_common(word))
        ]
    return max(spellings, key=lambda word: counts[word.lower()], default=token)


def _with_letter_filled_in(token: str) -> Iterator[str]:
    """Half of the unread letter is often taken for a letter of its own, as in "I~" for "R"."""
    left, right = token.split(_UNREAD)
    letters = string.ascii_uppercase if token.isupper() else string.ascii_lowercase
    for start, end in ((left, right), (left[:-1], right), (left, right[1:])):
        yield from (start + letter + end for letter in ("", *letters))


def _unconfused(token: str) -> Iterator[str]:
    for wrong, right in _CONFUSIONS:
        for found in re.finditer(wrong, token):
            yield token[: found.start()] + right + token[found.end() :]
