"""A real worker's threads and sandboxes, on tasks that stand for troublesome documents."""

import contextlib
import threading
import uuid

import pytest
from django.contrib.auth.models import User
from django.db import connection
from huey import crontab

from studyapp.core.models import Heartbeat
from studyapp.jobs import sandboxed, tasks
from studyapp.jobs.states import enqueue
from studyapp.jobs.worker import Worker
from studyapp.models import Document, Study
from tests.installation import wait_for

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

GREEDY = "import time; hoard = b'x' * 300_000_000; time.sleep(600)"


def run_code(document, attempt):
    attempt.sandbox.call(exec, document.title)


def upload(owner, code):
    study, _ = Study.objects.get_or_create(slug="worker")
    user, _ = User.objects.get_or_create(username=owner)
    document = Document.objects.create(study=study, owner=user, sha256=uuid.uuid4().hex, title=code)
    enqueue(document)
    return Document.objects.filter(pk=document.pk)


def outcome(document):
    wait_for(lambda: not document.get().is_pending)
    return document.values_list("status", "error_code", "attempts").get()


@pytest.fixture
def running_worker(monkeypatch, settings, own_queue):
    monkeypatch.setattr("studyapp.jobs.attempt.import_string", lambda path: run_code)
    monkeypatch.setattr(sandboxed, "warm_up", abs)
    settings.LEASE_SECONDS = 5

    @contextlib.contextmanager
    def running(slots):
        settings.WORKER_SLOTS, others = slots, set(threading.enumerate())
        tasks.stopping.clear()
        with Worker(long_jobs=False) as worker:
            heart = threading.Thread(target=lambda: (worker.beat_until_stopped(), connection.close()))
            heart.start()
            try:
                yield worker
            finally:
                tasks.stopping.set()
                heart.join()
        wait_for(lambda: set(threading.enumerate()) <= others)

    return running


def test_documents_that_hang_do_not_delay_another_judge(running_worker):
    hanging = [upload("eager", "import time; time.sleep(600)") for _ in range(3)]
    with running_worker(slots=2):
        wait_for(lambda: hanging[0].get().status == "running")
        assert outcome(upload("next", "pass")) == ("ready", "", 1)
        assert [document.get().status for document in hanging] == ["running", "queued", "queued"]
    assert hanging[0].values_list("status", "attempts").get() == ("queued", 0)


def test_a_document_that_hangs_is_stopped(running_worker, settings):
    settings.JOB_SECONDS = 1
    with running_worker(slots=1):
        assert outcome(upload("judge", "import time; time.sleep(600)")) == ("failed", "timeout", 1)


def test_a_document_that_eats_memory_is_stopped_and_the_next_is_served(running_worker, settings):
    settings.JOB_MEGABYTES = 200
    greedy, modest = upload("judge", GREEDY), upload("judge", "pass")
    with running_worker(slots=1):
        assert [outcome(greedy), outcome(modest)] == [("failed", "memory", 1), ("ready", "", 1)]


def test_a_job_keeps_its_lease_for_as_long_as_it_runs(running_worker):
    slow = upload("judge", "import time; time.sleep(600)")
    with running_worker(slots=1):
        first = wait_for(lambda: slow.get().lease_expires_at)
        wait_for(lambda: slow.get().lease_expires_at > first)
        assert slow.values_list("status", "attempts").get() == ("running", 1)


def test_a_job_whose_task_was_lost_is_done_all_the_same(running_worker, own_queue):
    document = upload("judge", "pass")
    own_queue.storage.shared.flush_queue()
    with running_worker(slots=1):
        assert outcome(document) == ("ready", "", 1)


def test_a_worker_beats_and_does_its_chores_even_after_one_fails(running_worker, own_queue):
    calls, always = [], own_queue.periodic_task(crontab())

    def fails():
        raise ZeroDivisionError

    def works():
        calls.append("done")

    chores = [always(fails), always(works)]
    with running_worker(slots=1) as worker:
        assert wait_for(lambda: calls)[0] == "done"
        assert wait_for(Heartbeat.objects.first).worker == worker.name
    assert not Heartbeat.objects.exists()
    assert all(chore.unregister() for chore in chores)
