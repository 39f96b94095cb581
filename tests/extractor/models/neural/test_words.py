from collections import Counter

from extractor.models.neural.words import MARKS, Passage, Vocabulary


def test_raw_text_and_kp20ks_tokenised_text_give_the_same_words():
    raw, tokenised = "Real-time C++ (in <digit> steps).", "real time c++ ( in <digit> steps ) ."
    assert Passage.of(raw).words == Passage.of(tokenised).words == tokenised.split()


def test_a_phrase_is_spelled_as_in_running_text_and_never_crosses_a_paragraph():
    passage = Passage.of("Real-Time XML Search\n\nEngines for real-time XML search are fast.")
    assert passage.spell(("real", "time", "xml", "search")) == "real-time XML search"
    assert passage.spell(("search", "engines")) == "search engines"


def test_the_vocabulary_puts_the_words_of_keyphrases_first_and_leaves_out_those_seen_once():
    in_texts, in_gold = Counter(the=90, of=50, graph=9, rare=1), Counter(mining=3, graph=5, theory=2)
    vocabulary = Vocabulary.choose(in_texts, in_gold, size=100, generated=len(MARKS) + 2)
    assert vocabulary.words[len(MARKS) :] == ["graph", "mining", "the", "of"]
