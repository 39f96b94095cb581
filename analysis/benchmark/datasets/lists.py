"""The phrases in a table's cells. What separates them is decided for the whole table, never for one cell."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analysis.benchmark.datasets import columns, printed

_TOKENS = r"<sep>|\[sep\]|<p?eos>|</s>"  # a generator's
SEPARATORS = re.compile(rf"[;|\n；]| [·•] |{_TOKENS}", re.IGNORECASE)
COMMA = re.compile(",")
_SEMICOLON = re.compile(f";|{_TOKENS}")
_DECIMAL = r"-?\d+\.\d+(?:e-?\d+)?"
_ORNAMENTS = (
    re.compile(rf"(?:\s?[(\[]{_DECIMAL}[)\]]|(?:[:=\t]|,) ?{_DECIMAL})$"),  # a score
    re.compile(r"^(?:\d{1,3}[.)]|[-*•]) "),  # a number or a bullet
)
_PHRASE_KEYS = ("phrase", "text", "keyphrase", "keyword", "term", "word")


@dataclass
class Lists:
    cells: Callable[[], Iterator[Any]]  # all that hold phrases; walked only as far as a doubt requires
    is_grid: bool

    def entries(self, cell: Any, column: str) -> Any:
        """A list of phrases, each without its score. What is no list stays, for `fields` to refuse."""
        value = value_of(cell, column)
        if _is_one_string(value) and self._all_joined:
            value = value_of(value[0], column)
        if isinstance(value, str):
            return split(value, self._separator)
        if isinstance(value, dict) and all(map(_is_score, value.values())):
            return list(value)
        if isinstance(value, list) and len(value) == 2 and isinstance(value[1], float):  # one pair
            return value[:1]
        return list(map(_phrase, value)) if isinstance(value, list) else value

    @cached_property
    def hold_one_phrase_each(self) -> bool:
        """As in long form. A phrase may have a comma, but not most of them."""
        count = commas = 0
        for cell in filter(None, self.cells()):
            if not isinstance(cell, str) or is_list(cell):
                return False
            count, commas = count + 1, commas + ("," in cell)
        return commas < count / 2

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        """Commas serve only where nothing else does. In JSON, as in KP20k, semicolons rule out the rest."""
        found = COMMA
        for text in self._texts():
            if ";" in text:
                return SEPARATORS if self.is_grid else _SEMICOLON
            if SEPARATORS.search(text.strip()):
                found = SEPARATORS
        return found

    @cached_property
    def _all_joined(self) -> bool:
        """Whether lists of one string stand for longer ones: ["a; b; c"]."""
        if any(isinstance(value, list) and len(value) > 1 for value in self._values()):
            return False
        joined = [
            bool(SEPARATORS.search(text) or re.search(r"\D,|,\D", text)) for text in self._lone_entries()
        ]
        return sum(joined) >= len(joined) / 2

    def _values(self) -> Iterator[Any]:
        for cell in self.cells():
            with suppress(ValueError):  # it is reported when its row is read
                value = printed.value_of(cell)
                yield from value.values() if isinstance(value, dict) else [value]

    def _lone_entries(self) -> Iterator[str]:
        return (value[0] for value in self._values() if _is_one_string(value))

    def _texts(self) -> Iterator[str]:
        for value in self._values():
            if isinstance(value, str):
                yield value
            elif _is_one_string(value) and self._all_joined:
                yield value[0]


def value_of(cell: Any, column: str) -> Any:
    try:
        return printed.value_of(cell)
    except ValueError as error:
        raise ValueError(f'"{column}" {error}') from error


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Scores and bullets go only if every phrase has one."""
    parts = [part for each in separator.split(text) if (part := each.strip())]
    if len(parts) > 1 and all(map(_is_score, parts[1::2])) and not len(parts) % 2:
        parts = parts[::2]
    for ornament in _ORNAMENTS:
        if all(map(ornament.search, parts)):
            parts = [ornament.sub("", part) for part in parts]
    return parts


def across(cells: dict[str, Any]) -> list[Any] | None:
    """The phrases of a row that has a column for each: "phrase 1", "phrase 2"."""
    names = columns.named(tuple(cells), columns.NUMBERED_PHRASE)
    if len(names) < 2:
        return None
    in_order = sorted(names, key=lambda name: int(re.findall(r"\d+", name)[-1]))
    return [cells[name] for name in in_order if cells[name] not in (None, "", "NA")]


def _is_one_string(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 1 and isinstance(value[0], str)


def is_list(cell: Any) -> bool:
    try:
        value = printed.value_of(cell)
    except ValueError:
        return True
    return bool(SEPARATORS.search(value.strip()) if isinstance(value, str) else value)


def _phrase(entry: Any) -> Any:
    """Toolkits give a phrase with its score, on either side, and perhaps with more."""
    if isinstance(entry, dict):
        return next((entry[key] for key in _PHRASE_KEYS if isinstance(entry.get(key), str)), entry)
    if isinstance(entry, list) and any(map(_is_score, entry)):
        texts = [each for each in entry if isinstance(each, str)]
        words = [text for text in texts if not _is_score(text)] or texts[:1]
        return words[0] if len(words) == 1 else entry
    return entry


def _is_score(value: Any) -> bool:
    """NumPy turns the scores in an array of pairs into text."""
    return isinstance(value, int | float) or bool(isinstance(value, str) and re.fullmatch(_DECIMAL, value))
