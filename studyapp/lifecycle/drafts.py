"""Filling a new study in many short transactions, so that the judges of other studies never wait."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction

from studyapp.core.refusals import Locked
from studyapp.lifecycle.deleting import delete_study
from studyapp.models import Study


@contextmanager
def as_draft(study: Study, free_slug: Callable[[str], str] = str) -> Iterator[None]:
    """Save and fill the study in the block. It gets its name and opens at the end, or else is deleted."""
    slug, title, is_open = study.slug, study.title, study.is_open
    study.slug, study.title, study.is_open = f"draft-{secrets.token_hex(4)}", "Unfinished study", False
    try:
        yield
        study.title, study.is_open = title, is_open
        _name(study, slug, free_slug)
    except BaseException:
        if study.pk:
            delete_study(study)
        raise


def _name(study: Study, slug: str, free_slug: Callable[[str], str]) -> None:
    try:
        with transaction.atomic():
            study.slug = free_slug(slug)
            study.save(update_fields=["slug", "title", "is_open"])
    except IntegrityError:
        raise Locked(f"There is a study “{study.slug}” already. Choose another short name.") from None
