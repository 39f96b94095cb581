"""The extractors that a study can be given, each as an unsaved `ExtractorConfig`."""

import functools
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import QuerySet

from extractor import extras, registry, specs
from extractor.models.baselines.checkpoints import locate
from studyapp.core.access import studies_with_role
from studyapp.core.artifacts import local_path, store_file, store_folder
from studyapp.core.refusals import NotAllowed, Refused
from studyapp.models import Artifact, ExtractorConfig, Role, Source

AUTHORS = "authors"
_NAME_LENGTH = 100
_SUFFIXES = re.compile(r"(\.(jsonl?|ndjson|[ct]sv|txt|xlsx?))?(\.gz)?$", re.IGNORECASE)
# A name with numbers and switches for parameters: it can point to no file and no host.
_HARMLESS_PARAMETER = r"(?!embeddings=)\w+=(-?[\d.]+|true|false|paper|study)|language=[a-z]{2}"
_HARMLESS_SPEC = re.compile(rf"(?P<name>pke:\w+|[\w-]+)(,\s*({_HARMLESS_PARAMETER}))*", re.ASCII)


def require_allowed(user: User, spec: str) -> None:
    """Only a site admin may have the server open a folder or call another host."""
    if user.is_superuser:
        return
    harmless = _HARMLESS_SPEC.fullmatch(spec)
    if harmless and harmless["name"] in extras.NAMES:
        extras.require(harmless["name"])
    ready = {model.name: model.ready for model in registry.available()}
    choice = f"Choose one of {', '.join(name for name in ready if ready[name])} or pke:<Class>."
    if not harmless or not ready.get(harmless["name"], True):
        raise NotAllowed(
            f"{choice} Folders, hf: models, services and their parameters are for the site's admins."
        )
    if harmless["name"] not in ready and not spec.startswith("pke:"):
        raise Refused(f"There is no model called “{harmless['name']}”. {choice}")


def model_config(spec: str, name: str = "") -> ExtractorConfig:
    """A model by its spec. A trained folder is copied into the database, where every worker finds it."""
    description = registry.describe(spec)
    head, _ = specs.parse(spec)
    if head.startswith("hf:"):
        return _hf_config(head, spec.strip().removeprefix(head), name)
    if "trained" in description["versions"]:
        folder = Path(head).expanduser().resolve()
        artifact = store_folder(folder, Artifact.Kind.MODEL, folder.name)
        return trained_config(artifact, name or folder.name, spec.removeprefix(head).lstrip(", "))
    if description["trainable"] and any(
        model.name == head and not model.ready for model in registry.available()
    ):
        raise Refused(
            f"{head} ships untrained. Run `keyjury train {head}`, and name the folder that it writes."
        )
    # The default name leaves out what might be an address or a prompt.
    name = name or (spec if _HARMLESS_SPEC.fullmatch(spec) else head)
    return ExtractorConfig(name=name[:_NAME_LENGTH], spec=spec, description=description)


def default_config(languages: Iterable[str]) -> ExtractorConfig:
    """What a study that names no extractor gets."""
    return model_config(registry.default_for(languages))


def _hf_config(head: str, parameters: str, name: str) -> ExtractorConfig:
    """Held to today's commit, or to the folder's whole path, so that every worker runs the same model."""
    checkpoint = locate(head.removeprefix("hf:"))
    spec = f"hf:{checkpoint.address}{parameters}"
    name = name or f"hf:{checkpoint.source if checkpoint.commit else Path(checkpoint.source).name}"
    return ExtractorConfig(name=name[:_NAME_LENGTH], spec=spec, description=registry.describe(spec))


def trained_config(artifact: Artifact, name: str = "", parameters: str = "") -> ExtractorConfig:
    config = ExtractorConfig(
        name=(name or artifact.name)[:_NAME_LENGTH], source=Source.TRAINED, spec=parameters, artifact=artifact
    )
    config.description = registry.describe(full_spec(config)) | {"sha256": artifact.sha256}
    return config


def full_spec(config: ExtractorConfig) -> str:
    """A trained model's `spec` holds its parameters alone, since its folder differs by machine."""
    if config.artifact is None:
        return config.spec
    return ",".join(filter(None, [str(local_path(config.artifact)), config.spec]))


def upload_predictions(data: bytes, filename: str) -> ExtractorConfig:
    """Named after this file, whatever the same bytes were called before. A refused file is not kept."""
    documents = len(read_upload(data, filename))
    artifact = store_file(data, Artifact.Kind.PREDICTIONS, filename)
    artifact.kind, artifact.name = Artifact.Kind.PREDICTIONS, filename[-200:]  # a name that it reads under
    artifact.save(update_fields=["kind", "name"])
    return predictions_config(artifact, documents=documents)


def read_upload(data: bytes, filename: str) -> dict[str, list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "predictions" + filename.removeprefix(name_of_list(filename)))
        path.write_bytes(data)
        if predictions := _read_predictions(path, filename):
            return predictions
    raise Refused(f"{filename} holds no predictions. Give each document a line, and upload it again.")


def name_of_list(filename: str) -> str:
    return _SUFFIXES.sub("", filename)


def predictions_config(artifact: Artifact, name: str = "", documents: int = 0) -> ExtractorConfig:
    documents = documents or len(predictions_in(artifact))
    description = {"name": "predictions", "sha256": artifact.sha256, "documents": documents}
    name = name or name_of_list(artifact.name) or "predictions"
    return ExtractorConfig(
        name=name[:_NAME_LENGTH], source=Source.PREDICTIONS, artifact=artifact, description=description
    )


def authors_config() -> ExtractorConfig:
    return ExtractorConfig(name=AUTHORS, source=Source.AUTHORS, description={"name": "authors' keywords"})


@functools.lru_cache(maxsize=8)
def predictions_in(artifact: Artifact) -> dict[str, list[str]]:
    return _read_predictions(local_path(artifact), artifact.name)


def _read_predictions(path: Path, filename: str) -> dict[str, list[str]]:
    from analysis.benchmark import predictions
    from analysis.benchmark.datasets.record import DatasetError

    try:
        return predictions.read(path)
    except DatasetError as error:
        raise DatasetError(str(error).replace(str(path), filename)) from error


def identity_of(config: ExtractorConfig) -> tuple[str, str, str, str]:
    return config.name, str(config.source), config.spec, config.artifact_id or ""


def artifacts_for(user: User, kind: Artifact.Kind) -> QuerySet[Artifact]:
    """What the user may put into a study: a model learned from one study stays with its admins."""
    artifacts = Artifact.objects.filter(kind=kind).order_by("-created_at")
    if user.is_superuser:
        return artifacts
    return artifacts.filter(studies__in=studies_with_role(user, Role.ADMIN)).distinct()
