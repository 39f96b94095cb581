from django.db import models
from django.urls import reverse

from extractor.languages import ENGLISH
from studyapp.models import Artifact
from studyapp.models.jobs import Job


class Benchmark(Job):
    """A dataset with one kind of gold. Its job checks every record and lists the documents."""

    task = "studyapp.leaderboard.tasks.read_dataset"
    long_running = True

    name = models.CharField(max_length=100, unique=True)
    artifact = models.ForeignKey(Artifact, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=200, blank=True)  # as uploaded; blank: the artifact's name
    kind = models.TextField(blank=True)  # blank until the job finds the first kind listed
    is_public = models.BooleanField(default=False)
    size = models.PositiveIntegerField(default=0)  # test documents
    language = models.CharField(max_length=16, blank=True)  # blank: each record's own, or detected

    class Meta:
        ordering = ["name"]
        verbose_name = "benchmark dataset"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("benchmark", args=[self.pk])

    def languages(self) -> list[str]:
        return list(self.documents.order_by("language").values_list("language", flat=True).distinct())

    def finished_entries(self) -> "models.QuerySet[Entry]":
        """Best first."""
        return self.entries.filter(status=Job.Status.READY).order_by("-f_at_10", "pk")

    def best_entry(self) -> "Entry | None":
        return self.finished_entries().exclude(learned_from__gt=0).first()

    def outdated_entries(self) -> "models.QuerySet[Entry]":
        return self.finished_entries().filter(learned_from=None)


class GoldDocument(models.Model):
    """What the pages show of a test document. Its text stays in the dataset's file."""

    benchmark = models.ForeignKey(Benchmark, models.CASCADE, related_name="documents")
    position = models.PositiveIntegerField()
    key = models.TextField()  # the dataset's own id
    title = models.CharField(max_length=200, blank=True)
    gold = models.JSONField()
    stemmed = models.BooleanField()
    absent = models.JSONField()  # the indexes of the gold items that the text lacks
    language = models.CharField(max_length=16, default=ENGLISH)  # whose rules it is scored by

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["benchmark", "position"], name="one_document_a_position")
        ]

    def __str__(self) -> str:
        return self.title or self.key

    def get_absolute_url(self) -> str:
        return reverse("benchmark-document", args=[self.benchmark_id, self.position])


class Entry(Job):
    """A row of the leaderboard: a model's `spec`, or an artifact with a trained model or predictions."""

    task = "studyapp.leaderboard.tasks.score_entry"
    long_running = True

    benchmark = models.ForeignKey(Benchmark, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=200)
    spec = models.TextField(blank=True)
    artifact = models.ForeignKey(Artifact, models.PROTECT, null=True, blank=True, related_name="+")
    filename = models.CharField(max_length=200, blank=True)  # as uploaded; blank: the artifact's name
    is_uploaded = models.BooleanField(default=False)
    journal_key = models.TextField(blank=True)  # the data and the model that made its predictions
    f_at_10 = models.FloatField(null=True)
    missing = models.PositiveIntegerField(default=0)
    # Test documents that its model was trained on. Null: scored by 0.1.0, without this or KPEval's scores.
    learned_from = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = "leaderboard entry"
        verbose_name_plural = "leaderboard entries"
        constraints = [models.UniqueConstraint(fields=["benchmark", "name"], name="one_entry_a_name")]

    def __str__(self) -> str:
        return self.name


class Prediction(models.Model):
    """Saved as a run goes, so that any worker can resume it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="predictions")
    position = models.PositiveIntegerField()  # the document's
    phrases = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "position"], name="one_prediction_a_document")
        ]

    def __str__(self) -> str:
        return f"{self.entry_id}/{self.position}"


class Scoring(models.Model):
    """An entry's `Evaluation` as JSON, apart, so that listing entries never loads it."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="scoring")
    evaluation = models.TextField()
    kpeval = models.TextField(blank=True)  # the same under that protocol

    def __str__(self) -> str:
        return str(self.pk)
