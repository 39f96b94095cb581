"""Write a table of verdicts and its documents as an export."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analysis.benchmark import datasets
from analysis.benchmark.datasets import DatasetError
from analysis.study.export import records
from analysis.study.export.writing import Row, stream_export
from analysis.study.outside.pooling import Pooled, pooled
from analysis.study.outside.table import Line, read_lines, verdict_counts
from analysis.study.protocol import StudyProtocol
from analysis.study.verdicts import MAX_VERDICTS, SIDES, key_of
from analysis.study.vocabulary import label
from analysis.wording import counted
from extractor import languages
from extractor.phrases import locate, phrase_key


@dataclass
class OutsideStudy:
    table: Path
    documents: Path
    accept: Sequence[str]
    neither: Sequence[str] = ()  # any other verdict is a rejection
    _rows: dict[type[records.Record], list[Row]] = field(default_factory=lambda: defaultdict(list))
    _now: datetime.datetime = field(default_factory=lambda: datetime.datetime.now(datetime.UTC))

    def write_export(self, path: Path, slug: str) -> str:
        """Return a sentence on what it holds."""
        lines, dataset = read_lines(self.table), datasets.load(self.documents, needs_gold=False)
        verdicts = self._verdicts(lines)
        self._keys = {name: entry["key"] for name, entry in verdicts.items()}
        self._add_judges(dict.fromkeys(line.judge for line in lines if line.verdict))
        for number, (record, kind, own) in enumerate(_with_documents(lines, dataset), 1):
            self._add_document(str(number), record, kind, pooled(own, record.document.language))
        protocol = StudyProtocol.model_validate(
            {
                "slug": slug,
                "title": f"Verdicts on {dataset.name}"[:200],
                "description": "These verdicts were collected elsewhere, and imported.",
                "languages": [row["language"] for row in self._rows[records.DocumentRecord]],
                "extractors": [
                    {"name": name, "source": "predictions"}
                    for name in dict.fromkeys(line.extractor for line in lines)
                ],
                "verdicts": list(verdicts.values()),
                "list_policy": "top",
                "top_n": max(line.rank for line in lines),
                "collected_elsewhere": True,
                "sign_up": "invitation",
                "own_documents": False,
                "judges_per_document": max(round(len(self._rows[records.ReviewRecord]) / number), 1),
            }
        )
        manifest = records.Manifest(
            keyjury_version=version("keyjury"), exported_at=self._now, study=slug, simulated=False,
            with_text=True, with_names=True, include_unsubmitted=False,
        )  # fmt: skip
        with path.open("wb") as file:
            file.writelines(
                stream_export(manifest, protocol, {key: [rows] for key, rows in self._rows.items()})
            )
        pooled_verdicts = len({row["judgment_id"] for row in self._rows[records.JudgmentRecord]})
        return (
            f"{counted(len(lines), 'row')} on {counted(number, 'document')} are "
            f"{counted(pooled_verdicts, 'verdict')}: one that several lists share is credited to each."
        )

    def _verdicts(self, lines: list[Line]) -> dict[str, dict[str, str]]:
        """By their spelling in the table: those that accept first, and the commonest first."""
        found = {
            name: key_of(name) or f"verdict_{n}"
            for n, (name, _) in enumerate(verdict_counts(lines).most_common(), 1)
        }
        known = f"{self.table} has: {', '.join(list(found)[: 2 * MAX_VERDICTS])}."
        if len(found) > MAX_VERDICTS:
            raise DatasetError(f"A study has at most {MAX_VERDICTS} verdicts. Merge some. {known}")
        if len(set(found.values())) < len(found):
            raise DatasetError(f"Two verdicts differ in spelling alone. Write each in one way. {known}")
        sides: dict[str, str] = {}
        for side, given in (("accept", self.accept), ("neither", self.neither)):
            for wish in given:
                name = next(
                    (name for name, key in found.items() if wish == name or key_of(wish) == key), None
                )
                if name is None:
                    raise DatasetError(f"No row has the verdict “{wish}”. {known}")
                if sides.setdefault(name, side) != side:
                    raise DatasetError(f"“{wish}” cannot both accept and count as neither. Name it once.")
        if "accept" not in sides.values():
            raise DatasetError(f"Name the verdicts that accept a phrase. {known}")
        order = sorted(found, key=lambda name: SIDES.index(sides.get(name, "reject")))
        return {
            name: {
                "key": found[name],
                "label": label(name).strip() or name,
                "counts_as": sides.get(name, "reject"),
            }
            for name in order
        }

    def _add(self, record: type[records.Record], **values: Any) -> None:
        self._rows[record].append(record(**values).model_dump())

    def _add_judges(self, names: Iterable[str]) -> None:
        """A name in the table may be a person's, so it is kept as a crowd id is."""
        self._judges = {
            name: f"judge-{number}" if name else "unnamed" for number, name in enumerate(names, 1)
        }
        for name, pseudonym in self._judges.items():
            self._add(
                records.JudgeRecord,
                judge=pseudonym,
                recruitment="elsewhere",
                joined_at=self._now,
                crowd_id=name,
            )

    def _add_document(self, key: str, record: datasets.Record, kind: str, phrases: list[Pooled]) -> None:
        content = record.document
        if record.language not in ("", content.language):
            raise DatasetError(
                f"{record.place}: this document is in {languages.name_of(record.language)}, and this keyjury "
                f"reads {languages.listed(languages.codes())}. Install a plug-in for it, remove its "
                'verdicts, or correct it in a column "language".'
            )
        blocks = content.kept_blocks[bool(content.title) :]
        self._add(
            records.DocumentRecord,
            document=key, words=content.words, format=content.format, origin="shared", external_id=record.id,
            added_at=self._now + datetime.timedelta(microseconds=int(key)), title=content.title,
            text="\n\n".join(block.text for block in blocks), gold=record.gold.get(kind, ()),
            gold_stemmed=record.stemmed, language=content.language,
        )  # fmt: skip
        sizes: dict[str, int] = {}
        for phrase in phrases:
            sizes |= {name: max(rank, sizes.get(name, 0)) for name, rank in phrase.ranks.items()}
        for name, size in sizes.items():
            self._add(records.RunRecord, document=key, extractor=name, candidates=size, list_size=size)
        times = dict.fromkeys(("started_at", "last_active_at", "submitted_at"), self._now)
        for judge in dict.fromkeys(judge for phrase in phrases for judge in phrase.verdicts):
            self._add(records.ReviewRecord, judge=self._judges[judge], document=key, **times)
        found = locate(content.text, [phrase.text for phrase in phrases], content.language)
        for position, phrase in enumerate(phrases, 1):
            listing = {"document": key, "phrase_id": str(position), "phrase": phrase.text}
            occurrences = len(found[phrase_key(phrase.text, content.language)])
            self._add_phrase(phrase, position, listing | {"occurrences": occurrences})

    def _add_phrase(self, phrase: Pooled, position: int, listing: Row) -> None:
        for extractor, rank in phrase.ranks.items():
            if not phrase.verdicts:
                self._add(records.UnjudgedRecord, **listing, extractor=extractor, rank=rank)
            for judge, line in phrase.verdicts.items():
                self._add(
                    records.JudgmentRecord,
                    **listing, judgment_id=f"{listing['document']}-{position}-{self._judges[judge]}",
                    judge=self._judges[judge], words=0, extractor=extractor, rank=rank, list_size=None,
                    decile=None, kind="core", counted=True, verdict=self._keys[line.verdict],
                    position=position, comment=line.comment, correction=line.correction, same_as=line.same_as,
                )  # fmt: skip


def _with_documents(
    lines: list[Line], dataset: datasets.Dataset
) -> list[tuple[datasets.Record, str, list[Line]]]:
    """Each document that the table names, with its kind of gold and its rows. The test split comes first."""
    by_document = defaultdict(list)
    for line in lines:
        by_document[line.document].append(line)
    found: dict[str, tuple[datasets.Record, str]] = {}
    for split in dict.fromkeys([dataset.test, *dataset.splits.values()]):
        if len(found) < len(by_document):
            wanted = by_document.keys() - found.keys()
            found |= {record.id: (record, split.kind) for record in split.records() if record.id in wanted}
    if unknown := [own[0] for name, own in by_document.items() if name not in found]:
        raise DatasetError(
            f"{unknown[0].place}: {dataset.name} has no document with the id “{unknown[0].document}”. "
            f"It lacks {len(unknown):,} of the table’s {len(by_document):,}."
        )
    return [(*found[name], own) for name, own in by_document.items()]
