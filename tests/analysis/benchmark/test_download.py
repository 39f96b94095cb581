import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from analysis.benchmark.datasets import load
from analysis.benchmark.download import download
from extractor.errors import KeyjuryError
from tests.analysis.benchmark.samples import lines, record

AKE = "ake-datasets-master/datasets"


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Put a zip of some files on a local server, and return its address."""
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def serve(files):
        with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return f"http://127.0.0.1:{server.server_port}/archive.zip"

    yield serve
    server.shutdown()
    server.server_close()


def test_each_dataset_is_taken_from_one_download_of_the_shared_archive(tmp_path, serve):
    files = {
        f"{AKE}/Inspec/test.jsonl": lines([record("bees")]),
        f"{AKE}/WWW/test.jsonl": lines([record("tides")]),
    }
    url = serve(files | {f"{AKE}/Inspec/src/build.sh": "", "ake-datasets-master/README.md": ""})
    inspec = download("Inspec", tmp_path / "data", print, url)
    (tmp_path / "archive.zip").unlink()
    www = download("www", tmp_path / "data", print, url)
    assert sorted((tmp_path / "data").glob("*/*")) == [inspec / "test.jsonl", www / "test.jsonl"]
    assert [example.id for folder in (inspec, www) for example in load(folder).test] == ["bees", "tides"]


def test_a_mirror_may_hold_any_layout(tmp_path, serve):
    url = serve({"Inspec/docsutf8/1.txt": "Bees.", "Inspec/keys/1.key": "bees"})
    assert [example.id for example in load(download("inspec", tmp_path / "data", print, url)).test] == ["1"]


@pytest.mark.parametrize(
    ("files", "suffix", "message"),
    [
        ({"../outside.txt": ""}, "", "leaves its folder"),
        ({"a.txt": ""}, "", "does not hold"),
        ({}, "x", "404"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(tmp_path, serve, files, suffix, message):
    with pytest.raises(KeyjuryError, match=message):
        download("inspec", tmp_path / "data", print, serve(files) + suffix)
    assert not [*tmp_path.glob("data/*"), *tmp_path.rglob("outside.txt")]


@pytest.mark.parametrize(("name", "message"), [("kp20k", "no public archive"), ("inspect", "Choose one of")])
def test_a_dataset_that_cannot_be_downloaded_says_what_to_do(tmp_path, name, message):
    with pytest.raises(KeyjuryError, match=message):
        download(name, tmp_path, print)
