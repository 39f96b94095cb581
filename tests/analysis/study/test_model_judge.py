"""A model's verdicts against people's."""

import json

import krippendorff
import numpy as np
import pytest

from analysis.report import section_html
from analysis.study.datasheet import datasheet
from analysis.study.export.reading import BadExport
from analysis.study.export.records import JudgmentRecord, ModelVerdictRecord
from analysis.study.model_judge import as_json
from analysis.study.results import results
from analysis.study.sections import model_judge as page
from analysis.study.sections import pages
from tests.analysis.study.worked_example import MARCH, A, G, N, crossed_study, worked_example


def judged_by(draft, name, verdict_of):
    """`verdict_of(document, phrase)` is None where the model has none."""
    draft.settings.setdefault("model_judges", []).append({"name": name, "created_at": MARCH})
    for document, lists in draft.lists.items():
        for phrase in {phrase for own in lists.values() for phrase in own}:
            if verdict := verdict_of(document, phrase):
                row = {"document": document, "phrase_id": phrase, "phrase": phrase, "verdict": verdict}
                draft.add(ModelVerdictRecord, model=name, judged_at=MARCH, **row)
    return draft


def top(**accepted):
    """A model that accepts so many of each extractor's first phrases, and one more of x's in d0."""

    def verdict_of(document, phrase):
        return A if int(phrase[1]) < accepted[phrase[0]] + ((document, phrase[0]) == ("d0", "x")) else G

    return verdict_of


def x_is_better(judges=4):
    return crossed_study(
        lambda name, judge, document: {"x": 6, "y": 2}[name] + (judge + document * (name == "x")) % 3,
        judges=judges,
    )


def numbers(draft, folder, **filters):
    return json.loads(json.dumps(as_json(draft.selection(folder, **filters)), allow_nan=False))["models"]


def shown(draft, folder):
    return page.sections(draft.selection(folder), lambda where: "")


def alpha(*coders):
    return krippendorff.alpha(np.array(coders, float), level_of_measurement="nominal")


def test_both_agreements_are_krippendorffs_alpha_on_the_same_phrases(tmp_path):
    liked = {"solar cell", "cell", "thin film", "page rank"}
    draft = judged_by(worked_example(), "m", lambda _, phrase: A if phrase in liked else N)
    found = numbers(draft, tmp_path)["m"]
    model, first, second = [1, 1, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 0]  # on `short`
    assert found["among_people"]["alpha"] == pytest.approx(alpha(first, second))
    assert found["with_people_on_shared"]["alpha"] == pytest.approx(alpha(model * 2, first + second))
    everywhere = alpha([*model, *model, 0, 1, 0], [*first, *second, 0, 1, 1])
    assert found["with_people"]["alpha"] == pytest.approx(everywhere)
    assert [found[name]["phrases"] for name in ("among_people", "with_people")] == [5, 8]
    assert (found["accept_ratio"], found["people_accept_ratio"]) == pytest.approx((7 / 13, 6 / 13))
    assert found["comparison"]["same_conclusion"] is None and "no pair of extractors can" in found["sentence"]


def test_the_difference_of_the_alphas_has_a_paired_jackknife_interval(tmp_path):
    draft = judged_by(x_is_better(), "m", model := top(x=3, y=6))
    people = np.array([row["verdict"] == A for row in draft.rows[JudgmentRecord]]).reshape(8, 4, 20)
    own = np.array([model(row["document"], row["phrase"]) == A for row in draft.rows[JudgmentRecord]])

    def difference(kept):
        among = alpha(*people[kept].swapaxes(0, 1).reshape(4, -1))
        return alpha(own.reshape(8, -1)[kept].ravel(), people[kept].ravel()) - among

    value = difference(np.arange(8))
    margin = 2.3646 * np.sqrt(7 * np.var([difference(np.arange(8) != left) for left in range(8)]))
    found = numbers(draft, tmp_path)["m"]
    assert found["alpha_difference_interval"] == pytest.approx([value - margin, value + margin], abs=1e-4)
    assert found["sentence"].startswith("m agrees with people less than they do with each other")


