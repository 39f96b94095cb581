"""How often a language's words occur, by pyspellchecker's counts of film subtitles."""

from functools import cache


@cache
def word_counts(language: str) -> dict[str, int]:
    """In lower case. Empty for a language that it lacks."""
    from spellchecker import SpellChecker

    if language not in SpellChecker.languages():
        return {}
    return SpellChecker(language=language).word_frequency.dictionary
