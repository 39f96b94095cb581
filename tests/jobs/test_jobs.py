import json
import uuid
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection, connections, transaction
from django.utils import timezone

from extractor.errors import KeyjuryError, UnreadableDocument
from studyapp.jobs import states, tasks
from studyapp.jobs.attempt import Attempt, InProcess, LeaseLost, perform
from studyapp.jobs.states import enqueue, retry
from studyapp.models import Document, Study
from tests.installation import free_port
from tests.jobs.pending import run_pending

pytestmark = pytest.mark.django_db
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite serves one machine")


@pytest.fixture
def queue():
    study = Study.objects.create(slug="jobs")

    def add(owner=None):
        user = User.objects.get_or_create(username=owner)[0] if owner else None
        return Document.objects.create(study=study, owner=user, sha256=uuid.uuid4().hex)

    return add


@pytest.fixture
def task(monkeypatch):
    """A decorator that makes a function the task of every document."""

    def use(function):
        monkeypatch.setattr("studyapp.jobs.attempt.import_string", lambda path: function)

    return use


def claim():
    return states.claim_next(states.QUICK)


def work_off():
    while job := claim():
        perform(job, InProcess())


def let_leases_run_out():
    Document.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    states.sweep()


def test_a_job_is_claimed_once(queue):
    job = queue()
    assert (claim(), claim()) == (job, None)


def test_a_finished_job_is_ready_with_its_results(queue, task):
    @task
    def _(job, attempt):
        attempt.progress("Halfway")
        assert Document.objects.get().progress == "Halfway"
        with attempt.finish():
            Document.objects.update(words=attempt.sandbox.call(len, "four"))

    queue()
    assert run_pending() == 1
    assert Document.objects.values_list("status", "words", "progress", "lease").get() == (
        "ready",
        4,
        "",
        None,
    )


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (UnreadableDocument("scanned", "Run OCR first."), "scanned"),
        (KeyjuryError("Run OCR first."), "refused"),
    ],
)
def test_a_refusal_fails_the_job_at_once_with_its_message(queue, task, error, code):
    @task
    def _(job, attempt):
        raise error

    queue()
    work_off()
    outcome = Document.objects.values_list("status", "error", "error_code", "attempts").get()
    assert outcome == ("failed", "Run OCR first.", code, 1)


def test_a_fault_is_tried_three_times_and_its_text_is_not_shown(queue, task):
    @task
    def _(job, attempt):
        with attempt.finish():
            Document.objects.update(words=1)
            raise ValueError("a sentence of the paper")

    queue()
    work_off()
    job = Document.objects.get()
    assert (job.status, job.attempts, job.words) == ("failed", 3, None)
    assert "tried 3 times" in job.error
    assert "sentence" not in job.error


def test_a_sandbox_that_was_killed_from_outside_gets_another_try(queue, task):
    @task
    def _(job, attempt):
        if job.attempts == 1:
            raise UnreadableDocument("crashed", "It stopped.")

    queue()
    work_off()
    assert Document.objects.values_list("status", "attempts").get() == ("ready", 2)


def test_a_dead_workers_job_goes_back_and_a_living_workers_stays(queue):
    dead, living = queue(), queue()
    claim()
    held = claim()
    Document.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    assert states.renew(held)
    states.sweep()
    assert dict(Document.objects.values_list("pk", "status")) == {dead.pk: "queued", living.pk: "running"}


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_the_sweep_does_not_wait_for_the_lock_of_a_worker_that_vanished(queue):
    locked, free = queue(), queue()
    claim(), claim()
    Document.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    with closing(connections.create_connection("default")) as vanished:
        vanished.set_autocommit(False)
        vanished.cursor().execute("SELECT 1 FROM studyapp_document WHERE id = %s FOR UPDATE", [locked.pk])
        states.sweep()
    assert dict(Document.objects.values_list("pk", "status")) == {locked.pk: "running", free.pk: "queued"}


def test_a_job_that_kills_every_worker_fails_in_the_end(queue):
    queue()
    while claim():
        let_leases_run_out()
    assert Document.objects.values_list("status", "error_code", "attempts").get() == (
        "failed",
        "interrupted",
        3,
    )


@pytest.mark.parametrize("take_away", [lambda job: let_leases_run_out(), retry])
def test_an_attempt_that_lost_its_lease_writes_nothing(queue, take_away):
    job = queue()
    late = Attempt(claim(), InProcess())
    take_away(job)
    with Attempt(claim(), InProcess()).transaction():
        Document.objects.update(words=2)
    with pytest.raises(LeaseLost), late.finish():
        Document.objects.update(words=1)
    assert Document.objects.values_list("status", "words").get() == ("running", 2)


def test_refreshing_the_job_does_not_steal_another_workers_lease(queue, task):
    @task
    def _(job, attempt):
        let_leases_run_out()
        claim()
        job.refresh_from_db()
        with attempt.finish():
            Document.objects.update(words=1)

    queue()
    perform(claim(), InProcess())
    assert Document.objects.values_list("status", "words").get() == ("running", None)


def test_an_orderly_stop_costs_no_attempt(queue):
    queue()
    states.hand_over(claim())
    assert Document.objects.values_list("status", "attempts").get() == ("queued", 0)


def test_fifty_uploads_do_not_starve_the_next_judges(queue):
    for _ in range(50):
        queue("eager")
    states.succeed(claim())
    for owner in ("second", "second", "third"):
        queue(owner)
    turns = []
    for _ in range(6):
        job = claim()
        turns.append(job.owner.username)
        states.succeed(job)
    assert turns == ["second", "third", "eager", "second", "eager", "eager"]


def test_jobs_without_an_owner_take_turns_with_the_others(queue):
    for owner in (None, None, None, "judge", "judge"):
        queue(owner)
    turns = []
    while job := claim():
        turns.append(job.owner_id is None)
        states.succeed(job)
    assert turns == [True, False, True, False, True]


def test_a_worker_can_pass_over_an_owner(queue):
    skipped, unowned = queue("eager"), queue()
    assert [states.claim_next(states.QUICK, [skipped.owner_id]) for _ in range(2)] == [unowned, None]


@pytest.mark.django_db(transaction=True)
def test_a_task_is_sent_only_once_the_job_is_committed(queue, own_queue):
    with transaction.atomic():
        enqueue(queue())
        assert own_queue.storage.shared.queue_size() == 0
    assert json.loads(own_queue.storage.shared.dequeue())["name"] == "studyapp.jobs.tasks.take_documents"


def test_a_task_stays_in_this_process_while_the_queue_is_away(own_queue, settings, caplog):
    settings.QUEUE_URL = f"redis://127.0.0.1:{free_port()}/0"
    tasks.take_documents(), tasks.take_documents()
    assert [own_queue.dequeue().name for _ in range(2)] == ["take_documents"] * 2
    assert own_queue.dequeue() is None
    assert caplog.text.count("The queue does not answer") == 1
