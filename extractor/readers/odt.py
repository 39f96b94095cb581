"""OpenDocument text."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from extractor.document import Block, BlockKind, Document
from extractor.readers.packages import Package
from extractor.readers.refusals import password
from extractor.readers.spans import Span, blocks_of
from extractor.readers.structure import assemble
from extractor.readers.styles import kind_of_style

Element = Any

# Deleted text is stored under "tracked-changes"; "title" and "desc" describe a picture.
_SKIPPED = frozenset(
    [
        "tracked-changes",
        "annotation",
        "note-citation",
        "title",
        "desc",
        "binary-data",
        "ruby-text",
        "placeholder",
        "hidden-text",
        "",
    ]
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_CONTAINERS = {
    "table-cell": BlockKind.TABLE,
    "bibliography": BlockKind.REFERENCE,
    "table-of-content": BlockKind.FURNITURE,
}


def read(data: bytes) -> Document:
    package = Package(data)
    if "META-INF/manifest.xml" in package.names and b"encryption-data" in package.read(
        "META-INF/manifest.xml"
    ):
        raise password("ODT file")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    content = etree.fromstring(package.read_xml("content.xml"), parser)
    walker = _Walker({_attribute(style, "name"): style for style in content.iterfind("*/{*}style")})
    blocks = list(walker.blocks(content.find("{*}body"), BlockKind.PARAGRAPH))
    return assemble(blocks + walker.notes, "odt")


class _Walker:
    def __init__(self, styles: dict[str, Element]) -> None:
        self._styles = styles
        self.notes: list[Block] = []

    def blocks(self, container: Element, kind: BlockKind) -> Iterator[Block]:
        for child in container:
            name = _name(child)
            if name in ("p", "h"):
                frames: list[Block] = []
                spans = list(self._spans(child, Span(""), frames))
                yield from blocks_of(spans, BlockKind.HEADING if name == "h" else self._kind(child) or kind)
                yield from frames
            elif name not in _SKIPPED:
                yield from self.blocks(child, _CONTAINERS.get(name, kind))

    def _spans(self, element: Element, inherited: Span, frames: list[Block]) -> Iterator[Span]:
        properties = self._properties(element)
        if properties is not None and _attribute(properties, "display") == "none":
            return
        look = inherited if properties is None else _look(properties, inherited)
        yield look._replace(text=(element.text or "").replace("\n", " "))
        for child in element:
            name = _name(child)
            if name in _CHARACTERS:
                yield look._replace(text=_CHARACTERS[name])
            elif name == "note":
                is_endnote = _attribute(child, "note-class") == "endnote"
                self.notes += list(
                    self.blocks(child, BlockKind.REFERENCE if is_endnote else BlockKind.FOOTNOTE)
                )
            elif name not in _SKIPPED and ":drawing:" in child.tag:
                frames += self.blocks(child, BlockKind.PARAGRAPH)
            elif name not in _SKIPPED:
                yield from self._spans(child, look, frames)
            yield look._replace(text=(child.tail or "").replace("\n", " "))

    def _kind(self, paragraph: Element) -> BlockKind | None:
        name = _attribute(paragraph, "style-name")
        parent = _attribute(self._styles[name], "parent-style-name") if name in self._styles else ""
        return kind_of_style(style.replace("_20_", " ") for style in (name, parent))

    def _properties(self, element: Element) -> Element | None:
        style = self._styles.get(_attribute(element, "style-name"))
        return None if style is None else style.find("{*}text-properties")


def _look(properties: Element, inherited: Span) -> Span:
    weight, position = _attribute(properties, "font-weight"), _attribute(properties, "text-position")
    is_raised = bool(position) and position[0] in "s123456789" and not position.startswith("sub")
    return Span("", weight == "bold" if weight else inherited.bold, is_raised or inherited.raised)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")
