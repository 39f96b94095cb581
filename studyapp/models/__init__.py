"""The tables of a study; docs/architecture.md explains how they fit together."""

from studyapp.models.artifacts import Artifact, ArtifactContent
from studyapp.models.digests import ReviewDigest
from studyapp.models.documents import (
    AddedList,
    Document,
    ExtractorConfig,
    Origin,
    Phrase,
    Ranking,
    Run,
    RunTail,
    Source,
    Upload,
)
from studyapp.models.jobs import Job
from studyapp.models.model_judges import ModelFailure, ModelJudge, ModelVerdict
from studyapp.models.pilots import Pilot, PilotReview
from studyapp.models.reviews import (
    AMENDED,
    Addition,
    Assignment,
    Cause,
    Item,
    ItemKind,
    Judgment,
    JudgmentEvent,
    ListRating,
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
    "AMENDED",
    "AddedList",
    "Addition",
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
    "ModelFailure",
    "ModelJudge",
    "ModelVerdict",
    "Order",
    "Origin",
    "Participant",
    "Phrase",
    "Pilot",
    "PilotReview",
    "Ranking",
    "Recruitment",
    "ReviewDigest",
    "Role",
    "Run",
    "RunTail",
    "SignUp",
    "Source",
    "Study",
    "Terms",
    "Upload",
]
