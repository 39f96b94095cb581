import pytest

from tests import services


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
