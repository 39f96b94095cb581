"""Legacy binary Word, from version 6 on, through office-oxide's tree of the document."""

from collections.abc import Iterator
from typing import Any

from extractor.document import Block, BlockKind, Document
from extractor.errors import UnreadableDocument
from extractor.readers.spans import Span, blocks_of
from extractor.readers.structure import assemble
from extractor.readers.symbols import from_private_symbols

Node = dict[str, Any]

_CONTAINERS = {"table": BlockKind.TABLE, "footnote": BlockKind.FOOTNOTE, "endnote": BlockKind.REFERENCE}


def read(data: bytes) -> Document:
    with _import_office_oxide().Document.from_bytes(data, "doc") as document:
        sections = document.to_ir()["sections"]
    return assemble(_blocks([section["elements"] for section in sections], BlockKind.PARAGRAPH), "doc")


def _import_office_oxide() -> Any:
    try:
        import office_oxide
    except ImportError as error:
        raise UnreadableDocument(
            "unsupported",
            "This installation cannot read old Word files (.doc). Save the file as .docx or PDF. "
            'Whoever runs keyjury can add the reader with `pip install "keyjury[doc]"`, which needs Rust '
            "on Windows ARM, and on Linux with a glibc before 2.34.",
        ) from error
    return office_oxide


def _blocks(node: Any, kind: BlockKind) -> Iterator[Block]:
    """Tables, lists, text boxes and notes all hold paragraphs somewhere below them."""
    if isinstance(node, list):
        for child in node:
            yield from _blocks(child, kind)
    elif isinstance(node, dict) and node.get("type") in ("paragraph", "heading"):
        spans = [_span(inline) for inline in node.get("content", [])]
        is_heading = node["type"] == "heading" and sum(len(span.text.split()) for span in spans) < 30
        yield from blocks_of(spans, BlockKind.HEADING if is_heading else kind)
    elif isinstance(node, dict):
        yield from _blocks(list(node.values()), _CONTAINERS.get(node.get("type", ""), kind))


def _span(inline: Node) -> Span:
    text = "\n" if inline.get("type") == "line_break" else from_private_symbols(inline.get("text", ""))
    is_raised = str(inline.get("vertical_align")).lower() == "superscript"
    return Span(text.replace("\x1e", "-"), bool(inline.get("bold")), is_raised)
