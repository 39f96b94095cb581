"""The ways in which a service turns a request down, where another try would end the same."""

import re

from extractor.errors import ModelError

DECLINED_REMEDY = "Leave this text out, or use another model or a less strict filter."

# "You exceeded your current quota" is no sign: Gemini says that of a limit by the minute too.
_NO_CREDIT = re.compile(r"insufficient_quota|billing_(hard_limit|not_active)|credit balance is too low")
_FILTERED = re.compile(
    r'"(content_filter|content_policy_violation|invalid_prompt|ResponsibleAIPolicyViolation)"'
    r"|content management policy"
)
_LIMIT_SPENT = re.compile(r"could not finish the message because max_tokens", re.IGNORECASE)
_TOO_LONG = re.compile(
    r"context[ _](length|size|window|limit)|(?<!_tokens is )too (long|large|many tokens)"
    r"|exceeds the maximum number of tokens|maximum model length",
    re.IGNORECASE,
)


class Refused(ModelError):
    """The service turned the request down, and would do so again. `reply` is what it said, less the key."""

    def __init__(self, message: str, status: int = 0, reply: str = "") -> None:
        super().__init__(message)
        self.status, self.reply = status, reply


class Declined(Refused):
    """The model or a content filter refused this text. Others may pass."""


class TooLong(Refused):
    """The request overflows the model's context."""


class CutOff(Refused):
    """The token limit was spent before the answer ended. `answer` is its start, without the thinking."""

    def __init__(self, message: str, status: int = 0, reply: str = "", answer: str = "") -> None:
        super().__init__(message, status, reply)
        self.answer = answer


def lacks_credit(status: int, reply: str) -> bool:
    return status == 402 or bool(_NO_CREDIT.search(reply))


def refusal(cause: str, status: int, reply: str) -> Refused:
    """The kind of refusal that an error reply shows, with its remedy."""
    if lacks_credit(status, reply):
        kind, remedy = Refused, "The account's quota or credit is spent: add to it, or use another key."
    elif _FILTERED.search(reply):
        kind, remedy = Declined, f"Its content filter blocked this text. {DECLINED_REMEDY}"
    elif _LIMIT_SPENT.search(reply):
        kind, remedy = CutOff, "Raise the token limit."
    elif status == 413 or _TOO_LONG.search(reply):
        kind, remedy = TooLong, "The request is too long for it: send less, or give it a larger context."
    else:
        kind, remedy = Refused, "Check the url and the model's parameters."
    return kind(f"{cause}. {remedy}", status, reply)
