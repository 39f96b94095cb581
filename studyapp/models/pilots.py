"""A pilot's verdicts, kept as an export's rows: the lists and verdicts that they rest on may be replaced."""

from django.db import models
from django.utils import timezone

from studyapp.models.studies import Participant, Study


class Pilot(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="pilots")
    number = models.PositiveSmallIntegerField()
    ended_at = models.DateTimeField(default=timezone.now)
    settings = models.JSONField(default=dict)  # the protocol as it then was

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_pilot_a_number")]

    def __str__(self) -> str:
        return f"Pilot {self.number}"


class PilotReview(models.Model):
    """It goes with its judge, when they withdraw."""

    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="reviews")
    judge = models.ForeignKey(Participant, models.CASCADE, related_name="pilot_reviews")
    verdicts = models.PositiveIntegerField()
    record = models.JSONField()  # its row of pilot_reviews
    judgments = models.JSONField()  # its rows of judgments

    def __str__(self) -> str:
        return f"Pilot review {self.pk}"
