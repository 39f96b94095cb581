"""JATS XML, the format of PubMed Central and of most publishers' archives."""

import html
import re
from collections.abc import Iterable, Iterator

from lxml import etree

from extractor.document import Block, BlockKind, Document
from extractor.languages import ENGLISH
from extractor.readers import limits, refusals
from extractor.readers.localisation import current
from extractor.readers.structure import assemble

Element = etree._Element

_BLOCKS = {"p", "title", "caption", "list-item", "def-item", "sec", "fig", "table-wrap", "break"}
_LEFT_OUT = {
    "kwd-group", "ref-list", "label", "object-id", "table", "alternatives", "disp-formula", "inline-formula",
    "tex-math", "supplementary-material",
}  # fmt: skip
_KINDS = {"title": BlockKind.HEADING, "caption": BlockKind.CAPTION, "fn": BlockKind.FOOTNOTE}
_KEYWORD_LINE = re.compile(r"(key[ -]?words?|index terms)\s*([:.—–-]|$)", re.IGNORECASE)
_NOT_KEYWORDS = re.compile(r"abbrev|\bjel\b|\bmsc\b|pacs|classification|organism", re.IGNORECASE)
_EMPTIED_BRACKETS = re.compile(r" ?[\[(][\s,;–-]*[\])]")


def read(text: str) -> Document:
    markup = re.sub(r"\A\s*<\?xml\s[^>]*>", "", text).encode()
    limits.check_markup(markup, limits.MAX_XML_TAGS)
    if re.search(rb"<!ENTITY\s+[^%\s]\S*\s+[\"']", markup):  # a publisher's own only name pictures
        raise refusals.unsafe_entities()
    articles = list(parse(markup).iterfind(".//front/article-meta"))
    articles = [
        meta for meta in articles if next(meta.iterancestors("sub-article", "response"), None) is None
    ]
    if len(articles) != 1:
        raise refusals.unsupported(f"XML with {len(articles):,} articles" if articles else "XML")
    meta = articles[0]
    rest = [*meta.iterfind("../../floats-group"), *meta.iterfind("../../back/app-group")]
    document = assemble(blocks([*running_text(meta), *rest]), "jats", title(meta))
    listed = tuple(keywords(meta, current().code))
    line = (Block(BlockKind.KEYWORDS, "; ".join(listed)),) if listed else ()
    return Document(document.title, line + document.blocks, listed or document.keywords, document.format)


def parse(markup: bytes) -> Element:
    """Without fetching or expanding anything that it refers to."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(markup, parser)


def title(meta: Element) -> str:
    return " ".join(block.text for block in blocks(meta.findall("title-group/article-title")))


def running_text(meta: Element) -> list[Element]:
    return [*meta.findall("abstract"), *meta.iterfind("../../body")]


def keywords(meta: Element, language: str = ENGLISH) -> list[str]:
    groups = [group for group in meta.findall("kwd-group") if _lists_keywords(group, language)]
    words = (" ".join(_text(keyword).split()) for group in groups for keyword in group.iter("kwd"))
    return list(dict.fromkeys(filter(None, words)))


def blocks(elements: Iterable[Element]) -> Iterator[Block]:
    """A keyword line, or a "Keywords" heading and the list under it, is marked as such."""
    is_list = False
    for element in elements:
        texts: list[str] = []
        for piece in [*_pieces(element, BlockKind.PARAGRAPH), BlockKind.PARAGRAPH]:
            if not isinstance(piece, BlockKind):
                texts.append(piece)
                continue
            text, texts = _EMPTIED_BRACKETS.sub("", " ".join("".join(texts).split())), []
            if text:
                label = None if is_list else _KEYWORD_LINE.match(text)
                yield Block(BlockKind.KEYWORDS if label or is_list else piece, text)
                is_list = bool(label and label.end() == len(text))


def _lists_keywords(group: Element, language: str) -> bool:
    stated = group.get("{http://www.w3.org/XML/1998/namespace}lang", language)
    name = f"{group.get('kwd-group-type', '')} {group.findtext('title', '')}"
    return stated.lower().startswith(language) and not _NOT_KEYWORDS.search(name)


def _text(element: Element) -> str:
    pieces = _pieces(element, BlockKind.PARAGRAPH)
    return "".join(" " if isinstance(piece, BlockKind) else piece for piece in pieces)


def _pieces(element: Element, outer: BlockKind) -> Iterator[str | BlockKind]:
    """The text, with a block's kind wherever one ends. Numbered citations are left out."""
    if isinstance(element, etree._Entity):
        yield html.unescape(element.text or "")
    elif element.tag in _LEFT_OUT:
        yield " "
    elif element.get("ref-type") != "bibr" or any(map(str.isalpha, "".join(map(str, element.itertext())))):
        kind = outer if outer is BlockKind.CAPTION else _KINDS.get(str(element.tag), outer)
        is_block = element.tag in _BLOCKS or element.tag in _KINDS
        yield from [outer] * is_block
        yield element.text or ""
        for child in element:
            yield from _pieces(child, kind)
            yield child.tail or ""
        yield from [kind] * is_block
