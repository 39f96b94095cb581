"""A real worker's threads and sandboxes, on tasks that stand for troublesome documents."""

import contextlib
import threading
import time
import uuid

import pytest
from django.contrib.auth.models import User
from django.db import connection

from studyapp import jobs
from studyapp.core.models import Heartbeat
from studyapp.jobs import children, schedule
from studyapp.jobs.worker import Worker
from studyapp.models import Document, Study
from tests.installation import wait_for

pytestmark = pytest.mark.django_db(transaction=True)

GREEDY = "import time; hoard = b'x' * 300_000_000; time.sleep(600)"


def run_code(document, attempt):
    attempt.sandbox.call(exec, document.title)


def upload(owner, code):
    study, _ = Study.objects.get_or_create(slug="worker")
    user, _ = User.objects.get_or_create(username=owner)
    document = Document.objects.create(study=study, owner=user, sha256=uuid.uuid4().hex, title=code)
    jobs.enqueue(document)
    return Document.objects.filter(pk=document.pk)


def outcome(document):
    wait_for(lambda: not document.get().is_pending)
    return document.values_list("status", "error_code", "attempts").get()


@pytest.fixture
def running_worker(monkeypatch):
    monkeypatch.setattr("studyapp.jobs.attempt.import_string", lambda path: run_code)
    monkeypatch.setattr(children, "warm_up", abs)
    monkeypatch.setattr(schedule, "_chores", {})

    @contextlib.contextmanager
    def running(slots):
        worker, others = Worker(slots, long_jobs=False), set(threading.enumerate())
        thread = threading.Thread(target=lambda: (worker.run(), connection.close()))
        thread.start()
        try:
            yield worker
        finally:
            worker.stopping.set()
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


def test_a_worker_beats_and_does_its_chores_even_after_one_fails(running_worker):
    calls = []
    jobs.periodic(seconds=3600)(lambda: 1 / 0)
    jobs.periodic(seconds=0.1)(lambda: calls.append(time.monotonic()))
    with running_worker(slots=1) as worker:
        wait_for(lambda: len(calls) >= 2)
        assert wait_for(Heartbeat.objects.first).worker == worker.name
    assert not Heartbeat.objects.exists()
