"""Pages that have no text to read: scans, and pages whose fonts give gibberish."""

import re

from extractor import languages
from extractor.errors import UnreadableDocument
from extractor.readers import language, limits
from extractor.readers.lexicon import LETTERS, english_share, word_share
from extractor.readers.ligatures import PLACEHOLDER
from extractor.readers.localisation import current, is_english, reading_in
from extractor.readers.pdf import ocr
from extractor.readers.pdf.page import Page

_CAUSES = {
    "scanned": "This PDF is a scan: it holds images of pages and no text layer.",
    "garbled": "This PDF's text layer is garbled: its fonts do not say which letters they draw.",
}
_WORDLIKE = re.compile(r"\W{0,2}[^\W\d_]+(?:[-’'][^\W\d_]+)*\W{0,3}")
_VOWEL = re.compile(r"[aeiouy]|[^\0-\x7f]", re.IGNORECASE)
_NUMBER = re.compile(r"[-−+(]?\d+(?:[.,:±–]\d+)*[%),.;*]{0,3}")
_ASIAN_LETTER = re.compile("[\u0900-\u0eff\u3040-\ud7af]")
_FEW_WORDS = 40  # a scan may bear a library's stamp
_MOST_LIGATURES = 6
_SAMPLE = 3_000  # characters of a page


def legible_pages(pages: list[Page], data: bytes) -> list[Page]:
    """Replace the pages that cannot be read by their OCR, or refuse the document if they are much of it."""
    scanned = {number for number, page in enumerate(pages) if _is_scanned(page)}
    written = {number for number, page in enumerate(pages) if page.lines} - scanned
    if len(scanned) < len(written):
        scanned = set()  # a few pictured pages among written ones are figures
    garbled = {number for number in written if _is_garbled(_text(pages[number]))}
    if _is_enciphered(pages, sorted(written - garbled), data):
        garbled = written
    numbers = sorted(scanned | garbled)
    if numbers and ocr.is_available() and len(numbers) <= limits.MAX_OCR_PAGES:
        return _with_ocr(pages, numbers, data)
    if scanned or len(garbled) > len(written) / 4:
        raise _needs_ocr("garbled" if len(garbled) > len(scanned) else "scanned")
    return [page for number, page in enumerate(pages) if number not in garbled]


def _text(page: Page) -> str:
    return "\n".join(line.text for line in page.lines)


def _is_scanned(page: Page) -> bool:
    if not page.lines:
        return page.drawn
    return page.pictured > 0.45 and not page.recognised and len(_text(page).split()) < _FEW_WORDS


def _is_garbled(text: str) -> bool:
    """Whether a page's text is unnamed glyphs, or strings that are words in no language."""
    unnamed = PLACEHOLDER.findall(text)
    if len(set(unnamed)) <= _MOST_LIGATURES and len(unnamed) < len(text) / 2:
        text, unnamed = PLACEHOLDER.sub("fi", text), []
    known = word_share(text[:_SAMPLE])
    if len(unnamed) > (0.25 if known > 0.5 else 0.15) * len(text):
        return True
    tokens = [token for token in text.split() if len(token) > 3 and not _NUMBER.fullmatch(token)]
    if known > 0.25 or sum(map(len, tokens)) < max(40, 0.45 * len(text)):
        return False
    is_asian = len(_ASIAN_LETTER.findall(text)) > 0.2 * len(text)
    return not is_asian and sum(map(_is_wordlike, tokens)) < 0.4 * len(tokens)


def _is_wordlike(token: str) -> bool:
    letters = re.sub(r"\W", "", token)
    return bool(_WORDLIKE.fullmatch(token) and _VOWEL.search(letters)) and (
        letters[1:].islower() or letters.isupper()
    )


def _is_enciphered(pages: list[Page], numbers: list[int], data: bytes) -> bool:
    """A font that swaps letters for letters looks like a foreign language, until one sees the page."""
    sample = "\n".join(_text(pages[number])[:_SAMPLE] for number in numbers[:: len(numbers) // 10 + 1])
    if len(LETTERS.findall(sample)) < 25 or max(english_share(sample), word_share(sample)) > 0.25:
        return False
    found = language.other_language(sample)
    if _is_prose_in(found, sample):
        return False
    with reading_in(languages.ENGLISH):  # whose data Tesseract always has
        if ocr.is_available():
            fullest = max(numbers[:10], key=lambda number: len(_text(pages[number])))
            seen = _text(ocr.recognise(data, [fullest])[0])
            return english_share(seen) > 0.6 or _is_prose_in(language.other_language(seen), seen)
    if found and found not in languages.codes():
        doubt = " If it is one already, its text layer is garbled: run OCR on it first."
        raise UnreadableDocument("not_english", language.refusal(found).message + doubt)
    return True


def _is_prose_in(found: str | None, text: str) -> bool:
    """Gibberish is also detected as some language, but lacks its words."""
    if found is None or found not in languages.codes():
        return False
    words, stop_words = LETTERS.findall(text.lower()), languages.get(found).stop_words
    return sum(word in stop_words for word in words if len(word) > 1) > 0.1 * len(words)


def _with_ocr(pages: list[Page], numbers: list[int], data: bytes) -> list[Page]:
    recognised = dict(zip(numbers, ocr.recognise(data, numbers), strict=True))
    pages = [recognised.get(number, page) for number, page in enumerate(pages)]
    if not any(page.lines for page in pages):
        raise UnreadableDocument(
            "scanned",
            "This PDF holds only images, and OCR found no text in them. Use the original, or a sharper scan.",
        )
    return pages


def _needs_ocr(code: str) -> UnreadableDocument:
    if ocr.is_available():
        remedy = (
            f"OCR reads at most {limits.MAX_OCR_PAGES} pages of a document: split it, or run OCR on it first."
        )
    else:
        data = "" if is_english() else f"'s {current().name} data (tesseract-ocr-{current().tesseract})"
        remedy = (
            f"Use the original document, run OCR on this one, or have Tesseract{data} installed where "
            "keyjury runs."
        )
    return UnreadableDocument(code, f"{_CAUSES[code]} {remedy}")
