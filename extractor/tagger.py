"""Parts of speech from spaCy's tagger, for tokens that are split already."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from extractor.errors import ModelError
from extractor.garbage import collector_paused
from extractor.pipeline import pipeline_folder

PASSAGE_TOKENS = 1000  # larger batches fall out of the processor's cache, and are slower

_UNUSED = ["parser", "senter", "ner", "lemmatizer", "attribute_ruler", "tokenizer"]
_MAX_VOCABULARY = 30_000  # spaCy keeps every word that it has seen, so a long-lived worker starts afresh

# The tagger learned from newspaper text; it is shown other conventions in that form.
_AS_TRAINED = {
    "<digit>": "10", "``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'", "—": "--",
    "n't": "not", "n’t": "not", "’s": "'s", "’re": "'re", "’ve": "'ve", "’ll": "'ll", "’d": "'d", "’m": "'m",
}  # fmt: skip
_NO_SPACE_BEFORE = frozenset([*".,;:!?)]}%", "''", "'s", "’s"])
_NO_SPACE_AFTER = frozenset([*"([{$", "``"])

Passage = tuple[list[str], list[bool]]  # words, and whether a space follows each

_lock = threading.Lock()


def ensure_tagger() -> None:
    """Make sure that the tagger is on this machine, downloading it once if need be."""
    pipeline_folder()


def parts_of_speech(passages: list[Passage]) -> list[str]:
    """Return the Penn Treebank tags of all the passages' words; each passage is read on its own."""
    with collector_paused():
        from spacy.tokens import Doc

    tags: list[str] = []
    with _lock, _blas().limit(limits=1):  # more threads gain little here, and fight other workers
        for vectors in _pipeline()[1] if passages else ():
            vectors.forget()  # so that not even rounding depends on the documents before
        for batch in _batches(passages):
            nlp, _ = _pipeline()
            docs = [Doc(nlp.vocab, *_as_trained(*passage)) for passage in batch]
            for doc in nlp.pipe(docs, batch_size=len(docs)):
                tags += map(_tag_name, doc.to_array("TAG").tolist())
            if len(nlp.vocab) > _MAX_VOCABULARY:
                _pipeline.cache_clear()
    return tags


def _batches(passages: list[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage[0])
        if size >= PASSAGE_TOKENS // 2:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _as_trained(words: list[str], spaces: list[bool]) -> Passage:
    shown = [_AS_TRAINED.get(word, word) for word in words]
    if len(words) > 2 and all(word == word.upper() for word in words):
        shown = [word.lower() for word in shown]
    return shown, [
        space and word not in _NO_SPACE_AFTER and following not in _NO_SPACE_BEFORE
        for word, following, space in zip(words, [*words[1:], "."], spaces, strict=True)
    ]


@cache
def _tag_name(number: int) -> str:
    return _pipeline()[0].vocab.strings[number]


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@cache
@collector_paused()
def _pipeline() -> tuple[Any, list[Any]]:
    from extractor import tagger_layers

    folder = pipeline_folder()
    try:
        nlp, word_vectors = tagger_layers.load(folder, exclude=_UNUSED)
        nlp.get_pipe("tagger")
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(
            f"The tagger in {folder} cannot be loaded ({error}). Delete that folder to have it downloaded "
            "again, or set KEYJURY_SPACY_MODEL to an English spaCy pipeline with a tagger."
        ) from error
    return nlp, word_vectors
