"""Tell English from other languages, and give the doubt to English."""

import re
from collections.abc import Sequence

from extractor import languages
from extractor.errors import UnreadableDocument
from extractor.languages import ENGLISH
from extractor.languages.names import NAMES
from extractor.readers.lexicon import LETTERS, english_share, word_set

# Frequent in English and in no other language.
_ENGLISH_ONLY = word_set("the and that with this from which are have were by it")
_SAMPLES, _SAMPLE_LENGTH = 10, 1_000
_TOO_FEW_TO_TELL = 7  # words


def refusal(language: str, among: Sequence[str] = ()) -> UnreadableDocument:
    taken = among or languages.codes()
    found = f"seems to be in {languages.name_of(language)}"
    if language not in NAMES and language not in languages.codes():
        found = f"does not seem to be in {languages.listed(taken, 'or')}"
    who = "this study takes" if among else "keyjury reads"
    return UnreadableDocument(
        "not_english",
        f"This document {found}, and {who} only {languages.listed(taken)}. "
        f"Use a document in {'that language' if len(taken) == 1 else 'one of those languages'}.",
    )


def identify(text: str, among: Sequence[str] = ()) -> str:
    """The code of the text's language, which is refused unless it is `among` these, or else keyjury's."""
    found = other_language(text) or ENGLISH
    if found not in (among or languages.codes()):
        raise refusal(found, among)
    return found


def detect(text: str) -> str | None:
    """The code of the text's language, which keyjury may not have; None if it cannot be told."""
    is_short = len(LETTERS.findall(_sample(text))) < _TOO_FEW_TO_TELL
    return other_language(text) or (None if is_short else ENGLISH)


def require_english(text: str) -> None:
    identify(text, [ENGLISH])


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
    if language == "en" or (language not in NAMES and english_share(sample) >= 0.35):
        return None
    return language


def _sample(text: str) -> str:
    """Stretches from all over the text, so that an English abstract does not speak for a whole thesis."""
    step = max(len(text) // _SAMPLES, _SAMPLE_LENGTH)
    return "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
