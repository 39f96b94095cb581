"""The networks of Meng et al. (2017) and Chen et al. (2018).

A document is encoded once for all of its phrases. The decoder's tensors are documents x phrases x
steps x features: training gives it every step of the gold phrases, beam search one step of each
hypothesis.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from extractor.models.neural.sizes import Shape
from extractor.models.neural.tensors import HINT_KINDS, HINT_VALUES, Source
from extractor.models.neural.words import PAD, START, UNKNOWN

NEVER = -1e9  # a score whose probability is zero, without the NaNs that infinity breeds
INPUT_GAIN = 4  # the embeddings also score generated words, which wants smaller values than a GRU does


class Encoded(NamedTuple):
    source: Source
    memory: Tensor  # documents x tokens x features
    padding: Tensor  # documents x 1 x 1 x tokens: NEVER past a document's end, else 0
    summary: Tensor  # documents x features: the decoder's first state


class Steps(NamedTuple):
    states: Tensor
    places: Tensor  # where in the text the word just read occurs


class History(NamedTuple):
    """What each phrase knows of the phrases before it."""

    coverage: Tensor  # documents x phrases x 1 x tokens: the attention that they paid to each token
    states: Tensor  # documents x slots x features: the decoder's states while it wrote them
    hidden: Tensor  # documents x phrases x 1 x slots: NEVER for the slots that are not theirs, else 0

    def of(self, phrases: slice) -> "History":
        return History(self.coverage[:, phrases], self.states, self.hidden[:, phrases])


class CopyNetwork(nn.Module):
    """An attentive encoder-decoder in which generating a word and copying one share a softmax."""

    def __init__(self, shape: Shape, dropout: float = 0.0, word_dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        self.word_dropout = word_dropout
        self.dropout = nn.Dropout(dropout)
        memory = 2 * shape.encoder
        self.embedding = nn.Embedding(shape.vocabulary, shape.embedding)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.rightwards = nn.GRU(shape.embedding, shape.encoder, batch_first=True)
        self.leftwards = nn.GRU(shape.embedding, shape.encoder, batch_first=True)
        self.bridge = nn.Linear(memory, shape.decoder)
        self.decoder = nn.GRU(shape.embedding + memory, shape.decoder, batch_first=True)
        self.attention_query = nn.Linear(shape.decoder, memory)
        self.combine = nn.Linear(shape.decoder + memory, shape.decoder)
        self.copy_query = nn.Linear(shape.decoder, memory)
        self.word_query = nn.Linear(shape.decoder, shape.embedding)
        self.word_bias = nn.Parameter(torch.zeros(shape.generated))
        if shape.hints:
            self.hints = nn.EmbeddingBag(HINT_KINDS * HINT_VALUES, shape.embedding, mode="sum")
            nn.init.normal_(self.hints.weight, std=0.2)
            self.next_word_weight = nn.Linear(shape.decoder, 1)

    def encode(self, source: Source) -> Encoded:
        real = source.ids != PAD
        inputs = self._embed(source.ids)
        if self.shape.hints:
            inputs = inputs + self.hints(source.hints.flatten(0, 1)).view_as(inputs)
        # Reversing each row within its own length keeps padding out, and is faster than packing on a CPU.
        rightwards = self.rightwards(inputs)[0]
        leftwards = _reverse(self.leftwards(_reverse(inputs, real))[0], real)
        memory = torch.cat([rightwards, leftwards], -1)
        peaks = memory.masked_fill(~real.unsqueeze(-1), -1).max(1).values
        return Encoded(source, memory, (~real * NEVER)[:, None, None], self.bridge(peaks).tanh())

    def read(self, encoded: Encoded, labels: Tensor, state: Tensor | None = None) -> Steps:
        """Feed words to the decoder, each with the encoder's view of it: all that an unknown word has."""
        source = encoded.source
        places = ((labels.unsqueeze(-1) == source.labels[:, None, None]) & (encoded.padding == 0)).float()
        in_context = _weigh(places, encoded.memory) / places.sum(-1, keepdim=True).clamp(min=1)
        copied = source.ids.gather(1, (labels - self.shape.generated).clamp(min=0).flatten(1))
        ids = torch.where(labels < self.shape.generated, labels, copied.view_as(labels))
        inputs = torch.cat([self._embed(ids), in_context], -1)
        if state is None:
            state = encoded.summary.unsqueeze(1).expand(-1, labels.size(1), -1)
        states = self.decoder(inputs.flatten(0, 1), state.flatten(0, 1).unsqueeze(0).contiguous())[0]
        return Steps(states.unflatten(0, labels.shape[:2]), places)

    def read_phrases(self, encoded: Encoded, targets: Tensor) -> Steps:
        """The steps at which the decoder would write `targets`."""
        return self.read(encoded, nn.functional.pad(targets[..., :-1], (1, 0), value=START))

    def history(self, encoded: Encoded, steps: Steps, targets: Tensor) -> History | None:
        """The history before each phrase and after the last. This network keeps none."""
        return None

    def loss(self, source: Source, targets: Tensor) -> Tensor:
        """The negative log-likelihood of the phrases, summed."""
        encoded = self.encode(source)
        steps = self.read_phrases(encoded, targets)
        history = self.history(encoded, steps, targets)
        outputs, copying = self._outputs(encoded, steps, history and history.of(slice(-1)))
        real = targets != PAD
        labels, copying, generating = targets[real].unsqueeze(1), copying[real], self._generate(outputs[real])
        by_copying = copying.masked_fill(source.labels[real.nonzero()[:, 0]] != labels, NEVER)
        by_generating = generating.gather(1, labels.clamp(max=self.shape.generated - 1))
        by_generating = by_generating.masked_fill(labels >= self.shape.generated, NEVER)
        right = torch.cat([by_generating, by_copying], 1).logsumexp(1)
        return (torch.logaddexp(generating.logsumexp(1), copying.logsumexp(1)) - right).sum()

    def probabilities(self, encoded: Encoded, steps: Steps, history: History | None) -> Tensor:
        """The probability of each label: that of generating its word, plus that of copying it."""
        outputs, copying = self._outputs(encoded, steps, history)
        both = torch.cat([self._generate(outputs), copying], -1).softmax(-1)
        copied = both[..., self.shape.generated :].clone()
        both[..., self.shape.generated :] = 0
        return both.scatter_add_(-1, encoded.source.labels[:, None, None].expand_as(copied), copied)

    def _outputs(self, encoded: Encoded, steps: Steps, history: History | None) -> tuple[Tensor, Tensor]:
        """The decoder's output at each step, and its score for copying each token."""
        attention = self._attention(encoded, steps)
        if history:
            attention = attention + self._coverage(steps.states, history.coverage)
        context = _weigh(attention.softmax(-1), encoded.memory)
        combined = self.combine(self.dropout(torch.cat([steps.states, context], -1)))
        if history:
            combined = combined + self._review(steps.states, history)
        outputs = combined.tanh()
        return outputs, attention + _match(self.copy_query(outputs), encoded.memory)

    def _attention(self, encoded: Encoded, steps: Steps) -> Tensor:
        scores = _match(self.attention_query(steps.states), encoded.memory) + encoded.padding
        if self.shape.hints:
            comes_next = nn.functional.pad(steps.places[..., :-1], (1, 0))
            scores = scores + self.next_word_weight(steps.states) * comes_next
        return scores

    def _generate(self, outputs: Tensor) -> Tensor:
        words = self.embedding.weight[: self.shape.generated]
        return nn.functional.linear(self.word_query(outputs), words, self.word_bias)

    def _embed(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self.word_dropout, UNKNOWN)
        embedded = self.embedding(ids) * INPUT_GAIN
        # One mask for a whole sequence: drawing one a token would take a tenth of the time on a CPU.
        return embedded * self.dropout(torch.ones_like(embedded[..., :1, :]))


