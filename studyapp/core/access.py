"""Who may see what. Each look-up fetches an object and checks access together.

A site admin (a Django superuser) is an admin of every study. Other people's documents answer 404, so
that nobody learns that they exist.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from studyapp.core import sql
from studyapp.models import Assignment, Item, Participant, Role, Study

Visitor = User | AnonymousUser
STAFF_ROLES = (Role.RESEARCHER, Role.ADMIN)


def signed_in(request: HttpRequest) -> User:
    """The request's user, in a view that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def is_site_admin(user: Visitor) -> bool:
    return user.is_superuser


def is_researcher(user: Visitor) -> bool:
    """Whether they are a researcher or an admin in any study."""
    return is_site_admin(user) or studies_with_role(user, *STAFF_ROLES).exists()


def may_try(user: Visitor) -> bool:
    return bool(settings.PUBLIC_TRY) or is_researcher(user)


def participant_in(user: Visitor, study: Study) -> Participant | None:
    return study.participants.filter(user=user.pk).first() if user.is_authenticated else None


def role_in(user: Visitor, study: Study) -> Role | None:
    if is_site_admin(user):
        return Role.ADMIN
    participant = participant_in(user, study)
    return Role(participant.role) if participant else None


def studies_with_role(user: Visitor, *roles: Role) -> QuerySet[Study]:
    studies = Study.objects.filter(preview_of=None)
    if not user.is_authenticated:
        return studies.none()
    if is_site_admin(user):
        return studies
    return studies.filter(participants__user=user.pk, participants__role__in=roles)


def study_for_researcher(user: Visitor, slug: str) -> Study:
    study = get_object_or_404(Study, slug=slug)
    if role_in(user, study) not in STAFF_ROLES:
        raise PermissionDenied("This is for the study's researchers and admins.")
    return study


def study_for_admin(user: Visitor, slug: str) -> Study:
    study = get_object_or_404(Study, slug=slug)
    if role_in(user, study) != Role.ADMIN:
        raise PermissionDenied("This is for the study's admins.")
    return study


def own_participant(user: Visitor, slug: str) -> Participant:
    participant = participant_in(user, get_object_or_404(Study, slug=slug))
    if participant is None:
        raise PermissionDenied("Join this study first.")
    return participant


def own_assignment_or_404(user: Visitor, document_id: UUID) -> Assignment:
    """Their review in the latest round that they were given."""
    reviews = Assignment.objects.select_related("judge__study", "document").defer("document__blocks")
    own = reviews.filter(judge__user__isnull=False, judge__user=user.pk, document=document_id)
    return get_object_or_404(own.order_by("-round")[:1])


def own_item_or_404(user: Visitor, item_id: UUID) -> Item:
    statement = """
        SELECT id, assignment_id FROM studyapp_item item WHERE public_id = %s AND %s = (
            SELECT user_id FROM studyapp_participant
            WHERE id = (SELECT judge_id FROM studyapp_assignment WHERE id = item.assignment_id))
    """
    row = sql.in_one_trip((statement, [item_id, user.pk]))
    if row is None:
        raise Http404("You have no such phrase.")
    return Item.from_db("default", ["id", "public_id", "assignment_id"], [row[0], item_id, row[1]])


def site_admin_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not is_site_admin(request.user):
            raise PermissionDenied("This is for the site's admins.")
        return view(request, *args, **kwargs)

    return login_required(checked)
