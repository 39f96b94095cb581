from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: Any, size: int) -> Page:
    """The page that the address asks for; `partials/pages.html` links to its neighbours."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
