"""How a study was run: what an export's protocol.json holds."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from analysis.study.verdicts import DEFAULT_VERDICTS, MAX_KEY_LENGTH, MAX_VERDICTS, Scale
from extractor.languages import ENGLISH
from extractor.registry import BY_LANGUAGE

# The bounds are those of the database's columns, so that whatever reads well also imports.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
SmallCount = Annotated[int, Field(ge=0, lt=2**15)]
LanguageCode = Annotated[Text, Field(min_length=1, max_length=10)]


class ExtractorEntry(BaseModel):
    name: Annotated[Text, Field(min_length=1, max_length=100)]
    source: Literal["model", "trained", "predictions", "authors"] = "model"
    description: dict[str, Any] = {}  # parameters and versions
    added_at: AwareDatetime | None = None  # if that was after judging had begun

    @property
    def is_reference(self) -> bool:
        return self.source == "authors"

    @property
    def picks_by_language(self) -> bool:
        """Then each run's description names the model that ran."""
        return self.description.get("name") == BY_LANGUAGE


class TermsEntry(BaseModel):
    version: Count
    instructions: Text
    consent_text: Text
    created_at: AwareDatetime


class Question(BaseModel):
    text: Text
    choices: list[Text] = []


class VerdictEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    key: Annotated[str, Field(pattern=r"^[\w+-]+$", max_length=MAX_KEY_LENGTH)]
    label: Annotated[Text, Field(min_length=1, max_length=40)]
    meaning: Annotated[Text, Field(max_length=300)] = ""
    counts_as: Literal["accept", "reject", "neither"]


def _distinct(verdicts: list[VerdictEntry]) -> list[VerdictEntry]:
    for name in ("label", "key"):
        values = [getattr(verdict, name).casefold() for verdict in verdicts]
        if repeated := [value for value in values if values.count(value) > 1]:
            raise ValueError(f"two verdicts have the {name} “{repeated[0]}”")
    return verdicts


Verdicts = Annotated[
    list[VerdictEntry], Field(min_length=1, max_length=MAX_VERDICTS), AfterValidator(_distinct)
]


class PilotEntry(BaseModel):
    number: SmallCount
    ended_at: AwareDatetime
    verdicts: Count  # how many it holds
    settings: dict[str, Any] = {}  # the protocol as it then was


class ModelJudgeEntry(BaseModel):
    """A language model that was asked to judge. Its verdicts are model-labelled."""

    name: Annotated[Text, Field(min_length=1, max_length=100)]
    description: dict[str, Any] = {}  # parameters and versions
    instructions: Text = ""  # the study's, as it was given them
    created_at: AwareDatetime


class StudyProtocol(BaseModel):
    slug: Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,50}$")]
    title: Annotated[Text, Field(max_length=200)]
    description: Text = ""
    simulated: bool = False
    languages: Annotated[list[LanguageCode], Field(min_length=1)] = [ENGLISH]  # those that it takes
    extractors: list[ExtractorEntry]
    list_policy: Literal["core", "top", "all"] = "core"
    top_n: Count = 10
    order: Literal["shuffled", "ranked"] = "shuffled"
    show_context: bool = True
    length_segments: list[Count] = [500, 2_000, 10_000, 30_000]  # each segment's last word count
    verdicts: Verdicts = [VerdictEntry.model_validate(entry) for entry in DEFAULT_VERDICTS]
    primary_measure: Literal["yield", "precision", "average_precision", "ndcg", "recall"] = "yield"
    primary_k: Annotated[int, Field(ge=1, le=10_000)] = 10
    collected_elsewhere: bool = False  # then only its lists and verdicts are known
    corrections: bool = True
    same_as: bool = True
    additions: bool = True
    sign_up: Literal["open", "invitation"] = "open"
    own_documents: bool = True
    judges_per_document: SmallCount = 3
    documents_per_judge: SmallCount | None = None
    reassign_after_hours: SmallCount = 48
    practice: bool = False
    attention_checks: SmallCount = 0
    instruction_checks: SmallCount = 0
    repeats: SmallCount = 0
    rate_lists: bool = False
    questions: list[Question] = []
    instructions: Text = ""
    consent_text: Text = ""
    terms_version: Count = 0
    terms: list[TermsEntry] = []
    pilots: list[PilotEntry] = []
    model_judge_hosts: Annotated[Text, Field(max_length=300)] = ""  # where the terms say that uploads may go
    model_judges: list[ModelJudgeEntry] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.extractor_names)) < len(self.extractors):
            raise ValueError("two extractors have one name")
        if len({terms.version for terms in self.terms}) < len(self.terms):
            raise ValueError("two versions of the terms have one number")
        if len({pilot.number for pilot in self.pilots}) < len(self.pilots):
            raise ValueError("two pilots have one number")
        if len(set(self.model_judge_names)) < len(self.model_judges):
            raise ValueError("two model judges have one name")
        self.length_segments = sorted(set(self.length_segments))
        self.languages = list(dict.fromkeys(self.languages))
        return self

    @property
    def scale(self) -> Scale:
        return Scale.of(verdict.model_dump() for verdict in self.verdicts)

    @property
    def extractor_names(self) -> list[str]:
        return [extractor.name for extractor in self.extractors]

    @property
    def model_judge_names(self) -> list[str]:
        return [judge.name for judge in self.model_judges]

    @property
    def systems(self) -> list[int]:
        """The positions of the extractors that are not a reference."""
        return [index for index, extractor in enumerate(self.extractors) if not extractor.is_reference]

    @property
    def mark(self) -> str:
        """The word that every figure and table of the study must carry, if any."""
        return "Simulated" if self.simulated else ""

    @property
    def segment_labels(self) -> list[str]:
        limits = [0, *self.length_segments]
        return [f"{low + 1:,}–{high:,}" for low, high in pairwise(limits)] + [f"Over {limits[-1]:,}"]

    @property
    def list_policy_text(self) -> str:
        """What judges had to judge, and in which order, to follow "Judges saw"."""
        if self.collected_elsewhere:
            return f"lists of up to {self.top_n:,} phrases, outside keyjury"
        lists = {
            "core": "a core list of 0.66 × √words phrases (10 to 100)",
            "top": f"the top {self.top_n:,} phrases",
            "all": "every candidate",
        }[self.list_policy]
        if len(self.extractors) > 1:
            return f"{lists} of each extractor, pooled and shuffled"
        return f"{lists}, in {self.order} order"
