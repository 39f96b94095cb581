"""Real processes are killed, and real writes fail. No acknowledged verdict is lost, and no job is left."""

import contextlib
import json

import psutil
import pytest

from tests.installation import Installation, kill_family, wait_for
from tests.operations.crowd import Crowd
from tests.remote_judge import RemoteJudge, paper

pytestmark = pytest.mark.installation

SLOW = 12  # copies of the sample: long enough to be caught running


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def site(request, tmp_path_factory):
    environment = {"KEYJURY_LEASE_SECONDS": "4"}
    if request.param == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        environment["KEYJURY_QUEUE_URL"] = request.getfixturevalue("redis").url
    with Installation(tmp_path_factory.mktemp("site"), **environment).serving() as site:
        yield site


on_postgresql = pytest.mark.parametrize(
    "site", [pytest.param("postgresql", marks=pytest.mark.services)], indirect=True
)


@pytest.fixture
def judge(site):
    return RemoteJudge(site.url)


@pytest.fixture
def crowd(judge):
    return Crowd(judge, judge.await_status(judge.upload(paper()))["id"])


def worker_of(site):
    return next(child for child in psutil.Process(site.server.pid).children() if "worker" in child.cmdline())


def catch_running(judge):
    document = judge.await_status(judge.upload(paper(SLOW)), "running", every=0.01)
    assert document["status"] == "running"
    return document["id"]


def assert_finished_once(site, judge, document_id):
    document = judge.await_status(document_id)
    assert (document["status"], document["error"]) == ("ready", None)
    counts = site.shell(
        "from studyapp.models import *\n"
        f"runs = Run.objects.filter(document='{document_id}').count()\n"
        "print([runs, Document.objects.exclude(status='ready').count()])"
    )
    assert json.loads(counts) == [1, 0]
    assert len({phrase["text"] for phrase in document["phrases"]}) == len(document["phrases"]) >= 10


def test_everything_is_killed_during_saves_and_an_extraction(site, judge, crowd):
    with crowd:
        document_id = catch_running(judge)
        site.stop()
        crowd.await_more("no answer", 4)
    site.start()
    assert crowd.lost() == []
    assert_finished_once(site, judge, document_id)


def test_a_worker_is_killed_during_an_extraction(site, judge):
    document_id = catch_running(judge)
    kill_family(worker_of(site).pid)
    assert_finished_once(site, judge, document_id)
    assert "The worker ended with status -9 and is started again" in site.log


@contextlib.contextmanager
def full_disk(*processes):
    """A limit on file size makes writes fail in these processes alone."""
    before = [process.rlimit(psutil.RLIMIT_FSIZE) for process in processes]
    for process, (_, hard) in zip(processes, before, strict=True):
        process.rlimit(psutil.RLIMIT_FSIZE, (1, hard))
    try:
        yield
    finally:
        for process, limits in zip(processes, before, strict=True):
            process.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")
@pytest.mark.parametrize("site", ["sqlite"], indirect=True)
def test_a_full_disk_refuses_saves_and_loses_nothing(site, judge, crowd):
    with crowd:
        document_id = catch_running(judge)
        with full_disk(server := psutil.Process(site.server.pid), *server.children()):
            crowd.await_more(503)
            acknowledged = crowd.answers[200]
            crowd.await_more(503, 200)
            assert crowd.answers[200] == acknowledged
            refused = judge.api.post("studies/main/documents/", files={"file": ("paper.md", paper())})
            assert refused.status_code == 503
            assert crowd.lost() == []
        crowd.await_more(200)
    assert set(crowd.answers) == {200, 503}
    assert crowd.lost() == []
    assert_finished_once(site, judge, document_id)


@on_postgresql
def test_the_database_crashes_during_saves_and_an_extraction(site, judge, crowd, postgresql):
    with crowd:
        document_id = catch_running(judge)
        postgresql.kill()
        crowd.await_more(503)
        health = judge.api.get(f"{site.url}/healthz").status_code
    postgresql.start()
    assert health == 503
    assert set(crowd.answers) == {200, 503}
    assert crowd.lost() == []
    assert_finished_once(site, judge, document_id)


@on_postgresql
def test_uploads_are_extracted_while_the_queue_is_away(site, judge, redis):
    redis.kill()
    try:
        assert_finished_once(site, judge, judge.upload(paper()))
    finally:
        redis.start()


@pytest.mark.services
def test_workers_that_share_no_disk_finish_each_document_once(tmp_path, postgresql):
    """With no queue URL, PostgreSQL is the queue too. All three start together on an empty database."""
    url = postgresql.new_database()
    web, *machines = (
        Installation(tmp_path / name, DATABASE_URL=url, KEYJURY_LOG_LEVEL="info") for name in "abc"
    )
    with web, machines[0], machines[1]:
        for machine in machines:
            machine.spawn("worker")
        web.start("--no-worker")
        judge, uploads = RemoteJudge(web.url), []

        def both_have_worked():
            uploads.extend(batch := [judge.upload(paper()) for _ in range(3)])
            assert {judge.await_status(document)["status"] for document in batch} == {"ready"}
            return all("Attempt 1 ended" in machine.log for machine in machines)

        wait_for(both_have_worked)
        wait_for(lambda: sum(machine.log.count("Attempt") for machine in machines) == len(uploads))
        assert_finished_once(web, judge, uploads[0])
