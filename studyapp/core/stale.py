"""Every write names the state that it started from.

A page sends back, as `seen`, the fingerprint of what it showed. A program that sends none overwrites.
"""

import hashlib
import json

from django.utils.crypto import salted_hmac

from studyapp.core.refusals import Stale

Seen = str | None


def fingerprint(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True, default=str).encode()).hexdigest()[:20]


def is_stale(seen: Seen, stored: object) -> bool:
    return seen is not None and seen != fingerprint(stored)


def is_change(seen: Seen, wanted: object, stored: object) -> bool:
    """False for what the sender left as it was, and for what is stored already, as by a double click."""
    return wanted != stored and fingerprint(wanted) != seen


def require_fresh(seen: Seen, stored: object, message: str) -> None:
    if is_stale(seen, stored):
        raise Stale(message)


def secret_of(*request: object) -> str:
    """For a request that makes a secret: the same form sent twice, with its random `operation`, makes one."""
    return salted_hmac("operation", ascii(request), algorithm="sha256").hexdigest()[:40]
