"""The tables of a study; docs/architecture.md explains how they fit together."""

from studyapp.models.artifacts import Artifact, ArtifactContent
from studyapp.models.digests import ReviewDigest
from studyapp.models.documents import Document, ExtractorConfig, Origin, Phrase, Ranking, Run, Source, Upload
from studyapp.models.jobs import Job
from studyapp.models.reviews import (
    Assignment,
    Cause,
    Item,
    ItemKind,
    Judgment,
    JudgmentEvent,
    ListRating,
    Verdict,
)
from studyapp.models.studies import (
    Invitation,
    ListPolicy,
    Order,
    Participant,
    Recruitment,
    Role,
    SignUp,
    Study,
    Terms,
)

__all__ = [
    "Artifact",
    "ArtifactContent",
    "Assignment",
    "Cause",
    "Document",
    "ExtractorConfig",
    "Invitation",
    "Item",
    "ItemKind",
    "Job",
    "Judgment",
    "JudgmentEvent",
    "ListPolicy",
    "ListRating",
    "Order",
    "Origin",
    "Participant",
    "Phrase",
    "Ranking",
    "Recruitment",
    "ReviewDigest",
    "Role",
    "Run",
    "SignUp",
    "Source",
    "Study",
    "Terms",
    "Upload",
    "Verdict",
]
