"""Tag each document once: tags are kept on disk under a hash of the text and the tagger's version."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from more_itertools import chunked

from analysis.benchmark.datasets import Record
from extractor import tagging
from extractor.document import BlockKind, Document
from extractor.drafts import drafted
from extractor.pipeline import cache_folder
from extractor.protocol import Example
from extractor.tagged import Sentence, TaggedDocument

_FORMAT = 1
_BATCH = 32


class TagCache:
    """A file a document, renamed into place, so that any number of processes can share the folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder() / "tags"

    def tag(self, documents: list[Document]) -> list[TaggedDocument]:
        cached = [self._read(document) for document in documents]
        missing = [document for document, tagged in zip(documents, cached, strict=True) if tagged is None]
        fresh = iter(tagging.tag_many(missing) if missing else ())
        return [tagged or self._write(next(fresh)) for tagged in cached]

    def _path(self, document: Document) -> Path:
        tagger = tagging.tagger_version(document.language)
        content = json.dumps([_FORMAT, tagger, document.title, [(b.kind, b.text) for b in document.blocks]])
        key = hashlib.sha256(content.encode()).hexdigest()
        return self.folder / key[:2] / key[2:]

    def _read(self, document: Document) -> TaggedDocument | None:
        try:
            words, tags, spaces, sentences, title_end = json.loads(
                zlib.decompress(self._path(document).read_bytes())
            )
        except (OSError, ValueError, zlib.error):
            return None
        spans = [Sentence(start, end, BlockKind(kind)) for start, end, kind in sentences]
        return TaggedDocument(document, words, tags, spaces, spans, title_end)

    def _write(self, tagged: TaggedDocument) -> TaggedDocument:
        path = self._path(tagged.document)
        content = json.dumps([tagged.words, tagged.tags, tagged.spaces, tagged.sentences, tagged.title_end])
        with suppress(OSError), drafted(path) as draft:  # an unwritable cache costs time, not results
            draft.write_bytes(zlib.compress(content.encode(), level=3))
        return tagged


def tag_record(record: Record) -> TaggedDocument:
    if record.sentences:
        return tagging.from_sentences(record.sentences, record.document)
    return TagCache().tag([record.document])[0]


@dataclass(frozen=True)
class Tagged:
    """The same examples, each with its `tagged` document: the dataset's own tags, or else the cache's."""

    examples: Iterable[Example]
    folder: Path | None = None

    def __iter__(self) -> Iterator[Example]:
        cache = TagCache(self.folder)
        for batch in chunked(self.examples, _BATCH):
            tags = iter(cache.tag([example.document for example in batch if example.tagged is None]))
            for example in batch:
                yield example if example.tagged else replace(example, tagged=next(tags))
