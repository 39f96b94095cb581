"""From a spec to a model that is ready to rank, to its description, or to a trained folder."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from extractor import catalogue, languages, specs
from extractor.catalogue import ModelInfo, available
from extractor.errors import ModelError
from extractor.phrases import NORMALISER_VERSION
from extractor.protocol import Example, Extractor, Progress, Trainable
from extractor.serving import require_language
from extractor.tagging import TAGGER_VERSION, tagger_version
from extractor.trained import MANIFEST, read_manifest, write_manifest

__all__ = [
    "BY_LANGUAGE", "DEFAULT_MODEL", "ModelInfo", "available", "default_for", "describe", "describe_in",
    "load", "parameters_of", "require_languages", "spec_in", "train",
]  # fmt: skip

DEFAULT_MODEL = "jury"  # for English
BY_LANGUAGE = "by-language"


@dataclass(frozen=True)
class _Resolved:
    name: str
    model: Any = field(compare=False)
    settings: str  # the parameters, as JSON
    folder: Path | None
    fingerprint: str | None

    @property
    def parameters(self) -> dict[str, Any]:
        return json.loads(self.settings)


def load(spec: str, **defaults: Any) -> Extractor:
    """Return the model that `spec` names. `defaults` apply where it has such a parameter."""
    resolved = _resolve(spec, defaults)
    return resolved.model if getattr(resolved.model, "remote", False) else _first_of_its_kind(resolved)


@lru_cache(maxsize=8)
def _first_of_its_kind(resolved: _Resolved) -> Extractor:
    """Hand out the same object for the same settings, so that its weights are read once."""
    return resolved.model


def describe(spec: str, **defaults: Any) -> dict[str, Any]:
    """Check a spec without loading weights, and return all that a result depends on, ready for JSON."""
    resolved = _resolve(spec, defaults)
    name, model = resolved.name, resolved.model
    versions = {
        "keyjury": version("keyjury"),
        "tagger": TAGGER_VERSION,
        "normaliser": NORMALISER_VERSION,
        **catalogue.plugin_versions(name),
        **getattr(model, "versions", {}),
        **({"trained": resolved.fingerprint} if resolved.folder else {}),
    }
    return {
        "name": name,
        "parameters": resolved.parameters,
        "versions": versions,
        "remote": getattr(model, "remote", False),
        "trainable": isinstance(model, Trainable),
    }


def default_for(codes: Iterable[str]) -> str:
    """The default model of these languages if they share one, and else the model that picks each one's."""
    names = {languages.get(code).default_model for code in codes}
    return names.pop() if len(names) == 1 else BY_LANGUAGE


def spec_in(language: str, spec: str | None, /, **defaults: Any) -> str:
    """What ranks a document in this language: `spec` itself, unless that is None or picks by language."""
    if spec is not None and specs.parse(spec)[0] != BY_LANGUAGE:
        return spec
    return _resolve(spec or BY_LANGUAGE, defaults).model.spec_for(language)


def describe_in(language: str, spec: str, /, **defaults: Any) -> dict[str, Any]:
    """`describe` for the model and the tagger that a document in this language gets."""
    description = describe(spec_in(language, spec, **defaults), **defaults)
    description["versions"]["tagger"] = tagger_version(language)
    return description


def require_languages(spec: str, codes: Iterable[str], /, **defaults: Any) -> None:
    """Refuse a model that cannot serve all these languages, without loading its weights."""
    for code in codes:
        resolved = _resolve(spec_in(code, spec, **defaults), defaults)
        require_language(resolved.model, code, resolved.name)


def parameters_of(description: dict[str, Any]) -> dict[str, Any]:
    """The parameters that run a model today as it ran when it was described."""
    model = catalogue.find(str(description.get("name")))
    return getattr(model, "FORMERLY", {}) | description.get("parameters", {})


def train(spec: str, examples: Iterable[Example], folder: Path, progress: Progress, **defaults: Any) -> None:
    """Train the model that `spec` names into `folder`, which is then a spec itself."""
    from extractor.learned import Learned, Noted  # NumPy is slow to load

    resolved = _resolve(spec, defaults)
    if not isinstance(resolved.model, Trainable):
        raise ModelError(f"{resolved.name} learns nothing from examples. Use it as it is, or train kea.")
    folder.mkdir(parents=True, exist_ok=True)
    base = getattr(resolved.model, "builds_on", None)
    before, noted = Learned.load(base) if base else Learned(), Noted(examples)
    resolved.model.train(noted, folder, progress)
    before.followed_by(noted.sketches).save(folder)
    write_manifest(folder, resolved.name, resolved.parameters, noted.languages)


def _resolve(spec: str, defaults: dict[str, Any]) -> _Resolved:
    name, given = specs.parse(spec)
    if model := catalogue.find(name):
        fixed = {"model": name.removeprefix("pke:")} if name.startswith("pke:") else {}
        return _build(name, model, _applicable(model, defaults) | given | fixed)

    folder = _trained_folder(name)
    manifest = read_manifest(folder)
    model = catalogue.find(manifest.model)
    if not model or not hasattr(model, "train"):
        raise ModelError(
            f"{folder / MANIFEST} names {manifest.model!r}, which is not a trainable model here. "
            "Install the plug-in that trained it."
        )
    values = _applicable(model, getattr(model, "FORMERLY", {}) | manifest.parameters | defaults) | given
    return _build(manifest.model, model, values, folder.resolve(), manifest.fingerprint)


def _trained_folder(name: str) -> Path:
    try:
        if name and (folder := Path(name).expanduser()).is_dir():
            return folder
    except (OSError, RuntimeError):  # too long for a path, or in the home of an unknown user
        pass
    guesses = get_close_matches(name.lower(), catalogue.names(), n=1)
    remedy = f"Did you mean {guesses[0]}?" if guesses else "`keyjury models` lists the models."
    raise ModelError(f"There is no model or trained folder called {name!r}. {remedy}")


def _applicable(model: type, values: dict[str, Any]) -> dict[str, Any]:
    types = specs.parameter_types(model)
    return {key: value for key, value in values.items() if key in types}


def _build(
    name: str, model: type, values: dict[str, Any], folder: Path | None = None, fingerprint: str | None = None
) -> _Resolved:
    try:
        built = model(**specs.typed(name, model, values), **({"folder": folder} if folder else {}))
    except (TypeError, ValueError) as error:
        raise ModelError(f"{name} cannot be set up: {error}. Write {name},PARAMETER=VALUE.") from error
    settings = json.dumps({key: getattr(built, key) for key in specs.parameter_types(model)}, default=str)
    return _Resolved(name, built, settings, folder, fingerprint)
