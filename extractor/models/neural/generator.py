"""Ranking phrases with a trained network."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from extractor.models.neural.devices import choose_device
from extractor.models.neural.networks import NEVER, Encoded, History
from extractor.models.neural.search import Hypothesis, beam_search
from extractor.models.neural.storage import load_network
from extractor.models.neural.tensors import Codec, Source
from extractor.models.neural.words import Passage, is_word
from extractor.protocol import Keyphrase
from extractor.stemming import stem

ROUND_BEAM = 16  # a round needs only the likeliest phrase that is not chosen yet


class Phrase(NamedTuple):
    words: tuple[str, ...]
    probability: float


Ranking = dict[tuple[str, ...], Phrase]  # by stems, best first


class Generator:
    def __init__(self, folder: Path, device: str, max_tokens: int) -> None:
        self.network, vocabulary = load_network(folder)
        self.codec = Codec(vocabulary, self.network.shape.generated, choose_device(device))
        self.network.to(self.codec.device)
        self.max_tokens = max_tokens
        self._sayable = torch.tensor([is_word(word) for word in vocabulary.words[: self.codec.generated]])

    def rank(
        self, texts: Sequence[str], beam: int, rounds: int = 0, coverage: bool = True, review: bool = True
    ) -> list[list[Keyphrase]]:
        """Choose a phrase a round, each in view of those before; then fill the list from one wide search."""
        passages = [Passage.of(text, self.max_tokens) for text in texts]
        worded = [passage for passage in passages if any(map(is_word, passage.words))]
        rankings = iter(self._search(worded, beam, rounds, coverage, review) if worded else ())
        return [_spelled(next(rankings), passage) if passage in worded else [] for passage in passages]

    @torch.inference_mode()
    def _search(
        self, passages: list[Passage], beam: int, rounds: int, coverage: bool, review: bool
    ) -> list[Ranking]:
        encoded = self.network.encode(self.codec.source(passages))
        allowed = self._allowed(encoded.source, passages)
        rankings: list[Ranking] = [{} for _ in passages]
        narrow = min(beam, ROUND_BEAM)
        for width, best, taken in [(narrow, ROUND_BEAM + rounds, 1)] * rounds + [(beam, 3 * beam, 2 * beam)]:
            history = self._history(encoded, passages, rankings, coverage, review)
            found = beam_search(self.network, encoded, history, allowed, width, best)
            for ranking, hypotheses, passage in zip(rankings, found, passages, strict=True):
                new = [item for item in self._pooled(hypotheses, passage).items() if item[0] not in ranking]
                ranking.update(new[:taken])
        return rankings

    def _allowed(self, source: Source, passages: list[Passage]) -> Tensor:
        """Documents x labels: 1 for a word, 0 for punctuation and marks such as UNKNOWN."""
        in_text = torch.zeros(source.ids.shape)
        for row, passage in zip(in_text, passages, strict=True):
            row[: len(passage.words)] = torch.tensor([is_word(word) for word in passage.words])
        return torch.cat([self._sayable.expand(len(passages), -1), in_text], 1).to(self.codec.device)

    def _history(
        self, encoded: Encoded, passages: list[Passage], rankings: list[Ranking], coverage: bool, review: bool
    ) -> History | None:
        chosen = self.codec.targets(passages, [[phrase.words for phrase in r.values()] for r in rankings])
        history = self.network.history(encoded, self.network.read_phrases(encoded, chosen), chosen)
        if history is None:
            return None
        history = history.of(slice(-1, None))
        if not coverage:
            history.coverage.zero_()
        if not review:
            history.hidden[..., 1:] = NEVER
        return history

    def _pooled(self, hypotheses: list[Hypothesis], passage: Passage) -> Ranking:
        """Forms of one phrase add up their probabilities, under the likeliest form."""
        pooled: Ranking = {}
        for labels, probability in hypotheses:
            words = tuple(self.codec.word(label, passage) for label in labels)
            stems = tuple(map(stem, words))
            known = pooled.get(stems, Phrase(words, 0.0))
            pooled[stems] = Phrase(known.words, known.probability + probability)
        return dict(sorted(pooled.items(), key=lambda item: -item[1].probability))


def _spelled(ranking: Ranking, passage: Passage) -> list[Keyphrase]:
    """A phrase of a later round may be likelier than one before it; its score is capped to keep the order."""
    phrases, score = [], 1.0
    for words, probability in ranking.values():
        score = min(score, probability)
        phrases.append(Keyphrase(passage.spell(words), score))
    return phrases
