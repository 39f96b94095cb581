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
    applies: Callable[[Selection], bool] = lambda _: True


PAGES = (
    Page("overview", "Overview", overview.sections),
    Page("comparison", "Comparison", comparison.sections, lambda s: len(s.data.protocol.extractors) > 1),
    Page("rejections", "Rejections", rejections.sections),
    Page("agreement", "Agreement", agreement.sections, has_shared_documents),
    Page("gold", "Against gold", gold.sections, lambda s: s.data.texts.has_gold()),
    Page("judges", "Judges", judges.sections),
)


def pages(selection: Selection) -> list[Page]:
    """Those that apply: a study of one extractor and one judge a document stays simple."""
    return [page for page in PAGES if page.applies(selection)]
