import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.db import connection
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--on-services", action="store_true", help="fail unless on PostgreSQL and Redis")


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


@pytest.fixture
def keyjury(tmp_path):
    """Run the real command line on a data folder of the test's own."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, arguments)],
            env={**os.environ, "KEYJURY_DATA_DIR": str(tmp_path / "data"), **environment},
            capture_output=True,
            encoding="utf-8",
        )

    return run
