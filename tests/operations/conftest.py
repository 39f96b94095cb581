import pytest

from tests import services
from tests.installation import Installation


def _started(service):
    if not services.installed():
        pytest.skip("PostgreSQL or Redis is not installed")
    with service() as running:
        yield running


@pytest.fixture(scope="session")
def postgresql():
    yield from _started(services.PostgreSQL)


@pytest.fixture(scope="session")
def redis():
    yield from _started(services.Redis)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def target(request, tmp_path):
    """An empty installation, on each database."""
    if request.param == "sqlite":
        return Installation(tmp_path)
    return Installation(tmp_path, DATABASE_URL=request.getfixturevalue("postgresql").new_database())
