"""Parts of speech from spaCy's tagger, for tokens that are split already."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from extractor import languages
from extractor.errors import ModelError
from extractor.garbage import collector_paused
from extractor.languages import ENGLISH
from extractor.pipeline import pipeline_folder, setting_for

PASSAGE_TOKENS = 1000  # larger batches fall out of the processor's cache, and are slower

_UNUSED = ["parser", "senter", "ner", "lemmatizer", "attribute_ruler", "tokenizer"]
# The Penn tag that stands for each universal part of speech, so that a model reads every language alike.
_PENN = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "AUX": "MD", "CCONJ": "CC", "DET": "DT", "INTJ": "UH",
    "NOUN": "NN", "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": ".", "SCONJ": "IN",
    "SYM": "SYM", "VERB": "VB",
}  # fmt: skip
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
_loaded: dict[str, tuple[Any, list[Any]]] = {}


def ensure_tagger(language: str = ENGLISH) -> None:
    """Make sure that the tagger is on this machine, downloading it once if need be."""
    pipeline_folder(language)


def parts_of_speech(passages: list[Passage], language: str = ENGLISH) -> list[str]:
    """Return the Penn Treebank tags of all the passages' words; each passage is read on its own."""
    with collector_paused():
        from spacy.tokens import Doc

    tags_of = _own_tags if languages.get(language).pipeline.penn_tags else _universal_tags
    tags: list[str] = []
    with _lock, _blas().limit(limits=1):  # more threads gain little here, and fight other workers
        for vectors in _pipeline(language)[1] if passages else ():
            vectors.forget()  # so that not even rounding depends on the documents before
        for batch in _batches(passages):
            nlp, _ = _pipeline(language)
            docs = [Doc(nlp.vocab, *_as_trained(*passage)) for passage in batch]
            for doc in nlp.pipe(docs, batch_size=len(docs)):
                tags += tags_of(doc)
            if len(nlp.vocab) > _MAX_VOCABULARY:
                del _loaded[language]
    return tags


def _own_tags(doc: Any) -> Iterator[str]:
    numbers = doc.to_array("TAG").tolist()
    return map({number: doc.vocab.strings[number] for number in set(numbers)}.__getitem__, numbers)


def _universal_tags(doc: Any) -> Iterator[str]:
    for token in doc:
        is_participle = (
            token.pos_ == "VERB" and "VerbForm=Part" in token.morph and "Number" in str(token.morph)
        )
        yield "VBN" if is_participle else _PENN.get(token.pos_, "FW")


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
    shown = [_AS_TRAINED.get(word) or _elision(word) for word in words]
    if len(words) > 2 and all(word == word.upper() for word in words):
        shown = [word.lower() for word in shown]
    return shown, [
        space and word not in _NO_SPACE_AFTER and following not in _NO_SPACE_BEFORE
        for word, following, space in zip(words, [*words[1:], "."], spaces, strict=True)
    ]


def _elision(word: str) -> str:
    return word[:-1] + "'" if word[-1:] == "’" else word


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def _pipeline(language: str) -> tuple[Any, list[Any]]:
    if language not in _loaded:
        _loaded[language] = _load(language)
    return _loaded[language]


@collector_paused()
def _load(language: str) -> tuple[Any, list[Any]]:
    from extractor import tagger_layers

    folder = pipeline_folder(language)
    needed, other = "tagger", "morphologizer"
    if not languages.get(language).pipeline.penn_tags:
        needed, other = other, needed
    try:
        nlp, word_vectors = tagger_layers.load(folder, exclude=[*_UNUSED, other])
        nlp.get_pipe(needed)
        if nlp.lang != language:
            raise ValueError(f"it is for {languages.name_of(nlp.lang)}")
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(
            f"The tagger in {folder} cannot be loaded ({error}). Delete that folder to have it downloaded "
            f"again, or set {setting_for(language)} to a spaCy pipeline for {languages.name_of(language)} "
            f"with a {needed}."
        ) from error
    return nlp, word_vectors
