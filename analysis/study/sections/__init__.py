"""The dashboards' pages. The web application, the offline report and the paper download all show these."""

from collections.abc import Callable
from typing import NamedTuple

from analysis.report import Section
from analysis.study.agreement import has_shared_documents
from analysis.study.sections import agreement, comparison, gold, judges, overview, rejections
from analysis.study.selection import Selection
from analysis.study.slices import Link


class Page(NamedTuple):
    slug: str
    title: str
    sections: Callable[[Selection, Link], list[Section]]


def pages(selection: Selection) -> list[Page]:
    """Those that apply: a study of one extractor and one judge a document stays simple."""
    data = selection.data
    candidates = [
        (True, Page("overview", "Overview", overview.sections)),
        (len(data.protocol.extractors) > 1, Page("comparison", "Comparison", comparison.sections)),
        (True, Page("rejections", "Rejections", rejections.sections)),
        (has_shared_documents(selection), Page("agreement", "Agreement", agreement.sections)),
        (data.texts.has_gold(), Page("gold", "Against gold", gold.sections)),
        (True, Page("judges", "Judges", judges.sections)),
    ]
    return [page for applies, page in candidates if applies]
