"""Keep files and folders in the database, and bring them to whichever machine needs them."""

import hashlib
import io
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError

from extractor.drafts import drafted
from studyapp.models import Artifact, ArtifactContent


def store_file(data: bytes, kind: Artifact.Kind, name: str) -> Artifact:
    return _store(data, kind, name, is_folder=False)


def store_folder(folder: Path, kind: Artifact.Kind, name: str) -> Artifact:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            undated = zipfile.ZipInfo(path.relative_to(folder).as_posix())  # equal content, equal hash
            files.writestr(undated, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return _store(archive.getvalue(), kind, name, is_folder=True)


def local_path(artifact: Artifact, filename: str = "") -> Path:
    """The artifact as a file or a folder here, fetched on first use.

    A file's suffixes say how to read it. The same bytes may have had several names: give the one meant.
    """
    suffixes = "" if artifact.is_folder else "".join(Path(filename or artifact.name).suffixes[-2:])
    path: Path = settings.DATA_DIR / "artifacts" / f"{artifact.sha256}{suffixes}"
    if not path.exists():
        with drafted(path) as draft:
            _write(artifact, draft)
    return path


def discard_unused(hashes: Iterable[str | None]) -> None:
    """Delete those of these uploads that no study and no leaderboard needs."""
    for artifact in Artifact.objects.filter(pk__in=hashes, studies=None).exclude(kind=Artifact.Kind.MODEL):
        with suppress(ProtectedError):
            artifact.delete()


def _store(data: bytes, kind: Artifact.Kind, name: str, is_folder: bool) -> Artifact:
    details = {"kind": kind, "name": name[-200:], "is_folder": is_folder, "size": len(data)}
    digest = hashlib.sha256(data).hexdigest()
    with transaction.atomic():
        artifact, created = Artifact.objects.get_or_create(sha256=digest, defaults=details)
        if created:
            ArtifactContent.objects.create(artifact=artifact, data=data)
    return artifact


def _write(artifact: Artifact, path: Path) -> None:
    data = bytes(ArtifactContent.objects.get(artifact=artifact).data)
    if artifact.is_folder:
        zipfile.ZipFile(io.BytesIO(data)).extractall(path)
    else:
        path.write_bytes(data)
