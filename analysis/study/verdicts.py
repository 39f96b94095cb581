"""The verdicts, a row each. Pages, keys, the API, statistics, charts and exports follow from them."""

from typing import Literal, NamedTuple


class VerdictRow(NamedTuple):
    key: str
    label: str
    meaning: str  # as judges read it
    counts_as: Literal["accept", "reject", "neither"]  # "neither" is counted, but moves no score
    letter: str  # a key that gives it, as its number in the table does
    colour: str
    dark_colour: str


# Digests store a verdict as its position, so a new one goes last.
VERDICT_TABLE = (
    VerdictRow("accept", "Accept", "A good keyphrase for this document.",
               "accept", "a", "#15724f", "#5fd0a2"),
    VerdictRow("too_general", "Too general", "Related, but would fit many other documents.",
               "reject", "g", "#2563ab", "#83b8f7"),
    VerdictRow("too_specific", "Too specific", "A detail, not the document as a whole.",
               "reject", "s", "#8f5500", "#f0b45a"),
    VerdictRow("nonsense", "Nonsense", "Unrelated to the content, or a broken phrase.",
               "reject", "n", "#b02f4f", "#ff92ab"),
)  # fmt: skip
