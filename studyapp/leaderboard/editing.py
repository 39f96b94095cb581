"""What an admin can do to the leaderboard."""

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.db.models import Q

from extractor import registry
from studyapp.core import audit, stale
from studyapp.core.artifacts import discard_unused, store_file
from studyapp.core.erasing import erase, erase_in_turns
from studyapp.core.refusals import Gone, Refused
from studyapp.jobs import states
from studyapp.jobs.states import enqueue
from studyapp.leaderboard.models import Benchmark, Entry
from studyapp.models import Artifact

_INCOMPLETE = Q(status=Entry.Status.READY) & (Q(missing__gt=0) | Q(learned_from=None))


@transaction.atomic
def add_benchmark(admin: User, name: str, kind: str, file: UploadedFile, language: str = "") -> Benchmark:
    artifact = _store(file, Artifact.Kind.DATASET)
    upload = {"artifact": artifact, "filename": file.name or ""}
    benchmark = Benchmark(owner=admin, name=name, kind=kind, language=language, **upload)
    _queue(benchmark)
    return benchmark


def add_model(admin: User, benchmark: Benchmark, spec: str) -> None:
    registry.require_languages(spec, benchmark.languages())
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=spec[:200], spec=spec))


def add_trained_model(admin: User, benchmark: Benchmark, artifact: Artifact) -> None:
    name = f"{artifact.name[:190]} ({artifact.sha256[:6]})"
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=name, artifact=artifact))


@transaction.atomic
def add_predictions(admin: User, benchmark: Benchmark, name: str, file: UploadedFile) -> None:
    artifact = _store(file, Artifact.Kind.PREDICTIONS)
    upload = {"artifact": artifact, "filename": file.name or "", "is_uploaded": True}
    _add_entry(Entry(owner=admin, benchmark=benchmark, name=name, **upload))


def stop(entry: Entry) -> None:
    """The worker loses its lease and ends at its next write. What it has saved is kept for a resumption."""
    pending = Entry.objects.filter(pk=entry.pk, status__in=Entry.PENDING)
    states.fail(pending, "stopped", "An admin stopped this run.")


def resume(entry: Entry) -> None:
    states.retry_all(Entry.objects.filter(Q(status=Entry.Status.FAILED) | _INCOMPLETE, pk=entry.pk))


@transaction.atomic
def set_public(admin: User, benchmark: Benchmark, is_public: bool) -> None:
    if Benchmark.objects.filter(pk=benchmark.pk).exclude(is_public=is_public).update(is_public=is_public):
        audit.record(admin, "publish" if is_public else "unpublish", benchmark, name=benchmark.name)


def remove(admin: User, row: Benchmark | Entry, seen: stale.Seen = None) -> None:
    """Delete an entry, or a dataset whose entries the admin has `seen`, and uploads that nothing needs."""
    entries = list(row.entries.all()) if isinstance(row, Benchmark) else []
    stale.require_fresh(
        seen, [entry.pk for entry in entries], "Its entries changed meanwhile, so the dataset is still here."
    )
    erase_in_turns(Entry.objects.filter(pk__in=[entry.pk for entry in entries]))
    with transaction.atomic():
        stored = type(row).objects.filter(pk=row.pk)
        if stored.select_for_update():
            audit.record(admin, "delete", row, name=row.name)
            erase(stored)
    discard_unused([each.artifact_id for each in (row, *entries)])


def _store(file: UploadedFile, kind: Artifact.Kind) -> Artifact:
    return store_file(file.read(), kind, file.name or kind)


@transaction.atomic
def _add_entry(entry: Entry) -> None:
    benchmark = Benchmark.objects.select_for_update(no_key=True).filter(pk=entry.benchmark_id).first()
    if benchmark is None:
        raise Gone("This dataset has been removed.")
    if benchmark.status != Benchmark.Status.READY:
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
