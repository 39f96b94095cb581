"""A model's verdicts as rows of an export, and back."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from more_itertools import chunked

from analysis.study.export.reading import ExportFile
from analysis.study.export.records import ModelVerdictRecord
from analysis.study.export.writing import Row
from studyapp.core.sqlite import in_turns
from studyapp.models import Job, ModelVerdict, Phrase, Study

_VERDICTS_A_TRANSACTION = 500


def model_verdict_rows(judges: Sequence[int], documents: Sequence[UUID]) -> list[Row]:
    verdicts = ModelVerdict.objects.filter(judge__in=judges, phrase__document__in=documents)
    rows = verdicts.order_by("phrase__document__created_at", "phrase", "judge").values_list(
        "judge__name", "phrase__document", "phrase__public_id", "phrase__text", "verdict", "judged_at"
    )
    return [
        {
            "model": model,
            "document": str(document),
            "phrase_id": str(phrase_id),
            "phrase": phrase,
            "verdict": verdict,
            "judged_at": judged_at,
            "model_labelled": True,
        }
        for model, document, phrase_id, phrase, verdict, judged_at in rows
    ]


def store_model_verdicts(study: Study, export: ExportFile, documents: Mapping[str, UUID]) -> None:
    """After the phrases, whose keys are the export's ids."""
    judges = {
        entry.name: study.model_judges.create(status=Job.Status.READY, **entry.model_dump()).pk
        for entry in export.protocol.model_judges
    }
    for rows in in_turns(chunked(export.records(ModelVerdictRecord), _VERDICTS_A_TRANSACTION)):
        ModelVerdict.objects.bulk_create(_verdicts(rows, judges, documents))


def _verdicts(
    rows: Sequence[ModelVerdictRecord], judges: Mapping[str, int], documents: Mapping[str, UUID]
) -> Iterator[ModelVerdict]:
    """An export lacks a phrase that was pooled while it was being written."""
    phrases = Phrase.objects.filter(document__in={documents[row.document] for row in rows})
    ids = {(document, key): pk for pk, document, key in phrases.values_list("pk", "document", "key")}
    for row in rows:
        if phrase := ids.get((documents[row.document], row.phrase_id)):
            values = row.model_dump(include={"verdict", "judged_at"})
            yield ModelVerdict(judge_id=judges[row.model], phrase_id=phrase, **values)
