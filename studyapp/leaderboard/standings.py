"""A dataset's finished entries as a leaderboard, and as HTML."""

import hashlib
from collections.abc import Callable

from django.core.cache import cache
from django.utils.safestring import SafeString, mark_safe
from pydantic import TypeAdapter

from analysis.benchmark import writing
from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.sections import sections
from analysis.report import section_html
from studyapp.leaderboard.models import Benchmark, Scoring

_KEEP_SECONDS = 3600


def sections_html(benchmark: Benchmark) -> SafeString:
    return mark_safe(
        _cached(benchmark, "sections", lambda board: "".join(map(section_html, sections(board))))
    )


def results(benchmark: Benchmark, format: str) -> str:
    """The offline report for "html", else the file that `keyjury benchmark` writes."""
    if format == "html":
        return _cached(benchmark, format, lambda board: writing.report([board]).html())
    return _cached(benchmark, format, lambda board: writing.file_content([board], format))


def _cached(benchmark: Benchmark, name: str, render: Callable[[Leaderboard], str]) -> str:
    """A public page must not score thousands of documents at every visit. Empty without entries."""
    state = repr([benchmark.pk, name, *benchmark.finished_entries().values_list("pk", "finished_at")])
    key = f"leaderboard:{hashlib.sha256(state.encode()).hexdigest()}"
    return cache.get_or_set(key, lambda: _rendered(benchmark, render), _KEEP_SECONDS) or ""


def _rendered(benchmark: Benchmark, render: Callable[[Leaderboard], str]) -> str:
    stored = Scoring.objects.filter(entry__in=benchmark.finished_entries()).order_by("pk")
    adapter = TypeAdapter(Evaluation)
    evaluations = [adapter.validate_json(scoring.evaluation) for scoring in stored]
    return render(Leaderboard(evaluations)) if evaluations else ""
