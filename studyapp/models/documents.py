"""Documents, and what each extractor made of them."""

import uuid

from django.db import models
from django.utils import timezone

from extractor import document as reading
from extractor.languages import ENGLISH, name_of
from studyapp.models.artifacts import Artifact
from studyapp.models.jobs import Job
from studyapp.models.studies import Participant, Study


class Origin(models.TextChoices):
    OWN = "own", "Uploaded by its judge"
    SHARED = "shared", "Shared by an admin"
    PRACTICE = "practice", "Practice round"


class Document(Job):
    """A text to judge phrases for. The row is also the job that reads it and runs the extractors."""

    task = "studyapp.documents.extraction.extract_document"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="documents")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.OWN)
    uploader = models.ForeignKey(Participant, models.CASCADE, null=True, blank=True, related_name="uploads")
    filename = models.CharField(max_length=255, blank=True)
    external_id = models.CharField(max_length=255, blank=True)  # its id in a benchmark dataset
    name_hashes = models.JSONField(default=list, blank=True)  # of the names that it had before an export
    sha256 = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    # Empty until the document has been read.
    format = models.CharField(max_length=20, blank=True)
    title = models.TextField(blank=True)
    language = models.CharField(max_length=10, default=ENGLISH)
    words = models.PositiveIntegerField(null=True, blank=True)
    blocks = models.JSONField(default=list, blank=True)  # [kind, text] pairs; defer it in listings
    keywords = models.JSONField(default=list, blank=True)  # the authors' own
    gold = models.JSONField(default=list, blank=True)  # from a dataset: a list of accepted forms an item
    gold_stemmed = models.BooleanField(default=False)
    unrelated = models.JSONField(default=list, blank=True)  # phrases that screening cleared as its checks

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "uploader", "sha256"], name="one_upload_a_judge"),
            models.UniqueConstraint(
                fields=["study", "origin", "sha256"],
                condition=models.Q(uploader=None),
                name="one_shared_copy",
            ),
        ]

    def __str__(self) -> str:
        return f"Document {self.id}"

    @property
    def name(self) -> str:
        return self.title or self.filename or "Untitled document"

    @property
    def language_name(self) -> str:
        return name_of(self.language)

    @property
    def as_read(self) -> reading.Document:
        blocks = tuple(reading.Block(reading.BlockKind(kind), text) for kind, text in self.blocks)
        return reading.Document(self.title, blocks, tuple(self.keywords), self.format, self.language)

    @property
    def text(self) -> str:
        """The text as the extractors got it; a phrase's spans point into it."""
        return self.as_read.text

    def set_content(self, document: reading.Document) -> None:
        self.format, self.title, self.words = document.format, document.title, document.words
        self.blocks = [[block.kind.value, block.text] for block in document.blocks]
        self.keywords, self.language = list(document.keywords), document.language


class Upload(models.Model):
    """A document's original bytes."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="upload")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)


class Source(models.TextChoices):
    MODEL = "model", "A model, named by its spec"
    TRAINED = "trained", "A trained model, kept as an artifact"
    PREDICTIONS = "predictions", "An uploaded predictions file"
    AUTHORS = "authors", "The authors' own keywords, as a reference"


class ExtractorConfig(models.Model):
    """One of the systems that a study puts before its judges."""

    # Null for a candidate; and once it is taken out, until its documents' jobs have discarded its runs.
    study = models.ForeignKey(Study, models.CASCADE, null=True, blank=True, related_name="extractors")
    candidate_for = models.ForeignKey(Study, models.CASCADE, null=True, blank=True, related_name="candidates")
    added_at = models.DateTimeField(null=True, blank=True)  # if that was after judging had begun
    name = models.CharField(max_length=100)  # its label in results and exports
    source = models.CharField(max_length=12, choices=Source, default=Source.MODEL)
    spec = models.TextField(blank=True)
    artifact = models.ForeignKey(Artifact, models.PROTECT, null=True, blank=True, related_name="+")
    description = models.JSONField(default=dict, blank=True)  # parameters and versions, when it was added

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_extractor_a_name")]

    def __str__(self) -> str:
        return self.name


class Run(models.Model):
    """One extractor's answer for one document. It never changes."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="runs")
    config = models.ForeignKey(ExtractorConfig, models.CASCADE, related_name="runs")
    description = models.JSONField(default=dict, blank=True)  # parameters and versions, when it ran
    candidates = models.PositiveIntegerField()  # distinct phrases that it returned
    list_size = models.PositiveIntegerField()  # ranks 1 to this one are core phrases
    round = models.PositiveSmallIntegerField(default=1, db_index=True)  # the document's round that it joined
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "config"], name="one_run_a_config")]

    def __str__(self) -> str:
        return f"Run {self.pk}"


class RunTail(models.Model):
    """The candidates beyond a blind list, which no judge sees, as phrase keys in their order."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="tail")
    keys = models.JSONField()

    def __str__(self) -> str:
        return str(self.pk)


class AddedList(Job):
    """The job that gets a further extractor's list for a document, and pools it once the admin confirms."""

    task = "studyapp.documents.added_lists.add_list"

    config = models.ForeignKey(ExtractorConfig, models.CASCADE, related_name="added_lists")
    document = models.ForeignKey(Document, models.CASCADE, related_name="added_lists")
    proposal = models.JSONField(null=True, blank=True)  # "phrases" and "description", until they are pooled
    list_size = models.PositiveIntegerField(default=0)
    new_phrases = models.PositiveIntegerField(default=0)  # those that no other list of the document holds

    class Meta:
        constraints = [models.UniqueConstraint(fields=["config", "document"], name="one_added_list")]

    def __str__(self) -> str:
        return f"Added list {self.pk}"


class Phrase(models.Model):
    """A phrase, once a document, however many extractors returned it. A check has no ranking."""

    public_id = models.UUIDField(default=uuid.uuid4, editable=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="phrases")
    key = models.TextField()
    text = models.TextField()
    occurrences = models.PositiveIntegerField(default=0)  # 0: absent from the text
    spans = models.JSONField(default=list, blank=True)  # [start, end] of its first few occurrences

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "key"], name="one_phrase_a_key")]

    def __str__(self) -> str:
        return self.text


class Ranking(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="rankings")
    phrase = models.ForeignKey(Phrase, models.CASCADE, related_name="rankings")
    rank = models.PositiveIntegerField()
    score = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "phrase"], name="one_rank_a_run")]

    def __str__(self) -> str:
        return f"Rank {self.rank}"
