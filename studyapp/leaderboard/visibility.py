"""Researchers see every dataset that is ready, everyone the public ones, and site admins all."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from studyapp.core import access
from studyapp.leaderboard.models import Benchmark


def visible_benchmarks(user: access.Visitor) -> QuerySet[Benchmark]:
    if access.is_site_admin(user):
        return Benchmark.objects.all()
    ready = Benchmark.objects.filter(status=Benchmark.Status.READY)
    return ready if access.is_researcher(user) else ready.filter(is_public=True)


def visible_benchmark_or_404(user: access.Visitor, pk: int) -> Benchmark:
    return get_object_or_404(visible_benchmarks(user), pk=pk)
