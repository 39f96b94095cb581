"""A document in, ranked keyphrases out.

>>> import extractor
>>> phrases = extractor.extract("paper.pdf", model="mprank", top=10)  # doctest: +SKIP
"""

from os import PathLike

from extractor.document import Document
from extractor.errors import KeyjuryError, ModelError, UnreadableDocument
from extractor.functions import Model, as_model
from extractor.protocol import Example, Extractor, Keyphrase
from extractor.tagged import TaggedDocument

__all__ = [
    "Document",
    "Example",
    "Extractor",
    "KeyjuryError",
    "Keyphrase",
    "ModelError",
    "TaggedDocument",
    "UnreadableDocument",
    "extract",
]


def extract(
    path_or_text: str | PathLike[str] | Document,
    model: Model | None = None,
    top: int | None = None,
    language: str | None = None,
) -> list[Keyphrase]:
    """Return the phrases of a file or a text, best first: all of them, or the `top` few.

    `model` is a name, a trained folder, or either with parameters, such as "embedrank,mmr=0.5"; or an
    object with `rank`; or a function from the text to phrases or (phrase, score) pairs, best first.
    Without one, the document's language decides. That is detected, unless `language` gives its code.
    """
    from extractor import extraction  # here, so that importing the package stays instant

    ranker = as_model(model)
    return extraction.rank(extraction.as_document(path_or_text, language), ranker, top)
