"""Bring a document's title and first prose to the front: the networks learn from titles and abstracts."""

from extractor.document import Document
from extractor.readers.lexicon import LETTERS, MINOR_WORDS
from extractor.readers.structure.front_matter import is_notice, is_sentence
from extractor.stemming import stem

_HARMLESS_BLOCKS, _HARMLESS_WORDS = 4, 40  # a title, a subtitle, a heading, a sentence full of names
_COMPARED_BLOCKS = 10


def title_and_prose_first(document: Document) -> str:
    """The text, with a long run of names, addresses and numbers before the prose moved to its end.

    Readers leave those out, but datasets often keep them, and they may fill all that a network reads.
    """
    blocks = [block.text for block in document.kept_blocks]
    after_title = range(bool(document.title), len(blocks))
    start = next((at for at in after_title if is_sentence(blocks[at]) and not is_notice(blocks[at])), 0)
    front, prose = blocks[:start], blocks[start:]
    if len(front) <= _HARMLESS_BLOCKS or sum(len(text.split()) for text in front) <= _HARMLESS_WORDS:
        return document.text
    title = front.pop(0 if document.title else _likeliest_title(front, prose))
    return "\n\n".join([title, *prose, *front])


def _likeliest_title(front: list[str], prose: list[str]) -> int:
    topics = _stems(" ".join(prose[:_COMPARED_BLOCKS]))
    return max(range(len(front)), key=lambda at: len(_stems(front[at]) & topics))


def _stems(text: str) -> set[str]:
    return {stem(word) for word in LETTERS.findall(text.lower()) if word not in MINOR_WORDS}