class CorrelationNetwork(CopyNetwork):
    """Adds coverage and review. Both start at zero, so a trained CopyNetwork is a valid starting point."""

    def __init__(self, shape: Shape, dropout: float = 0.0, word_dropout: float = 0.0) -> None:
        super().__init__(shape, dropout, word_dropout)
        self.coverage_weight = nn.Linear(shape.decoder, 1)
        self.review_query = nn.Linear(shape.decoder, shape.decoder)
        self.review_output = nn.Linear(shape.decoder, shape.decoder, bias=False)
        for parameter in (*self.coverage_weight.parameters(), self.review_output.weight):
            nn.init.zeros_(parameter)

    def history(self, encoded: Encoded, steps: Steps, targets: Tensor) -> History:
        real = targets != PAD
        coverage = [torch.zeros_like(encoded.padding[:, 0])]
        phrases = (tensor.unbind(1) for tensor in (self._attention(encoded, steps), steps.states, real))
        for scores, states, counted in zip(*phrases, strict=True):
            attention = (scores + self._coverage(states, coverage[-1])).softmax(-1)
            coverage.append(coverage[-1] + counted.unsqueeze(1).float() @ attention)
        order = torch.arange(targets.size(1) + 1, device=targets.device)
        earlier = order[:-1].repeat_interleave(targets.size(2)) < order.unsqueeze(1)
        hidden = ~(earlier & real.flatten(1).unsqueeze(1)) * NEVER
        # An empty slot is always in view, for a phrase that has nothing to review.
        states = nn.functional.pad(steps.states.flatten(1, 2), (0, 0, 1, 0))
        return History(torch.stack(coverage, 1), states, nn.functional.pad(hidden, (1, 0)).unsqueeze(2))

    def _coverage(self, states: Tensor, coverage: Tensor) -> Tensor:
        return self.coverage_weight(states) * coverage.clamp(min=1e-6).sqrt()

    def _review(self, states: Tensor, history: History) -> Tensor:
        scores = _match(self.review_query(states), history.states) + history.hidden
        return self.review_output(_weigh(scores.softmax(-1), history.states))


NETWORKS: dict[str, type[CopyNetwork]] = {"copyrnn": CopyNetwork, "corrrnn": CorrelationNetwork}


def _match(queries: Tensor, memory: Tensor) -> Tensor:
    return torch.einsum("dpsf,dtf->dpst", queries, memory)


def _weigh(weights: Tensor, memory: Tensor) -> Tensor:
    return torch.einsum("dpst,dtf->dpsf", weights, memory)


def _reverse(sequences: Tensor, real: Tensor) -> Tensor:
    documents, tokens = real.shape
    mirrored = (real.sum(1, keepdim=True) - 1 - torch.arange(tokens, device=real.device)) % tokens
    rows = mirrored + tokens * torch.arange(documents, device=real.device).unsqueeze(1)
    return sequences.flatten(0, 1).index_select(0, rows.flatten()).view(documents, tokens, -1)
