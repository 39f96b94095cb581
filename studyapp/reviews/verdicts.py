"""The four verdicts as judges read them."""

from typing import NamedTuple

from studyapp.models import Verdict


class Meaning(NamedTuple):
    verdict: Verdict
    letter: str  # a key that gives it, as its number in this list does
    definition: str


MEANINGS = [
    Meaning(Verdict.ACCEPT, "a", "A good keyphrase for this document."),
    Meaning(Verdict.TOO_GENERAL, "g", "Related, but would fit many other documents."),
    Meaning(Verdict.TOO_SPECIFIC, "s", "A detail, not the document as a whole."),
    Meaning(Verdict.NONSENSE, "n", "Unrelated to the content, or a broken phrase."),
]
