from extractor.document import Document
from extractor.protocol import Example
from extractor.tagging import from_sentences


def slashed(text):
    """Read "deep/JJ net/NN of | other/NN": a bar ends a sentence, and a bare word is a preposition."""
    return from_sentences(
        [token.rsplit("/", 1) if "/" in token else (token, "IN") for token in sentence.split()]
        for sentence in text.split("|")
    )


def example(text, *gold, **fields):
    return Example(
        text, Document("", ()), tuple((phrase,) for phrase in gold), tagged=slashed(text), **fields
    )
