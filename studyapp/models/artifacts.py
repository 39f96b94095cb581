"""Files that every worker needs, kept in the database because workers share no disk."""

from django.db import models
from django.utils import timezone


class Artifact(models.Model):
    """A trained model, dataset or predictions file, found by the hash of its content."""

    class Kind(models.TextChoices):
        MODEL = "model"
        DATASET = "dataset"
        PREDICTIONS = "predictions"

    sha256 = models.CharField(max_length=64, primary_key=True)
    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(max_length=200)
    is_folder = models.BooleanField(default=False)  # `data` is then a zip
    size = models.PositiveBigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    studies = models.ManyToManyField("studyapp.Study", blank=True, related_name="artifacts")

    def __str__(self) -> str:
        return self.name


class ArtifactContent(models.Model):
    """The bytes, apart, so that listing artifacts never loads them."""

    artifact = models.OneToOneField(Artifact, models.CASCADE, primary_key=True, related_name="content")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)
