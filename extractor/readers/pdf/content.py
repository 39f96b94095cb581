"""The operators of a page's content stream. pdfminer's general parser would take half the reading time."""

import re
from binascii import unhexlify
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pdfminer.psparser import LIT, PSLiteral

_REGULAR = rb"[^\s\0()<>\[\]{}/%]"
_NUMBER = rb"[-+]?+(?:\d++\.?+\d*+|\.\d++)"
_PLAIN = rb"[^()\\]*+"  # a string without escapes or inner parentheses
_HEX = rb"[\s0-9A-Fa-f]*+"
# Most of a page is numbers before an operator, and arrays of kerned text, so one match takes either whole.
_TOKEN = re.compile(
    rb"\s*+(?P<numbers>(?:" + _NUMBER + rb"\s++)*+)(?:"
    rb"(?P<constant>(?:true|false|null)(?![A-Za-z'\"01*]))"
    rb"|(?P<operator>[A-Za-z'\"]+[01*]?)"
    rb"|\[(?P<kerned>(?:\(" + _PLAIN + rb"\)|" + _NUMBER + rb"|<" + _HEX + rb">|\s)*+)\]"
    rb"|(?P<number>" + _NUMBER + rb")"
    rb"|\((?P<plain>" + _PLAIN + rb")\)"
    rb"|(?P<string>\()"
    rb"|(?P<open>\[|<<)|(?P<close>\]|>>)"
    rb"|<(?P<hex>" + _HEX + rb")>"
    rb"|/(?P<name>" + _REGULAR + rb"*)"
    rb"|%[^\r\n]*|.|\Z)"
)
_KERNED = re.compile(rb"\((" + _PLAIN + rb")\)|(" + _NUMBER + rb")|<(" + _HEX + rb")>")
_UNNESTED = re.compile(rb"((?:[^()\\]++|\\.)*+)\)", re.DOTALL)
_PARENTHESIS = re.compile(rb"\\.|[()]", re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {
    b"n": b"\n",
    b"r": b"\r",
    b"t": b"\t",
    b"b": b"\b",
    b"f": b"\f",
    b"\n": b"",
    b"\r": b"",
    b"\r\n": b"",
}
# A picture's bytes can spell "EI" too, but then no run of plain text follows.
_END_OF_PICTURE = re.compile(rb"EI(?=\s[\s!-~]{8}|\s[\s!-~]*\Z|\Z)")


def operations(data: bytes) -> Iterator[tuple[str, list[Any]]]:
    """Yield each operator with its operands, skipping whatever is malformed."""
    operands: list[Any] = []
    outer: list[list[Any]] = []
    at = 0
    while at < len(data) and (token := _TOKEN.match(data, at)):
        at, kind = token.end(), token.lastgroup
        if numbers := token["numbers"]:
            operands += map(float, numbers.split())
        if kind == "operator":
            operator = token[kind].decode()
            yield operator, operands
            operands, outer = [], []
            if operator == "ID":
                at = end.end() if (end := _END_OF_PICTURE.search(data, at)) else len(data)
        elif kind == "string":
            text, at = _string(data, at)
            operands.append(text)
        elif kind == "open":
            outer.append(operands)
            operands = []
        elif kind == "close" and outer:
            inner, operands = operands, outer.pop()
            operands.append(inner if token[kind] == b"]" else _dictionary(inner))
        elif kind and kind != "numbers":
            operands.append(_value(kind, token[kind]))


def _value(kind: str, text: bytes) -> Any:
    if kind == "number":
        return float(text)
    if kind == "kerned":
        return [
            float(number) if number else _unhexed(digits) if digits else plain
            for plain, number, digits in _KERNED.findall(text)
        ]
    if kind == "hex":
        return _unhexed(text)
    if kind == "name":
        return _name(text)
    return text if kind == "plain" else None


def _unhexed(text: bytes) -> bytes:
    digits = b"".join(text.split())
    return unhexlify(digits + b"0" if len(digits) % 2 else digits)


@lru_cache(maxsize=2**10)
def _name(text: bytes) -> PSLiteral:
    name = re.sub(rb"#([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), text)
    return LIT(name.decode(errors="replace"))


def _dictionary(items: list[Any]) -> dict[Any, Any]:
    return {getattr(key, "name", None): value for key, value in zip(items[::2], items[1::2], strict=False)}


def _string(data: bytes, start: int) -> tuple[bytes, int]:
    """A string with escapes or inner parentheses, and the position after it."""
    if unnested := _UNNESTED.match(data, start):
        return _ESCAPE.sub(_unescaped, unnested[1]), unnested.end()
    depth = 1
    for mark in _PARENTHESIS.finditer(data, start):
        depth += (mark[0] == b"(") - (mark[0] == b")")
        if not depth:
            return _ESCAPE.sub(_unescaped, data[start : mark.start()]), mark.end()
    return b"", len(data)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) & 0xFF]) if code[0] in b"01234567" else _ESCAPED.get(code, code)
