import pytest

from analysis.benchmark.tag_cache import TagCache
from extractor import tagging
from extractor.document import Document

DOCUMENT = Document.from_paragraphs("Wild yeast raises the dough.\n\nBakers wait.", "Sourdough bread")


@pytest.fixture
def tagged(monkeypatch):
    """The documents that reach the real tagger."""
    seen, tag_many = [], tagging.tag_many
    monkeypatch.setattr(tagging, "tag_many", lambda documents: tag_many(seen.extend(documents) or documents))
    return seen


def test_a_document_is_tagged_once_and_comes_back_whole(tmp_path, tagged):
    assert TagCache(tmp_path).tag([DOCUMENT]) == TagCache(tmp_path).tag([DOCUMENT]) == [tagging.tag(DOCUMENT)]
    assert tagged == [DOCUMENT]


def test_another_tagger_does_not_get_old_tags(tmp_path, tagged, monkeypatch):
    TagCache(tmp_path).tag([DOCUMENT])
    monkeypatch.setattr(tagging, "tagger_version", lambda language: "newer")
    TagCache(tmp_path).tag([DOCUMENT])
    assert len(tagged) == 2


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path):
    [expected] = TagCache(tmp_path).tag([DOCUMENT])
    [entry] = tmp_path.glob("*/*")
    entry.write_bytes(b"damaged")
    assert TagCache(entry).tag([DOCUMENT]) == TagCache(tmp_path).tag([DOCUMENT]) == [expected]
