"""The blocks of an HTML tree, for web pages and for rendered Markdown."""

import re
import warnings
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag, UnusualUsageWarning

from extractor.document import Block, BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import word_set
from extractor.readers.refusals import too_deep
from extractor.readers.spans import Span, blocks_of
from extractor.readers.text import blocks_of_text
from extractor.readers.visibility import Visibility, labels

_INLINE = re.compile(
    r"a|abbr|acronym|b|bd[io]|big|cite|code|data|dfn|em|font|i|img|ins|kbd|label|mark|nobr|q|ruby|s|samp"
    r"|small|span|strike|strong|su[bp]|time|tt|u|var|wbr|x|\w+:\w+"
    r"|math|semantics|m(?:[inos]|row|su[bp]|subsup|frac|text|style|sqrt|over|under|space)"
)
_TAG_KINDS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], BlockKind.HEADING),
    **dict.fromkeys(["caption", "figcaption"], BlockKind.CAPTION),
    "address": BlockKind.AFFILIATION,
}
_CLASS_KINDS = {
    re.compile(
        r"(?:^| )(?:references|ref-?list|(?:\w+[-_])?bibliography|csl-entry)(?: |$)"
    ): BlockKind.REFERENCE,
    re.compile(r"(?:^| )(?:(?:\w+[-_])?affiliations?|ltx_authors|byline)(?: |$)"): BlockKind.AFFILIATION,
    re.compile(r"(?:^| )footnotes?(?: |$)"): BlockKind.FOOTNOTE,
    re.compile(r"math (?:block|display)|disp-formula|ltx_equation"): BlockKind.FORMULA,
}
_CHROME_ROLES = word_set("navigation banner contentinfo dialog alertdialog search menu complementary")
_CHROME_CLASS = re.compile(
    r"(?:^|[ _-])(?:cookies?|consent|gdpr|nav|navigation|navbar|navbox|menu|sidebar|breadcrumbs?"
    r"|toc|share|sharing|social|newsletter|advert\w*|ads?|promo|related(?![_-]work)"
    r"|(?<!table-)footer|banner|comments|modal)(?:[ _-]|$)"
    r"|(?:^| )(?:hidden|d-none|drop-?down|pop-?(?:up|over))(?: |$)"
)
_DEEPEST = 2_000


class Passage(NamedTuple):
    """A block, with what the page says about it."""

    block: Block
    tag: str
    link_share: float
    chrome: tuple[int, ...]  # numbers for the menus, banners and the like that it stands in


class _Context(NamedTuple):
    kind: BlockKind = BlockKind.PARAGRAPH
    tag: str = ""
    bold: bool = False
    raised: bool = False
    linked: bool = False
    in_article: bool = False
    chrome: tuple[int, ...] = ()


