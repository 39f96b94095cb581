import os
import threading
from types import SimpleNamespace

import pytest

from extractor.models.remote import client
from tests.extractor.models.remote.service import Service


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("KEYJURY_LLM_", "KEYJURY_HTTP_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, which are noted in place of being taken."""
    noted = []
    clock = SimpleNamespace(sleep=noted.append, monotonic=client.time.monotonic, time=client.time.time)
    monkeypatch.setattr(client, "time", clock)
    return noted


@pytest.fixture
def service():
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
