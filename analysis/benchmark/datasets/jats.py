"""A folder of PubMed Central articles. Those with keywords are kept, and the keywords leave the text."""

import html
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lxml import etree

from analysis.benchmark.datasets import markup
from analysis.benchmark.datasets.dataset import Reader
from analysis.benchmark.datasets.record import DatasetError, Record

SUFFIXES = {".nxml", ".xml"}
_BLOCKS = {"p", "title", "caption", "list-item", "def-item", "sec", "fig", "table-wrap", "break"}
_LEFT_OUT = {
    "kwd-group", "ref-list", "label", "object-id", "table", "alternatives", "disp-formula", "inline-formula",
    "tex-math", "supplementary-material",
}  # fmt: skip
_KEYWORD_LINE = re.compile(r"(key[ -]?words?|index terms)\s*([:.—–-]|$)", re.IGNORECASE)
_NOT_KEYWORDS = re.compile(r"abbrev|\bjel\b|\bmsc\b|pacs|classification|organism", re.IGNORECASE)
_EMPTIED_BRACKETS = re.compile(r" ?[\[(][\s,;–-]*[\])]")


def readers(folder: Path) -> dict[str, Reader]:
    return {"test": partial(_read_folder, folder)} if any(_articles(folder)) else {}


def read(path: Path) -> Iterator[Record]:
    root = markup.parse(path)
    meta = next(root.iter("article-meta"), None)
    if meta is None:
        raise DatasetError(f"{path}, line 1: not a JATS article (it has no <article-meta>). Remove the file.")
    if keywords := _keywords(meta):
        title = " ".join(_paragraphs(meta.findall("title-group/article-title")))
        text = "\n\n".join(_paragraphs([*meta.findall("abstract"), *meta.iterfind("../../body")]))
        yield Record(path.stem, str(path), title, text, {"author": tuple((word,) for word in keywords)})


def _articles(folder: Path) -> Iterator[Path]:
    """PubMed Central's archives have a folder for each journal."""
    paths = (path for pattern in ("[!.]*", "*/[!.]*") for path in folder.glob(pattern))
    return (path for path in paths if path.suffix.lower() in SUFFIXES)


def _read_folder(folder: Path) -> Iterator[Record]:
    for path in sorted(_articles(folder)):
        yield from read(path)


def _keywords(meta: markup.Element) -> list[str]:
    groups = [group for group in meta.findall("kwd-group") if _lists_english_keywords(group)]
    phrases = (" ".join(_text(keyword).split()) for group in groups for keyword in group.iter("kwd"))
    return list(dict.fromkeys(phrase for phrase in phrases if phrase))


def _lists_english_keywords(group: markup.Element) -> bool:
    language = group.get("{http://www.w3.org/XML/1998/namespace}lang", "en")
    name = f"{group.get('kwd-group-type', '')} {group.findtext('title', '')}"
    return language.lower().startswith("en") and not _NOT_KEYWORDS.search(name)


def _paragraphs(elements: list[markup.Element]) -> list[str]:
    """The blocks of text, less a keyword line, or a "Keywords" heading and the list under it."""
    blocks = (block for element in elements for block in _text(element).split("\0"))
    tidy = filter(None, (_EMPTIED_BRACKETS.sub("", " ".join(block.split())) for block in blocks))
    kept = []
    for block in tidy:
        if not (heading := _KEYWORD_LINE.match(block)):
            kept.append(block)
        elif heading.end() == len(block):
            next(tidy, None)
    return kept


def _text(element: markup.Element) -> str:
    """The text with a NUL, which XML cannot hold, between blocks. Numbered citations are left out."""
    if isinstance(element, etree._Entity):
        return html.unescape(element.text or "")
    if element.tag in _LEFT_OUT:
        return " "
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    if element.get("ref-type") == "bibr" and not any(map(str.isalpha, text)):
        return ""
    return f"\0{text}\0" if element.tag in _BLOCKS else text
