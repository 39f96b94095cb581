import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

from extractor.errors import ModelError
from extractor.pipeline import NAME, pipeline_folder, pipeline_name

downloads = pytest.mark.skipif(find_spec(NAME) is not None, reason="an installed tagger is never downloaded")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("KEYJURY_SPACY_MODEL", raising=False)
    return tmp_path


@pytest.fixture
def offline(monkeypatch):
    """Send all traffic to a proxy that hangs up."""
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        for name in "https_proxy", "HTTPS_PROXY":
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.server_address[1]}")
        yield
        proxy.shutdown()


@downloads
def test_callers_at_the_same_moment_share_one_whole_download(cache):
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda _: pipeline_folder(), range(3)))
    assert folders == {path for path in cache.iterdir() if path.is_dir()}
    assert (folders.pop() / "tagger" / "model").is_file()


@downloads
def test_offline_the_error_says_what_to_install_and_nothing_is_left_behind(cache, offline):
    with pytest.raises(ModelError, match="python -m spacy download en_core_web_sm"):
        pipeline_folder()
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_offline_another_languages_error_names_its_own_pipeline_and_setting(cache, offline, monkeypatch):
    monkeypatch.setattr("extractor.pipeline.find_spec", lambda name: None)
    with pytest.raises(ModelError, match=r"(?s)German tagger.*download de_core_news_sm.*_MODEL_DE"):
        pipeline_folder("de")


def test_an_installed_pipeline_of_another_size_is_used(cache, tmp_path, monkeypatch):
    pipeline = tmp_path / "site" / "pt_core_news_lg" / "pt_core_news_lg-3.8.0"
    pipeline.mkdir(parents=True)
    (pipeline / "config.cfg").touch()
    (pipeline.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert pipeline_folder("pt") == pipeline


def test_a_chosen_folder_may_be_the_pipeline_or_its_python_package(tmp_path, monkeypatch):
    pipeline = tmp_path / "en_pipeline-1.0"
    pipeline.mkdir()
    (pipeline / "config.cfg").touch()
    (pipeline / "meta.json").write_text('{"lang": "en", "name": "pipeline", "version": "1.0"}')
    for chosen in pipeline, tmp_path:
        monkeypatch.setenv("KEYJURY_SPACY_MODEL", str(chosen))
        assert (pipeline_folder(), pipeline_name()) == (pipeline, "en_pipeline-1.0")


def test_a_chosen_folder_without_a_pipeline_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYJURY_SPACY_MODEL", str(tmp_path))
    with pytest.raises(ModelError, match="holds no spaCy pipeline"):
        pipeline_folder()
