"""The verdicts' colours as a style sheet, since the content security policy allows no inline style."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from analysis.study.verdicts import TONES


@require_safe
@cache_control(public=True, max_age=600)
def verdict_colours(request: HttpRequest) -> HttpResponse:
    light = "".join(f".tone-{tone} {{ --tone: {light}; }}\n" for tone, (light, _) in TONES.items())
    dark = "".join(f"  .tone-{tone} {{ --tone: {dark}; }}\n" for tone, (_, dark) in TONES.items())
    return HttpResponse(f"{light}@media (prefers-color-scheme: dark) {{\n{dark}}}\n", content_type="text/css")


urlpatterns = [path("verdicts.css", verdict_colours, name="verdict-colours")]
