"""The dashboards' pages. The web application, the offline report and the paper download all show these."""

from collections.abc import Callable
from typing import NamedTuple

from analysis.report import Section
from analysis.study.agreement import has_shared_documents
from analysis.study.sections import agreement, comparison, gold, judges, overview, rejections, suggestions
from analysis.study.selection import Selection
from analysis.study.slices import Link
from analysis.study.suggestions import has_suggestions
from extractor.languages import UnknownLanguage


class Page(NamedTuple):
    slug: str
    title: str
    sections: Callable[[Selection, Link], list[Section]]
    applies: Callable[[Selection], bool] = lambda _: True
    needs: str = ""  # what it takes to apply
    pooled: bool = False  # it shows every extractor, whichever the filters name

    def shown(self, selection: Selection, link: Link) -> list[Section]:
        try:
            if self.applies(selection):
                return self.sections(selection, link)
            why = f"There is nothing to show: this page needs {self.needs}."
        except UnknownLanguage as error:  # its plug-in was removed after the documents came
            why = f"This page needs the rules of each document’s language. {error}"
        return [Section(self.slug, self.title, why)]

    def scope(self, selection: Selection) -> str:
        if self.pooled and selection.filters.extractor:
            return f"{selection.pooled.filters}; this page shows every extractor"
        return str(selection.filters)


PAGES = (
    Page("overview", "Overview", overview.sections),
    Page(
        "comparison",
        "Comparison",
        comparison.sections,
        lambda selection: len(selection.data.protocol.extractors) > 1,
        needs="two extractors",
        pooled=True,
    ),
    Page("rejections", "Rejections", rejections.sections),
    Page(
        "suggestions",
        "Suggestions",
        suggestions.sections,
        has_suggestions,
        needs="a judge’s correction, repeat or added phrase that passes the filters",
        pooled=True,
    ),
    Page(
        "agreement",
        "Agreement",
        agreement.sections,
        has_shared_documents,
        needs="two judges’ reviews of one document that pass the filters",
    ),
    Page(
        "gold",
        gold.TITLE,
        gold.sections,
        gold.applies,
        needs="documents with gold or their authors’ keywords, or a language model’s verdicts",
    ),
    Page("judges", "Judges", judges.sections),
)


def pages(selection: Selection) -> list[Page]:
    """Those that apply: a study of one extractor and one judge a document stays simple."""
    return [page for page in PAGES if page.applies(selection)]
