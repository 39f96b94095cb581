"""Which phrases a model has still to judge, and which documents may not be sent to it."""

from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import F, Q, QuerySet

from studyapp.models import Document, ModelJudge, Origin, Phrase, Ranking, Study
from studyapp.studies.terms import purposes

NOT_READY, NO_TEXT, NO_CONSENT = "not ready", "no text", "no consent"
_ALWAYS = datetime.min.replace(tzinfo=UTC)


def documents_of(study: Study) -> QuerySet[Document]:
    return study.documents.exclude(origin=Origin.PRACTICE).order_by("created_at", "pk")


def unjudged(documents: QuerySet[Document], judge: ModelJudge | None) -> QuerySet[Phrase]:
    """The core phrases of every round that lack its verdict. An attention check is in no list."""
    core = Ranking.objects.filter(run__document__in=documents, rank__lte=F("run__list_size"))
    phrases = Phrase.objects.filter(pk__in=core.values("phrase"))
    return phrases.exclude(model_verdicts__judge=judge) if judge else phrases


def obstacles(study: Study, documents: QuerySet[Document], host: str) -> dict[UUID, str]:
    """Those of the documents that cannot go to the host now, each with the reason."""
    reasons = {
        NO_CONSENT: _unconsented(study, documents, host),
        NO_TEXT: documents.filter(blocks=[], title="").values_list("pk", flat=True),
        NOT_READY: documents.exclude(status=Document.Status.READY).values_list("pk", flat=True),
    }
    return {pk: reason for reason, found in reasons.items() for pk in found}


def _unconsented(study: Study, documents: QuerySet[Document], host: str) -> Collection[UUID]:
    """A notice of an extractor speaks of uploads to come; that of a model judge, of earlier ones too."""
    agreed, first_named = Q(origin=Origin.SHARED), None
    for terms in study.terms.all():
        if named := purposes(terms, host):
            first_named = first_named or terms.created_at
            since = _ALWAYS if "judges" in named else first_named
            agreed |= Q(uploader__consent_version=terms.version, created_at__gte=since)
    return list(documents.exclude(pk__in=documents.filter(agreed)).values_list("pk", flat=True))
