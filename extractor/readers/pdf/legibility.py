"""Which pages have no text to read: scans, and pages whose fonts give gibberish."""

import re

from extractor.readers.lexicon import english_share
from extractor.readers.ligatures import PLACEHOLDER
from extractor.readers.pdf.page import Page

_WORDLIKE = re.compile(r"\W{0,2}[^\W\d_]+(?:[-’'][^\W\d_]+)*\W{0,3}")
_VOWEL = re.compile(r"[aeiouy]|[^\0-\x7f]", re.IGNORECASE)
_FEW_WORDS = 40  # a scan may bear a library's stamp


def text_of(page: Page) -> str:
    return "\n".join(line.text for line in page.lines)


def is_scanned(page: Page) -> bool:
    words = len(text_of(page).split())
    return (page.pictured > 0.45 and words < _FEW_WORDS and not (page.recognised and words)) or (
        page.drawn and not words
    )


def is_garbled(page: Page) -> bool:
    text = text_of(page)
    if (
        len(text) < 40
        or english_share(text[:4000]) > 0.5
        and len(PLACEHOLDER.findall(text)) < 0.25 * len(text)
    ):
        return False
    if len(PLACEHOLDER.findall(text)) > 0.15 * len(text):
        return True
    tokens = [
        token for token in text.split() if len(token) > 3 and not re.fullmatch(r"[-−+(]?[\d.,:%±)]+", token)
    ]
    is_unspaced_script = len(re.findall("[\u0900-\u0eff\u3040-\ud7af]", text)) > 0.2 * len(text)
    if is_unspaced_script or sum(map(len, tokens)) < 0.5 * len(text):
        return False
    return sum(map(_is_wordlike, tokens)) < 0.4 * len(tokens) and english_share(text[:4000]) < 0.25


def _is_wordlike(token: str) -> bool:
    """Whether a token could be a word of some language."""
    letters = re.sub(r"\W", "", token)
    return bool(_WORDLIKE.fullmatch(token) and _VOWEL.search(letters)) and (
        letters[1:].islower() or letters.isupper()
    )
