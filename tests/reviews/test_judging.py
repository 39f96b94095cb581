from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from studyapp.core.refusals import Locked, Refused, StudyClosed
from studyapp.models import Assignment, ItemKind, Judgment, Study
from studyapp.reviews.judging import Save, StaleVersion, UnknownVerdict, record_judgment, submit_review
from studyapp.reviews.lists import EXTRA_BATCH, extras_left, offer_extras
from studyapp.reviews.progress import extra_items, progress_of, required_items
from tests.studies import judge_all, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture
def review():
    return make_review(make_participant(make_study()))


@pytest.fixture
def item(review):
    return required_items(review).first()


def test_a_retried_save_is_applied_once(review, item):
    save = Save("accept", operation="once", version=0, active_ms=1500)
    states = [record_judgment(item, save) for _ in range(20)]
    review.refresh_from_db()
    assert {(state.verdict, state.version) for state in states} == {("accept", 1)}
    assert (item.events.count(), review.active_ms) == (1, 1500)


def test_a_late_retry_does_not_undo_a_newer_verdict(item):
    first = Save("accept", version=0)
    record_judgment(item, first)
    record_judgment(item, Save("nonsense", version=1))
    assert record_judgment(item, first).verdict == "nonsense"


def test_a_save_from_a_stale_tab_is_a_conflict_that_reports_the_stored_verdict(item):
    record_judgment(item, Save("accept", version=0))
    with pytest.raises(StaleVersion) as conflict:
        record_judgment(item, Save("nonsense", version=0))
    assert conflict.value.current.verdict == Judgment.objects.get().verdict == "accept"


@pytest.mark.django_db(transaction=True)
def test_a_save_that_waited_for_another_sees_what_that_one_stored(item):
    def from_another_tab():
        with closing(connection):
            record_judgment(item, Save("nonsense", version=0))

    with ThreadPoolExecutor() as pool, transaction.atomic():
        record_judgment(item, Save("accept", version=0))
        second = pool.submit(from_another_tab)
        assert wait([second], timeout=0.3).not_done
    assert second.exception().current.verdict == Judgment.objects.get().verdict == "accept"


def test_undo_leaves_the_phrase_unjudged_and_the_history_whole(review, item):
    record_judgment(item, Save("too_general", comment="vague"))
    record_judgment(item, Save(None))
    assert progress_of(review).judged == 0
    assert list(item.events.order_by("version").values_list("verdict", "comment")) == [
        ("too_general", "vague"),
        ("", ""),
    ]


def test_a_changed_verdict_keeps_its_comment_and_loses_its_cause(item):
    record_judgment(item, Save("nonsense", comment="cut\x00 off"))
    Judgment.objects.update(cause="other")
    record_judgment(item, Save("accept"))
    judgment = Judgment.objects.get()
    assert (judgment.comment, judgment.cause) == ("cut off", "")


def test_a_rejection_without_a_reason_is_refused(item):
    with pytest.raises(UnknownVerdict):
        record_judgment(item, Save("reject"))
    with pytest.raises(IntegrityError):
        Judgment.objects.create(item=item, verdict="")


@pytest.mark.parametrize(("pause", "counted"), [(5, range(5000, 30_000)), (600, [0])])
def test_without_a_clock_in_the_client_only_short_pauses_count_as_judging(review, item, pause, counted):
    Assignment.objects.update(last_active_at=timezone.now() - timedelta(seconds=pause))
    record_judgment(item, Save("accept"))
    review.refresh_from_db()
    assert review.active_ms in counted


def test_submitting_needs_the_whole_core_list(review, item):
    judge_all(review, submit=False)
    record_judgment(item, Save(None))
    with pytest.raises(Refused, match="1 of 18 left"):
        submit_review(review)


def test_a_submitted_review_is_final_and_submitting_again_changes_nothing(review, item):
    judge_all(review)
    submitted_at = review.submitted_at
    submit_review(review)
    assert review.submitted_at == submitted_at
    with pytest.raises(Locked):
        record_judgment(item, Save("nonsense"))


def test_a_closed_study_takes_no_verdict(review):
    Study.objects.update(is_open=False)
    with pytest.raises(StudyClosed):
        record_judgment(required_items(Assignment.objects.get()).first(), Save("accept"))


def test_extras_wait_for_the_core_list(review):
    with pytest.raises(Refused, match="whole list first"):
        offer_extras(review)


def test_batches_of_extras_reach_every_candidate_once_and_add_no_review_time(review):
    judge_all(review)
    review.refresh_from_db()
    core_time = review.active_ms
    while extras_left(review).exists():
        offer_extras(review)
        offer_extras(review)  # a double click
        batch = list(extra_items(review).filter(judgment=None))
        assert 0 < len(batch) <= EXTRA_BATCH
        for extra in batch:
            record_judgment(extra, Save("too_specific", active_ms=1000))
    review.refresh_from_db()
    shown = list(review.items.values_list("phrase", flat=True))
    assert len(shown) == len(set(shown)) == review.document.runs.get().candidates
    assert review.items.filter(kind=ItemKind.CORE).count() == 18
    assert review.active_ms == core_time
