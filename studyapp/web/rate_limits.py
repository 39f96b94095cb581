"""Rate limits, counted in the database so that several servers share them."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, Literal, ParamSpec, TypeVar, cast

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from analysis.wording import counted
from studyapp.core.models import RateCount
from studyapp.web.errors import refusal

Arguments = ParamSpec("Arguments")
Response = TypeVar("Response")
Kind = Literal["sign-in", "sign-up", "upload", "mail", "try"]

WINDOW_SECONDS = 600
#: Requests in a window. A class of 100 behind one address fits several times over.
PER_ADDRESS: dict[Kind, int] = {"sign-in": 600, "sign-up": 500, "upload": 2000, "mail": 200, "try": 100}
PER_ACCOUNT: dict[Kind, int] = {"sign-in": 20, "upload": 300, "mail": 5}


def rate_limited(kind: Kind) -> Callable[[Callable[Arguments, Response]], Callable[Arguments, Response]]:
    """Limit the POSTs of a Django view, a function below `@api_view`, or a method of either kind of class."""

    def decorate(view: Callable[Arguments, Response]) -> Callable[Arguments, Response]:
        @wraps(view)
        def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Response:
            request = next(argument for argument in args if isinstance(argument, HttpRequest | Request))
            if (
                request.method == "POST"
                and settings.RATE_LIMITS
                and (wait := _seconds_to_wait(kind, request))
            ):
                return cast(Response, _refuse(request, wait))
            return view(*args, **kwargs)

        return limited

    return decorate


def _refuse(request: HttpRequest | Request, wait: int) -> Any:
    if isinstance(request, Request):
        raise Throttled(wait)
    minutes = math.ceil(wait / 60)
    response = refusal(request, 429, "Too many tries", f"Try again in {counted(minutes, 'minute')}.")
    response["Retry-After"] = str(wait)
    return response


def _seconds_to_wait(kind: Kind, request: HttpRequest | Request) -> int:
    now = timezone.now().timestamp()
    window_end = (now // WINDOW_SECONDS + 1) * WINDOW_SECONDS
    # A request refused for its account is not counted against the address that classmates share.
    allowed = all(_count(f"{kind} {source}", limit, window_end) for source, limit in _sources(kind, request))
    return 0 if allowed else math.ceil(window_end - now)


def _sources(kind: Kind, request: HttpRequest | Request) -> Iterator[tuple[str, int]]:
    address = _network(request.META.get("REMOTE_ADDR", ""))
    if kind == "upload" and request.user.is_authenticated:
        yield f"user {request.user.pk}", PER_ACCOUNT[kind]
    elif kind == "sign-in":  # with the address, so that a stranger cannot lock a judge out
        yield f"name {_typed(request, 'username')} {address}", PER_ACCOUNT[kind]
    elif kind == "mail":
        yield f"mailbox {_typed(request, 'email')}", PER_ACCOUNT[kind]
    yield f"address {address}", PER_ADDRESS[kind]


def _typed(request: HttpRequest | Request, field: str) -> str:
    """Count all spellings that Django takes for one name together."""
    return unicodedata.normalize("NFKC", request.POST.get(field, "").strip()).casefold()


def _network(address: str) -> str:
    """Treat an IPv6 /64 as one address, since one customer holds all of it."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


@transaction.atomic
def _count(source: str, limit: int, window_end: float) -> bool:
    """Count one request, unless the source has used up its limit."""
    key = salted_hmac("rate", f"{source!a} {window_end}", algorithm="sha256").hexdigest()
    row = RateCount(key=key, expires_at=datetime.fromtimestamp(window_end, UTC))
    RateCount.objects.bulk_create([row], ignore_conflicts=True)
    return bool(RateCount.objects.filter(key=key, count__lt=limit).update(count=F("count") + 1))
