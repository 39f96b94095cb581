"""huey's periodic tasks. Every worker sends them, so each must be safe to run twice at once."""

from datetime import timedelta

from django.core.management import call_command
from django.db.models.functions import Now
from django.utils import timezone
from huey import crontab

from studyapp.core.models import Heartbeat, RateCount
from studyapp.jobs import lanes
from studyapp.jobs.tasks import surviving_faults
from studyapp.lifecycle.previews import end_old_previews
from studyapp.models import ExtractorConfig

_every_ten_minutes = lanes.quick.periodic_task(crontab(minute="*/10"))


@_every_ten_minutes
@surviving_faults()
def forget_old_counts() -> None:
    RateCount.objects.filter(expires_at__lt=timezone.now()).delete()


@_every_ten_minutes
@surviving_faults()
def forget_the_departed() -> None:
    Heartbeat.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
    call_command("clearsessions")


@_every_ten_minutes
@surviving_faults()
def forget_retired_extractors() -> None:
    ExtractorConfig.objects.filter(study=None, candidate_for=None, runs=None).delete()


@_every_ten_minutes
@surviving_faults()
def forget_previews() -> None:
    end_old_previews()
