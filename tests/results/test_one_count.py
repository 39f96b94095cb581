"""Every page counts the same verdicts, and says what it leaves out."""

from analysis.study.datasheet import datasheet
from analysis.study.selection import Selection
from studyapp.models import Item, Judgment, Study
from studyapp.results.frames import study_data
from studyapp.reviews.judging import Save, record_judgment
from studyapp.reviews.practice import answer, exercises_of, practice_review
from tests.forms import form_on
from tests.results.test_dashboards import API, RESULTS, visit
from tests.shared_documents import review_next, shared_study
from tests.studies import client_of, make_participant

LEFT_OUT = "1 in unsubmitted reviews, 4 by excluded judges, 1 on attention checks and 1 on repeated phrases"


def test_the_dashboard_and_the_export_page_count_alike_and_name_the_rest(admin):
    for page in (visit(admin, RESULTS), visit(admin, "/studies/example/export/")):
        assert "13" in page.main.stripped_strings
        assert LEFT_OUT in page.main.text


def test_a_decile_lists_as_many_verdicts_as_its_bar_counts(researcher):
    for count in visit(researcher, RESULTS).select("#by-decile td a"):
        assert len(visit(researcher, count["href"]).select(".phrase-entry")) == int(count.text)


def test_a_page_says_when_a_filter_empties_it_or_does_not_apply(researcher):
    emptied = visit(researcher, RESULTS + "agreement/?authored=true")
    assert "needs two judges’ reviews of one document that pass the filters" in emptied.text
    comparison = visit(researcher, RESULTS + "comparison/?extractor=x").text
    assert "shows every extractor" in comparison
    assert "for the phrases of x" not in comparison


def test_the_way_back_from_a_bar_leads_to_its_page(researcher):
    bar = visit(researcher, RESULTS + "rejections/?extractor=x").select_one("#reasons td a")["href"]
    back = visit(researcher, bar).find("a", string="← Results")["href"]
    assert back == RESULTS + "rejections/?extractor=x"


def test_two_researchers_keep_each_others_causes_and_see_a_clash(researcher):
    mine, theirs = (form_on(researcher, RESULTS + "phrases/?verdict=nonsense") for _ in range(2))
    graph, broken = (
        str(Item.objects.filter(phrase__text=text, judgment__verdict="nonsense").first().public_id)
        for text in ("graph", "speci cation")
    )
    theirs.send(**{graph: "other"})
    mine.send(**{broken: "sentence_boundary"})
    clash = mine.send(**{graph: "text_conversion"})
    assert "Somebody else has marked this “Other”" in clash.text
    causes = Judgment.objects.exclude(cause="").values_list("item__phrase__text", "cause")
    assert set(causes) == {("graph", "other"), ("speci cation", "sentence_boundary")}


def test_a_later_judges_nonsense_has_the_cause_that_was_marked(study):
    Study.objects.update(is_open=True)
    study.participants.update(consent_version=1)
    Judgment.objects.filter(item__phrase__text="graph", verdict="nonsense").update(cause="other")
    later = Item.objects.get(assignment__submitted_at=None)
    record_judgment(later, Save("nonsense"))
    assert Judgment.objects.get(item=later).cause == "other"


def test_a_judge_who_reads_the_results_is_unblinded(researcher, study):
    study.participants.filter(pseudonym="judge-1").update(role="researcher")
    marks = {judge["judge"]: judge["unblinded"] for judge in researcher.get(API).json()["by_judge"]}
    assert marks == {"judge-1": True, "judge-2": False, "judge-3": False}
    assert "not blind for 1 judge" in visit(researcher, RESULTS + "comparison/").text


def test_the_datasheet_withholds_reasons_as_the_export_does(study):
    assert "Failed the check" not in datasheet(Selection(study_data(study)))


def test_practice_checks_and_repeats_stay_out_of_a_judges_summary_and_are_reported_truly(db):
    study = shared_study(practice=True, attention_checks=1, repeats=2)
    practised, hasty = make_participant(study), make_participant(study)
    practice = practice_review(practised)
    answer(practice, {each.field: each.right[0].key for each in exercises_of(practice)})
    review, _ = review_next(practised), review_next(hasty)
    summary = client_of(practised).get(f"/documents/{review.document_id}/summary/").context
    assert (sum(count for _, count in summary["counts"]), summary["controls"]) == (12, 3)
    assert "1 of 2 judges finished a practice round" in datasheet(Selection(study_data(study)))
