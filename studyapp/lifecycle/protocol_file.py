"""A study's protocol as a TOML file: everything but its people, documents and judgments."""

import tomllib
from collections.abc import Sequence
from typing import Any, Literal

import pydantic
import tomli_w
from django.contrib.auth.models import User
from django.forms.models import model_to_dict

from analysis.study.vocabulary import label
from extractor.readers.encoding import encoding_of
from studyapp.core.refusals import Refused
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.study_form import SECTIONS, StudyForm
from studyapp.models import Artifact, ExtractorConfig, Source, Study
from studyapp.studies import extractors

FORMAT = 2
MAX_BYTES = 1024 * 1024


class _Strict(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid")


class _Question(_Strict):
    text: str
    choices: list[str] = []


class _Verdict(_Strict):
    key: str = ""
    label: str = ""
    meaning: str = ""
    counts_as: Literal["accept", "reject", "neither"]


class _Extractor(_Strict):
    name: str = ""
    source: Literal["model", "trained", "predictions", "authors"] = "model"
    spec: str = ""
    sha256: str = pydantic.Field("", pattern="^[0-9a-f]*$")


class _Protocol(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="allow")

    extractors: list[_Extractor] = []
    verdicts: list[_Verdict] = []
    __pydantic_extra__: dict[str, dict[str, str | bool | int | float | list[int] | list[_Question]]]


def to_toml(study: Study) -> str:
    tables = {
        table: {name: value for name in names if (value := getattr(study, name)) is not None}
        for table, names in SECTIONS.items()
        if table != "verdicts"
    }
    codes = tables["study"].pop("languages")
    tables["study"]["language"] = codes if len(codes) > 1 else codes[0]
    entries = [
        {"name": config.name, "source": config.source, "spec": config.spec, "sha256": config.artifact_id}
        for config in study.extractors.all()
    ]
    listed = [{key: value for key, value in entry.items() if value} for entry in entries]
    return tomli_w.dumps(
        {"format": FORMAT, **tables, "verdicts": study.verdicts, "extractors": listed}, multiline_strings=True
    )


def create_from_toml(
    data: bytes, admin: User, slug: str = "", uploads: Sequence[ExtractorConfig] = ()
) -> Study:
    """Settings that the file leaves out get their defaults; `slug` replaces the file's own.

    `uploads` are added to its extractors, unless it names them by their hash.
    """
    protocol = _parse(data)
    settings = _settings(protocol.model_dump(exclude={"extractors", "verdicts"})) | (
        {"slug": slug} if slug else {}
    )
    settings["verdicts"] = [
        each.model_dump() | {"label": each.label or label(each.key)} for each in protocol.verdicts
    ]
    form = StudyForm(model_to_dict(Study(), StudyForm.Meta.fields) | settings)
    if not form.is_valid():
        faults = " ".join(f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items())
        raise Refused(f"This protocol cannot be used. {faults}")
    listed = [_config(entry, admin) for entry in protocol.extractors]
    if not uploads and "extractors" not in protocol.model_fields_set:
        listed = [extractors.default_config(form.instance.languages)]
    named = {config.artifact_id for config in listed}
    return save_study(
        form.instance, listed + [config for config in uploads if config.artifact_id not in named]
    )


def _parse(data: bytes) -> _Protocol:
    if len(data) > MAX_BYTES:
        raise Refused("This file is too large to be a protocol. Choose the TOML file saved from a study.")
    try:
        content = tomllib.loads(data.decode(encoding_of(data) or "utf-8"))
        written_in = content.pop("format", FORMAT)
        if not isinstance(written_in, int):
            raise Refused(f"A protocol's format is a whole number, without quotes: format = {FORMAT}.")
        if not 1 <= written_in <= FORMAT:
            raise Refused("This protocol is in a newer format than this keyjury reads. Upgrade keyjury.")
        if isinstance(content.get("study"), dict):
            _join_languages(content["study"])
        return _Protocol.model_validate(content)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][:3]))
        raise Refused(f"This protocol cannot be used. {place}: {fault['msg']}.") from error
    except (ValueError, RecursionError) as error:
        raise Refused(f"This is not a TOML file: {error}.") from error


def _join_languages(table: dict[str, Any]) -> None:
    """One language or a list, under either key, becomes the text that the form takes."""
    given = [table.pop(key) for key in ("language", "languages") if key in table]
    if len(given) > 1:
        raise Refused("This protocol has both “language” and “languages” under [study]. Keep one.")
    for value in given:
        entries = value if isinstance(value, list) else [value]
        if not all(isinstance(entry, str) for entry in entries):
            raise Refused('Write the study\'s languages as language = "fr" or language = ["en", "fr"].')
        table["languages"] = ", ".join(entries)


def _settings(tables: dict[str, dict[str, Any]]) -> dict[str, Any]:
    defaults = model_to_dict(Study())
    for table, settings in tables.items():
        for name, value in settings.items():
            if name not in SECTIONS.get(table, []):
                raise Refused(f"A protocol has no setting “{name}” under [{table}]. Check its spelling.")
            if not _fits(name, value, defaults[name]):
                raise Refused(f"The value of “{name}” under [{table}] is of the wrong type.")
    return {name: value for settings in tables.values() for name, value in settings.items()}


def _fits(name: str, value: Any, default: Any) -> bool:
    """A form takes almost anything as text or as a tick, so types are checked before it."""
    if name == "languages":
        return True
    if isinstance(default, list):
        entry_type = dict if name == "questions" else int
        return isinstance(value, list) and all(isinstance(entry, entry_type) for entry in value)
    if name in ("reward", "hourly_rate"):
        return type(value) in (int, float)
    return isinstance(default, type(value)) if default is not None else isinstance(value, int)


def _config(entry: _Extractor, admin: User) -> ExtractorConfig:
    if entry.source == Source.AUTHORS:
        return extractors.authors_config()
    if entry.source == Source.MODEL:
        extractors.require_allowed(admin, entry.spec or entry.name)
        return extractors.model_config(entry.spec or entry.name, entry.name)
    kind = Artifact.Kind.MODEL if entry.source == Source.TRAINED else Artifact.Kind.PREDICTIONS
    artifact = extractors.artifacts_for(admin, kind).filter(sha256=entry.sha256).first()
    if artifact is None:
        raise Refused(
            f"The file behind the extractor “{entry.name}” is not in this installation. Take the extractor "
            "out of the protocol, and add it on the new study's settings page."
        )
    if entry.source == Source.TRAINED:
        return extractors.trained_config(artifact, entry.name, entry.spec)
    return extractors.predictions_config(artifact, entry.name)
