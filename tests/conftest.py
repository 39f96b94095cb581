import contextlib
import gc
import os
import sys
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.db import connection
from hypothesis import HealthCheck, settings

from extractor.quick_imports import import_spacy_without_torch
from tests.installation import MANAGE, Installation, new_python
from tests.warm_python import WarmPython

ROOT = Path(__file__).resolve().parent.parent

gc.set_threshold(50_000)  # at the default, the collector walks the libraries' objects over and over
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # pytest's workers have the cores busy already
    os.environ.setdefault(variable, "1")

settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--on-services", action="store_true", help="fail unless on PostgreSQL and Redis")


def pytest_collection(session):
    """Each of xdist's workers imports spaCy as it collects, and only the tests of networks need PyTorch."""
    if hasattr(session.config, "workerinput"):
        import_spacy_without_torch()


def pytest_itemcollected(item):
    if "keyjury" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _services_stay_with_this_process(pytestconfig):
    """The programs that tests start keep their own databases.

    This cannot be done any earlier: pytest's own worker processes must inherit the addresses.
    """
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("KEYJURY_QUEUE_URL", None)
    if pytestconfig.getoption("--on-services"):
        assert connection.vendor == "postgresql"
        assert django_settings.QUEUE_URL.startswith("redis://")


@pytest.fixture(scope="session")
def shared():
    """The folder of public datasets and documents, for tests marked `corpus`."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is missing")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _commands_start_warm():
    """Only on Linux is it safe to fork once the libraries are loaded."""
    with contextlib.closing(WarmPython()) as python:
        if sys.platform == "linux":
            Installation.run_script = python.run
        yield


@pytest.fixture
def keyjury(tmp_path):
    """Run the real command line on a data folder of the test's own; if `cold`, in a new interpreter."""

    def run(*arguments, cold=False, **environment):
        environment = {**os.environ, "KEYJURY_DATA_DIR": str(tmp_path / "data"), **environment}
        run_script = new_python if cold else Installation.run_script
        return run_script([str(MANAGE), *map(str, arguments)], environment)

    return run
