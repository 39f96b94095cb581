"""Background work. The row is the job, so no queue can lose it."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A row that a worker claims, holds under a lease, and leaves ready or failed.

    Workers find every concrete subclass; `studyapp.jobs` holds the rules.
    """

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        READY = "ready"
        FAILED = "failed"

    PENDING = (Status.QUEUED, Status.RUNNING)

    #: The dotted path of the function `(job, attempt) -> None` that does the work.
    task: ClassVar[str]
    #: A long job waits in a lane and runs in a process of its own, so that no judge waits for it.
    long_running: ClassVar[bool] = False
    #: It stores its work as it goes, so another attempt loses little.
    resumes: ClassVar[bool] = False

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    error = models.TextField(blank=True)
    error_code = models.CharField(max_length=40, blank=True)
    progress = models.CharField(max_length=200, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    lease = models.UUIDField(null=True, editable=False)
    lease_expires_at = models.DateTimeField(null=True, editable=False)
    queued_at = models.DateTimeField(default=timezone.now, editable=False)
    started_at = models.DateTimeField(null=True, editable=False)
    finished_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING
