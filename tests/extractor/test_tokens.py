import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.tokens import sentence_ends, split, tokenize

TERMS = [
    "COVID-19", "p53", "C++", "C++11", "C#", "A*", ".NET", "Node.js", "α-synuclein", "out-of-print", "CD4+",
    "Na+/K+-ATPase", "5′-UTR", "TCP/IP", "R&D", "O'Brien", "Bose–Einstein", "1,000.50", "U.S.-based",
    "<digit>", "cafe\u0301", "https://example.org/a?b=1", "judge-1@example.org",
]  # fmt: skip


def sentences(text):
    words, spaces = split(text)
    ends = list(sentence_ends(words, spaces))
    return [" ".join(words[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


@pytest.mark.parametrize("term", TERMS)
def test_a_term_stays_one_token_whatever_stands_around_it(term):
    assert tokenize(f"of {term}, and {term}.") == ["of", term, ",", "and", term, "."]


def test_clitics_and_dashes_are_split_off():
    assert tokenize("Crohn’s isn't rare—really") == ["Crohn", "’s", "is", "n't", "rare", "—", "really"]


def test_text_that_is_tokenised_already_keeps_its_tokens():
    assert " ".join(tokenize("Today 's `` net '' -LRB- e.g. -RRB- .")) == "Today 's `` net '' ( e.g. ) ."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We use vitamin D. Patients recover.", ["We use vitamin D .", "Patients recover ."]),
        ("In E. coli (Fig. 2) it grows.", ["In E. coli ( Fig. 2 ) it grows ."]),
        ("It left the U.S. The end came.", ["It left the U.S.", "The end came ."]),
        ('He said "stop." "Why?" she asked', ['He said " stop . "', '" Why ? "', "she asked"]),
        ("a lost space.We go on", ["a lost space .", "We go on"]),
        ("lower case . still splits .", ["lower case .", "still splits ."]),
    ],
)
def test_sentences_end_at_full_stops_but_not_at_abbreviations(text, expected):
    assert sentences(text) == expected


@given(st.text(st.sampled_from("aB1 .,-+#'’/@α\n") | st.characters()))
def test_tokens_and_spaces_give_the_text_back(text):
    words, spaces = split(text)
    assert "".join(w + " " * s for w, s in zip(words, spaces, strict=True)).split() == text.split()


def test_an_endless_abbreviation_is_cut_up_rather_than_searched_again_and_again():
    assert max(map(len, tokenize("A." * 50_000))) <= 16