@pytest.mark.parametrize(
    ("model", "same", "clause"),
    [
        (top(x=7, y=3), True, "it would reach the same conclusion"),
        (top(x=3, y=7), False, "putting y above x where people find the reverse"),
        (top(x=5, y=5), False, "missing the lead of x over y that people find"),
    ],
)
def test_the_studys_comparison_is_run_on_the_models_verdicts(tmp_path, model, same, clause):
    draft = judged_by(x_is_better(), "m", model)
    found, study = numbers(draft, tmp_path)["m"], results(draft.selection(tmp_path))
    assert (found["comparison"]["same_conclusion"], clause in found["sentence"]) == (same, True)
    means = found["comparison"]["model"]["extractors"]
    assert means["y"]["mean"] == pytest.approx(np.mean([model("d1", f"y{rank}") == A for rank in range(10)]))
    [own], [theirs] = found["comparison"]["people"]["pairs"], study["comparison"]["pairs"]
    assert own["difference_interval"] == pytest.approx(theirs["difference_interval"])


def test_people_are_compared_on_the_documents_that_the_model_finished(tmp_path):
    def unfinished(document, phrase):
        return None if document > "d4" and phrase == "y9" else A

    draft = judged_by(crossed_study(lambda name, judge, document: document), "m", unfinished)
    found = numbers(draft, tmp_path)["m"]
    assert (found["comparison"]["documents"], found["phrases_without"]) == (5, 3)
    assert found["comparison"]["people"]["extractors"]["x"]["mean"] == pytest.approx(0.2)


def test_with_one_judge_a_phrase_it_says_that_there_is_no_yardstick(tmp_path):
    agreement, *_ = shown(judged_by(x_is_better(judges=1), "m", top(x=7, y=3)), tmp_path)
    assert "no two people judged one phrase" in agreement.finding
    assert [row[1] for row in agreement.table.rows] == ["It and people"]


def test_several_models_are_shown_as_model_labelled_and_their_names_stay_text(tmp_path):
    draft = judged_by(judged_by(x_is_better(), "<b>far</b>", top(x=3, y=7)), "near", top(x=7, y=3))
    sections = shown(draft, tmp_path)
    assert sections[0].finding.startswith("Of 2 models, near is nearest to people")
    assert len({section.id for section in sections}) == 5
    assert all("model-labelled" in section.table.csv() for section in sections)
    assert "<b>far" not in "".join(map(section_html, sections))
    people, model = sections[2].table.values()
    assert (people[0], people[2] > 0, model[0], model[2] < 0) == ("x − y", True, "x − y", True)


def test_a_model_that_shares_no_counted_phrase_has_no_figures(tmp_path):
    draft = judged_by(worked_example(), "m", lambda document, _: A if document == "long" else None)
    selection = draft.selection(tmp_path, document_format="pdf")
    [section] = page.sections(selection, lambda where: "")
    assert "no phrase in common" in section.finding
    assert numbers(draft, tmp_path, document_format="pdf")["m"]["with_people"] is None


def test_a_models_verdicts_move_no_figure_of_peoples(tmp_path):
    before = worked_example().selection(tmp_path)
    after = judged_by(worked_example(), "m", lambda *_: A).selection(tmp_path)
    assert results(before).items() <= results(after).items()
    added = [line for line in datasheet(after).splitlines() if line not in datasheet(before).splitlines()]
    assert len(added) == 3 and "m gave 8 model-labelled verdicts" in added[1]


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"model": "other"}, "unknown model"), ({"verdict": "maybe"}, "none of"), ({}, "twice")],
)
def test_an_export_with_a_faulty_model_verdict_is_refused(tmp_path, change, fault):
    draft = judged_by(worked_example(), "m", lambda *_: A)
    draft.rows[ModelVerdictRecord].append(draft.rows[ModelVerdictRecord][0] | change)
    with pytest.raises(BadExport, match=fault):
        draft.selection(tmp_path)


def test_the_page_and_the_results_show_a_model_also_where_there_is_no_gold(tmp_path):
    draft = crossed_study(lambda name, judge, document: 3 + document % 4)
    assert "gold" not in [each.slug for each in pages(draft.selection(tmp_path))]
    selection = judged_by(draft, "m", lambda _, phrase: A if phrase < "x5" else N).selection(tmp_path)
    (shown,) = (each for each in pages(selection) if each.slug == "gold")
    assert shown.shown(selection, lambda where: "")[0].id == "model-agreement"
    assert list(results(selection)["model_judges"]["models"]) == ["m"]
