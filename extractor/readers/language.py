"""Tell English from other languages, and give the doubt to English."""

import re

from extractor.errors import UnreadableDocument
from extractor.readers.lexicon import LETTERS, english_share, word_set

# Frequent in English and in no other language.
_ENGLISH_ONLY = word_set("the and that with this from which are have were by it")
_NAMES = {
    "ar": "Arabic", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek", "es": "Spanish",
    "fi": "Finnish", "fr": "French", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian",
    "it": "Italian", "ja": "Japanese", "ko": "Korean", "la": "Latin", "nl": "Dutch", "no": "Norwegian",
    "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sv": "Swedish", "tr": "Turkish",
    "uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
_SAMPLES, _SAMPLE_LENGTH = 10, 1_000
_TOO_FEW_TO_TELL = 7  # words


def refusal(language: str) -> UnreadableDocument:
    found = f"seems to be in {_NAMES[language]}" if language in _NAMES else "does not seem to be in English"
    return UnreadableDocument(
        "not_english",
        f"This document {found}, and keyjury reads only English. Use an English document.",
    )


def require_english(text: str) -> None:
    if found := other_language(text):
        raise refusal(found)


def other_language(text: str) -> str | None:
    """The code of the text's language, unless that is English or cannot be told."""
    sample = _sample(text)
    words = LETTERS.findall(sample.lower())
    letters = "".join(words)
    if len(re.findall("[a-z]", letters)) >= len(letters) / 2:
        if len(words) < _TOO_FEW_TO_TELL or sum(word in _ENGLISH_ONLY for word in words) >= 0.045 * len(
            words
        ):
            return None
        if english_share(sample) >= 0.6:
            return None
    import py3langid  # takes a second to load, so it hears only the doubtful cases

    language = py3langid.classify(sample)[0]
    if language == "en" or (language not in _NAMES and english_share(sample) >= 0.35):
        return None
    return language


def _sample(text: str) -> str:
    """Stretches from all over the text, so that an English abstract does not speak for a whole thesis."""
    step = max(len(text) // _SAMPLES, _SAMPLE_LENGTH)
    return "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
