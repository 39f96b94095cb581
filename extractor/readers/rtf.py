"""Rich Text Format. Libraries that strip its markup lose footnotes and keep deleted text."""

import codecs
import re
from dataclasses import dataclass, field, replace

from extractor.document import Block, BlockKind, Document
from extractor.readers import limits
from extractor.readers.refusals import damaged, too_deep
from extractor.readers.spans import Span, blocks_of
from extractor.readers.structure import assemble
from extractor.readers.styles import kind_of_style
from extractor.readers.symbols import from_private_symbols, from_symbol_font

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2})++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_STYLE = re.compile(rb"\{\\s(\d+)[^{};]{0,2000}? ([^\\{};]{1,80});")
_SYMBOL_FONT = re.compile(rb"\\f(\d+)\\(?:[^{};]|\{[^{}]{0,80}\}){0,200}?[ }]Symbol[;{]")
_HIDDEN = re.compile(
    r"(?:font|color|list|rev)tbl|stylesheet|info|pict|object|(?:header|footer)[lrf]?|fldinst|listtext|pntext"
    r"|sp|shprslt|nonshppict|nonesttables|xe|tc"
)
_CHARACTERS = {
    "line": "\n", "tab": " ", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
    "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_SWITCHES = {"b": "bold", "super": "raised", "deleted": "deleted", "v": "invisible"}
_STORIES = {"footnote": BlockKind.FOOTNOTE, "shptxt": BlockKind.PARAGRAPH}
_DEEPEST = 500


@dataclass
class _Story:
    """A flow of paragraphs: the body, a footnote or a text box."""

    kind: BlockKind
    blocks: list[Block] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    def end_paragraph(self, kind: BlockKind | None = None) -> None:
        self.blocks += blocks_of(self.spans, kind or self.kind)
        self.spans = []


@dataclass
class _Group:
    """The formatting that holds until the closing brace."""

    story: _Story
    kind: BlockKind | None = None
    font: int = -1
    fallback_length: int = 1  # characters that follow a \u for programs without Unicode
    hidden: bool = False
    bold: bool = False
    raised: bool = False
    deleted: bool = False
    invisible: bool = False


def read(data: bytes) -> Document:
    parser = _Parser(data)
    parser.parse()
    for story in parser.stories:
        story.end_paragraph()
    blocks = (block for story in parser.stories for block in story.blocks)
    return assemble((Block(block.kind, _paired(block.text)) for block in blocks), "rtf")


def _paired(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


class _Parser:
    def __init__(self, data: bytes) -> None:
        self.stories = [_Story(BlockKind.PARAGRAPH)]
        self._data = data
        self._at = 0
        self._groups = [_Group(self.stories[0])]
        self._to_skip = 0
        self._characters = 0
        self._encoding = _encoding(data)
        head = data[:200_000]
        self._styles = {int(n): kind_of_style([name.decode("latin-1")]) for n, name in _STYLE.findall(head)}
        self._symbol_fonts = set(map(int, _SYMBOL_FONT.findall(head)))

    def parse(self) -> None:
        while token := _TOKEN.search(self._data, self._at):
            self._at = token.end()
            if token["brace"] == b"}" and len(self._groups) <= 2:
                return
            if token["brace"]:
                self._brace(token["brace"])
            elif token["word"]:
                self._word(token["word"].decode(), int(token["number"] or 1))
            elif token["symbol"]:
                self._symbol(token["symbol"].decode("latin-1"))
            else:
                self._bytes(token["text"] or bytes.fromhex(token["hex"].replace(b"\\'", b"").decode()))
        raise damaged("RTF file")

    def _brace(self, brace: bytes) -> None:
        self._to_skip = 0
        if brace == b"}":
            self._groups.pop()
        elif len(self._groups) < _DEEPEST:
            self._groups.append(replace(self._groups[-1]))
        else:
            raise too_deep()

    def _symbol(self, symbol: str) -> None:
        if symbol == "*":  # a destination that a reader may skip
            self._groups[-1].hidden |= not self._data.startswith((b"\\footnote", b"\\shpinst"), self._at)
        else:
            self._word("par" if symbol in "\r\n" else symbol, 1)

    def _word(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word == "bin":
            self._at += max(number, 0)
        elif group.hidden or _HIDDEN.fullmatch(word):
            group.hidden = True
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u":
            self._write(from_private_symbols(chr(number % 0x10000)))
            self._to_skip = group.fallback_length
        elif word in ("par", "cell", "nestcell", "sect", "page") and not group.deleted:
            group.story.end_paragraph(BlockKind.TABLE if word.endswith("cell") else group.kind)
        elif word in _STORIES:
            group.story = _Story(_STORIES[word])
            group.kind, group.raised = None, False
            self.stories.append(group.story)
        elif word == "ftnalt" and group.story.kind is BlockKind.FOOTNOTE:  # an endnote
            group.story.kind = BlockKind.REFERENCE
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: str, number: int) -> None:
        if word in _SWITCHES:
            setattr(group, _SWITCHES[word], number != 0)
        elif word == "plain":
            group.bold = group.raised = group.deleted = group.invisible = False
            group.font = -1
        elif word in ("nosupersub", "sub"):
            group.raised = False
        elif word in ("pard", "s", "intbl"):
            group.kind = {"s": self._styles.get(number), "intbl": BlockKind.TABLE}.get(word)
        elif word == "f":
            group.font = number
        elif word == "uc":
            group.fallback_length = max(number, 0)

    def _bytes(self, text: bytes) -> None:
        text, self._to_skip = text[self._to_skip :], max(0, self._to_skip - len(text))
        if self._groups[-1].hidden:
            return
        if self._groups[-1].font in self._symbol_fonts:
            self._write(from_symbol_font(text.decode("latin-1")))
        else:
            self._write(text.decode(self._encoding, errors="replace"))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if not (group.deleted or group.invisible):
            self._characters += len(text)
            limits.check_length(characters=self._characters)
            group.story.spans.append(Span(text, group.bold, group.raised))


def _encoding(data: bytes) -> str:
    page = re.search(rb"\\ansicpg(\d{3,5})", data[:1000])
    try:
        return (
            codecs.lookup(f"cp{int(page[1])}").name
            if page
            else "mac-roman"
            if b"\\mac" in data[:20]
            else "cp1252"
        )
    except LookupError:
        return "cp1252"
