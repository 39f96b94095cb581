"""The optional extras that models need: whether one is installed, and how to get it."""

from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from types import ModuleType

from extractor.errors import ModelError

_LIBRARIES = {
    "yake": ("yake",),
    "keybert": ("keybert", "sentence_transformers", "transformers", "torch"),
    "hf": ("transformers", "torch"),
}
NAMES = tuple(_LIBRARIES)


def is_installed(extra: str) -> bool:
    """Imports nothing, since PyTorch takes seconds and hundreds of megabytes."""
    return all(map(find_spec, _LIBRARIES[extra]))


def require(extra: str) -> None:
    if not is_installed(extra):
        raise ModelError(f"{extra} needs the optional extra `{extra}`, which is missing. {_remedy(extra)}")


def library(extra: str, module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:  # as when an upgrade has brought a tokenizers that transformers refuses
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"{module} cannot be imported ({cause}). {_remedy(extra)}") from error


@cache
def versions(extra: str) -> dict[str, str]:
    """PyTorch's is left out: it names the build, so two machines' signatures would never agree."""
    names = (name.replace("_", "-") for name in _LIBRARIES[extra] if name != "torch")
    return {name: version(name) for name in names}


def _remedy(extra: str) -> str:
    return f'Run `pip install "keyjury[{extra}]"` in the environment that has keyjury.'
