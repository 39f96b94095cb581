"""What the running system remembers about itself."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class AuditEntry(models.Model):
    """Who exported, deleted or changed a role. Names are copied, so that an entry outlives its subject."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    actor = models.CharField(max_length=150, blank=True)
    action = models.CharField(max_length=60)
    subject = models.CharField(max_length=200)
    details = models.JSONField(default=dict)
    request_id = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["-at", "-id"]

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"

    @property
    def details_in_words(self) -> str:
        return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in self.details.items())


class Heartbeat(models.Model):
    """A worker's last sign of life."""

    worker = models.CharField(max_length=200, primary_key=True)
    started_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    slots = models.PositiveSmallIntegerField()
    busy = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.worker


class RateCount(models.Model):
    """Requests of one kind from one source in one window. The key is a keyed hash, not an address."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Identity(models.Model):
    """The account that belongs to a person at an OpenID Connect provider."""

    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="identities")

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_an_identity")]

    def __str__(self) -> str:
        return self.subject
