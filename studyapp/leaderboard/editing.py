"""What an admin can do to the leaderboard."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from studyapp.core import audit
from studyapp.core.artifacts import store_file
from studyapp.core.refusals import Refused
from studyapp.jobs import states
from studyapp.jobs.states import enqueue
from studyapp.leaderboard.models import Benchmark, Entry
from studyapp.models import Artifact


@transaction.atomic
def add_benchmark(admin: User, name: str, kind: str, file: UploadedFile) -> Benchmark:
    artifact = _store(file, Artifact.Kind.DATASET)
    benchmark = Benchmark(owner=admin, name=name, kind=kind, artifact=artifact)
    _queue(benchmark)
    return benchmark


def add_model(admin: User, benchmark: Benchmark, spec: str) -> None:
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=spec[:200], spec=spec))


def add_trained_model(admin: User, benchmark: Benchmark, artifact: Artifact) -> None:
    name = f"{artifact.name[:190]} ({artifact.sha256[:6]})"
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=name, artifact=artifact))


@transaction.atomic
def add_predictions(admin: User, benchmark: Benchmark, name: str, file: UploadedFile) -> None:
    artifact = _store(file, Artifact.Kind.PREDICTIONS)
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=name, artifact=artifact, is_uploaded=True))


def stop(entry: Entry) -> None:
    """The worker loses its lease and ends at its next write. What it has saved is kept for a resumption."""
    pending = Entry.objects.filter(pk=entry.pk, status__in=[Entry.Status.QUEUED, Entry.Status.RUNNING])
    states.fail(pending, "stopped", "An admin stopped this run.")


@transaction.atomic
def set_public(admin: User, benchmark: Benchmark, is_public: bool) -> None:
    benchmark.is_public = is_public
    benchmark.save(update_fields=["is_public"])
    audit.record(admin, "publish" if is_public else "unpublish", benchmark, name=benchmark.name)


@transaction.atomic
def remove(admin: User, row: Benchmark | Entry) -> None:
    """Delete a dataset or an entry, and the uploads that nothing else needs."""
    of_entries = row.entries.values_list("artifact", flat=True) if isinstance(row, Benchmark) else ()
    uploads = Artifact.objects.filter(pk__in=[row.artifact_id, *of_entries], studies=None)
    audit.record(admin, "delete", row, name=row.name)
    row.delete()
    for artifact in uploads.exclude(kind=Artifact.Kind.MODEL):
        with suppress(ProtectedError):
            artifact.delete()


def _store(file: UploadedFile, kind: Artifact.Kind) -> Artifact:
    return store_file(file.read(), kind, file.name or kind)


def _add_entry(entry: Entry) -> None:
    if entry.benchmark.status != Benchmark.Status.READY:
        raise Refused("This dataset has not been read yet. Add models once it is ready.")
    _queue(entry)


def _queue(job: Benchmark | Entry) -> None:
    try:
        with transaction.atomic():
            job.save()
    except IntegrityError as error:
        raise Refused(
            f'"{job.name}" is on the leaderboard already. Remove it, or use another name.'
        ) from error
    enqueue(job)
