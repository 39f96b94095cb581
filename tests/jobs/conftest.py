import uuid

import pytest

from studyapp.jobs import lanes


@pytest.fixture
def own_queue(monkeypatch):
    """The lane of documents, on a queue that no other test shares."""
    monkeypatch.setattr(lanes.quick, "storage", lanes.SharedQueue(uuid.uuid4().hex))
    return lanes.quick
