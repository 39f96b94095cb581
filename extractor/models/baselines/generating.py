"""Phrases from a sequence-to-sequence model, which writes them as one line."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from more_itertools import unique_everseen

from extractor.models.baselines.checkpoints import Checkpoint
from extractor.models.baselines.pretrained import load_pretrained
from extractor.protocol import Keyphrase

_NEW_TOKENS = 256  # as in transformers' pipelines; `generate` alone would stop after 20
_SEPARATORS = (";", "<sep>", "[sep]", "<kp_sep>", "<peos>", "<eos>", "\n")
_NUMBER = "<digit>"  # KP20k's models write it for a number, inside a phrase


@dataclass(frozen=True)
class Generator:
    network: Any
    tokenizer: Any

    def rank(self, text: str, beam: int | None, limit: int | None, separator: str | None) -> list[Keyphrase]:
        """In the order written. A phrase gets the reciprocal of its rank."""
        limit = limit or self._own_limit()
        ids = self._generate(text, beam, limit)
        phrases = split(self._decode(ids), self._special_tokens(), separator, is_cut=len(ids) >= limit)
        return [Keyphrase(phrase, 1 / rank) for rank, phrase in enumerate(phrases, start=1)]

    def _own_limit(self) -> int:
        own = self.network.generation_config
        if own.max_new_tokens or own.max_length:
            return own.max_new_tokens or own.max_length - 1
        return min(_NEW_TOKENS, getattr(self.network.config, "max_position_embeddings", _NEW_TOKENS + 1) - 1)

    def _generate(self, text: str, beam: int | None, limit: int) -> list[int]:
        import torch

        inputs = self.tokenizer(text, truncation=True, return_token_type_ids=False, return_tensors="pt")
        options = {"max_new_tokens": limit, "max_length": None, "num_return_sequences": 1}
        with torch.random.fork_rng():
            torch.manual_seed(0)  # a model may be set to sample
            written = self.network.generate(
                **inputs.to(self.network.device), **options, **({"num_beams": beam} if beam else {})
            )
        return written[0, 1:].tolist()  # the first token only starts the decoder

    def _decode(self, ids: list[int]) -> str:
        """Special tokens stay, since one may be the separator."""
        silent = {self.tokenizer.unk_token_id, self.tokenizer.pad_token_id, self.tokenizer.bos_token_id}
        silent.add(self.tokenizer.eos_token_id if ids[-1] == self.tokenizer.eos_token_id else None)
        return self.tokenizer.decode([each for each in ids if each not in silent], skip_special_tokens=False)

    def _special_tokens(self) -> set[str]:
        added = (token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special)
        return {*self.tokenizer.all_special_tokens, *added} - {_NUMBER}


@lru_cache(maxsize=8)
def load(checkpoint: Checkpoint, device: str) -> Generator:
    return Generator(*load_pretrained(checkpoint, "AutoModelForSeq2SeqLM", device))


def split(
    line: str, special: Collection[str] = (), separator: str | None = None, is_cut: bool = False
) -> list[str]:
    """Commas separate only in a line that has no other separator. A cut line loses its unfinished end."""
    marks = sorted([*special, *([separator] if separator else _SEPARATORS)], key=len, reverse=True)
    pieces = re.split("|".join(map(re.escape, marks)), line, flags=re.IGNORECASE)
    if not separator and sum(bool(piece.strip()) for piece in pieces) == 1 and ";" not in line:
        pieces = re.split(r",(?!\d)|(?<!\d),", "".join(pieces))  # but not within 1,000
    phrases = (" ".join(piece.split()) for piece in (pieces[:-1] if is_cut else pieces))
    return list(unique_everseen((each for each in phrases if any(map(str.isalnum, each))), key=str.casefold))