def parse(markup: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(markup, "lxml")


def passages(soup: BeautifulSoup) -> list[Passage]:
    found: list[Passage] = []
    pending: list[tuple[Span, _Context]] = []
    pages: list[tuple[str, _Context]] = []
    for span, context in _walk(soup):
        if span is not None and context.tag == "pre":
            pages.append((span.text, context))
        elif span is not None and (pending or span.text.strip()):
            found += _preformatted(pages)
            pages = []
            pending.append((span, context))
        elif pending:
            found += _passages_of(pending)
            pending = []
    return found + _preformatted(pages)


def _walk(soup: BeautifulSoup) -> Iterator[tuple[Span | None, _Context]]:
    """Yield each piece of visible text, and None between blocks. Old pages nest too deeply for recursion."""
    stack: list[tuple[Iterator[PageElement], _Context, bool]] = [(iter(soup.children), _Context(), True)]
    visibility = Visibility(soup)
    while stack:
        children, context, is_block = stack[-1]
        node = next(children, None)
        if node is None:
            stack.pop()
            yield from [(None, context)] * is_block
        elif type(node) is NavigableString:
            yield Span(re.sub(r"\s+", " ", node), context.bold, context.raised), context
        elif isinstance(node, Tag) and node.name == "br":
            yield Span("\n", context.bold), context
        elif isinstance(node, Tag) and visibility.shows(node):
            is_block = not _INLINE.fullmatch(node.name) or node.get("display") == "block"
            yield from [(None, context)] * is_block
            if node.name == "pre":
                kind = BlockKind.FORMULA if node.find("code", recursive=False, class_=True) else context.kind
                yield Span(node.get_text()), context._replace(tag="pre", kind=kind)
            elif len(stack) < _DEEPEST:
                stack.append((iter(node.children), _inside(node, context, is_block), is_block))
            else:
                raise too_deep()


def _inside(tag: Tag, outer: _Context, is_block: bool) -> _Context:
    if not is_block:
        return outer._replace(
            bold=outer.bold or tag.name in ("b", "strong"),
            raised=outer.raised or tag.name == "sup",
            linked=outer.linked or (tag.name == "a" and tag.has_attr("href")),
        )
    return outer._replace(
        kind=_kind(tag, outer.kind),
        tag=tag.name,
        in_article=outer.in_article or tag.name in ("article", "main"),
        chrome=(*outer.chrome, id(tag)) if _is_chrome(tag, outer.in_article) else outer.chrome,
    )


def _kind(tag: Tag, outer: BlockKind) -> BlockKind:
    if outer in (BlockKind.REFERENCE, BlockKind.AFFILIATION, BlockKind.FORMULA):
        return outer
    if tag.name in ("td", "th"):  # a cell that holds paragraphs or tables is there for layout
        parts = tag.find_all(["p", "div", "ul", "table", "h1", "h2", "h3"], recursive=False, limit=3)
        is_layout = len(parts) > 2 or any(part.name != "p" for part in parts)
        return BlockKind.PARAGRAPH if is_layout else BlockKind.TABLE
    if tag.name == "math":
        return BlockKind.FORMULA
    classes = " ".join(tag.get_attribute_list("class")).lower()
    if tag.name in ("ol", "ul") and str(tag.get("id")).lower() == "references":
        return BlockKind.REFERENCE
    return _TAG_KINDS.get(tag.name) or next(
        (kind for name, kind in _CLASS_KINDS.items() if name.search(classes)), outer
    )


def _is_chrome(tag: Tag, in_article: bool) -> bool:
    if tag.name in ("nav", "aside", "footer", "form", "dialog", "menu") or tag.get("role") in _CHROME_ROLES:
        return True
    if tag.name == "header" or tag.get("title") in ("header", "footer"):  # the second is LibreOffice's way
        return not in_article
    if not tag.attrs or tag.name not in ("div", "section", "ul", "ol", "table", "td", "p"):
        return False
    names = labels(tag)
    # A section's id repeats its heading, such as "related-work" or "informed-consent".
    is_section = bool(tag.get("id")) and (tag.name == "section" or "section" in names)
    return bool(_CHROME_CLASS.search(names.rpartition(" ")[0] if is_section else names))


def _passages_of(pending: list[tuple[Span, _Context]]) -> list[Passage]:
    context = pending[0][1]
    length = sum(len(span.text.strip()) for span, _ in pending)
    linked = sum(len(span.text.strip()) for span, inner in pending if inner.linked)
    spans = [span for span, _ in pending if not (span.raised and re.fullmatch(r"\[.*\]|[\[\]]", span.text))]
    blocks = blocks_of(spans, context.kind) if length else []
    return [Passage(block, context.tag, linked / length, context.chrome) for block in blocks]


def _preformatted(pages: list[tuple[str, _Context]]) -> list[Passage]:
    """Preformatted elements with nothing between them are the pages of one text, each with its header."""

    def look(page: tuple[str, _Context]) -> tuple[bool, tuple[int, ...]]:
        text, context = page
        return context.kind is BlockKind.FORMULA or wording.is_code(text), context.chrome

    found = []
    for (is_program, chrome), group in groupby(pages, key=look):
        texts = [text for text, _ in group]
        blocks = (
            [Block(BlockKind.FORMULA, text) for text in texts]
            if is_program
            else blocks_of_text("\f".join(texts))
        )
        found += [Passage(block, "pre", 0, chrome) for block in blocks]
    return found
