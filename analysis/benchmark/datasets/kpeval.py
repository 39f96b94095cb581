"""KPEval's layout: "source", "target" and "predictions", tokenised, with semicolons between phrases."""

import re
from typing import Any

from analysis.benchmark.datasets import columns, printed
from extractor.learned import letters

_TITLE_END = re.compile(r"\[sep\]", re.IGNORECASE)
_PHRASE_END = re.compile(r";|<sep>|<p?eos>")
_PRINTED = re.compile(r"""\[['"\]]""")  # no tokeniser leaves a quote against a bracket


def is_layout(names: tuple[str, ...]) -> bool:
    """Scopus has a "Source" too, which names the database."""
    return "source" in names and "target" in names and not columns.named(names, columns.TEXT)


def text_key(text: str) -> int:
    """The same for a document in every file that holds it, within one process."""
    return hash(letters(_TITLE_END.sub(" ", text)))


def title_and_text(source: str) -> tuple[str, str]:
    *title, text = _TITLE_END.split(source, maxsplit=1)
    return "".join(title).strip(), text.strip()


def entries(cell: Any) -> Any:
    """Brackets, commas and quotes are tokens here, not a printed list. WordPiece's splits are mended."""
    if not isinstance(cell, str) or _PRINTED.match(cell):
        return printed.value_of(cell)
    return _PHRASE_END.split(cell.replace(" ##", "").replace("[ digit ]", "[digit]"))
