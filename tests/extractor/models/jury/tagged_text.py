"""Documents written as word/TAG pairs, so that a rule is tested apart from the tagger."""

from extractor.tagging import from_sentences


def tagged(*sentences):
    """A word without a tag is a determiner, which ends any phrase."""
    return from_sentences(
        [pair.rsplit("/", 1) if "/" in pair else (pair, "DT") for pair in sentence.split()]
        for sentence in sentences
    )
