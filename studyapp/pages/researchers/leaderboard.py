"""The read-only pages. Modules that load scipy or plotly are imported by the views that need them."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from analysis.benchmark.protocols import GALLINA, PROTOCOLS
from extractor.readers.cleaning import clean_text
from studyapp.core import access
from studyapp.leaderboard.visibility import visible_benchmark_or_404, visible_benchmarks
from studyapp.pages.operators.leaderboard_forms import BenchmarkForm
from studyapp.web.paging import page_of
from studyapp.web.safeguards import shows_charts

_PAGE_SIZE = 50
_DOWNLOADS = {
    "results.csv": ("csv", "text/csv"),
    "results.jsonl": ("json", "application/jsonl"),
    "results.tex": ("latex", "application/x-tex"),
    "report.html": ("html", "text/html"),
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    if not access.is_researcher(request.user) and not visible_benchmarks(request.user).exists():
        if request.user.is_authenticated:
            raise PermissionDenied("The leaderboard is for researchers until an admin makes it public.")
        return redirect_to_login(request.get_full_path())
    return index_page(request, BenchmarkForm())


def index_page(request: HttpRequest, form: BenchmarkForm) -> HttpResponse:
    context = {"benchmarks": visible_benchmarks(request.user), "form": form}
    return render(request, "researchers/leaderboard/index.html", context)


@require_safe
@shows_charts
def results(request: HttpRequest, pk: int) -> HttpResponse:
    from studyapp.leaderboard import standings

    benchmark = visible_benchmark_or_404(request.user, pk)
    protocol = _protocol(request)
    context = {
        "benchmark": benchmark,
        "protocols": PROTOCOLS,
        "protocol": protocol,
        "query": f"?protocol={protocol}" * (protocol != GALLINA),
        "sections": standings.sections_html(benchmark, protocol),
        "pending": [entry for entry in benchmark.entries.all() if entry.is_pending],
    }
    return render(request, "researchers/leaderboard/results.html", context)


@require_safe
def download(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    from studyapp.leaderboard import standings

    benchmark = visible_benchmark_or_404(request.user, pk)
    format, content_type = _DOWNLOADS.get(name, ("", ""))
    if not format or not (content := standings.results(benchmark, format, _protocol(request))):
        raise Http404
    return HttpResponse(
        content,
        content_type=f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _protocol(request: HttpRequest) -> str:
    if (protocol := request.GET.get("protocol") or GALLINA) not in PROTOCOLS:
        raise Http404
    return protocol


@require_safe
def documents(request: HttpRequest, pk: int) -> HttpResponse:
    from studyapp.leaderboard import hits

    benchmark = visible_benchmark_or_404(request.user, pk)
    query = clean_text(request.GET.get("q", "")).strip()[:200]
    found = benchmark.documents.filter(Q(key__icontains=query) | Q(title__icontains=query))
    page = page_of(request, found, _PAGE_SIZE)
    entries = list(benchmark.finished_entries())
    rows = list(zip(page, hits.attempts(page, entries), strict=True))
    context = {"benchmark": benchmark, "query": query, "page": page, "entries": entries, "rows": rows}
    return render(request, "researchers/leaderboard/documents.html", context)


@require_safe
def document(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    from studyapp.leaderboard import hits

    benchmark = visible_benchmark_or_404(request.user, pk)
    shown = get_object_or_404(benchmark.documents, position=position)
    [attempts] = hits.attempts([shown], list(benchmark.finished_entries()))
    context = {
        "benchmark": benchmark,
        "document": shown,
        "attempts": attempts,
        "gold": hits.gold_items(shown, attempts),
        "previous": benchmark.documents.filter(position=position - 1).first(),
        "next": benchmark.documents.filter(position=position + 1).first(),
    }
    return render(request, "researchers/leaderboard/document.html", context)


urlpatterns = [
    path("leaderboard/", index, name="leaderboard"),
    path("leaderboard/<int:pk>/", results, name="benchmark"),
    path("leaderboard/<int:pk>/download/<str:name>", download, name="benchmark-download"),
    path("leaderboard/<int:pk>/documents/", documents, name="benchmark-documents"),
    path("leaderboard/<int:pk>/documents/<int:position>/", document, name="benchmark-document"),
]
