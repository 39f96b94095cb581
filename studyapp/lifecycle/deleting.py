"""Deleting a study, while the judges of other studies work on."""

from django.db import transaction

from studyapp.core import locks
from studyapp.core.erasing import erase, erase_in_turns
from studyapp.core.sqlite import forget_deleted
from studyapp.models import Assignment, Study


def delete_study(study: Study) -> None:
    """If this breaks off, the study's title says so, and deleting it again finishes the work."""
    row = Study.objects.filter(pk=study.pk)
    row.update(is_open=False, title="Partly deleted study")
    for preview in study.previews.all():
        delete_study(preview)
    erase_in_turns(Assignment.objects.filter(judge__study=study))
    erase_in_turns(study.documents.all())
    with transaction.atomic():
        locks.hold(row)
        erase(row)
        forget_deleted()
