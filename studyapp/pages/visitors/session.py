"""What a page that has stood open needs to know, before it sends a form or the verdicts that wait."""

import re
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from studyapp.core.access import Visitor
from studyapp.models import Participant

_MOST_REVIEWS = 50


@require_safe
@ensure_csrf_cookie
def session(request: HttpRequest) -> HttpResponse:
    """A browser names a review as "pseudonym:document". It forgets what it kept for one that is gone."""
    reviews = {name: _fate(request.user, name) for name in request.GET.getlist("review")[:_MOST_REVIEWS]}
    return JsonResponse({"user": request.user.get_username(), "reviews": reviews})


def _fate(user: Visitor, name: str) -> str:
    """A review of an unknown judge is not gone: another installation may have had this address."""
    named = re.fullmatch(r"([\w-]{1,40}):([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", name, re.ASCII)
    if not named or not (judges := Participant.objects.filter(pseudonym=named[1])).exists():
        return "unknown"
    judge = judges.filter(assignments__document=UUID(named[2])).first()
    if judge is None:
        return "gone"
    return "mine" if judge.user_id and judge.user_id == user.pk else "unknown"


urlpatterns = [path("session.json", session, name="session")]
