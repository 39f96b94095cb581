"""An id and a line in the log for each request."""

import logging
import re
import secrets
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from studyapp.core.logs import request_id, route_of

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponseBase]

_PLAIN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)


def identify_requests(get_response: Handler) -> Handler:
    """Give each request an id (the proxy's, if it sent one) and one line in the log."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(offered if _PLAIN_ID.fullmatch(offered) else secrets.token_hex(8))
        started = time.perf_counter()
        response = get_response(request)
        response["X-Request-ID"] = request_id.get()
        level = logging.ERROR if response.status_code >= 500 else logging.INFO
        milliseconds = 1000 * (time.perf_counter() - started)
        logger.log(level, "%s %d %.0f ms", route_of(request), response.status_code, milliseconds)
        return response

    return middleware
