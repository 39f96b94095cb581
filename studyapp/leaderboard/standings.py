"""A dataset's finished entries as a leaderboard, and as HTML."""

import hashlib
from collections.abc import Callable

from django.core.cache import cache
from django.utils.safestring import SafeString, mark_safe
from pydantic import TypeAdapter

from analysis.benchmark import writing
from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.protocols import GALLINA, KPEVAL
from analysis.benchmark.sections import sections
from analysis.report import section_html
from studyapp.leaderboard.models import Benchmark, Scoring

_KEEP_SECONDS = 3600


def sections_html(benchmark: Benchmark, protocol: str = GALLINA) -> SafeString:
    return mark_safe(
        _cached(benchmark, protocol, "sections", lambda board: "".join(map(section_html, sections(board))))
    )


def results(benchmark: Benchmark, format: str, protocol: str = GALLINA) -> str:
    """The offline report for "html", else the file that `keyjury benchmark` writes."""
    if format == "html":
        return _cached(benchmark, protocol, format, lambda board: writing.report([board]).html())
    return _cached(benchmark, protocol, format, lambda board: writing.file_content([board], format))


def _cached(benchmark: Benchmark, protocol: str, name: str, render: Callable[[Leaderboard], str]) -> str:
    """A public page must not score thousands of documents at every visit. Empty without entries."""
    state = repr(
        [benchmark.pk, protocol, name, *benchmark.finished_entries().values_list("pk", "finished_at")]
    )
    key = f"leaderboard:{hashlib.sha256(state.encode()).hexdigest()}"
    return cache.get_or_set(key, lambda: _rendered(benchmark, protocol, render), _KEEP_SECONDS) or ""


def _rendered(benchmark: Benchmark, protocol: str, render: Callable[[Leaderboard], str]) -> str:
    scorings = Scoring.objects.filter(entry__in=benchmark.finished_entries()).order_by("pk")
    stored = scorings.values_list("kpeval" if protocol == KPEVAL else "evaluation", flat=True)
    evaluations = list(map(TypeAdapter(Evaluation).validate_json, filter(None, stored)))
    return render(Leaderboard(evaluations)) if evaluations else ""
