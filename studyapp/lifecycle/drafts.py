"""Filling a new study in many short transactions, so that the judges of other studies never wait."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from studyapp.lifecycle.deleting import delete_study
from studyapp.lifecycle.editing import claiming_slug
from studyapp.models import Study


@contextmanager
def as_draft(study: Study, free_slug: Callable[[str], str] = str) -> Iterator[None]:
    """Save and fill the study in the block. It gets its name and opens at the end, or else is deleted."""
    slug, title, is_open = study.slug, study.title, study.is_open
    study.slug, study.title, study.is_open = f"draft-{secrets.token_hex(4)}", "Unfinished study", False
    try:
        yield
        with claiming_slug(study):
            study.slug, study.title, study.is_open = free_slug(slug), title, is_open
            study.save(update_fields=["slug", "title", "is_open"])
    except BaseException:
        if study.pk:
            delete_study(study)
        raise
