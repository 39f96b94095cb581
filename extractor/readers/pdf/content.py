"""The operators of a page's content stream. pdfminer's general parser would take half the reading time."""

import re
from collections.abc import Iterator
from typing import Any

from pdfminer.psparser import LIT

_REGULAR = rb"[^\s\0()<>\[\]{}/%]"
_TOKEN = re.compile(
    rb"(?P<number>[-+]?(?:\d+\.?\d*|\.\d+))"
    rb"|\((?P<plain>[^()\\]*+)\)"
    rb"|(?P<string>\()"
    rb"|(?P<open>\[|<<)|(?P<close>\]|>>)"
    rb"|<(?P<hex>[\s0-9A-Fa-f]*+)>"
    rb"|/(?P<name>" + _REGULAR + rb"*)"
    rb"|(?P<operator>[A-Za-z'\"]+[01*]?)"
    rb"|%[^\r\n]*"
)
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
    while token := _TOKEN.search(data, at):
        at, kind = token.end(), token.lastgroup
        if kind == "operator" and token[kind] not in (b"true", b"false", b"null"):
            yield token[kind].decode(), operands
            operands, outer = [], []
            if token[kind] == b"ID":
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
        elif kind:
            operands.append(_value(kind, token[kind]))


def _value(kind: str, text: bytes) -> Any:
    if kind == "number":
        return float(text)
    if kind == "hex":
        digits = b"".join(text.split()).decode()
        return bytes.fromhex(digits + "0" * (len(digits) % 2))
    if kind == "name":
        name = re.sub(rb"#([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), text)
        return LIT(name.decode(errors="replace"))
    return text if kind == "plain" else None


def _dictionary(items: list[Any]) -> dict[Any, Any]:
    return {getattr(key, "name", None): value for key, value in zip(items[::2], items[1::2], strict=False)}


def _string(data: bytes, start: int) -> tuple[bytes, int]:
    """A string with escapes or inner parentheses, and the position after it."""
    depth = 1
    for mark in _PARENTHESIS.finditer(data, start):
        depth += (mark[0] == b"(") - (mark[0] == b")")
        if not depth:
            return _ESCAPE.sub(_unescaped, data[start : mark.start()]), mark.end()
    return b"", len(data)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) & 0xFF]) if code[0] in b"01234567" else _ESCAPED.get(code, code)
