import pytest

from studyapp.models import Phrase
from studyapp.reviews.contexts import contexts_of
from studyapp.reviews.progress import required_items
from studyapp.studies.extractors import authors_config, upload_predictions
from studyapp.studies.list_size import core_size
from tests.studies import SHORT_TEXT, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db


def ranks_shown(review):
    return list(required_items(review).values_list("phrase__rankings__rank", flat=True))


def predictions(name, *phrases):
    listed = ", ".join(f'"{phrase}"' for phrase in phrases)
    return upload_predictions(f'{{"id": "paper", "predictions": [{listed}]}}'.encode(), f"{name}.jsonl")


@pytest.mark.parametrize(("words", "size"), [(4, 10), (500, 15), (3720, 40), (5128, 47), (81_668, 100)])
def test_the_core_list_grows_with_the_root_of_the_length(words, size):
    assert core_size(words) == size


def test_each_judge_gets_the_core_list_in_an_order_of_their_own():
    study = make_study()
    first, second = (ranks_shown(make_review(make_participant(study))) for _ in range(2))
    assert sorted(first) == sorted(second) == list(range(1, 19))
    assert sorted(first) != first != second


def test_a_study_can_show_its_top_n_in_ranked_order():
    study = make_study(list_policy="top", top_n=7, order="ranked")
    assert ranks_shown(make_review(make_participant(study))) == [1, 2, 3, 4, 5, 6, 7]


def test_a_study_can_require_every_candidate():
    review = make_review(make_participant(make_study(list_policy="all")))
    assert len(ranks_shown(review)) == review.document.runs.get().candidates > 100


def test_phrases_that_differ_in_a_greek_letter_or_a_digit_stay_distinct():
    given = ["α-synuclein", "β-synuclein", "type 1 diabetes", "type 2 diabetes", "cell cycle", "Cell-cycles"]
    review = make_review(make_participant(make_study(extractors=[predictions("mine", *given)])), SHORT_TEXT)
    assert sorted(item.phrase.text for item in required_items(review)) == sorted(given[:5])


def test_a_phrase_that_two_extractors_return_is_judged_once_and_credited_to_both():
    one = predictions("one", "TIDAL-TURBINE", "rotor blades")
    two = predictions("two", "Renewable Energy", "tidal turbines")
    review = make_review(make_participant(make_study(extractors=[one, two])), SHORT_TEXT)
    credits = {
        item.phrase.text: sorted(item.phrase.rankings.values_list("run__config__name", "rank"))
        for item in required_items(review)
    }
    assert credits == {
        "tidal turbines": [("one", 1), ("two", 2)],
        "rotor blades": [("one", 2)],
        "renewable energy": [("two", 1)],
    }
    assert required_items(review).count() == 3


def test_the_authors_keywords_join_the_pool_only_where_a_paper_lists_them():
    judge = make_participant(make_study(extractors=["mprank", authors_config()]))
    with_keywords, without = make_review(judge), make_review(judge, SHORT_TEXT)
    assert with_keywords.document.runs.get(config__name="authors").list_size == 5
    assert not without.document.runs.filter(config__name="authors").exists()


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("It rains. Then the tide turns. Boats leave.", "Then the [tide] turns."),
        (
            "Heading\n\nSee Fig. A by X. Y for the tide, e.g. Here. Next.",
            "See Fig. A by X. Y for the [tide], e.g. Here.",
        ),
        ("Calm seas\n\ntide tables\n\nMore", "[tide] tables"),
    ],
)
def test_a_context_is_the_sentence_around_the_phrase(text, sentence):
    start = text.index("tide")
    (context,) = contexts_of(Phrase(spans=[[start, start + 4]]), text)
    assert f"{context.before}[{context.match}]{context.after}" == sentence


def test_an_endless_sentence_is_cut_between_words():
    text = "water " * 100 + "tide" + " water" * 100
    (context,) = contexts_of(Phrase(spans=[[600, 604]]), text)
    assert set("".join(context).split()) == {"…", "water", "tide"}
    assert len("".join(context)) < 400
