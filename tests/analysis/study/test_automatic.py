"""The page "Automatic against human" and its numbers, on studies whose answer is built in."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from analysis.benchmark import gallina
from analysis.report import section_html
from analysis.study import gold, similarities
from analysis.study.export.records import DocumentRecord
from analysis.study.results import results, results_json
from analysis.study.sections.gold import sections
from extractor.errors import ModelError
from tests.analysis.study.worked_example import A, Draft, G, worked_example


class StandInEncoder:
    """Finds a phrase near the gold if its name says so."""

    signature = "stand-in@1"

    def prepare(self, texts):
        pass

    def nearest(self, phrases, gold, stemmed, language):
        return np.array([1.0 if "gold" in phrase else 0.8 if "near" in phrase else 0.2 for phrase in phrases])


@pytest.fixture(autouse=True)
def loads(monkeypatch, tmp_path):
    """An entry for each time that the encoder was loaded."""
    loads = []
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("KEYJURY_ENCODER", raising=False)
    monkeypatch.setattr(similarities, "_failures", {})
    monkeypatch.setattr(similarities, "Encoder", lambda: loads.append(1) or StandInEncoder())
    return loads


def study(mixes, accepts=lambda phrase: "far" not in phrase, documents=8, **settings):
    """`mixes` has each extractor's numbers of gold, near and far phrases. They vary a little by document."""
    draft = Draft(tuple(mixes), settings)
    draft.judge("judge-1")
    for number in range(documents):
        lists = {}
        for place, (name, (golden, near, far)) in enumerate(mixes.items()):
            more = (number >> place) % 2
            kinds = ["gold"] * (golden + more) + ["near"] * near + ["far"] * (far - more)
            lists[name] = [f"{name} {kind} {rank}" for rank, kind in enumerate(kinds)]
        phrases = [phrase for each in lists.values() for phrase in each]
        draft.document(f"d{number}", 100, lists, keywords=["any", *(p for p in phrases if "gold" in p)])
        draft.review("judge-1", f"d{number}", {phrase: A if accepts(phrase) else G for phrase in phrases})
    return draft


def numbers_of(draft, tmp_path, **filters):
    return json.loads(results_json(draft.selection(tmp_path, **filters)))["gold"]


def page_of(draft, tmp_path, **filters):
    shown = sections(draft.selection(tmp_path, **filters), lambda _: "")
    return {section.id: str(section_html(section)) for section in shown}


REVERSING = {"x": (0, 7, 3), "y": (3, 0, 7), "z": (1, 2, 7)}  # judges: x, then y and z alike


def test_a_score_that_sees_what_judges_see_is_recommended(tmp_path):
    numbers = numbers_of(study(REVERSING), tmp_path)
    assert (numbers["recommended"], numbers["encoder"]) == ("semantic", "stand-in@1")
    assert numbers["sentence"].startswith("Use the semantic score (AUC 1.00")
    assert numbers["sentence"].endswith("keeps the judges’ order wherever they tell two extractors apart.")
    assert numbers["exact_misses"] == approx(9 / 14.5)


def test_a_reversal_counts_only_where_the_judges_tell_the_two_apart(tmp_path):
    numbers = numbers_of(study(REVERSING), tmp_path)
    orders = {frozenset((p["first"], p["second"])): p["order"] for p in numbers["scores"]["exact"]["pairs"]}
    assert (orders[frozenset("xy")], orders[frozenset("yz")]) == ("reversed", "open")
    finding = "Exact matching puts y above x (by 30.0 points), while the judges do the reverse (by 40.0)."
    assert finding in page_of(study(REVERSING), tmp_path)["score-pairs"]


def test_tau_is_scipys_and_its_interval_leaves_unsettled_pairs_open(tmp_path):
    numbers = numbers_of(study(REVERSING), tmp_path)
    people, exact = ([each[key] for each in numbers["extractors"].values()] for key in ("human", "exact"))
    assert numbers["scores"]["exact"]["tau"] == approx(stats.kendalltau(people, exact).statistic)
    assert numbers["scores"]["semantic"]["tau_interval"] == approx([1 / 3, 1])


