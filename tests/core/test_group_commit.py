"""Writes that share a transaction are acknowledged together, or not at all."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError, connection

from studyapp.core import group_commit
from studyapp.core.refusals import Refused
from tests.installation import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL groups commits itself"),
]


def adding(name, error=None):
    def work():
        Group.objects.create(name=name)
        if error:
            raise error
        return name, threading.get_ident()

    return work


def on_own_connection(work):
    with contextlib.closing(connection):
        return group_commit.commit(work)


def as_one_group(*works):
    """Queue the works in order behind a write that is under way, and return their futures."""
    began, release, futures = threading.Event(), threading.Event(), []
    with ThreadPoolExecutor(1 + len(works)) as pool:
        pool.submit(on_own_connection, lambda: began.set() or release.wait())
        began.wait()
        for work in works:
            futures.append(pool.submit(on_own_connection, work))
            wait_for(lambda: len(group_commit._queue) == 1 + len(futures), every=0.001)
        release.set()
    return futures


def stored():
    return set(Group.objects.values_list("name", flat=True))


def test_one_thread_writes_for_those_that_wait_and_each_gets_its_own_result():
    names, threads = zip(*(each.result() for each in as_one_group(*map(adding, "abc"))), strict=True)
    assert names == ("a", "b", "c")
    assert len(set(threads)) == 1
    assert stored() == set("abc")


def test_a_refusal_undoes_its_own_write_alone():
    futures = as_one_group(adding("a"), adding("b", Refused("No.")), adding("c"))
    assert [type(each.exception()) for each in futures] == [type(None), Refused, type(None)]
    assert stored() == set("ac")


def test_after_a_fault_nothing_of_the_group_is_acknowledged_and_the_next_write_works():
    futures = as_one_group(adding("a"), adding("b", OperationalError("disk is full")), adding("c"))
    assert all(isinstance(each.exception(), OperationalError) for each in futures)
    group_commit.commit(adding("d"))
    assert stored() == {"d"}
