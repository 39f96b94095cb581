"""Parts for spaCy's tagger that give the same tags with less work. They cannot be trained."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.attrs import ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

_NO_TOKENIZER = "keyjury.NoTokenizer.v1"
_MOST_REMEMBERED = 2**15  # words; about 20 MB


class TaggingOps(NumpyOps):
    def __init__(self) -> None:
        super().__init__(use_blis=False)  # NumPy's matrix product makes tagging twice as fast as thinc's

    def maxout(self, pieces: Any) -> tuple[Any, None]:
        """thinc's own also notes which piece won, which only training needs."""
        best = pieces[..., 0].copy()
        for piece in range(1, pieces.shape[-1]):
            np.maximum(best, pieces[..., piece], out=best)
        return best, None


class WordVectors:
    """Stands in for a `tok2vec`'s embedding layer, which is blind to context, and runs it once a word."""

    def __init__(self, tok2vec: Any) -> None:
        self._embed = tok2vec.get_ref("embed")
        self._known: dict[tuple[int, int], Any] = {}  # by the word's id, and whether a space follows it
        tok2vec.replace_node(self._embed, Model("word_vectors", self._forward))

    def forget(self) -> None:
        self._known.clear()

    def _forward(self, _: Any, docs: list[Doc], is_train: bool) -> tuple[list[Any], None]:
        if len(self._known) > _MOST_REMEMBERED:
            self.forget()
        keys = [(word, space) for doc in docs for word, space in doc.to_array([ORTH, SPACY]).tolist()]
        if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
            vocab = docs[0].vocab
            words = Doc(vocab, [vocab.strings[word] for word, _ in new], [bool(space) for _, space in new])
            self._known.update(zip(new, self._embed.predict([words])[0], strict=True))
        vectors = np.array([self._known[key] for key in keys])
        return np.split(vectors, np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)), None


def load(folder: Path, exclude: list[str]) -> tuple[Language, list[WordVectors]]:
    """The pipeline in a folder, fitted with these parts and without a tokenizer, which is slow to build."""
    nlp = spacy.load(folder, exclude=exclude, config={"nlp.tokenizer": {"@tokenizers": _NO_TOKENIZER}})
    models = [component.model for _, component in nlp.pipeline if hasattr(component, "model")]
    operations = TaggingOps()
    for model in models:
        for layer in model.walk():
            layer.ops = operations
    return nlp, [WordVectors(model) for model in models if model.has_ref("embed")]


@spacy.registry.tokenizers(_NO_TOKENIZER)
def _no_tokenizer() -> Callable[[Language], None]:
    return lambda nlp: None