@pytest.mark.parametrize("measure", ["yield", "precision"])
def test_a_score_that_equals_the_verdicts_gives_the_comparisons_differences(tmp_path, measure):
    draft = study({"x": (7, 0, 6), "y": (1, 0, 3)}, primary_measure=measure)
    numbers = results(draft.selection(tmp_path))
    (expected,), (exact,) = numbers["comparison"]["pairs"], numbers["gold"]["scores"]["exact"]["pairs"]
    assert numbers["gold"]["pairs"] == [expected]
    assert exact == expected | {"order": "same"}


def test_exact_matching_gives_a_benchmarks_precision_and_strict_matching_does_not_stem(tmp_path):
    phrases, items = (
        ["neural networks", "neural networking", "graphs", "tree"],
        [["neural network"], ["tree"]],
    )
    draft = Draft(("x",))
    draft.judge("judge-1")
    draft.document("d", 100, {"x": phrases}, gold=items)
    draft.review("judge-1", "d", dict.fromkeys(phrases, A))
    found = numbers_of(draft, tmp_path)["extractors"]["x"]
    assert (found["exact"], found["strict"]) == (gallina.score(phrases, items).precision, 1 / 4)


@pytest.mark.parametrize(
    ("draft", "words", "recommended"),
    [
        (study({"x": (4, 0, 6)}), "the data cannot tell it from fair matching, relaxed matching or", "exact"),
        (study(REVERSING, lambda p: p[-1] in "02468"), "No automatic score agrees well", None),
        (study(REVERSING, lambda _: True), "The judges accepted every phrase", None),
        (study(REVERSING, lambda _: False), "The judges rejected every phrase", None),
        (study(REVERSING, documents=1), "too little data", None),
        (study(REVERSING, simulated=True), "simulated, so this is an example and no finding", None),
    ],
    ids=["alike", "unrelated", "all accepted", "all rejected", "one document", "simulated"],
)
def test_the_sentence_says_no_more_than_the_data(tmp_path, draft, words, recommended):
    numbers = numbers_of(draft, tmp_path)
    assert words in numbers["sentence"]
    assert numbers["recommended"] == recommended
    assert numbers["sentence"] in page_of(draft, tmp_path)["which-score"]


@pytest.mark.parametrize(
    ("mixes", "ending"),
    [
        ({"x": (0, 9, 1), "y": (3, 0, 7), "z": (0, 9, 1)}, "so leave the ranking of extractors to them."),
        (
            {"x": (0, 9, 1), "y": (3, 0, 7), "z": (5, 9, 9)},
            "which exact matching, fair matching and relaxed matching keep.",
        ),
    ],
)
def test_a_score_that_separates_best_but_ranks_otherwise_comes_with_a_warning(tmp_path, mixes, ending):
    draft = study(mixes, lambda phrase: "gold" in phrase or "z near" in phrase)
    sentence = numbers_of(draft, tmp_path)["sentence"]
    assert sentence.startswith("Use the semantic score")
    assert sentence.endswith(f"but it reverses the judges’ preference for y over x, {ending}")


def test_a_constant_score_has_a_coins_auc_and_nothing_else(tmp_path):
    draft = study(REVERSING)
    for document in next(rows for rows in draft.rows.values() if rows and "keywords" in rows[0]):
        document["keywords"] = ["elsewhere"]
    exact = numbers_of(draft, tmp_path)["scores"]["exact"]
    assert [exact[key] for key in ("auc", "auc_interval", "correlation", "tau")] == [0.5, None, None, None]
    assert "Every phrase gets the same from exact matching" in page_of(draft, tmp_path)["score-separation"]


def test_verdicts_that_count_as_neither_are_left_out(tmp_path):
    scale = [
        {"key": A, "label": "Yes", "counts_as": "accept"},
        {"key": G, "label": "?", "counts_as": "neither"},
    ]
    draft = study(REVERSING, verdicts=scale)
    assert "accepted every phrase" in numbers_of(draft, tmp_path)["sentence"]
    assert "leaves out 124 verdicts" in page_of(draft, tmp_path)["which-score"]
    unsure = study(REVERSING, lambda _: False, verdicts=scale)
    assert "No verdict accepts or rejects" in page_of(unsure, tmp_path)["which-score"]
    assert numbers_of(unsure, tmp_path)["exact_misses"] is None


def test_the_authors_list_is_in_no_number(tmp_path):
    mixes = {"x": (1, 4, 5), "y": (3, 0, 7)}
    with_authors = study(mixes | {"authors": (8, 0, 1)})
    assert numbers_of(with_authors, tmp_path) == numbers_of(study(mixes), tmp_path)
    assert "matched with itself" in page_of(with_authors, tmp_path, extractor="authors")["gold"]


