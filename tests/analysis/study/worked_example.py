"""A study small enough to work out by hand, and a way to write such studies as exports.

    short (400 words, pdf; keywords: solar cell, thin film)
                         x    y    judge-1 (an author)    judge-2
      solar cell         1         accept                 accept
      cell               2    1    too general            too general
      efficiency record  3         accept                 too specific
      speci cation       4         nonsense (conversion)  nonsense
      thin film               2    accept                 too general

    long (3,000 words, text)       judge-1                judge-2 (unsubmitted)    judge-3 (excluded)
      graph              1         nonsense               accept                   accept
      page rank          2    1    accept                                          accept
      random walk             2    accept                                          accept

"random walk" is not in the text. On `long`, judge-1 also passed a check, and accepted "graph" when it was
repeated; judge-3 failed the check.
"""

import datetime
from dataclasses import dataclass, field

from analysis.study.export import records
from analysis.study.export.frames import study_data
from analysis.study.export.reading import ExportFile
from analysis.study.export.writing import stream_export
from analysis.study.protocol import StudyProtocol
from analysis.study.selection import Filters, Selection

A, G, S, N = "accept", "too_general", "too_specific", "nonsense"
MARCH = datetime.datetime(2026, 3, 1, 12, tzinfo=datetime.UTC)
SHORT_TEXT = (
    "A thin film covers the cell.\n\nThis solar cell set an efficiency record, says its speci cation."
)
LONG_TEXT = "The page rank of a node depends on the whole graph."


@dataclass
class Draft:
    """An export's rows, added by the few facts that matter to a test."""

    extractors: tuple = ("x", "y")
    settings: dict = field(default_factory=dict)
    rows: dict = field(default_factory=lambda: {record: [] for record in records.TABLES})
    lists: dict = field(default_factory=dict)

    def add(self, record, **values):
        self.rows[record].append(record(**values).model_dump())

    def judge(self, name, **values):
        self.add(records.JudgeRecord, judge=name, recruitment="open", joined_at=MARCH, **values)

    def document(self, name, words, lists, format="text", **values):
        added = MARCH + datetime.timedelta(seconds=len(self.lists))
        self.lists[name] = lists
        values = {"origin": "shared", "added_at": added, **values}
        self.add(records.DocumentRecord, document=name, words=words, format=format, **values)
        for extractor, phrases in lists.items():
            size = len(phrases)
            self.add(records.RunRecord, document=name, extractor=extractor, candidates=size, list_size=size)

    def review(self, judge, document, verdicts, day=0, submitted=True, **values):
        when = MARCH + datetime.timedelta(days=day)
        times = {"started_at": when, "last_active_at": when, "submitted_at": when if submitted else None}
        self.add(records.ReviewRecord, judge=judge, document=document, **times, **values)
        for phrase, verdict in verdicts.items():
            self.verdict(judge, document, phrase, verdict)

    def verdict(self, judge, document, phrase, verdict, kind="core"):
        verdict, _, cause = verdict.partition(":")
        position = len(self.rows[records.JudgmentRecord])
        places = [
            (name, own.index(phrase) + 1) for name, own in self.lists[document].items() if phrase in own
        ]
        for extractor, rank in places or [(None, None)]:
            self.add(
                records.JudgmentRecord,
                judgment_id=str(position), judge=judge, document=document, words=0, extractor=extractor,
                phrase_id=phrase[:40], phrase=phrase, rank=rank, list_size=None, decile=None, kind=kind,
                counted=True, verdict=verdict, cause=cause or None, position=position,
                occurrences=int(phrase != "random walk"),
            )  # fmt: skip

    def write(self, path):
        sources = {"authors": "authors"}
        extractors = [{"name": name, "source": sources.get(name, "model")} for name in self.extractors]
        settings = {"slug": "example", "title": "Worked example", "extractors": extractors, **self.settings}
        protocol = StudyProtocol.model_validate(settings)
        manifest = records.Manifest(
            keyjury_version="0", exported_at=MARCH, study=protocol.slug, simulated=protocol.simulated,
            with_text=True, with_names=False, include_unsubmitted=True,
        )  # fmt: skip
        # As in a real export, a document's verdicts stand together.
        self.rows[records.JudgmentRecord].sort(key=lambda row: list(self.lists).index(row["document"]))
        tables = {record: [rows] for record, rows in self.rows.items()}
        path.write_bytes(b"".join(stream_export(manifest, protocol, tables)))
        return path

    def selection(self, folder, **filters):
        return Selection(study_data(ExportFile(self.write(folder / "draft.zip"))), Filters(**filters))


def worked_example(**settings):
    terms = [{"version": 1, "instructions": "Judge them.", "consent_text": "You agree.", "created_at": MARCH}]
    draft = Draft(settings={"terms": terms, "terms_version": 1, **settings})
    draft.judge("judge-1", allows_training=True, consent_version=1)
    draft.judge("judge-2", consent_version=1)
    draft.judge("judge-3", allows_training=True, excluded=True, exclusion_reason="Failed the check.")
    draft.judge("judge-4", withdrawn=True)

    phrases = ["solar cell", "cell", "efficiency record", "speci cation", "thin film"]
    lists = {"x": phrases[:4], "y": ["cell", "thin film"]}
    keywords = ["Solar cell", "thin film"]
    draft.document("short", 400, lists, "pdf", keywords=keywords, title="On sunlight", text=SHORT_TEXT)
    first = dict(zip(phrases, [A, G, A, f"{N}:text_conversion", A], strict=True))
    draft.review("judge-1", "short", first, authored=True, active_seconds=20)
    second = dict(zip(phrases, [A, G, S, N, G], strict=True))
    draft.review("judge-2", "short", second, day=1, authored=False, active_seconds=4)

    lists = {"x": ["graph", "page rank"], "y": ["page rank", "random walk"]}
    draft.document("long", 3000, lists, title="On links", text=LONG_TEXT)
    draft.review("judge-1", "long", {"graph": N, "page rank": A, "random walk": A}, day=2, active_seconds=30)
    draft.verdict("judge-1", "long", "graph", A, "repeat")
    draft.verdict("judge-1", "long", "wedding cake", N, "check")
    draft.review("judge-2", "long", {"graph": A}, day=3, submitted=False)
    draft.review(
        "judge-3", "long", dict.fromkeys(["graph", "page rank", "random walk"], A), active_seconds=40
    )
    draft.verdict("judge-3", "long", "wedding cake", A, "check")
    for judge, document, rating in [("judge-1", "short", 4), ("judge-2", "short", 2), ("judge-1", "long", 5)]:
        draft.add(records.RatingRecord, judge=judge, document=document, extractor="x", rating=rating)
    return draft


def crossed_study(accepted, documents=8, judges=4, extractors=("x", "y")):
    """Every judge sees all documents; `accepted(extractor, judge, document)` of ten phrases pass."""
    draft = Draft(extractors)
    lists = {name: [f"{name}{rank}" for rank in range(10)] for name in draft.extractors}
    for judge in range(judges):
        draft.judge(f"judge-{judge}")
    for document in range(documents):
        draft.document(f"d{document}", 1000, lists)
        for judge in range(judges):
            counts = {name: accepted(name, judge, document) for name in lists}
            verdicts = {p: A if i < counts[name] else G for name in lists for i, p in enumerate(lists[name])}
            draft.review(f"judge-{judge}", f"d{document}", verdicts)
    return draft
