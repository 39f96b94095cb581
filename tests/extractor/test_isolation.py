import os
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from extractor.errors import UnreadableDocument
from extractor.isolation import Sandbox


def hoard():
    kept = b"x" * 300 * 2**20
    time.sleep(100)
    return len(kept)


def wait_for_a_program(pid_file):
    program = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    pid_file.write_text(str(program.pid))
    program.wait()


def what_other_threads_do():
    frames = sys._current_frames()
    del frames[threading.get_ident()]
    return [traceback.extract_stack(frame)[-1].line for frame in frames.values()]


def refuse():
    raise UnreadableDocument("password", "It has a password.")


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def sandbox():
    with Sandbox(seconds=60, megabytes=250) as sandbox:
        yield sandbox


def test_calls_share_one_warm_child(sandbox):
    assert sandbox.call(os.getpid) == sandbox.call(os.getpid) != os.getpid()


def test_what_the_function_prints_does_not_disturb_its_result(sandbox):
    assert sandbox.call(os.write, 1, b"noise\n") == 6


def test_a_function_that_reads_its_input_finds_it_empty(sandbox):
    assert sandbox.call(os.read, 0, 1) == b""


def test_no_thread_waits_on_the_pipe_during_a_call(sandbox):
    """On Windows, that would hang the import of NumPy."""
    assert eventually(
        lambda: ["time.sleep(" in line for line in sandbox.call(what_other_threads_do)] == [True]
    )


def test_a_child_outlives_the_thread_that_started_it(sandbox):
    with ThreadPoolExecutor() as threads:
        child = threads.submit(sandbox.call, os.getpid).result()
    sandbox.call(time.sleep, 0.5)
    assert sandbox.call(os.getpid) == child


def test_an_exception_comes_back_as_it_is_and_the_child_lives_on(sandbox):
    child = sandbox.call(os.getpid)
    with pytest.raises(UnreadableDocument, match="It has a password") as raised:
        sandbox.call(refuse)
    assert (raised.value.code, sandbox.call(os.getpid)) == ("password", child)


@pytest.mark.parametrize(
    ("code", "seconds", "call"),
    [("timeout", 0.3, (time.sleep, 100)), ("memory", 60, (hoard,)), ("crashed", 60, (os._exit, 1))],
)
def test_a_runaway_call_is_stopped_and_the_next_one_works(sandbox, code, seconds, call):
    child = sandbox.call(os.getpid)
    sandbox.seconds = seconds
    with pytest.raises(UnreadableDocument) as raised:
        sandbox.call(*call)
    sandbox.seconds = 60
    assert raised.value.code == code and has_ended(child)
    assert sandbox.call(max, 1, 2) == 2


def test_the_child_and_its_programs_end_with_a_killed_parent(tmp_path):
    pid_file = tmp_path / "pid"
    script = (
        "import pathlib, sys; from tests.extractor.test_isolation import Sandbox, wait_for_a_program;"
        "Sandbox().call(wait_for_a_program, pathlib.Path(sys.argv[1]))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, pid_file], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ) as parent:
        started = eventually(lambda: pid_file.exists() and pid_file.read_text())
        family = [process.pid for process in psutil.Process(parent.pid).children(recursive=True)]
        parent.kill()
        assert int(started) in family
        assert eventually(lambda: all(map(has_ended, family)))  # even before anyone has reaped the parent
