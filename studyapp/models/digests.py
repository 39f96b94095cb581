"""A packed copy of each review's verdicts, so that a dashboard reads one row a review."""

from django.db import models

from studyapp.models.reviews import Assignment


class ReviewDigest(models.Model):
    """Derived data: `studyapp.reviews.digests` makes it again when it is missing or out of date."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="digest")
    made_for = models.DateTimeField()  # the review's `last_active_at`, which every save moves
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)
