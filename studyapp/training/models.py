from typing import TYPE_CHECKING

from django.db import models

from studyapp.models import Artifact, Study
from studyapp.models.jobs import Job

if TYPE_CHECKING:
    from analysis.training.comparison import Comparison


class Training(Job):
    """One training of jury on a study's verdicts, and what came of it."""

    task = "studyapp.training.tasks.train_on_study"
    long_running = True

    study = models.ForeignKey(Study, models.CASCADE, related_name="trainings")
    artifact = models.ForeignKey(Artifact, models.SET_NULL, null=True, blank=True, related_name="+")
    documents = models.PositiveIntegerField(default=0)  # trained on
    comparison = models.JSONField(null=True, blank=True)  # the fields of a `Comparison`

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Training {self.pk}"

    @property
    def result(self) -> "Comparison | None":
        from analysis.training.comparison import Comparison  # brings SciPy, which other pages do without

        return Comparison(**self.comparison) if self.comparison else None

    @property
    def model_name(self) -> str:
        simulated = "-simulated" if self.study.simulated and "simulated" not in self.study.slug else ""
        return f"jury-{self.study.slug}{simulated}-{self.pk}"
