"""From a document to its tokens, sentences and parts of speech."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from extractor import languages
from extractor.document import Document
from extractor.languages import ENGLISH
from extractor.pipeline import pipeline_name
from extractor.tagged import Sentence, TaggedDocument
from extractor.tagger import PASSAGE_TOKENS, Passage, ensure_tagger, parts_of_speech
from extractor.tokens import BRACKET_ESCAPES, sentence_ends, split, tokenize

__all__ = [
    "TAGGER_VERSION", "ensure_tagger", "from_sentences", "tag", "tag_many", "tagger_version", "tokenize",
]  # fmt: skip


@cache
def tagger_version(language: str = ENGLISH) -> str:
    """The pipeline, then the version of our own rules. Caches of tags are keyed on it."""
    return f"{pipeline_name(language)}+1"


TAGGER_VERSION = tagger_version()


def tag(document: Document) -> TaggedDocument:
    """Tag the blocks that extractors get. No sentence crosses a block."""
    words: list[str] = []
    spaces: list[bool] = []
    sentences: list[Sentence] = []
    passages: list[Passage] = []
    for block in document.kept_blocks:
        block_words, block_spaces = split(block.text, document.language)
        ends = list(sentence_ends(block_words, block_spaces, document.language))
        sentences += (
            Sentence(len(words) + start, len(words) + end, block.kind)
            for start, end in zip([0, *ends], ends, strict=False)
        )
        passages += ((block_words[part], block_spaces[part]) for part in _passages(ends))
        words += block_words
        spaces += block_spaces
    tags = parts_of_speech(passages, document.language)
    languages.get(document.language).shape.mend(words, tags, sentences)
    title_end = len(tokenize(document.title, document.language))
    return TaggedDocument(document, words, tags, spaces, sentences, title_end)


def tag_many(documents: Iterable[Document]) -> Iterator[TaggedDocument]:
    """Tag documents one after another, holding only one in memory."""
    return map(tag, documents)


def _passages(ends: list[int]) -> Iterator[slice]:
    """Cut a block into pieces of bounded size, between sentences where it can."""
    start = previous = 0
    for end in ends:
        while end - start > PASSAGE_TOKENS:
            cut = previous if previous > start else start + PASSAGE_TOKENS
            yield slice(start, cut)
            start = cut
        previous = end
    if previous > start:
        yield slice(start, previous)


def from_sentences(
    sentences: Iterable[Sequence[Sequence[str]]], document: Document | None = None
) -> TaggedDocument:
    """Wrap sentences of (word, Penn tag) pairs that another tagger made."""
    words: list[str] = []
    tags: list[str] = []
    spans: list[Sentence] = []
    for sentence in filter(None, sentences):
        spans.append(Sentence(len(words), len(words) + len(sentence)))
        words += [BRACKET_ESCAPES.get(word, word) for word, _ in sentence]
        tags += [word_tag for _, word_tag in sentence]
    document = document or Document.from_paragraphs(" ".join(words))
    return TaggedDocument(document, words, tags, [True] * len(words), spans, _title_end(document, words))


def _title_end(document: Document, words: list[str]) -> int:
    """Count by letters and digits, since the other tagger may have split the title differently."""
    remaining = sum(map(str.isalnum, document.title))
    for position, word in enumerate(words):
        if remaining <= 0:
            return position
        remaining -= sum(map(str.isalnum, word))
    return len(words)
