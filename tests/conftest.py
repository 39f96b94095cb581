import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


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
