"""An export's records as the study's frames, checked against each other."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from analysis.study.data import (
    ADDITION_COLUMNS,
    AMENDMENT_COLUMNS,
    MODEL_VERDICT_COLUMNS,
    Gold,
    StudyData,
    linked,
)
from analysis.study.export import records
from analysis.study.export.reading import BadExport, ExportFile
from analysis.study.names import hashes_of
from analysis.study.selection import Filters, Selection
from analysis.study.vocabulary import CAUSES, CHECK_KINDS, LEARNED, kind_code
from extractor import languages
from extractor.document import Document
from extractor.errors import KeyjuryError

_JUDGMENT_COLUMNS = (
    "review", "item", "phrase", "kind", "verdict", "cause", "present", "extractor", "rank", "list_size"
)  # fmt: skip


@dataclass
class _Texts:
    documents: dict[str, records.DocumentRecord]
    phrase_texts: list[str] = field(default_factory=list)
    amendments: dict[str, tuple] = field(default_factory=dict)  # by verdict
    additions: list[tuple] = field(default_factory=list)
    _numbers: dict[tuple[str, str], int] = field(default_factory=dict)

    def number(self, document: str, phrase_id: str, text: str) -> int:
        """The phrase's number in the frames."""
        number = self._numbers.setdefault((document, phrase_id), len(self._numbers))
        if number == len(self.phrase_texts):
            self.phrase_texts.append(text)
        return number

    def has_gold(self) -> bool:
        return any(self.gold(list(self.documents)))

    def gold(self, keys: Sequence[str]) -> Iterator[tuple[str, Gold]]:
        for record in map(self.documents.__getitem__, keys):
            if record.gold or record.keywords:
                yield record.document, Gold.of(record.gold, record.gold_stemmed, record.keywords)

    def phrases(self, keys: Sequence[int]) -> dict[int, str]:
        return {key: self.phrase_texts[key] for key in keys}

    def document(self, key: str) -> Document | None:
        return self.documents[key].as_read

    def names(self) -> dict[str, list[str]]:
        return {
            key: hashes_of(each.external_id or "", each.filename or "", key, each.name_hashes)
            for key, each in self.documents.items()
        }


def selection_of(export: ExportFile, filters: Filters) -> Selection:
    """Refuses filters that ask for what the export lacks."""
    if filters.include_unsubmitted and not export.manifest.include_unsubmitted:
        raise KeyjuryError(
            f"{export.path} has no unsubmitted reviews. Export it again, with --include-unsubmitted."
        )
    if filters.extractor not in ("", *export.protocol.extractor_names):
        known = ", ".join(export.protocol.extractor_names)
        raise KeyjuryError(f"The study has no extractor “{filters.extractor}”. Choose from: {known}.")
    filters = replace(filters, language=languages.parse(filters.language) if filters.language else "")
    data = study_data(export)
    if filters.language not in ("", *data.languages):
        name, known = languages.name_of(filters.language), ", ".join(data.languages) or "none"
        raise KeyjuryError(f"The study has no document in {name}. Choose from: {known}.")
    return Selection(data, filters)


def study_data(export: ExportFile) -> StudyData:
    """Raises `BadExport` if a row is there twice or names something that the export lacks."""
    names = export.protocol.extractor_names
    document_records = list(export.records(records.DocumentRecord))
    texts = _Texts({record.document: record for record in document_records})
    judges = _judges(export)
    documents = _frame(export, records.DocumentRecord, ["document"], document_records)
    documents = documents.rename(columns={"document": "key"})[
        ["key", "words", "format", "origin", "language"]
    ]
    reviews = _reviews(export, judges, documents)
    runs = _frame(export, records.RunRecord, ["document", "extractor"])
    runs["learned"] = [LEARNED in description for description in runs["description"]]
    runs["model"] = [_text_at(description, "name") for description in runs["description"]]
    runs["tagger"] = [_text_at(description, "versions", "tagger") for description in runs["description"]]
    runs = _linked(export, "runs", runs, document=documents["key"], extractor=names)
    ratings = _frame(export, records.RatingRecord, ["judge", "document", "extractor"])
    ratings = ratings.assign(review=_review_keys(ratings.assign(round=1)))
    ratings = _linked(
        export, "ratings", ratings, review=reviews["key"], document=documents["key"], extractor=names
    )
    if len(ratings.merge(runs, on=["document", "extractor"])) < len(ratings):
        raise BadExport(export.path, "ratings.jsonl rates a list that runs.jsonl lacks")
    judgments = _judgments(export, reviews, runs, texts)
    amendments = pd.DataFrame(list(texts.amendments.values()), columns=AMENDMENT_COLUMNS)
    additions = pd.DataFrame(texts.additions, columns=ADDITION_COLUMNS)
    frames = judges, documents, reviews, runs, ratings, judgments
    return StudyData(export.protocol, *frames, texts, amendments, additions, _model_verdicts(export, texts))


