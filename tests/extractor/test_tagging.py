import spacy

from extractor.document import Block, BlockKind, Document
from extractor.pipeline import pipeline_folder
from extractor.tagger import PASSAGE_TOKENS
from extractor.tagging import from_sentences, tag, tag_many


def tags_of(text):
    tagged = tag(Document.from_paragraphs(text))
    return dict(zip(tagged.words, tagged.tags, strict=True))


def test_plain_text_gets_the_tags_of_the_whole_spacy_pipeline():
    text = "The committee rejected two ambitious proposals, because its members feared rising costs."
    expected = [token.tag_ for token in spacy.load(pipeline_folder())(text)]
    assert tag(Document.from_paragraphs(text)).tags == expected


def test_a_word_that_comes_again_is_tagged_by_its_new_context():
    texts = ["They book a flight every month.", "She read the book, and the flight ended.", "Book it"] * 60
    nlp = spacy.load(pipeline_folder())
    document = Document("", tuple(Block(BlockKind.PARAGRAPH, text) for text in texts))
    assert tag(document).tags == [token.tag_ for doc in nlp.pipe(texts) for token in doc]


def test_whole_terms_are_nouns_or_adjectives_and_symbols_are_neither():
    tags = tags_of("A packet-switched network cut COVID-19 by 50% in cells that lack p53.")
    assert (tags["packet-switched"], tags["COVID-19"][:2], tags["p53"][:2]) == ("JJ", "NN", "NN")
    assert tags["%"] == "SYM"


def test_tokenised_lower_case_text_is_tagged_like_any_other():
    tags = tags_of("we compare <digit> methods -LRB- neural networks -RRB- on large graphs .")
    assert [tags[word] for word in ("<digit>", "(", "neural", "networks")] == ["CD", "-LRB-", "JJ", "NNS"]


def test_no_sentence_crosses_a_block_and_left_out_blocks_give_no_tokens():
    blocks = (
        Block(BlockKind.HEADING, "Face Recognition"),
        Block(BlockKind.PARAGRAPH, "Face recognition works"),
        Block(BlockKind.REFERENCE, "Author One, 2008."),
    )
    tagged = tag(Document("Faces", blocks))
    assert [(tagged.surface(start, end), kind) for start, end, kind in tagged.sentences] == [
        ("Faces", BlockKind.HEADING),
        ("Face Recognition", BlockKind.HEADING),
        ("Face recognition works", BlockKind.PARAGRAPH),
    ]
    assert tagged.title_end == 1


def test_a_sentence_longer_than_a_passage_is_tagged_to_its_end():
    tagged = tag(Document.from_paragraphs("It ends. " + "the big dog and " * PASSAGE_TOKENS + "the cats"))
    assert len(tagged.tags) == len(tagged.words) == 4 * PASSAGE_TOKENS + 5
    assert tagged.tags[-6:] == ["DT", "JJ", "NN", "CC", "DT", "NNS"]


def test_an_empty_document_has_no_tokens():
    assert [tagged.words for tagged in tag_many([Document("", ())])] == [[]]


def test_another_taggers_sentences_are_unescaped_and_know_their_title():
    sentences = [[("Waves", "NNS"), ("-LRB-", "-LRB-"), ("x", "NN")], [], [("Text", "NN")]]
    tagged = from_sentences(sentences, Document.from_paragraphs("Text", title="Waves (x"))
    assert (tagged.words, tagged.title_end, len(tagged.sentences)) == (["Waves", "(", "x", "Text"], 3, 2)
