"""Which language a text is in. The doubt goes to English."""

from collections.abc import Sequence

from extractor import languages
from extractor.errors import UnreadableDocument
from extractor.languages import ENGLISH
from extractor.languages.names import NAMES
from extractor.readers.lexicon import LETTERS, MINOR_WORDS, english_share, word_set, word_share

# Frequent in English and in no other language.
_ENGLISH_ONLY = word_set("the and that with this from which are have were by it")
_SAMPLES, _SAMPLE_LENGTH = 10, 1_000
_TOO_FEW_TO_TELL, _FEW = 7, 60  # words


def refusal(language: str, among: Sequence[str] = ()) -> UnreadableDocument:
    """`among` has a study's languages."""
    taken = among or languages.codes()
    found = f"seems to be in {languages.name_of(language)}"
    if language not in NAMES and language not in languages.codes():
        found = f"does not seem to be in {languages.listed(taken, 'or')}"
    return UnreadableDocument(
        "not_english",
        f"This document {found}, and {'this study takes' if among else 'keyjury reads'} only "
        f"{languages.listed(taken)}. Use a document in {'one of them' if taken[1:] else 'that language'}.",
    )


def identify(text: str, among: Sequence[str] = ()) -> str:
    """The code of the text's language, which is refused unless it is `among` these, or else keyjury's."""
    taken = among or languages.codes()
    found = detect(text)
    if found is None:
        return ENGLISH if ENGLISH in taken else max(taken, key=lambda code: word_share(text, code))
    if found not in taken:
        raise refusal(found, among)
    return found


def detect(text: str) -> str | None:
    """The code of the text's language, which keyjury may not have; None if it cannot be told."""
    is_short = len(LETTERS.findall(_sample(text))) < _TOO_FEW_TO_TELL
    return other_language(text) or (None if is_short else ENGLISH)


def require_english(text: str) -> None:
    if found := other_language(text):
        what = f"seems to be in {languages.name_of(found)}" if found in NAMES else "is in another language"
        raise UnreadableDocument("not_english", f"This document {what}. Use an English document.")


def other_language(text: str) -> str | None:
    """The code of the text's language, unless that is English or cannot be told."""
    sample = _sample(text)
    words = LETTERS.findall(sample.lower())
    rival = _rival(words)
    if _passes_for_english(sample, words, rival):
        return None
    import py3langid  # takes a second to load, so it hears only the doubtful cases

    is_in_capitals = sum(map(str.isupper, sample)) > sum(map(str.islower, sample))
    language = py3langid.classify(sample.lower() if is_in_capitals else sample)[0]
    if rival and language == ENGLISH and word_share(sample, rival) >= 0.6:
        return rival  # a short paper with an English abstract
    if rival and language not in languages.codes() and len(words) < _FEW and word_share(sample, rival) >= 0.8:
        return rival  # a few words of Portuguese are often taken for Galician
    if language == ENGLISH or (language not in NAMES and english_share(sample) >= 0.35):
        return None
    return language


def _passes_for_english(sample: str, words: list[str], rival: str | None) -> bool:
    letters = "".join(words)
    if sum(map(str.isascii, letters)) < len(letters) / 2:
        return False
    if len(words) < _TOO_FEW_TO_TELL:
        return True
    has_its_words = sum(word in _ENGLISH_ONLY for word in words) >= 0.045 * len(words)
    return not rival and (has_its_words or english_share(sample) >= 0.6)


def _rival(words: list[str]) -> str | None:
    """The language whose function words abound and outnumber English ones. Much French is English too."""
    counts = {
        language.code: sum(map((language.minor_words - MINOR_WORDS).__contains__, words))
        for language in languages.working()
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > max(sum(word in MINOR_WORDS for word in words), len(words) / 10) else None


def _sample(text: str) -> str:
    """Stretches from all over the text, so that an English abstract does not speak for a whole thesis."""
    step = max(len(text) // _SAMPLES, _SAMPLE_LENGTH)
    return "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
