"""Posting JSON to a service that may be slow, busy or wrong."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, TypeVar

import httpx

from extractor.errors import ModelError
from extractor.models.remote.address import check_address, key_for
from extractor.models.remote.refusals import CutOff, Declined, Refused, TooLong, lacks_credit, refusal
from extractor.models.remote.replies import MalformedReply, excerpt

__all__ = ["Client", "CutOff", "Declined", "Refused", "TooLong"]

T = TypeVar("T")

FIRST_WAIT = 0.5  # seconds; doubled after each failure
LONGEST_WAIT = 60
LARGEST_REPLY = 20_000_000  # bytes
SHORTEST_SECRET = 8  # local servers take placeholders such as "none", which are also ordinary words


class _Setback(Exception):
    """A failure that another try may overcome."""

    def __init__(self, cause: str, remedy: str, wait: float = 0) -> None:
        self.cause, self.remedy, self.wait = cause, remedy, wait


@dataclass
class Client:
    url: str
    key_variable: str
    scheme: str  # the word before the key in the Authorization header
    timeout: float
    retries: int
    key_headers: tuple[str, ...] = ("Authorization",)  # a 401 moves on to the next

    def __post_init__(self) -> None:
        check_address(self.url, self.key_variable)
        if not 0 < self.timeout <= 86_400 or self.retries < 0:
            raise ModelError("timeout must be above 0 and at most 86400 seconds, and retries 0 or more.")
        if not (self.scheme.isascii() and self.scheme.isalpha()):
            raise ModelError("scheme must be one word, such as Bearer or Token.")

    def post(self, body: dict[str, Any], read: Callable[[str], T], insist: dict[str, Any] | None = None) -> T:
        """Return what `read` makes of the reply. Once it has raised MalformedReply, `insist` is sent."""
        tries = 0
        while True:
            tries += 1
            try:
                return read(self._exchange(body))
            except MalformedReply as error:
                setback = _Setback(f"gave a malformed reply ({error.fault})", error.remedy)
                body = insist or body
            except _Setback as error:
                setback = error
            if tries > self.retries or setback.wait > LONGEST_WAIT:
                count = "1 try" if tries == 1 else f"{tries} tries"
                raise ModelError(f"{self.url} {setback.cause}; gave up after {count}. {setback.remedy}")
            time.sleep(max(setback.wait, min(FIRST_WAIT * 2 ** min(tries - 1, 10), LONGEST_WAIT)))

    @cached_property
    def _http(self) -> httpx.Client:
        # Redirects are not followed: the text goes to the recorded address and nowhere else.
        # Nor does a proxy of the environment get text that is meant for this machine.
        is_local = httpx.URL(self.url).host in ("localhost", "127.0.0.1", "::1")
        limits = httpx.Limits(max_keepalive_connections=0)
        return httpx.Client(timeout=self.timeout, limits=limits, trust_env=not is_local)

    def _exchange(self, body: dict[str, Any]) -> str:
        key = key_for(self.url, self.key_variable)
        for header in self.key_headers if key else self.key_headers[:1]:
            response, text = self._send(body, header, key)
            if response.status_code != 401:
                self.key_headers = (header, *(other for other in self.key_headers if other != header))
                break
        if not response.is_success:
            raise self._failure(response, text)
        return text

    def _send(self, body: dict[str, Any], header: str, key: str) -> tuple[httpx.Response, str]:
        credential = f"{self.scheme} {key}" if header == "Authorization" else key
        headers = {"Accept": "application/json"} | ({header: credential} if key else {})
        deadline = time.monotonic() + self.timeout
        try:
            with self._http.stream("POST", self.url, json=body, headers=headers) as response:
                return response, _without(key, _receive(response, deadline))
        except httpx.TimeoutException:
            remedy = "Raise the parameter timeout, or check the service."
            raise _Setback(f"did not answer within {self.timeout:g} seconds", remedy) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = f"could not be reached ({excerpt(_without(key, str(error)))})"
            raise _Setback(cause, "Check the url, and that the service is running.") from None

    def _failure(self, response: httpx.Response, text: str) -> Exception:
        status = response.status_code
        # A refusal of a key often quotes part of it, which no search for the whole key would catch.
        detail = f" ({excerpt(text)})" if text.strip() and status not in (401, 403) else ""
        cause = f"answered {status} {httpx.codes.get_reason_phrase(status)}{detail}"
        if (status in (408, 429) or status >= 500) and not lacks_credit(status, text):
            wait = _retry_after(response.headers.get("Retry-After", ""))
            later = f"Try again in {wait:.0f} seconds." if wait > LONGEST_WAIT else "Try again later."
            return _Setback(cause, later, wait)
        if status in (401, 403):
            home = self.key_variable.removesuffix("API_KEY") + "URL"
            remedy = f"Set {self.key_variable} to a valid key, and {home}, if you set it, to this server."
        elif status < 400:
            remedy = "Redirects are not followed: give the final address, with its last slash if it has one."
        else:
            return refusal(f"{self.url} {cause}", status, text)
        return Refused(f"{self.url} {cause}. {remedy}", status)


def _receive(response: httpx.Response, deadline: float) -> str:
    """The library's time-out is for each read, so a reply that trickles needs a deadline of its own."""
    content = bytearray()
    for piece in response.iter_bytes():
        content += piece
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("The reply is too slow.")
        if len(content) > LARGEST_REPLY:
            raise MalformedReply(f"over {LARGEST_REPLY // 10**6} MB", "Check the url.")
    return content.decode("utf-8-sig", errors="replace")


def _without(key: str, text: str) -> str:
    if len(key) < SHORTEST_SECRET:
        return text
    return text.replace(key, "[key]").replace(key.replace("/", "\\/"), "[key]")


def _retry_after(header: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date; 0 if it is neither."""
    with suppress(ValueError):
        return float(header) if math.isfinite(float(header)) else 0
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0
