"""Each judged phrase's similarity to its gold. Encoding takes seconds, so the answers are kept on disk."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from more_itertools import chunked

from analysis.benchmark.semantic import OFF, Encoder, serves
from analysis.study.gold import JudgedList
from extractor import languages
from extractor.drafts import drafted
from extractor.errors import KeyjuryError
from extractor.models.embedder import DEFAULT_EMBEDDINGS, revision_of
from extractor.pipeline import cache_folder

_FORMAT = 1  # raise it when `Encoder.nearest` would answer otherwise
_LISTS_AT_A_TIME = 150
_RETRY_SECONDS = 3600
_failures: dict[tuple[str, str], tuple[float, str]] = {}  # when and why, by step and encoder


class Similarities(NamedTuple):
    values: list[float] | None = None  # of each list's phrases in turn
    encoder: str = ""  # its signature
    missing: str = ""  # why there are no values, and what to do


def unread_languages(lists: Sequence[JudgedList]) -> list[str]:
    """Those that the encoder is known not to be made for."""
    codes = sorted({each.language for each in lists}, key=languages.name_of)
    return [code for code in codes if not serves(code)]


def stored(lists: Sequence[JudgedList]) -> Similarities:
    """Quick: this never loads the encoder."""
    return _attempt("reading", lambda: _Shelf().similarities(lists))


def encoded(lists: Sequence[JudgedList], call: Callable[..., Similarities] | None = None) -> Similarities:
    """Encode what is not stored. `call(function, *arguments)` may do that in another process."""
    return _attempt("encoding", lambda: call(_encode, lists) if call else _encode(lists))


def _attempt(step: str, work: Callable[[], Similarities]) -> Similarities:
    """A recent failure is repeated at once: offline, each attempt at a download waits for a timeout."""
    if _source().lower() == OFF:
        return Similarities(missing=f"KEYJURY_ENCODER is “{OFF}”. Unset it, or name an encoder in it.")
    when, why = _failures.get((step, _source()), (0.0, ""))
    if not why or time.monotonic() - when > _RETRY_SECONDS:
        try:
            return work()
        except KeyjuryError as error:
            why = str(error)
        except Exception as error:  # the encoder is the user's choice, and its libraries raise anything
            why = f"The encoder failed ({type(error).__name__}). Check KEYJURY_ENCODER."
        _failures[step, _source()] = time.monotonic(), why
    return Similarities(missing=f"{why} keyjury tries again after an hour, or when it is started again.")


def _encode(lists: Sequence[JudgedList]) -> Similarities:
    """Stores as it goes, so that a run that is stopped is not lost."""
    encoder, shelf = Encoder(), _Shelf()
    for batch in chunked(filter(shelf.lacks, lists), _LISTS_AT_A_TIME):
        encoder.prepare(
            text for each in batch for texts in (each.phrases, *each.gold.items) for text in texts
        )
        for each in batch:
            values = encoder.nearest(each.phrases, *each.gold, each.language)
            shelf.add(each, values.tolist(), encoder.signature)
    return shelf.similarities(lists)


class _Shelf:
    """A file for each gold. It holds hashes and numbers, and none of a document's words."""

    def __init__(self) -> None:
        self._encoder = [_FORMAT, _source(), revision_of(_source())]
        self._folder = cache_folder() / "similarities"
        self._files: dict[str, dict[str, Any]] = {}

    def similarities(self, lists: Sequence[JudgedList]) -> Similarities:
        values: list[float] = []
        for each in lists:
            if None in (found := self._values(each)):
                return Similarities()
            values += found
        return Similarities(values, self._file(lists[0])["encoder"])

    def lacks(self, judged: JudgedList) -> bool:
        return None in self._values(judged)

    def add(self, judged: JudgedList, values: Sequence[float], signature: str) -> None:
        """Rounded, since the last digits depend on which phrases were encoded together."""
        file = self._file(judged)
        file.update(zip(map(_hash, judged.phrases), (round(value, 4) for value in values), strict=True))
        file["encoder"] = signature
        with suppress(OSError), drafted(self._folder / self._name(judged)) as draft:
            draft.write_text(json.dumps(file), "ascii")

    def _values(self, judged: JudgedList) -> list[Any]:
        return list(map(self._file(judged).get, map(_hash, judged.phrases)))

    def _file(self, judged: JudgedList) -> dict[str, Any]:
        if (name := self._name(judged)) not in self._files:
            self._files[name] = {}
            with suppress(OSError, ValueError, TypeError):
                self._files[name] = dict(json.loads((self._folder / name).read_bytes()))
        return self._files[name]

    def _name(self, judged: JudgedList) -> str:
        """Equal stems score 1, so the language matters. English keeps the names that it always had."""
        language = [judged.language] * (judged.language != languages.ENGLISH)
        return _hash(json.dumps([self._encoder, judged.gold, *language]))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def _source() -> str:
    return os.environ.get("KEYJURY_ENCODER") or DEFAULT_EMBEDDINGS
