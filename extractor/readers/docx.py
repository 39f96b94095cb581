"""Word's .docx. python-docx opens the package and resolves its styles and parts; the walk is ours,
as its `paragraphs` misses tables, notes, text boxes, content controls and tracked insertions.
"""

import functools
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from extractor.document import Block, BlockKind, Document
from extractor.readers.packages import Package
from extractor.readers.spans import Span, blocks_of
from extractor.readers.structure import assemble
from extractor.readers.styles import kind_of_style
from extractor.readers.symbols import from_symbol_font

Element = Any  # python-docx gives each tag a class of its own

_NEEDED = re.compile(r"\[Content_Types\]\.xml|.*\.rels|word/[^/]*(?:document|styles|notes)[^/]*\.xml")
# Strict OOXML, templates and files with macros differ from what python-docx opens only in these names.
_SYNONYMS = {
    rb"purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument)/": rb"schemas.openxmlformats.org/\1/2006/",
    rb"application/[\w.-]+(?:macroEnabled\w*|template)\.main\+xml": CONTENT_TYPE.WML_DOCUMENT_MAIN.encode(),
}
_SKIPPED = frozenset(["del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "instrText", "delText", "rt"])
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(data: bytes) -> Document:
    document = docx.Document(_text_parts(Package(data)))
    walker = _Walker(_style_kinds(document))
    blocks = list(walker.blocks(document.element.body, BlockKind.PARAGRAPH))
    for note in _notes(document):
        blocks += walker.blocks(note, BlockKind.REFERENCE if _name(note) == "endnote" else BlockKind.FOOTNOTE)
    return assemble(blocks, "docx")


def _text_parts(package: Package) -> io.BytesIO:
    """A copy of the package in which pictures and every other part without text are left blank."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as target:
        for name in dict.fromkeys(package.names):
            markup = package.read_xml(name) if _NEEDED.fullmatch(name) else b"<blank/>"
            for pattern, replacement in _SYNONYMS.items():
                markup = re.sub(pattern, replacement, markup)
            target.writestr(name, markup)
    return copy


def _notes(document: Any) -> Iterator[Element]:
    """Footnotes and endnotes, but for those whose mark in the text is deleted."""
    marks = document.element.xpath("//w:del//w:footnoteReference | //w:del//w:endnoteReference")
    deleted = {(_name(mark).removesuffix("Reference"), mark.get(qn("w:id"))) for mark in marks}
    for relationship in document.part.rels.values():
        is_notes = relationship.reltype in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
        if is_notes and not relationship.is_external:
            notes = parse_xml(relationship.target_part.blob)
            yield from (note for note in notes if (_name(note), note.get(qn("w:id"))) not in deleted)


def _style_kinds(document: Any) -> dict[str, BlockKind | None]:
    def lineage(style: Any) -> Iterator[str]:
        for _ in range(10):  # styles can be based on each other in a circle
            if style is None:
                return
            yield style.name or ""
            style = getattr(style, "base_style", None)

    return {style.style_id: kind_of_style(lineage(style)) for style in document.styles}


class _Walker:
    """Reads the document as it stands with every tracked change accepted."""

    def __init__(self, style_kinds: dict[str, BlockKind | None]) -> None:
        self._style_kinds = style_kinds
        self._fields: list[bool] = []  # for each open field, whether its hidden instruction is being read

    def blocks(self, container: Element, kind: BlockKind) -> Iterator[Block]:
        spans: list[Span] = []
        for child in filter(_is_shown, container):
            if _name(child) != "p":
                yield from self.blocks(child, BlockKind.TABLE if _name(child) == "tc" else kind)
                continue
            inserts: list[Block] = []
            spans += self._spans(child, inserts)
            if _find(child, "pPr/rPr/del") is None:  # deleting its mark joins a paragraph to the next
                style = self._style_kinds.get(_value(child, "pPr/pStyle") or "")
                yield from blocks_of(spans, style or kind)
                spans = []
            yield from inserts
        yield from blocks_of(spans, kind)

    def _spans(self, parent: Element, inserts: list[Block]) -> Iterator[Span]:
        """The text under an element. Text boxes and displayed formulas go to `inserts`."""
        for child in filter(_is_shown, parent):
            name = _name(child)
            if name == "txbxContent":
                inserts += self.blocks(child, BlockKind.PARAGRAPH)
            elif name == "oMathPara" or (name == "oMath" and _find(parent, "r/t") is None):
                inserts.append(Block(BlockKind.FORMULA, "".join(t.text or "" for t in child.iter(qn("m:t")))))
            elif name == "fldChar":
                self._follow_field(child.get(qn("w:fldCharType")))
            elif name in ("t", "sym", *_CHARACTERS):
                if not any(self._fields):
                    yield _span(child, run=parent)
            else:
                yield from self._spans(child, inserts)

    def _follow_field(self, event: str) -> None:
        if event == "begin":
            self._fields.append(True)
        elif event == "separate":
            self._fields[-1:] = [False]
        else:
            del self._fields[-1:]


def _span(element: Element, run: Element) -> Span:
    if _name(element) == "sym":
        is_symbol = element.get(qn("w:font")) == "Symbol"
        return Span(from_symbol_font(chr(int(element.get(qn("w:char")), 16))) if is_symbol else " ")
    text = _CHARACTERS.get(_name(element)) or (element.text or "").replace("\n", " ")
    fonts = _find(run, "rPr/rFonts")
    if fonts is not None and fonts.get(qn("w:ascii")) == "Symbol":
        text = from_symbol_font(text)
    is_bold = _is_on(run, "rPr/b") or _value(run, "rPr/rStyle") == "Strong"
    return Span(text, is_bold, raised=_value(run, "rPr/vertAlign") == "superscript")


def _is_shown(element: Element) -> bool:
    name = _name(element)
    if name == "r":
        is_placeholder = _value(element, "rPr/rStyle") == "PlaceholderText"
        return not (is_placeholder or _is_on(element, "rPr/vanish") or _is_white_on_white(element))
    if name == "tr":
        return _find(element, "trPr/del") is None
    if name == "sdt":
        return not _is_on(element, "sdtPr/showingPlcHdr")
    return bool(name) and name not in _SKIPPED


def _is_white_on_white(run: Element) -> bool:
    """A table or a text box may get a dark ground from elsewhere, so white text in them stays."""
    if (_value(run, "rPr/color") or "").upper() != "FFFFFF":
        return False
    around = [run, *run.iterancestors()]
    grounds = ("rPr/shd", "rPr/highlight", "pPr/shd", "background")
    if any(_name(each) in ("tc", "txbxContent") for each in around):
        return False
    return all(_find(each, ground) is None for each in around for ground in grounds)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


@functools.cache
def _tags(path: str) -> list[str]:
    return [qn(f"w:{name}") for name in path.split("/")]


def _find(element: Element, path: str) -> Element | None:
    for tag in _tags(path):
        if (element := next(element.iterchildren(tag), None)) is None:
            break
    return element


def _value(element: Element, path: str) -> str | None:
    found = _find(element, path)
    return None if found is None else found.get(qn("w:val"), "true")


def _is_on(element: Element, path: str) -> bool:
    return _value(element, path) in ("true", "1", "on")
