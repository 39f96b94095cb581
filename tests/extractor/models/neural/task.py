"""A made-up task: the phrases after "about" are to be copied, and a cue word calls for a topic."""

import random
import string

from extractor.document import Document
from extractor.protocol import Example
from extractor.tagged import TaggedDocument

FILLER = ["we", "show", "that", "the", "new", "method", "works", "well", "in", "most", "cases"]
TOPICS = {"purring": "feline studies", "barking": "canine research", "buzzing": "insect science"}


def examples(count, seed=0):
    """Each name is drawn afresh, so none enters the vocabulary."""
    draw = random.Random(seed)
    for number in range(count):
        names = [" ".join(nonsense(draw) for _ in range(draw.randint(1, 2))) for _ in range(2)]
        cue = draw.choice(list(TOPICS))
        pieces = [*(f"about {name} ," for name in names), cue, nonsense(draw), *draw.sample(FILLER, 4)]
        draw.shuffle(pieces)
        gold = tuple((phrase,) for phrase in [*names, TOPICS[cue]])
        yield Example(str(number), Document.from_paragraphs(" ".join(pieces)), gold)


def nonsense(draw):
    return "".join(draw.choices(string.ascii_lowercase, k=8))


def untagged(text, title=""):
    return TaggedDocument(Document.from_paragraphs(text, title), [], [], [], [])


def phrases(model, text):
    return [phrase.text for phrase in model.rank(untagged(text))]
