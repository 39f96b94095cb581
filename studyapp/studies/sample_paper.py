"""The bundled paper that anyone can try a study on."""

import functools
import hashlib

from django.conf import settings

SAMPLE_PAPER = settings.ASSETS_DIR / "fixtures" / "papers" / "sample.md"


@functools.cache
def sample_digest() -> str:
    return hashlib.sha256(SAMPLE_PAPER.read_bytes()).hexdigest()
