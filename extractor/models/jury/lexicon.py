"""How often each phrase and word was a candidate in the training documents, and how often it was chosen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from extractor.models.jury.evidence import Evidence, hashed
from extractor.models.jury.layout import Array, Features, places
from extractor.models.jury.words import Stems

_FULL_VOTE = 10
_VOTES_A_DOCUMENT = 60  # so that a list of fifty keyphrases says no more than a list of six
_RARE = 2


@dataclass(frozen=True)
class Lexicon:
    """Sorted keys, each with the documents that it was `seen` in and the `votes` that it got in them."""

    keys: Array
    seen: Array
    votes: Array

    @classmethod
    def of_document(
        cls, evidence: Evidence, chosen: Array, judged: Array, gold: Sequence[Stems]
    ) -> "Lexicon":
        """One document's counts. The facet "listed" counts the gold whether it is in the text or not."""
        listed = hashed("listed", map(" ".join, gold))

        def keys_of(marked: Array) -> Array:
            facets = [keys[marked] for facet, keys in evidence.phrase_keys.items() if facet != "listed"]
            return np.concatenate([*facets, evidence.word_keys[marked.repeat(evidence.words.sizes)], listed])

        keys = np.unique(keys_of(judged))
        vote = np.clip(round(_VOTES_A_DOCUMENT / max(len(gold), 1)), 1, _FULL_VOTE)
        votes = vote * np.isin(keys, keys_of(chosen))
        return cls(keys, np.ones(len(keys), dtype=np.int32), votes.astype(np.int32))

    @classmethod
    def merged(cls, lexicons: Iterable["Lexicon"]) -> "Lexicon":
        columns = zip(*((part.keys, part.seen, part.votes) for part in lexicons), strict=True)
        all_keys, *counts = map(np.concatenate, columns)
        keys, slots = np.unique(all_keys, return_inverse=True)
        return cls(keys, *(np.bincount(slots, count).astype(np.int32) for count in counts))

    def pruned(self) -> "Lexicon":
        kept = _is_telling(self.seen, self.votes)
        return Lexicon(self.keys[kept], self.seen[kept], self.votes[kept])

    def look_up(self, keys: Array, without: "Lexicon | None" = None) -> tuple[Array, Array]:
        """How often each key was seen and chosen, as if the counts `without` had never been added."""
        seen, votes = self._counts(keys)
        if without is not None:
            own_seen, own_votes = without._counts(keys)
            seen, votes = np.maximum(seen - own_seen, 0), np.maximum(votes - own_votes, 0)
        return _rounded(seen * _is_telling(seen, votes)), _rounded(votes) / _FULL_VOTE

    def _counts(self, keys: Array) -> tuple[Array, Array]:
        if not len(self.keys):
            return np.zeros(len(keys)), np.zeros(len(keys))
        slots = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        found = self.keys[slots] == keys
        return self.seen[slots] * found, self.votes[slots] * found


def _is_telling(seen: Array, votes: Array) -> Array:
    return (seen >= _RARE) | (votes > 0)


def _rounded(counts: Array) -> Array:
    """To steps of a fifth: in an exact count, trees would find the one vote that a document took out."""
    return np.expm1(np.round(np.log1p(counts) * 5) / 5)


def lexicon_features(lexicon: Lexicon, evidence: Evidence, without: Lexicon | None = None) -> Features:
    """A training document passes its own counts as `without`, or its answers would leak into its features."""
    counts = {facet: lexicon.look_up(keys, without) for facet, keys in evidence.phrase_keys.items()}
    rates = {facet: _rate(*count) for facet, count in counts.items()}
    seen, chosen = counts["phrase"]
    rarity = _rarity(seen)
    weight = evidence.features["frequency"] * rarity
    nesting = evidence.nesting
    return {
        "seen": seen,
        "chosen": chosen,
        "listed": counts["listed"][1],
        "listed_by_seen": counts["listed"][1] / (seen + 1),
        **{f"{facet}_rate": rate for facet, rate in rates.items() if facet != "listed"},
        "tfidf_share": weight / weight.max(),
        "tfidf_place": places(weight),
        "longer_rate": nesting.best_longer(rates["phrase"] * (chosen > 0)),
        "shorter_rate": nesting.best_shorter(rates["phrase"] * (chosen > 0)),
        "longer_opener_rate": nesting.best_longer(rates["opener"]),
        "longer_closer_rate": nesting.best_longer(rates["closer"]),
        "seen_share_of_shorter": seen / (nesting.best_shorter(seen) + 1),
        "familiarity": np.full(
            len(seen), np.log1p(counts["listed"][1])[evidence.words.sizes > 1].sum() / len(seen)
        ),
        **_word_features(*lexicon.look_up(evidence.word_keys, without), evidence),
    }


def _word_features(seen: Array, chosen: Array, evidence: Evidence) -> Features:
    each, rate, rarity = evidence.words, _rate(seen, chosen), _rarity(seen)
    return {
        "word_rate_least": each.min(rate),
        "word_rate_mean": each.mean(rate),
        "word_rate_most": each.max(rate),
        "word_rate_first": each.first(rate),
        "word_rate_last": each.last(rate),
        "word_rarity_sum": each.sum(rarity),
        "word_rarity_most": each.max(rarity),
        "word_rarity_first": each.first(rarity),
        "word_rarity_last": each.last(rarity),
    }


def _rate(seen: Array, chosen: Array) -> Array:
    """The share of documents that chose a key, drawn towards a tenth where it was seldom seen."""
    return (chosen + 0.2) / (seen + 2)


def _rarity(seen: Array) -> Array:
    return np.maximum(np.log(30_000 / (seen + 1)), 0.1)
