"""A study's protocol as the analysis and an export see it."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import Sum

from analysis.study.protocol import ExtractorEntry, ModelJudgeEntry, PilotEntry, StudyProtocol, TermsEntry
from studyapp.models import ModelJudge, Study

_TABLES = ("extractors", "terms", "pilots", "model_judges")
#: The columns of `Study` that leave the server. The completion code is a secret, and stays.
SETTINGS = tuple(name for name in StudyProtocol.model_fields if name not in _TABLES)


def protocol_of(study: Study) -> StudyProtocol:
    extractors = [
        {
            "name": config.name,
            "source": config.source,
            "description": without_secrets(config.description),
            "added_at": config.added_at,
        }
        for config in study.extractors.all()
    ]
    pilots = study.pilots.annotate(verdicts=Sum("reviews__verdicts", default=0)).order_by("number")
    return StudyProtocol(
        **{name: getattr(study, name) for name in SETTINGS},
        extractors=[ExtractorEntry.model_validate(entry) for entry in extractors],
        terms=[TermsEntry.model_validate(terms, from_attributes=True) for terms in study.terms.all()],
        pilots=[PilotEntry.model_validate(pilot, from_attributes=True) for pilot in pilots],
        model_judges=list(map(_model_judge, study.model_judges.all())),
    )


def _model_judge(judge: ModelJudge) -> ModelJudgeEntry:
    entry = ModelJudgeEntry.model_validate(judge, from_attributes=True)
    return entry.model_copy(update={"description": without_secrets(judge.description)})


def without_secrets(description: Any) -> Any:
    """An address may carry a password or a key; only its host and path are kept."""
    if isinstance(description, dict):
        return {name: without_secrets(value) for name, value in description.items()}
    if isinstance(description, str) and description.lower().startswith(("http://", "https://")):
        address = urlsplit(description)
        return f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
    return description
