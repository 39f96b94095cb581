"""spaCy spends about two seconds, at every start, importing PyTorch, which its tagger never uses."""

import gc
import sys
from importlib import import_module

from extractor.garbage import collector_paused

import_from_nltk = import_module  # a released name


@collector_paused()
def import_spacy_without_torch() -> None:
    """spaCy imports PyTorch wherever that is installed. Only for processes that are keyjury's own.

    PyTorch can still be imported afterwards, but spaCy's transformer pipelines would not find it.
    """
    if "torch" in sys.modules or "spacy" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # which makes its import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
    gc.freeze()  # what is loaded by now stays for good, so the collector need not walk it
