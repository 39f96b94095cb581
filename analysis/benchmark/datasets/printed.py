"""Read a list back from the text that Python, NumPy or R printed for it. Nothing is evaluated."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from more_itertools import peekable

_QUOTED = r"""u?'(?:[^'\\]|\\.)*+'|u?"(?:[^"\\]|\\.)*+"|`[^`]*+`"""
_TOKEN = re.compile(rf"{_QUOTED}|[\w.]*+\(|[-+\w.]++|[^\s,;]", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NOTHING = {"NA", "N/A", "#N/A", "NULL", "None", "null", "nan", "NaN", "<NA>", "NA_character_"}
_EMPTY = re.compile(r"(c|list|set)?\(\s*\)|character\(0\)|\{\s*\}|(array\()?\[\s*\](,[^()]*\))?")
# Brackets, perhaps around scores and names, up to the first quote; or R's scores with bare names.
_BRACKETED = re.compile(
    r"""(?:[\w.]*+[\[({]\s*+)(?:[\w.]*+[\[({]\s*+|[-+\d.e]++\)?,\s*+|\w++\s*+=\s*+)*+u?['"`]|c\(\w++ = \d"""
)
_UNBRACKETED = re.compile(rf"(?:(?:\[\[?\d+\]\]?\s*+)*+(?:{_QUOTED})[\s,;]*+)++", re.DOTALL)
_R_POSITION = re.compile(r"^\s*(\[\[?\d+\]\]?\s*)+", re.MULTILINE)
# As spaCy's spans, PostgreSQL's arrays and a DataFrame's display have them.
_UNQUOTED = re.compile(r"\[[^\[\]]*+\]|\{[^{}]*+\}|\([^(),]*+,[^()]*+\)")
_UNQUOTED_PAIR = re.compile(r"\(([^(),]++), ?-?\d+\.\d[-e\d]*\)")
_CURLED = re.compile(r"(?<=[\[( ,])[‘“]|[’”](?=[\]),])")  # a word processor's quotes around phrases
_SERIES = re.compile(r"\ndtype: \w+$|\nName: [^\n]*, dtype: \w+$")
_MAX_DEPTH = 8
_BROKEN = "holds a broken list. Separate phrases with semicolons."
_SHORTENED = 'holds a list that was printed with "..." for some phrases. Save the whole list.'


def value_of(cell: Any) -> Any:
    """The list, set or dictionary that a cell's text shows; any other cell stays as it is."""
    if not isinstance(cell, str):
        return [] if cell is None or cell != cell else cell
    text = cell.strip()
    if not text or text in _NOTHING or _EMPTY.fullmatch(text):
        return []
    if _SERIES.search(text):
        raise ValueError("holds a printed Series, whose phrases may be cut short. Save a list.")
    if text.startswith(("[‘", "[“", "c(“")):
        text = _CURLED.sub('"', text)
    if _BRACKETED.match(text) and (text[-1] in ")]}" or text.startswith(("[", "c("))):
        values, _ = _items(peekable(_TOKEN.findall(text)), "", 0)
        if len(values) != 1 and not all(isinstance(value, list) for value in values):
            raise ValueError(_BROKEN)
        return values[0] if len(values) == 1 else values
    if _UNBRACKETED.fullmatch(text):
        found = list(map(_string, re.findall(_QUOTED, _R_POSITION.sub("", text), re.DOTALL)))
        return found if len(found) > 1 or text[0] == "[" else value_of(found[0])
    return _without_quotes(text) if text[0] in "[({" else cell


def _without_quotes(text: str) -> list[str] | str:
    """What is left of a plain list is text, to be split as the table's other cells are."""
    if (phrases := _UNQUOTED_PAIR.findall(text)) and not _UNQUOTED_PAIR.sub("", text).strip("[],; "):
        return phrases
    if text[:-1].endswith("...") and text[-1] in ")]}":
        raise ValueError(_SHORTENED)
    return text[1:-1] if _UNQUOTED.fullmatch(text) else text


def _items(tokens: peekable, closer: str, depth: int) -> tuple[list[Any], dict[Any, Any]]:
    """The values up to `closer`: those without a name, and those with one."""
    values, by_name = [], {}
    while (token := next(tokens, "")) != closer:
        if tokens.peek("") in ("=", ":") and token[-1] not in _CLOSERS:
            next(tokens)
            by_name[_string(token) if token[-1] in "'\"`" else token] = _value(
                next(tokens, ""), tokens, depth
            )
        else:
            values.append(_value(token, tokens, depth))
    return values, by_name


def _value(token: str, tokens: peekable, depth: int) -> Any:
    if token == "...":
        raise ValueError(_SHORTENED)
    if not token or token in ")]}'\"`" or depth > _MAX_DEPTH:
        raise ValueError(_BROKEN)
    if token[-1] in "'\"`":
        return _string(token)
    if token[-1] in _CLOSERS:
        return _container(token, *_items(tokens, _CLOSERS[token[-1]], depth + 1))
    with suppress(ValueError):
        return "" if token in _NOTHING else float(token.removesuffix("L"))
    return NotImplemented  # a bare word, such as a dtype's name; no reader takes it for a phrase


def _container(opener: str, values: list[Any], by_name: dict[Any, Any]) -> Any:
    if by_name and not values:
        return by_name
    if opener == "{":
        return frozenset(value for value in values if isinstance(value, str))
    wraps_one = len(values) == 1 and opener not in ("[", "(", "c(", "list(")  # np.str_(), array()
    return values[0] if wraps_one else values


def _string(token: str) -> str:
    if "\\" not in token or token[0] == "`":
        return token.removeprefix("u")[1:-1]
    with suppress(ValueError):
        return str(json.loads(token))
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(token))
    except (SyntaxError, ValueError) as error:
        raise ValueError(_BROKEN) from error
