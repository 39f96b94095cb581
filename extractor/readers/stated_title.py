"""A title in a file's metadata is often a template's. It counts only where the page shows it too."""

from difflib import SequenceMatcher

from extractor.readers.wording import letters

_SAME = 0.85
_LEAST_LENGTH = 0.7  # of the shorter beside the longer; less cannot reach _SAME, and needs no matching
_LONGEST = 500  # characters


def agreement(stated: str, shown: str) -> float:
    """Up to 1 if the two differ in no more than marks, letter case and the odd word; otherwise 0."""
    one, other = letters(stated[:_LONGEST]), letters(shown[:_LONGEST])
    if not letters(stated) or min(len(one), len(other)) < _LEAST_LENGTH * max(len(one), len(other)):
        return 0
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    if matcher.real_quick_ratio() < _SAME or matcher.quick_ratio() < _SAME:
        return 0
    ratio = matcher.ratio()
    return ratio if ratio >= _SAME else 0
