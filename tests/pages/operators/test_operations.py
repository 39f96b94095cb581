from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from studyapp.core import audit
from studyapp.core.models import AuditEntry, Heartbeat
from studyapp.models import Document, Study
from studyapp.operations import chores

pytestmark = pytest.mark.django_db

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def documents():
    study = Study.objects.create(slug="pilot")
    states = ["queued", "queued", "running", "ready", "failed"]
    return [
        Document.objects.create(
            study=study, sha256=str(n), status=state, title="A private title", error=MARKUP
        )
        for n, state in enumerate(states)
    ]


def beat(name, seconds_ago):
    moment = timezone.now() - timedelta(seconds=seconds_ago)
    Heartbeat.objects.create(worker=name, started_at=moment, seen_at=moment, slots=3, busy=1)


def retry_address(key):
    return reverse("retry-job", args=["studyapp.document", key])


def test_the_overview_has_queue_depth_failures_and_heartbeats(admin_client, documents):
    beat("here:1", seconds_ago=-60)
    beat("there:2", seconds_ago=600)
    page = admin_client.get(reverse("operations"))
    queue = next(queue for queue in page.context["queues"] if queue.name == "documents")
    assert (queue.queued, queue.running, queue.failed, queue.waiting_since) == (
        2,
        1,
        1,
        documents[0].queued_at,
    )
    assert [(worker.worker, worker.alive) for worker in page.context["workers"]] == [
        ("here:1", True),
        ("there:2", False),
    ]
    assert page.text.count("&lt;script&gt;") == 1
    assert "No worker is running" not in page.text


def test_the_overview_says_when_no_worker_runs(admin_client):
    assert "No worker is running" in admin_client.get(reverse("operations")).text


def test_only_a_failed_job_can_be_tried_again(admin_client, documents):
    keys = [documents[-1].pk, documents[-2].pk, "not-a-key"]
    assert [admin_client.post(retry_address(key)).status_code for key in keys] == [302, 404, 404]
    assert Document.objects.values_list("status", "error").get(pk=keys[0]) == ("queued", "")


def test_judges_and_strangers_are_kept_out(client, documents):
    def statuses():
        pages = [client.get(reverse("operations")), client.get(reverse("audit-log"))]
        return {answer.status_code for answer in [*pages, client.post(retry_address(documents[-1].pk))]}

    assert statuses() == {302}
    client.force_login(User.objects.create_user("judge-1"))
    assert statuses() == {403}


def test_an_entry_outlives_its_actor_and_subject_and_keeps_no_title(admin_client, documents):
    judge, document = User.objects.create_user("judge-1"), documents[0]
    audit.record(judge, "document deleted", document, study=document.study, reason=MARKUP)
    name = f"document {document.pk}"
    judge.delete()
    document.delete()
    assert AuditEntry.objects.values_list("actor", "subject").get() == ("judge-1", name)
    page = admin_client.get(reverse("audit-log")).text
    assert all(words in page for words in (name, "study pilot", "&lt;script&gt;"))
    assert "A private title" not in page


def test_a_deletion_in_djangos_admin_is_in_the_audit_log(admin_client):
    judge = User.objects.create_user("judge-1")
    admin_client.post(reverse("admin:auth_user_delete", args=[judge.pk]), {"post": "yes"})
    page = admin_client.get(reverse("audit-log")).text
    assert "deletion" in page
    assert "user judge-1" in page


def test_workers_that_died_long_ago_are_forgotten():
    beat("lately:1", seconds_ago=600)
    beat("long-ago:2", seconds_ago=2 * 24 * 3600)
    chores.forget_the_departed.call_local()
    assert Heartbeat.objects.get().worker == "lately:1"
