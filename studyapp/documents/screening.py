"""Finding the bundled phrases that can be a document's attention checks. No document fails over it."""

import functools
import logging
import os
import time
import tomllib

from django.conf import settings

from extractor.languages import ENGLISH
from studyapp.jobs.attempt import Caller
from studyapp.models import Document

logger = logging.getLogger(__name__)

_CHECKS_FILE = settings.ASSETS_DIR / "fixtures" / "quality" / "checks.toml"
_RETRY_SECONDS = 600  # offline, each attempt at a download waits for a timeout
_retry_at: dict[str, float] = {}  # by encoder


def screen(document: Document, sandbox: Caller) -> list[str]:
    """Empty if the encoder cannot be had, or the document is not in English as the phrases are."""
    if document.language != ENGLISH:
        return []
    from analysis.study.screening import unrelated_phrases  # NumPy, which most studies' jobs do not need

    encoder = os.environ.get("KEYJURY_ENCODER", "")
    if time.monotonic() < _retry_at.get(encoder, 0):
        return []
    try:
        return sandbox.call(unrelated_phrases, "\n\n".join([document.text, *document.keywords]), subjects())
    except Exception as error:  # the encoder is the operator's choice, and its libraries raise anything
        logger.warning("Instruction checks take the place of unrelated phrases. The encoder: %s", error)
        _retry_at[encoder] = time.monotonic() + _RETRY_SECONDS
        return []


@functools.cache
def subjects() -> tuple[tuple[str, ...], ...]:
    bundled = tomllib.loads(_CHECKS_FILE.read_text(encoding="utf-8"))
    return tuple((name, *phrases) for name, phrases in bundled.items())
