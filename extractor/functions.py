"""A plain function as a model: from the text to phrases or (phrase, score) pairs, best first."""

import importlib.util
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

from extractor.errors import ModelError
from extractor.protocol import Extractor, Keyphrase
from extractor.tagged import TaggedDocument

Function: TypeAlias = Callable[[str], Iterable[Any]]
Model: TypeAlias = str | Path | Extractor | Function  # a spec or trained folder, an object with `rank`

_IN_A_FILE = re.compile(r"(.+\.py):\w+")
_CONTRACT = "A function must return phrases, or (phrase, score) pairs, best first."


@dataclass(frozen=True)
class FunctionModel:
    function: Function
    needs_tags: ClassVar[bool] = False

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        """A phrase without a score gets the reciprocal of its rank."""
        found = self.function(document.document.text)
        if isinstance(found, str | bytes | set | frozenset) or not isinstance(found, Iterable):
            what = "None" if found is None else f"a {type(found).__name__}, not a list"
            raise ModelError(f"{name_of(self.function)} returned {what}. {_CONTRACT}")
        entries = found.items() if isinstance(found, Mapping) else found
        phrases = (self._keyphrase(entry, rank) for rank, entry in enumerate(entries, start=1))
        return [phrase for phrase in phrases if phrase.text]

    def _keyphrase(self, entry: Any, rank: int) -> Keyphrase:
        if isinstance(entry, str):
            return Keyphrase(" ".join(entry.split()), 1 / rank)
        with suppress(TypeError, ValueError):
            first, second = entry
            text, score = (first, second) if isinstance(first, str) else (second, first)
            if isinstance(text, str):
                return Keyphrase(" ".join(text.split()), float(score))
        raise ModelError(f"{name_of(self.function)} returned {entry!r:.80} as a phrase. {_CONTRACT}")


def model_class(function: Function) -> type:
    """For the catalogue, whose models are classes."""

    class PlugIn:
        __doc__ = function.__doc__
        needs_tags = False
        rank = FunctionModel(function).rank

    return PlugIn


def as_model(model: Model | None) -> Extractor:
    from extractor import registry

    if model is None or isinstance(model, str | Path):
        return registry.load(str(model or registry.BY_LANGUAGE))
    if isinstance(model, type):
        raise ModelError(f"{model.__name__} is a class. Give an object of it: {model.__name__}().")
    if callable(getattr(model, "rank", None)):
        return model  # type: ignore[return-value]
    if callable(model):
        return FunctionModel(model)
    raise ModelError(f"A model is a name, an object with rank() or a function, not {model!r:.80}.")


def name_of(model: Model) -> str:
    if isinstance(model, str | Path):
        return str(model)
    inner = getattr(model, "func", model)  # of functools.partial
    return str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")


@cache
def from_argument(spec: str) -> Model:
    """A command's `--model`, which may be "FILE.py:function". It runs code, so no server calls this."""
    if not (path := file_of(spec)):
        return spec
    file, _, name = spec.rpartition(":")
    source = importlib.util.spec_from_file_location(f"_keyjury_{path.stem}", path)
    assert source and source.loader  # as for any name that ends in .py
    sys.path.append(str(path.parent))  # for its neighbours, as when it runs as a script
    module = sys.modules[source.name] = importlib.util.module_from_spec(source)
    try:
        source.loader.exec_module(module)
    except Exception as error:
        raise ModelError(f"{file} cannot be imported: {error!r}.") from error
    if not hasattr(module, name):
        raise ModelError(f"{file} has no function called {name}.")
    return getattr(module, name)


def file_of(spec: str) -> Path | None:
    if not (named := _IN_A_FILE.fullmatch(spec)):
        return None
    if not (path := Path(named[1]).expanduser().resolve()).is_file():
        raise ModelError(f"There is no Python file at {named[1]}. Write FILE.py:function.")
    return path
