"""A spec names a model and sets its parameters in one string: `embedrank,mmr=0.5`."""

import dataclasses
import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from extractor.errors import ModelError

# A comma starts a parameter only before `name=`, and never inside a double-quoted value.
_NEXT = r",\s*\w+\s*="
_PARAMETER = re.compile(rf',\s*(\w+)\s*=\s*("(?:[^"\\]|\\.)*"|.*?)\s*(?={_NEXT}|\Z)', re.DOTALL)
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number"}


def parse(spec: str) -> tuple[str, dict[str, str]]:
    """Split a spec into its name, or folder, and its parameters."""
    name = re.split(_NEXT, spec, maxsplit=1)[0]
    return name.strip(), {key: _unquoted(value) for key, value in _PARAMETER.findall(spec, len(name))}


def _unquoted(value: str) -> str:
    if len(value) < 2 or not value[0] == value[-1] == '"':
        return value
    try:
        return json.loads(value, strict=False)
    except ValueError:
        return value[1:-1]


def parameter_types(model: type) -> dict[str, Any]:
    """A model's parameters are its init fields, apart from the `folder` that it was trained into."""
    if not dataclasses.is_dataclass(model):
        return {}
    hints = get_type_hints(model)
    return {f.name: hints[f.name] for f in dataclasses.fields(model) if f.init and f.name != "folder"}


def typed(name: str, model: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Check parameters against the model's own, and turn text into their types."""
    types = parameter_types(model)
    result = {}
    for key, value in values.items():
        if key not in types:
            known = f"Its parameters are: {', '.join(types)}." if types else "It takes none."
            raise ModelError(f"{name} has no parameter {key!r}. {known}")
        try:
            result[key] = _convert(value, types[key])
        except (ValueError, KeyError):
            raise ModelError(f"{name}'s {key} must be {_wanted(types[key])}, not {value!r}.") from None
    return result


def _alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _convert(value: Any, annotation: Any) -> Any:
    kind, *others = _alternatives(annotation)
    if NoneType in others and value in (None, "", "none"):
        return None
    if get_origin(kind) is Literal:
        return {str(choice): choice for choice in get_args(kind)}[str(value)]
    if kind is bool:
        return _TRUTHS[str(value).lower()]
    if kind is float and not math.isfinite(float(str(value))):
        raise ValueError(value)
    return kind(str(value)) if kind in (int, float, str, Path) else value


def _wanted(annotation: Any) -> str:
    kind = _alternatives(annotation)[0]
    return " or ".join(map(str, get_args(kind))) if get_origin(kind) is Literal else _WANTED.get(kind, "text")
