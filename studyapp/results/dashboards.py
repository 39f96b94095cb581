"""What the result pages show. The views import this late, since it brings pandas and plotly with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.urls import reverse

from analysis.report import section_html
from analysis.study.automatic_scores import encode_with
from analysis.study.sections import PAGES
from analysis.study.selection import Filters, Selection
from analysis.study.slices import Slice
from analysis.study.verdicts import Scale, VerdictRow
from extractor.registry import BY_LANGUAGE
from studyapp.models import Cause, Document, Item, Run, Study
from studyapp.results.encoding import encoded_aside
from studyapp.results.filters import FilterForm
from studyapp.results.frames import study_data
from studyapp.reviews.contexts import Context, contexts_of
from studyapp.web.templatetags.navigation import Link

PHRASES_A_PAGE = 40


class PhraseEntry(NamedTuple):
    item: Item
    verdict: VerdictRow
    document_name: str
    language: str
    ranks: list[tuple[str, int]]  # each extractor that returned the phrase
    contexts: list[Context]
    cause: str | None = None  # what its form shows; a rejection as nonsense has one, where it is first listed


@dataclass(frozen=True)
class Dashboard:
    study: Study
    selection: Selection
    query: dict[str, str]  # the filters, for links that keep them

    @classmethod
    def of(cls, study: Study, form: FilterForm) -> "Dashboard":
        """With no filters, if the form's are not valid."""
        valid = form.is_valid()
        selection = Selection(study_data(study), Filters(**form.cleaned_data) if valid else Filters())
        encode_with(selection, encoded_aside)
        form.offer_formats(selection.data.documents["format"].unique())
        form.offer_languages(selection.data.languages)
        form.offer_held_out(bool(selection.data.runs["learned"].any()))
        return cls(study, selection, form.query if valid else {})

    def page(self, slug: str) -> dict[str, Any]:
        """A page that the filters leave without data says so."""
        shown = next((page for page in PAGES if page.slug == slug), PAGES[0])
        offered = [page for page in PAGES if page is shown or page.applies(self.selection)]
        tabs = [Link(page.title, self._page_url(page.slug), page is shown) for page in offered]
        # Judges who are all excluded still have their records.
        empty = self.selection.verdicts.empty and not (slug == "judges" and self.selection.in_scope.any())
        sections = [] if empty else shown.shown(self.selection, partial(self.link, origin=slug))
        mark = self.selection.data.protocol.mark
        return {
            "title": shown.title,
            "pages": tabs,
            "sections": [section_html(section, mark=mark) for section in sections],
            "paper_url": self._url("results-paper"),
            "report_url": self._url("results-report"),
            "filtered": bool(self.query),
            "filters_text": shown.scope(self.selection),
        }

    def link(self, where: Slice, origin: str = "") -> str:
        conditions = {name: value for name, value in asdict(where).items() if value is not None}
        words = {name: str(value).lower() for name, value in conditions.items() if isinstance(value, bool)}
        return self._url("results-phrases", **conditions | words | ({"from": origin} if origin else {}))

    def phrases(
        self, conditions: dict[str, Any], number: str | None, origin: str, contested: Mapping[int, str]
    ) -> dict[str, Any]:
        """`contested` has the causes that the researcher chose and could not save, by phrase."""
        where = Slice(**conditions)
        rows = where.rows(self.selection).sort_values(["rank", "phrase"], kind="stable")
        page = Paginator(rows["item"].to_numpy(), PHRASES_A_PAGE).get_page(number)
        entries = list(_with_causes(_entries([int(pk) for pk in page], self.study.scale), contested))
        return {
            "title": where.title(self.selection),
            "entries": entries,
            "page": page,
            "has_repeats": rows["item"].duplicated().any(),
            "has_nonsense": any(entry.cause is not None for entry in entries),
            "causes": [*Cause.choices, ("", "Unmarked")],
            "results_url": self._page_url(origin if origin in [each.slug for each in PAGES] else "overview"),
            "filters_text": str(where.selection_of(self.selection).filters),
        }

    def _page_url(self, slug: str) -> str:
        return self._url("results") if slug == "overview" else self._url("results-page", slug)

    def _url(self, name: str, *arguments: str, **conditions: Any) -> str:
        query = urlencode(self.query | conditions)
        return reverse(name, args=[self.study.slug, *arguments]) + (f"?{query}" if query else "")


def _entries(item_ids: Sequence[int], scale: Scale) -> list[PhraseEntry]:
    items = Item.objects.filter(judgment__isnull=False).select_related(
        "judgment", "phrase", "assignment__judge"
    )
    found = items.prefetch_related("phrase__rankings__run__config").in_bulk(item_ids)
    documents = Document.objects.filter(pk__in={item.phrase.document_id for item in found.values()})
    texts = {each.pk: (each.name, each.language, each.text) for each in documents.iterator(chunk_size=1)}
    return [_entry(found[pk], scale, *texts[found[pk].phrase.document_id]) for pk in item_ids if pk in found]


def _with_causes(entries: list[PhraseEntry], contested: Mapping[int, str]) -> Iterator[PhraseEntry]:
    asked = set()
    for entry in entries:
        phrase, judgment = entry.item.phrase_id, entry.item.judgment
        if judgment.verdict == "nonsense" and judgment.pk not in asked:
            asked.add(judgment.pk)
            entry = entry._replace(cause=contested.get(phrase, judgment.cause))
        yield entry


def _entry(item: Item, scale: Scale, name: str, language: str, text: str) -> PhraseEntry:
    ranks = sorted((_ranker(ranking.run), ranking.rank) for ranking in item.phrase.rankings.all())
    contexts = contexts_of(item.phrase, text, most=2, language=language)
    return PhraseEntry(item, scale[item.judgment.verdict], name, language, ranks, contexts)


def _ranker(run: Run) -> str:
    """The extractor's name, with the model that it picked for the document's language, if it picks one."""
    model = run.config.description.get("name") == BY_LANGUAGE and run.description.get("name")
    return f"{run.config.name} ({model})" if model else run.config.name
