"""Filling a new study in many short transactions, so that the judges of other studies never wait."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count

from studyapp.core.refusals import Locked, Refused
from studyapp.lifecycle.deleting import delete_study
from studyapp.lifecycle.editing import RESERVED_SLUGS, claiming_slug, slug_taken
from studyapp.models import Study


@contextmanager
def as_draft(study: Study, settle: Callable[[str], str] = str) -> Iterator[None]:
    """Save and fill the study in the block. It gets its name and opens at the end, or else is deleted."""
    slug, title, is_open = study.slug, study.title, study.is_open
    study.slug, study.title, study.is_open = f"draft-{secrets.token_hex(4)}", "Unfinished study", False
    try:
        yield
        with claiming_slug(study):
            study.slug, study.title, study.is_open = settle(slug), title, is_open
            study.save(update_fields=["slug", "title", "is_open"])
    except BaseException:
        if study.pk:
            delete_study(study)
        raise


def free_slug(wish: str) -> str:
    """The wish, numbered if it is taken."""
    names = chain([wish], (f"{wish[:44]}-{number}" for number in count(2)))
    return next(
        name for name in names if name not in RESERVED_SLUGS and not Study.objects.filter(slug=name).exists()
    )


def require_free(slug: str) -> None:
    """Before the work begins. `as_draft` checks again at its end."""
    if not re.fullmatch(r"[-a-zA-Z0-9_]{1,50}", slug) or slug in RESERVED_SLUGS:
        raise Refused(
            "Choose a short name of your own, of up to 50 letters, digits, hyphens and underscores."
        )
    if Study.objects.filter(slug=slug).exists():
        raise Locked(slug_taken(slug))
