"""How near in meaning phrases are: KPEval's semantic scores (Wu, Yin and Chang 2024), with any encoder."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from more_itertools import unique_everseen

from analysis.benchmark import gallina
from extractor import languages
from extractor.errors import ModelError
from extractor.languages import ENGLISH
from extractor.models.embedder import DEFAULT_EMBEDDINGS, languages_of, load_embedder, revision_of
from extractor.stemming import stem_phrase

OFF = "none"  # as a source: no semantic scores
_MOST_KEPT = 100_000  # vectors; 150 MB with the default encoder


class Meaning(NamedTuple):
    """One document's scores, from 0 to 1."""

    precision: float
    recall: float
    similarity: float  # the mean cosine between the list's phrases; as in KPEval, 1 unless it has two

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Encoder:
    """`source` is a folder, or NAME[@REVISION] on the Hugging Face hub; by default KEYJURY_ENCODER."""

    def __init__(self, source: str = "") -> None:
        self.source = _chosen(source)
        if self.source.lower() == OFF:
            raise ModelError(f'The encoder is set to "{OFF}". Name one in KEYJURY_ENCODER, or unset that.')
        self._embedder = load_embedder(self.source)
        self._vectors: dict[str, np.ndarray] = {}

    @property
    def signature(self) -> str:
        folder = Path(self.source).expanduser()
        name = folder.resolve().name if folder.is_dir() else self.source.partition("@")[0]
        return f"{name}@{revision_of(self.source)}"

    def prepare(self, texts: Iterable[str]) -> None:
        """Embed many phrases at once, which is quicker than a document's few."""
        wanted = dict.fromkeys(map(_plain, texts))
        if len(self._vectors) > max(_MOST_KEPT, len(wanted)):
            self._vectors = {text: self._vectors[text] for text in wanted if text in self._vectors}
        if new := [text for text in wanted if text not in self._vectors]:
            self._vectors |= zip(new, self._embedder.embed(new), strict=True)

    def nearest(
        self,
        phrases: Sequence[str],
        gold: Sequence[Sequence[str]],
        stemmed: bool = False,
        language: str = ENGLISH,
    ) -> np.ndarray:
        """Each phrase's highest similarity to any gold keyphrase."""
        return self._similarities(phrases, gold, stemmed, language).max(axis=1, initial=0)

    def meaning(
        self,
        phrases: Sequence[str],
        gold: Sequence[Sequence[str]],
        stemmed: bool = False,
        language: str = ENGLISH,
    ) -> Meaning:
        """A repeated phrase counts once for precision, and each time for the list's similarity."""
        distinct = list(unique_everseen(phrases, key=languages.get(language).stem_phrase))
        found = self._similarities(distinct, gold, stemmed, language)
        precision, recall = (float(found.max(axis=axis).mean()) if found.size else 0.0 for axis in (1, 0))
        return Meaning(precision, recall, self._mean_similarity(phrases))

    def _similarities(
        self, phrases: Sequence[str], gold: Sequence[Sequence[str]], stemmed: bool, language: str
    ) -> np.ndarray:
        """A row a phrase and a column a keyphrase: the cosine with its nearest form, or 1 for equal stems."""
        forms = [form for item in gold for form in item]
        if not phrases or not forms:
            return np.zeros((len(phrases), len(gold)))
        self.prepare([*phrases, *forms])
        cosines = np.clip(self._matrix(phrases) @ self._matrix(forms).T, 0, 1).astype(float)
        stems = np.array(gallina.stem_all(phrases, language), object)
        gold_stems = np.array([stem_phrase(form, stemmed, language) for form in forms], object)
        cosines[stems[:, None] == gold_stems] = 1
        return np.maximum.reduceat(cosines, np.cumsum([0, *map(len, gold[:-1])]), axis=1)

    def _mean_similarity(self, phrases: Sequence[str]) -> float:
        if len(phrases) < 2:
            return 1.0
        self.prepare(phrases)
        vectors = self._matrix(phrases)
        return float((vectors @ vectors.T)[np.triu_indices(len(phrases), 1)].mean())

    def _matrix(self, phrases: Sequence[str]) -> np.ndarray:
        return np.array([self._vectors[_plain(phrase)] for phrase in phrases])


def serves(language: str, source: str = "") -> bool:
    known = languages_of(_chosen(source))
    return known is None or language in known


def available_encoder(source: str, codes: Iterable[str] = ()) -> tuple[Encoder | None, list[str]]:
    """The encoder, or a remark on why there is none. One that was asked for by name must load."""
    if others := [code for code in codes if not serves(code, source)]:
        return None, [
            "There are no semantic scores, since the default encoder knows English and not "
            f"{languages.listed(others[:5], 'or')}. Name another with --encoder or KEYJURY_ENCODER."
        ]
    try:
        return Encoder(source), []
    except ModelError as error:
        if source and source.lower() != OFF:
            raise
        return None, [f"There are no semantic scores. {error}"] * (not source)


def _chosen(source: str) -> str:
    return source or os.environ.get("KEYJURY_ENCODER") or DEFAULT_EMBEDDINGS


def _plain(phrase: str) -> str:
    return " ".join(phrase.lower().split())
