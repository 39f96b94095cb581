"""An export's tables. One definition gives their columns, their codebook and the checks on reading."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from analysis.study.protocol import Count, LanguageCode, SmallCount, Text
from extractor.document import Block, BlockKind, Document
from extractor.languages import ENGLISH

FORMAT = "keyjury-export"
FORMAT_VERSION = 2

Id = Annotated[Text, Field(min_length=1, max_length=40)]
Name = Annotated[Text, Field(max_length=255)]
PlatformId = Annotated[Text, Field(max_length=100)]
Seconds = Annotated[float, Field(ge=0, lt=2**31)]
RoundNumber = Annotated[SmallCount, Field(ge=1)]


class Manifest(BaseModel):
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    keyjury_version: str
    exported_at: AwareDatetime
    study: str
    simulated: bool
    with_text: bool
    with_names: bool
    include_unsubmitted: bool


class Record(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class JudgmentRecord(Record):
    """A row for each verdict and extractor that returned the phrase."""

    judgment_id: Id
    """The verdict. Its rows share this id, so count distinct ids for the accept ratio."""
    judge: Id
    """The judge's pseudonym."""
    document: Id
    """The document's id."""
    words: Count
    """The document's length."""
    extractor: Name | None
    """The extractor's name. Empty for a check or an added phrase."""
    phrase_id: Id
    """The phrase. All judges of a document share this id."""
    phrase: Text
    """The phrase as the judge saw it."""
    rank: Annotated[int, Field(ge=1, le=10_000_000)] | None
    """Its place in the extractor's list, from 1."""
    list_size: Count | None
    """How many of the extractor's phrases were core phrases."""
    decile: int | None
    """10 * (rank - 1) // list_size + 1. Empty beyond the core list."""
    kind: Literal["core", "extra", "repeat", "check", "instructed", "practice", "pilot", "added"]
    """core (required), extra (volunteered), added (by the judge), repeat, check (an unrelated phrase),
    instructed (an instruction check), practice or pilot."""
    counted: bool
    """Whether the phrase is core, the review submitted and the judge not excluded."""
    verdict: Id
    """The key of one of the verdicts below. A pilot may have had others."""
    cause: Literal["text_conversion", "sentence_boundary", "other"] | None = None
    """Of a nonsense rejection, if a researcher marked it: text_conversion, sentence_boundary or other."""
    score: float | None = None
    """The extractor's score, on its own scale."""
    occurrences: Count = 1
    """How often the text holds the phrase; 0 for an absent phrase."""
    position: Count = 0
    """Its place in the list that the judge saw."""
    submitted: bool = True
    """Whether the review was submitted."""
    judged_at: AwareDatetime | None = None
    """When the verdict was last changed, in UTC."""
    comment: Text | None = None
    """The judge's comment. Only with texts."""
    correction: Text | None = None
    """The wording that the judge would use."""
    same_as: Text | None = None
    """Another phrase, which the judge found this one to repeat."""
    round: RoundNumber = 1
    """The round of its review: 1 for the whole pool, more for the new phrases of an added extractor."""
    pilot: SmallCount | None = None
    """The number of the pilot that it was given in, if any."""
    pilot_kind: Text | None = None
    """The kind that it had in that pilot."""
    candidate_ranks: dict[Text, Count | None] | None = None
    """Of an added phrase: its rank among each extractor's candidates, or null. Unknown for one not named."""
    asked: Id | None = None
    """Of an instruction check: the key of the one verdict that passes it."""
    language: LanguageCode = ENGLISH
    """The document's language, as an ISO 639-1 code."""
    simulated: bool = False
    """true: a program made this verdict up."""


class DocumentRecord(Record):
    """A row for each shared document that is ready, and each other that has a review in this export."""

    document: Id
    """The document's id."""
    words: Count
    """Its length, as the extractors got it."""
    format: Annotated[Text, Field(max_length=20)]
    """What it was uploaded as."""
    origin: Literal["own", "shared", "practice"]
    """own (uploaded by its judge), shared or practice."""
    uploader: Id | None = None
    """The judge who uploaded it."""
    added_at: AwareDatetime
    """When it was added, in UTC."""
    keywords: list[Text] = []
    """The keywords that its authors listed."""
    gold: list[list[Text]] = []
    """From a benchmark dataset: for each keyphrase, the forms that count as it."""
    gold_stemmed: bool = False
    """Whether that gold is stemmed. For English, those are Porter stems."""
    external_id: Name | None = None
    """Its id in a benchmark dataset. Only with names, since it may be a file's."""
    filename: Name | None = None
    """Only with names."""
    name_hashes: list[Id] = []
    """Of a shared document: the start of the SHA-256 of each id that a predictions file may give it."""
    language: LanguageCode = ENGLISH
    """Its language, as an ISO 639-1 code. Pooling and stems follow it."""
    title: Text | None = None
    """Only with texts."""
    text: Text | None = None
    """What the extractors got after the title, a blank line between blocks. Only with texts; not in CSV."""
    block_kinds: list[BlockKind] | None = None
    """The kind of each of those blocks. Only with texts; not in CSV."""
    simulated: bool = False
    """true: its verdicts are made up."""

    @property
    def as_read(self) -> Document | None:
        if self.text is None:
            return None
        texts = self.text.split("\n\n") if self.text else []
        kinds = self.block_kinds or []
        kinds = kinds if len(kinds) == len(texts) else [BlockKind.PARAGRAPH] * len(texts)
        blocks = tuple(map(Block, kinds, texts))
        return Document(self.title or "", blocks, tuple(self.keywords), self.format, self.language)


