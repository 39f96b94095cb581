"""A study's protocol, and the people who take part in it."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from analysis.study.verdicts import DEFAULT_VERDICTS, Scale
from extractor.languages import ENGLISH, listed

DEFAULT_DESCRIPTION = (
    "We want to know how well a program picks the key phrases of a document. You bring a paper that you "
    "know well, the program proposes phrases, and you say which of them describe it."
)
DEFAULT_INSTRUCTIONS = (
    "If you bring documents, choose ones in English that you know well, best of all your own, of at least "
    "500 words. If you are given one, read it first.\n\n"
    "Accept a phrase if you would be glad to see it in a list of the document's keyphrases. Otherwise say "
    "why not. Judge each phrase by itself: you may accept two that mean the same. Trust your first "
    "impression; a few seconds a phrase is enough."
)
DEFAULT_CONSENT = (
    "Taking part is voluntary. We store the documents that you upload, your verdicts and comments, and the "
    "time that you spend judging. The study's researchers can see them; other judges cannot. Results may be "
    "published, and the phrases and verdicts shared as a dataset, under a pseudonym."
)
DEFAULT_SHARE = 5  # documents for a crowd participant, where the study sets no number


def default_length_segments() -> list[int]:
    return [500, 2_000, 10_000, 30_000]


def default_verdicts() -> list[dict[str, str]]:
    return [dict(entry) for entry in DEFAULT_VERDICTS]


def default_languages() -> list[str]:
    return [ENGLISH]


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_pseudonym() -> str:
    return f"judge-{secrets.token_hex(4)}"


class ListPolicy(models.TextChoices):
    CORE = "core", "A core list that grows with the document"
    TOP = "top", "The top N"
    ALL = "all", "Every candidate"


class Order(models.TextChoices):
    SHUFFLED = "shuffled", "Shuffled for each judge"
    RANKED = "ranked", "Ranked, as in the 2008 study"


class Measure(models.TextChoices):
    YIELD = "yield", "Yield at k: the accepted phrases of the first k, divided by k"
    PRECISION = "precision", "Precision at k, which favours a list of fewer than k phrases"
    AVERAGE_PRECISION = "average_precision", "Average precision"
    NDCG = "ndcg", "nDCG at 10"
    RECALL = "recall", "Recall"


class SignUp(models.TextChoices):
    OPEN = "open", "Anyone can sign up"
    INVITATION = "invitation", "Only people with an invitation or crowd link"


class Role(models.TextChoices):
    JUDGE = "judge"
    RESEARCHER = "researcher"
    ADMIN = "admin"


class Recruitment(models.TextChoices):
    OPEN = "open", "Open sign-up"
    INVITATION = "invitation", "Invitation"
    CROWD = "crowd", "Crowd platform"
    STAFF = "staff", "Added by an admin"
    SIMULATED = "simulated", "Simulated"
    ELSEWHERE = "elsewhere", "Judged elsewhere"


class Study(models.Model):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField(default=DEFAULT_DESCRIPTION, blank=True)
    run_by = models.CharField(max_length=300, blank=True)
    contact = models.CharField(max_length=300, blank=True)
    is_open = models.BooleanField(default=True)
    simulated = models.BooleanField(default=False)
    collected_elsewhere = models.BooleanField(default=False)
    # A preview is a throwaway copy. `delete_study` deletes a study's previews first.
    preview_of = models.ForeignKey("self", models.DO_NOTHING, null=True, blank=True, related_name="previews")
    created_at = models.DateTimeField(default=timezone.now)

    # What judges agree to. `Terms` keeps every version.
    instructions = models.TextField(default=DEFAULT_INSTRUCTIONS)
    consent_text = models.TextField(default=DEFAULT_CONSENT)
    model_judge_hosts = models.CharField(max_length=300, blank=True)  # "one.org, other.org"
    terms_version = models.PositiveIntegerField(default=0)

    # What they are shown.
    list_policy = models.CharField(max_length=10, choices=ListPolicy, default=ListPolicy.CORE)
    top_n = models.PositiveIntegerField(
        default=10, validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )
    order = models.CharField(max_length=10, choices=Order, default=Order.SHUFFLED)
    show_context = models.BooleanField(default=True)
    length_segments = models.JSONField(default=default_length_segments)  # each segment's last word count
    verdicts = models.JSONField(default=default_verdicts)  # [{"key", "label", "meaning", "counts_as"}]

    # What they can say beyond a verdict.
    corrections = models.BooleanField(default=True)
    same_as = models.BooleanField(default=True)
    additions = models.BooleanField(default=True)

    # What extractors are compared on.
    primary_measure = models.CharField(max_length=20, choices=Measure, default=Measure.YIELD)
    primary_k = models.PositiveIntegerField(
        default=10, validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )

    # Who judges what.
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    languages = models.JSONField(default=default_languages)  # the codes of those that it takes
    own_documents = models.BooleanField(default=True)
    judges_per_document = models.PositiveSmallIntegerField(default=3, validators=[MinValueValidator(1)])
    documents_per_judge = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    reassign_after_hours = models.PositiveSmallIntegerField(default=48, validators=[MinValueValidator(1)])

    # What a crowd participant takes back to their platform, and what they earn, in its currency.
    completion_code = models.CharField(max_length=100, blank=True)
    declined_code = models.CharField(max_length=100, blank=True)
    stopped_code = models.CharField(max_length=100, blank=True)
    completion_url = models.CharField(max_length=500, blank=True)  # "{code}" stands for the outcome's
    reward = models.DecimalField(
        max_digits=7, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(0)]
    )
    hourly_rate = models.DecimalField(
        max_digits=7, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(0)]
    )

    # Quality control and further questions.
    practice = models.BooleanField(default=False)
    attention_checks = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(5)])
    instruction_checks = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(5)])
    repeats = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(10)])
    rate_lists = models.BooleanField(default=False)
    questions = models.JSONField(default=list, blank=True)  # [{"text": ..., "choices": [...]}]

    class Meta:
        verbose_name_plural = "studies"
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.slug])

    @property
    def scale(self) -> Scale:
        return Scale.of(self.verdicts)

    @property
    def language_names(self) -> str:
        """As in "English or French"."""
        return listed(self.languages, "or")

    @property
    def crowd_share(self) -> int:
        """How many shared documents every crowd participant gets, if the study has as many."""
        return self.documents_per_judge or DEFAULT_SHARE

    @property
    def lately(self) -> datetime:
        """Work that has waited for its judge since before this goes to another."""
        return timezone.now() - timedelta(hours=self.reassign_after_hours)


class Terms(models.Model):
    """One version of a study's instructions and whole consent text, as judges read them."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="terms")
    version = models.PositiveIntegerField()
    instructions = models.TextField()
    consent_text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "terms"
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_terms_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Participant(models.Model):
    """A person's place in one study. Those imported, simulated, withdrawn or who declined have no user."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="participations"
    )
    role = models.CharField(max_length=10, choices=Role, default=Role.JUDGE)
    pseudonym = models.CharField(max_length=40, default=new_pseudonym)
    recruitment = models.CharField(max_length=10, choices=Recruitment, default=Recruitment.OPEN)
    crowd_id = models.CharField(max_length=100, blank=True)  # identifies a person, as a name does
    joined_at = models.DateTimeField(default=timezone.now)
    released_at = models.DateTimeField(null=True, blank=True)  # when an admin gave their places to others

    # A crowd participant's task. Both ids identify them to the platform.
    link = models.ForeignKey("Invitation", models.SET_NULL, null=True, blank=True, related_name="joined")
    from_prolific = models.BooleanField(default=False)
    platform_study_id = models.CharField(max_length=100, blank=True)
    submission_id = models.CharField(max_length=100, blank=True)
    share = models.PositiveSmallIntegerField(null=True, blank=True)  # shared documents; 0: one of their own
    completed_at = models.DateTimeField(null=True, blank=True)
    earned_code = models.CharField(max_length=100, blank=True)
    declined_at = models.DateTimeField(null=True, blank=True)

    consent_version = models.PositiveIntegerField(null=True, blank=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    allows_training = models.BooleanField(default=False)
    background = models.JSONField(null=True, blank=True)  # question text -> answer; null until asked
    asked = models.JSONField(default=dict, blank=True)  # question text -> its choices, as they were shown
    unblinded = models.BooleanField(default=False)  # once had a role that reads the results

    excluded_at = models.DateTimeField(null=True, blank=True)
    exclusion_reason = models.TextField(blank=True)
    exclusion_mark = models.CharField(max_length=64, blank=True)  # outlasts a withdrawal, and names nobody
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_place_a_user"),
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_judge_a_pseudonym"),
            models.UniqueConstraint(
                fields=["study", "crowd_id"], condition=~models.Q(crowd_id=""), name="one_judge_a_crowd_id"
            ),
            models.CheckConstraint(
                condition=models.Q(excluded_at=None) | ~models.Q(exclusion_reason=""),
                name="exclusion_has_a_reason",
            ),
        ]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def has_consented(self) -> bool:
        """Whether they agreed to the study's present terms."""
        return self.consent_version == self.study.terms_version

    @property
    def from_crowd(self) -> bool:
        return self.recruitment == Recruitment.CROWD

    @property
    def only_declined(self) -> bool:
        """They were asked for consent, and never took part."""
        return self.declined_at is not None and self.consent_version is None

    @property
    def must_agree(self) -> bool:
        return self.study.is_open and not self.has_consented


class Invitation(models.Model):
    """A secret link into a study: for invited people, or for a crowd platform's participants."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_secret)
    label = models.CharField(max_length=100, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.JUDGE)
    crowd = models.BooleanField(default=False)
    addressee = models.ForeignKey(  # the one user who may use it
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="offers"
    )
    max_uses = models.PositiveIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    uses = models.PositiveIntegerField(default=0)
    revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or "Invitation"
