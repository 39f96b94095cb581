"""A language model as a judge. Its verdicts are model-labelled, and no count of people's reads them."""

from typing import Any
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from analysis.study.verdicts import MAX_KEY_LENGTH
from studyapp.models.documents import Document, Phrase
from studyapp.models.jobs import Job
from studyapp.models.studies import Study


class ModelJudge(Job):
    """One model under one wording of the instructions. The row is also the job that asks it."""

    task = "studyapp.lifecycle.model_judges.asking.ask_for_verdicts"
    long_running = True
    resumes = True

    study = models.ForeignKey(Study, models.CASCADE, related_name="model_judges")
    name = models.CharField(max_length=100)  # its label in results and exports
    spec = models.TextField(blank=True)  # empty after an import: a file cannot set up a service
    description = models.JSONField(default=dict)  # parameters and versions, when it was last started
    instructions = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    # Since it was last started.
    requests_allowed = models.PositiveIntegerField(default=0)
    requests_made = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_model_judge_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def parameters(self) -> dict[str, Any]:
        parameters = self.description.get("parameters")
        return parameters if isinstance(parameters, dict) else {}

    @property
    def host(self) -> str:
        return urlsplit(str(self.parameters.get("url", ""))).hostname or ""

    @property
    def is_blank(self) -> bool:
        """Whether it came to nothing, as with a mistyped address."""
        return not (self.is_pending or self.verdicts.exists())


class ModelVerdict(models.Model):
    judge = models.ForeignKey(ModelJudge, models.CASCADE, related_name="verdicts", db_index=False)
    phrase = models.ForeignKey(Phrase, models.CASCADE, related_name="model_verdicts")
    verdict = models.CharField(max_length=MAX_KEY_LENGTH)  # the key of one of its study's verdicts
    judged_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["judge", "phrase"], name="one_model_verdict_a_phrase")]

    def __str__(self) -> str:
        return self.verdict


class ModelFailure(models.Model):
    """Why a model gave no verdicts for a document. The cause may quote the text, and so goes with it."""

    judge = models.ForeignKey(ModelJudge, models.CASCADE, related_name="failures", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="model_failures")
    cause = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["judge", "document"], name="one_failure_a_document")]

    def __str__(self) -> str:
        return f"Failure {self.pk}"
