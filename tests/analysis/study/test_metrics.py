"""The table of a study's metrics."""

from functools import partial

from analysis.study.metrics import STUDY_METRICS, StudyMetric
from analysis.study.ranking import ListScores
from analysis.study.results import results
from analysis.study.sections.comparison import sections
from tests.analysis.study.worked_example import worked_example


def test_a_new_metric_reaches_the_numbers_the_tables_and_the_chart(tmp_path, request):
    STUDY_METRICS.append(StudyMetric("precision_at_1", "P@1", partial(ListScores.precision, k=1)))
    request.addfinalizer(STUDY_METRICS.pop)
    selection = worked_example().selection(tmp_path)
    assert results(selection)["extractors"]["x"]["precision_at_1"] == (1 + 0) / 2
    shown = {section.id: section for section in sections(selection, lambda _: "")}
    assert shown["precision"].table.columns[-1].heading == "P@1"
    assert shown["metrics"].chart.categories[-1] == "P@1"
    assert [(row[0], row[2]) for row in shown["metrics"].table.rows[-2:]] == [("P@1", 0.5), ("P@1", 0.5)]