def _text_at(value: Any, *keys: str) -> str | None:
    """A description has no fixed shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None


def _frame(
    export: ExportFile, record: type[records.Record], key: list[str], rows: Any = None
) -> pd.DataFrame:
    rows = export.records(record) if rows is None else rows
    frame = pd.DataFrame([vars(row) for row in rows], columns=list(record.model_fields))
    if frame.duplicated(key).any():
        raise BadExport(export.path, f"{records.TABLES[record]}.jsonl has one {' and '.join(key)} twice")
    return frame


def _linked(export: ExportFile, table: str, frame: pd.DataFrame, **keys: Any) -> pd.DataFrame:
    known = linked(frame, **keys)
    if len(known) < len(frame):
        raise BadExport(export.path, f"{table}.jsonl names an unknown {' or '.join(keys)}")
    return known


def _judges(export: ExportFile) -> pd.DataFrame:
    judges = _frame(export, records.JudgeRecord, ["judge"])
    return judges.assign(key=judges["judge"], pseudonym=judges["judge"])


def _review_keys(frame: pd.DataFrame) -> list[str]:
    return ["\0".join(map(str, key)) for key in frame[["judge", "document", "round"]].to_numpy().tolist()]


def _reviews(export: ExportFile, judges: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    reviews = _frame(export, records.ReviewRecord, ["judge", "document", "round"])
    submitted, active = (
        pd.to_datetime(reviews[name], utc=True) for name in ("submitted_at", "last_active_at")
    )
    reviews = reviews.assign(key=_review_keys(reviews), submitted=submitted.notna())
    reviews = reviews.assign(date=submitted.astype(active.dtype).fillna(active))
    return _linked(export, "reviews", reviews, judge=judges["key"], document=documents["key"])


def _judgments(export: ExportFile, reviews: pd.DataFrame, runs: pd.DataFrame, texts: _Texts) -> pd.DataFrame:
    review_at = {key: position for position, key in enumerate(reviews["key"])}
    names, documents = export.protocol.extractor_names, list(texts.documents)
    run_of = {
        (documents[document], names[extractor]): (extractor, size)
        for document, extractor, size in runs[["document", "extractor", "list_size"]].to_numpy().tolist()
    }
    items: dict[str, int] = {}
    values, verdicts = array("i"), export.protocol.scale.keys
    for row in export.records(records.JudgmentRecord):
        if row.kind == "pilot":
            continue
        review = review_at.get(f"{row.judge}\0{row.document}\0{row.round}")
        run = run_of.get((row.document, row.extractor)) if row.extractor and row.rank else (-1, 0)
        if review is None or run is None:
            raise BadExport(export.path, f"the verdict {row.judgment_id!r} belongs to no review or run")
        if row.kind == "added":
            texts.additions.append((review, row.phrase, row.occurrences, row.candidate_ranks or {}))
            continue
        phrase = texts.number(row.document, row.phrase_id, row.phrase)
        if (row.correction or row.same_as) and row.kind not in CHECK_KINDS:
            texts.amendments[row.judgment_id] = review, phrase, row.correction or "", row.same_as or ""
        kind = kind_code(row.kind, row.verdict, row.asked)
        codes = kind, verdicts.index(row.verdict), CAUSES.index(row.cause or "unmarked")
        values.extend((review, items.setdefault(row.judgment_id, len(items)), phrase, *codes))
        values.extend((row.occurrences > 0, run[0], row.rank or 0, run[1]))
    table = np.asarray(values).reshape(-1, len(_JUDGMENT_COLUMNS))
    frame = pd.DataFrame(table, columns=list(_JUDGMENT_COLUMNS))
    _check_judgments(export, frame, len(items))
    return frame.sort_values(["review", "item", "extractor"], ignore_index=True)


def _model_verdicts(export: ExportFile, texts: _Texts) -> pd.DataFrame:
    protocol = export.protocol
    rows = _frame(export, records.ModelVerdictRecord, ["model", "document", "phrase_id"])
    rows["phrase"] = list(map(texts.number, rows["document"], rows["phrase_id"], rows["phrase"]))
    rows = _linked(
        export, "model_verdicts", rows, model=protocol.model_judge_names, document=list(texts.documents)
    )
    return linked(rows, verdict=protocol.scale.keys)[MODEL_VERDICT_COLUMNS].astype(int)


def _check_judgments(export: ExportFile, frame: pd.DataFrame, verdicts: int) -> None:
    if frame.duplicated(["item", "extractor"]).any():
        raise BadExport(export.path, "judgments.jsonl has one verdict and extractor twice")
    if len(frame.drop_duplicates(["item", "review", "phrase", "kind", "verdict"])) > verdicts:
        raise BadExport(export.path, "rows of judgments.jsonl with one judgment_id contradict each other")
