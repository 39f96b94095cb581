"""A folder of PubMed Central articles. Those with keywords are kept, and the keywords leave the text."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import fields, markup
from analysis.benchmark.datasets.dataset import Reader
from analysis.benchmark.datasets.record import DatasetError, Record
from extractor import languages
from extractor.document import BlockKind
from extractor.languages import ENGLISH
from extractor.readers import jats

SUFFIXES = {".nxml", ".xml"}


def readers(folder: Path, language: str | None = None) -> dict[str, Reader]:
    return {"test": partial(_read_folder, folder, language)} if any(_articles(folder)) else {}


def read(path: Path, language: str | None = None) -> Iterator[Record]:
    """An article may list keywords in several languages, of which its own are the gold."""
    root = markup.parse(path)
    meta = next(root.iter("article-meta"), None)
    if meta is None:
        raise DatasetError(f"{path}, line 1: not a JATS article (it has no <article-meta>). Remove the file.")
    language = language or fields.language(meta.xpath("string(ancestor::*[@xml:lang][1]/@xml:lang)"))
    if keywords := jats.keywords(meta, language if language in languages.codes() else ENGLISH):
        blocks = jats.blocks(jats.running_text(meta))
        text = "\n\n".join(block.text for block in blocks if block.kind is not BlockKind.KEYWORDS)
        gold = tuple((word,) for word in keywords)
        yield Record(path.stem, str(path), jats.title(meta), text, {"author": gold}, language=language)


def _articles(folder: Path) -> Iterator[Path]:
    """PubMed Central's archives have a folder for each journal."""
    paths = (path for pattern in ("[!.]*", "*/[!.]*") for path in folder.glob(pattern))
    return (path for path in paths if path.suffix.lower() in SUFFIXES)


def _read_folder(folder: Path, language: str | None) -> Iterator[Record]:
    for path in sorted(_articles(folder)):
        yield from read(path, language)
