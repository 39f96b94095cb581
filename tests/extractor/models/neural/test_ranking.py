import itertools

import pytest

from extractor.models.neural.rnn import CopyRNN, CorrRNN
from extractor.models.neural.words import END, Passage
from tests.extractor.models.neural.task import examples, phrases, untagged

both = pytest.mark.parametrize("model", [CopyRNN, CorrRNN])
TEXT = "we show about zyzzyva , that works purring about quokka axolotl , in wombat cases"


@both
def test_copies_words_that_it_never_saw(trained, model):
    assert not any("zyzzyva" in example.document.text for example in examples(900))
    assert {"zyzzyva", "quokka axolotl"} <= set(phrases(model(trained[model]), TEXT)[:3])


@both
@pytest.mark.parametrize(("cue", "topic"), [("purring", "feline studies"), ("barking", "canine research")])
def test_generates_a_phrase_that_the_text_lacks(trained, model, cue, topic):
    assert topic in phrases(model(trained[model]), TEXT.replace("purring", cue))[:3]


@both
def test_a_copied_phrase_keeps_the_authors_spelling(trained, model):
    assert "Quokka AXOLOTL" in phrases(
        model(trained[model]), TEXT.replace("quokka axolotl", "Quokka AXOLOTL")
    )


@both
def test_phrases_are_distinct_words_with_falling_scores(trained, model):
    texts, scores = zip(*model(trained[model]).rank(untagged(TEXT)), strict=True)
    assert len(set(texts)) == len(texts) > 10
    assert all(text.replace(" ", "").isalpha() for text in texts)
    assert list(scores) == sorted(scores, reverse=True)


@both
@pytest.mark.parametrize("text", ["", "?! ...", "-"])
def test_a_text_without_words_has_no_phrases(trained, model, text):
    assert phrases(model(trained[model]), text) == []


def test_only_the_opening_of_a_long_document_is_read(trained):
    model = CopyRNN(trained[CopyRNN], max_tokens=len(TEXT.split()))
    assert phrases(model, TEXT + " about narwhal ," * 50_000) == phrases(model, TEXT)


@pytest.mark.parametrize("mechanism", ["coverage", "review"])
def test_coverage_and_review_each_change_the_decoding_after_the_first_phrase(trained, mechanism):
    neither = {"coverage": False, "review": False}
    plain = CorrRNN(trained[CorrRNN], **neither).rank(untagged(TEXT))
    alone = CorrRNN(trained[CorrRNN], **neither | {mechanism: True}).rank(untagged(TEXT))
    full = CorrRNN(trained[CorrRNN]).rank(untagged(TEXT))
    without = CorrRNN(trained[CorrRNN], **{mechanism: False}).rank(untagged(TEXT))
    assert plain[0] == alone[0] == full[0]
    assert [p.text for p in alone[:20]] != [p.text for p in plain[:20]]
    assert [p.text for p in without[:20]] != [p.text for p in full[:20]]


@pytest.mark.parametrize(("model", "rounds"), [(CopyRNN, 0), (CorrRNN, 3)])
def test_a_batch_of_documents_ranks_as_each_does_alone(trained, model, rounds):
    from extractor.models.neural.generator import Generator

    generator = Generator(trained[model], "cpu", 400)
    texts = [TEXT, "", "barking about narwhal ,"]
    for text, together in zip(texts, generator.rank(texts, 10, rounds), strict=True):
        alone = generator.rank([text], 10, rounds)[0]
        assert dict(together[:5]) == pytest.approx(dict(alone[:5]), rel=1e-3)


def test_beam_search_finds_the_probabilities_that_training_gives_to_every_short_phrase(trained):
    import torch

    from extractor.models.neural.generator import Generator
    from extractor.models.neural.search import beam_search

    generator = Generator(trained[CopyRNN], "cpu", 400)
    network, codec, passages = generator.network, generator.codec, [Passage.of(TEXT)]
    source = codec.source(passages)
    words = ["zyzzyva", "quokka", "axolotl", "feline", "studies", "works"]
    allowed = torch.zeros(1, codec.generated + len(passages[0].words))
    allowed[0, codec.targets(passages, [[words]]).flatten()] = 1
    allowed[0, END] = 0
    with torch.no_grad():
        found = beam_search(network, network.encode(source), None, allowed, width=36, best=1000)[0]
        chances = {tuple(codec.word(n, passages[0]) for n in labels): chance for labels, chance in found}
        for phrase in [*itertools.product(words), *itertools.product(words, words)]:
            exact = (-network.loss(source, codec.targets(passages, [[phrase]]))).exp().item()
            assert chances[phrase] == pytest.approx(exact, rel=1e-3)
