"""A study's verdicts. Pages, keys, the API, statistics, charts and exports follow from this one list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

SIDES = ("accept", "reject", "neither")  # "neither" is counted, but moves no score
MAX_VERDICTS = 9  # each has a number key
MAX_KEY_LENGTH = 40

TONES = {  # light and dark
    "green": ("#15724f", "#5fd0a2"),
    "blue": ("#2563ab", "#83b8f7"),
    "amber": ("#8f5500", "#f0b45a"),
    "red": ("#b02f4f", "#ff92ab"),
    "purple": ("#8a3fa8", "#d9a3f0"),
    "brown": ("#7a4a3a", "#dbb0a0"),
    "olive": ("#5c6b00", "#bccf5a"),
    "teal": ("#0b6e7a", "#63cddb"),
    "grey": ("#595c6c", "#a9acbd"),
}
_TONES_OF = {
    "accept": ("green", "teal", "olive"),
    "reject": ("purple", "blue", "amber", "red", "brown"),
    "neither": ("grey",),
}
_TAKEN_LETTERS = "cdemuz"  # by the judging page's other commands

DEFAULT_VERDICTS = tuple(
    dict(zip(("key", "label", "meaning", "counts_as"), row, strict=True))
    for row in [
        ("accept", "Accept", "A good keyphrase for this document.", "accept"),
        ("too_general", "Too general", "Related, but would fit many other documents.", "reject"),
        ("too_specific", "Too specific", "A detail, not the document as a whole.", "reject"),
        ("nonsense", "Nonsense", "Unrelated to the content, or a broken phrase.", "reject"),
    ]
)
_USUAL_TONES = dict(zip((entry["key"] for entry in DEFAULT_VERDICTS), TONES, strict=False))


class VerdictRow(NamedTuple):
    key: str
    label: str
    meaning: str  # as judges read it
    counts_as: str  # one of SIDES
    letter: str  # a key that gives it, as its number does; empty if its label has none to spare
    tone: str  # one of TONES


@dataclass(frozen=True)
class Scale:
    """A study's verdicts in their order. Frames and digests hold a verdict as its position here."""

    rows: tuple[VerdictRow, ...]

    @classmethod
    def of(cls, entries: Iterable[Mapping[str, str]]) -> "Scale":
        """Give each verdict a letter and a colour. One of the usual four keeps its colour in any study."""
        entries, letters = list(entries), set(_TAKEN_LETTERS)
        tones = {each["key"]: _USUAL_TONES[each["key"]] for each in entries if each["key"] in _USUAL_TONES}
        rows = []
        for entry in entries:
            key, label, side = entry["key"], entry["label"], entry["counts_as"]
            free = (tone for tone in (*_TONES_OF[side], *TONES) if tone not in tones.values())
            tones[key] = tones.get(key) or next(free)
            letters.add(letter := _letter(label, letters))
            rows.append(VerdictRow(key, label, entry.get("meaning", ""), side, letter, tones[key]))
        return cls(tuple(rows))

    def __iter__(self) -> Iterator[VerdictRow]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, key: str) -> VerdictRow:
        return {row.key: row for row in self.rows}[key]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(row.key for row in self.rows)

    def keys_of(self, side: str) -> tuple[str, ...]:
        return tuple(row.key for row in self.rows if row.counts_as == side)

    def codes_of(self, side: str) -> list[int]:
        return [code for code, row in enumerate(self.rows) if row.counts_as == side]

    def code(self, key: str) -> int:
        """-1 for a verdict that the study lacks."""
        return self.keys.index(key) if key in self.keys else -1


def key_of(label: str) -> str:
    return re.sub(r"[^\w+-]+", "_", re.sub("['’]", "", normalize("NFKC", label).casefold())).strip("_")[
        :MAX_KEY_LENGTH
    ]


def _letter(label: str, taken: set[str]) -> str:
    """The first letter of the last word that has a free one: G for "Too general"."""
    initials = re.findall(r"(?<![\w'’])[a-z]", label.lower())
    return next((letter for letter in reversed(initials) if letter not in taken), "")


DEFAULT_SCALE = Scale.of(DEFAULT_VERDICTS)
