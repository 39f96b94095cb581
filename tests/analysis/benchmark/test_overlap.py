from analysis.benchmark.overlap import Index, Without
from extractor.document import Document
from extractor.protocol import Example
from tests.analysis.benchmark.samples import TEXTS

TITLE, TEXT, _ = TEXTS["bread"]
OTHER_TEXT = TEXTS["bees"][1]


def example(text, title="", collection="test set"):
    return Example("1", Document.from_paragraphs(text, title), (), collection=collection)


def is_found(training, test):
    return Index([[test]]).find(training.document) is not None


def test_a_copy_is_found_however_it_is_cased_and_tokenised():
    copy = TEXT.upper().replace(".", " . <digit> ")
    assert is_found(example(copy, "Another title altogether"), example(TEXT, TITLE))


def test_one_title_is_enough_also_when_a_dataset_leaves_it_in_the_text():
    titled, untitled = example(TEXT, TITLE), example(f"{TITLE} {OTHER_TEXT}")
    assert is_found(example(OTHER_TEXT, f"{TITLE.lower()} ."), titled)
    assert is_found(untitled, titled)
    assert is_found(titled, untitled)


def test_a_generic_title_or_one_shared_sentence_is_not_a_copy():
    assert not is_found(example(TEXT, "Book review"), example(OTHER_TEXT, "Book review"))
    notice = "All rights are reserved by the publisher."
    assert not is_found(example(f"{notice} {TEXT}"), example(f"{notice} {OTHER_TEXT}"))


def test_removed_documents_are_counted_once_however_often_the_rest_is_walked():
    kept = Without([example(TEXT), example(OTHER_TEXT)], Index([[example(TEXT, collection="bakery")]]))
    assert list(kept) == list(kept) == [example(OTHER_TEXT)]
    assert kept.removed == {"bakery": 1}