class JudgeRecord(Record):
    """A row for each judge who signed up."""

    judge: Id
    """The judge's pseudonym."""
    recruitment: Literal["open", "invitation", "crowd", "staff", "simulated", "elsewhere"]
    """How they came: open, invitation, crowd, staff, simulated, or elsewhere for imported verdicts."""
    joined_at: AwareDatetime
    """In UTC."""
    consent_version: Count | None = None
    """The version of the terms, in protocol.json, that they last agreed to."""
    consented_at: AwareDatetime | None = None
    """In UTC."""
    allows_training: bool = False
    """Whether they let their documents and verdicts be used to train models."""
    excluded: bool = False
    """Whether an admin excluded them from the results."""
    exclusion_reason: Text | None = None
    """Only with texts."""
    withdrawn: bool = False
    """Whether they withdrew, which deleted their uploads and verdicts."""
    unblinded: bool = False
    """Whether they have had a role that reads the results, and so could tell the extractors apart."""
    background: dict[Text, Text] | None = None
    """Their answers to the background questions. Answers in their own words only with texts."""
    name: Name | None = None
    """Their user name. Only with names."""
    crowd_id: PlatformId | None = None
    """Their id on a crowd platform. Only with names."""
    submission_id: PlatformId | None = None
    """The platform's id of their submission. Only with names."""
    platform_study_id: PlatformId | None = None
    """The platform's id of the study that they came from. Only with names."""
    completed_at: AwareDatetime | None = None
    """When a crowd participant finished their share, in UTC."""
    simulated: bool = False
    """true: this judge is a program."""


class ReviewRecord(Record):
    """A row for each judge's review of a document in a round."""

    judge: Id
    """The judge's pseudonym."""
    document: Id
    """The document's id."""
    authored: bool | None = None
    """Whether the judge wrote the document. Empty if they did not say."""
    active_seconds: Seconds = 0
    """Time spent on the required phrases, without pauses."""
    started_at: AwareDatetime
    """In UTC."""
    last_active_at: AwareDatetime
    """In UTC."""
    submitted_at: AwareDatetime | None = None
    """Empty for an unfinished review."""
    round: RoundNumber = 1
    """1 for the whole pool; a later round holds what extractors that were added have brought."""
    pool_round: RoundNumber = 1
    """The last of the document's rounds whose phrases its list holds."""
    simulated: bool = False
    """true: a program made this review up."""


class PilotReviewRecord(ReviewRecord):
    """A row for each review in a pilot. Its verdicts are in judgments, of the kind pilot."""

    pilot: SmallCount
    """The pilot's number in protocol.json."""
    ratings: dict[Text, int] = {}
    """The judge's rating of each extractor's whole list."""


class RunRecord(Record):
    """A row for each extractor's answer for a document."""

    document: Id
    """The document's id."""
    extractor: Name
    """The extractor's name."""
    candidates: Count
    """How many phrases it returned."""
    list_size: Count
    """How many of them were core phrases."""
    description: dict = {}
    """Its parameters and versions when it ran, and `learned_from` if it was trained on the document."""
    round: RoundNumber = 1
    """The document's round that it joined."""
    model: Text | None = None
    """The model that ranked the document, as its description names it. by-language picks one a language."""
    simulated: bool = False
    """true: the verdicts on this list are made up."""


class UnjudgedRecord(Record):
    """A row for each core phrase that has no verdict in this export, and extractor that returned it."""

    document: Id
    """The document's id."""
    extractor: Name
    """The extractor's name."""
    phrase_id: Id
    """The phrase. Its rows share this id."""
    phrase: Text
    """The phrase as a judge would see it."""
    rank: Annotated[int, Field(ge=1, le=10_000_000)]
    """Its place in the extractor's list, from 1."""
    score: float | None = None
    """The extractor's score, on its own scale."""
    occurrences: Count = 1
    """How often the text holds the phrase; 0 for an absent phrase."""
    simulated: bool = False
    """true: the study's verdicts are made up."""


class RatingRecord(Record):
    """A row for each rating of an extractor's whole list."""

    judge: Id
    """The judge's pseudonym."""
    document: Id
    """The document's id."""
    extractor: Name
    """The extractor's name, which the judge did not see."""
    rating: Annotated[int, Field(ge=1, le=5)]
    """From 1 (poor) to 5 (excellent)."""
    simulated: bool = False
    """true: a program made this rating up."""


class ModelVerdictRecord(Record):
    """A row for each verdict of a language model. They are model-labelled, and count in no other table."""

    model: Name
    """The model's name among the model_judges of protocol.json, which has its parameters and instructions."""
    document: Id
    """The document's id."""
    phrase_id: Id
    """The phrase, as in judgments and unjudged."""
    phrase: Text
    """The phrase."""
    verdict: Id
    """The key of one of the verdicts below."""
    judged_at: AwareDatetime
    """In UTC."""
    model_labelled: Literal[True] = True
    """Always true: no person gave this verdict."""
    simulated: bool = False
    """true: the study's other verdicts are made up."""


TABLES: dict[type[Record], str] = {
    JudgmentRecord: "judgments",
    DocumentRecord: "documents",
    JudgeRecord: "judges",
    ReviewRecord: "reviews",
    RunRecord: "runs",
    RatingRecord: "ratings",
    UnjudgedRecord: "unjudged",
    PilotReviewRecord: "pilot_reviews",
    ModelVerdictRecord: "model_verdicts",
}
# Of the tables that older exports lack.
FIRST_FORMAT: dict[type[Record], int] = {UnjudgedRecord: 2, PilotReviewRecord: 2, ModelVerdictRecord: 2}
NOT_IN_CSV = ("text", "block_kinds")  # a spreadsheet's cell holds 32,767 characters
