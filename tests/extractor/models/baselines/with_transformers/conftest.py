"""`make test-transformers` runs these. Their networks are tiny, and learn one answer by heart."""

import os
from importlib.util import find_spec

import pytest

from tests.extractor.models.baselines.with_transformers import tiny


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.neural)
    if not (os.environ.get("KEYJURY_TEST_TRANSFORMERS") or find_spec("keybert")):
        item.add_marker(pytest.mark.skip("needs the extra `keybert`: run `make test-transformers`"))


@pytest.fixture(scope="session")
def generator(tmp_path_factory):
    return tiny.generator(tmp_path_factory.mktemp("models") / "writer")


@pytest.fixture(scope="session")
def classifier(tmp_path_factory):
    return tiny.classifier(tmp_path_factory.mktemp("models") / "marker")
