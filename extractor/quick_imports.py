"""NLTK and spaCy each spend about two seconds, at every start, importing parts that we never use."""

import builtins
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any


def import_from_nltk(name: str) -> ModuleType:
    """Import one NLTK module without the package's `__init__`, which loads SciPy's statistics and more."""
    try:
        return _run_alone(name)
    except (ImportError, OSError, AttributeError):  # a release that is laid out differently
        return import_module(name)


def _run_alone(name: str) -> ModuleType:
    """Run the module's file, and those it imports from NLTK, leaving no trace in `sys.modules`."""
    package: Any = find_spec("nltk")
    path = Path(package.origin).parent.joinpath(*name.split(".")[1:]).with_suffix(".py")
    spec: Any = spec_from_file_location(name, path)
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
    spec.loader.exec_module(module)
    return module


def _import(name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    if name == "nltk":
        return SimpleNamespace(**{member: _run_alone(f"nltk.{member}") for member in fromlist or ()})
    return _run_alone(name) if name.startswith("nltk.") else __import__(name, scope, local, fromlist, level)


def import_spacy_without_torch() -> None:
    """spaCy imports PyTorch wherever that is installed. Only for processes that are keyjury's own.

    PyTorch can still be imported afterwards, but spaCy's transformer pipelines would not find it.
    """
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # which makes its import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