def test_one_extractor_has_no_order(tmp_path):
    page = page_of(study(REVERSING), tmp_path, extractor="x")
    assert "score-separation" in page and not {"score-pairs", "score-order"} & page.keys()
    assert "the phrases of x alone" in page["which-score"]


def test_a_sample_holds_for_every_number_and_is_named(tmp_path, monkeypatch):
    whole = numbers_of(study(REVERSING, documents=6), tmp_path)
    monkeypatch.setattr(gold, "MAX_DOCUMENTS", 6)
    assert numbers_of(study(REVERSING), tmp_path) == whole | {"sampled": True}
    assert "no random sample" in page_of(study(REVERSING), tmp_path)["which-score"]


def test_the_encoder_works_once(tmp_path, loads):
    draft = worked_example()
    assert "stand-in@1" in page_of(draft, tmp_path)["which-score"]
    assert "semantic" in results(draft.selection(tmp_path, extractor="y"))["gold"]["scores"]
    page_of(draft, tmp_path)
    assert len(loads) == 1
    (file,) = (tmp_path / "cache" / "similarities").iterdir()
    assert "cell" not in file.read_text()
    file.write_text("[1")
    assert "stand-in@1" in page_of(draft, tmp_path)["which-score"]


def test_an_encoder_that_is_turned_off_is_not_looked_for(tmp_path, monkeypatch, loads):
    monkeypatch.setenv("KEYJURY_ENCODER", "none")
    monkeypatch.setattr(similarities, "revision_of", loads.append)
    assert "KEYJURY_ENCODER is “none”" in numbers_of(worked_example(), tmp_path)["semantic_missing"]
    assert not loads


def test_a_cache_that_cannot_be_written_loses_no_score(tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert "semantic" in numbers_of(worked_example(), tmp_path)["scores"]


@pytest.mark.parametrize(
    ("error", "why"),
    [(ModelError("Check the connection."), "Check the connection."), (KeyError(), "The encoder failed")],
)
def test_without_the_encoder_the_page_says_why_and_does_not_try_again(
    tmp_path, monkeypatch, loads, error, why
):
    def failing():
        loads.append(1)
        raise error

    monkeypatch.setattr(similarities, "Encoder", failing)
    for _ in range(2):
        page = page_of(study(REVERSING), tmp_path)
        assert "Leaving aside the semantic score, which is missing, no automatic" in page["which-score"]
        assert f"The semantic score is missing. {why}" in page["which-score"]
        assert "Exact" in page["score-separation"] and "Semantic" not in page["score-separation"]
    assert len(loads) == 1


def name_another_encoder(monkeypatch):
    monkeypatch.setenv("KEYJURY_ENCODER", "stand-in")
    monkeypatch.setattr(similarities, "revision_of", lambda source: "1")


def test_the_default_encoder_scores_only_english_documents_and_a_named_one_all(tmp_path, monkeypatch, loads):
    draft = study({"x": (1, 2, 3), "y": (2, 2, 2)}, documents=12)
    for row in draft.rows[DocumentRecord][8:]:
        row["language"] = "fr"
    french = numbers_of(draft, tmp_path, language="fr")
    assert "made for English, and not for French" in french["semantic_missing"]
    assert not loads
    assert "english" not in french

    both = numbers_of(draft, tmp_path)
    assert (both["documents"], list(both["scores"])) == (12, ["exact", "fair", "relaxed"])
    assert both["english"] == numbers_of(draft, tmp_path, language="en")
    assert (both["english"]["documents"], both["english"]["scores"]["semantic"]["auc"]) == (8, 1)
    page = {section.id: section for section in sections(draft.selection(tmp_path), lambda _: "")}
    assert page["score-separation-english"].table.rows[-1][0] == "Semantic"

    name_another_encoder(monkeypatch)
    named = numbers_of(draft, tmp_path)
    assert named["scores"]["semantic"]["auc"] == 1
    assert "english" not in named


def test_a_similarity_that_was_stored_for_one_language_does_not_serve_another(monkeypatch):
    name_another_encoder(monkeypatch)
    english = gold.JudgedList(["nationaux"], gold.Gold([["national"]], False))
    assert similarities.encoded([english]).values == similarities.stored([english]).values == [0.2]
    assert similarities.stored([english._replace(language="fr")]).values is None
