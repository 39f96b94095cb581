"""Find out how good a keyphrase extractor is, from Python, without Django, a database or a server.

>>> import keyjury
>>> keyjury.extract("paper.pdf", top=10)  # doctest: +SKIP
>>> keyjury.benchmark("inspec", [my_function, "tfidf", "textrank"])  # doctest: +SKIP
"""

from extractor import Document, Extractor, KeyjuryError, Keyphrase, ModelError, UnreadableDocument, extract
from keyjury.api import KeyjuryWarning, benchmark, load_study, read, score

__all__ = [
    "Document",
    "Extractor",
    "KeyjuryError",
    "KeyjuryWarning",
    "Keyphrase",
    "ModelError",
    "UnreadableDocument",
    "benchmark",
    "extract",
    "load_study",
    "read",
    "score",
]
