"""Markdown: rendered to HTML, of which everything is the article."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from extractor.document import Block, BlockKind, Document
from extractor.readers import markup
from extractor.readers.cleaning import clean_text
from extractor.readers.hyphens import LineJoiner
from extractor.readers.refusals import too_deep
from extractor.readers.structure import assemble

_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*?)\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_DEEPEST = 100
_BROKEN_WORD = re.compile(r"(?<!\S)\S{0,200}\w-\n *[^\W\d]\S*")


def read(text: str) -> Document:
    text = clean_text(text)
    front = _FRONT_MATTER.match(text)
    fields, body = (front[1], text[front.end() :]) if front else ("", text)
    joiner = LineJoiner(body)
    body = _BROKEN_WORD.sub(lambda word: joiner.join(word[0]), body)
    blocks = [passage.block for passage in markup.passages(markup.parse(_rendered(body)))]
    if keywords := _field(fields, "keywords"):
        blocks.insert(0, Block(BlockKind.KEYWORDS, f"Keywords: {keywords}"))
    if abstract := _field(fields, "abstract"):
        blocks.insert(0, Block(BlockKind.PARAGRAPH, abstract))
    return assemble(blocks, "markdown", title=_field(fields, "title"))


def _rendered(text: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(dollarmath_plugin, allow_space=False, allow_digits=False)
    notes: dict[str, object] = {}
    tokens = parser.parse(text, notes)
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # the parser drops what lies deeper
        raise too_deep()
    return parser.renderer.render(tokens, parser.options, notes)


def _field(front_matter: str, name: str) -> str:
    """A field of the YAML front matter as text; the items of a list are joined by commas."""
    field = re.search(rf"^{name}: *[|>]?-?(.*(?:\n[ -].*)*)", front_matter, re.MULTILINE)
    items = re.split(r"\n *- ", field[1].strip(" []")) if field else []
    return ", ".join(
        re.sub(r"^['\"]|['\"]$|['\"](?=,)|(?<=, )['\"]", "", item.strip()) for item in items if item.strip()
    )
