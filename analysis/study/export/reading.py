"""Open an export and read its records, checked one by one."""

import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, TypeVar

from pydantic import BaseModel, ValidationError

from analysis.study.export.records import (
    FIRST_FORMAT,
    FORMAT,
    FORMAT_VERSION,
    TABLES,
    DocumentRecord,
    JudgmentRecord,
    Manifest,
    ModelVerdictRecord,
    Record,
)
from analysis.study.protocol import StudyProtocol
from extractor import languages
from extractor.errors import KeyjuryError

MAX_LINE_BYTES = 64 << 20  # the longest document's text is a tenth of this
MAX_EXPANSION = 200  # real tables pack about 15 to 1

AnyRecord = TypeVar("AnyRecord", bound=Record)
AnyModel = TypeVar("AnyModel", bound=BaseModel)

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeDecodeError)


class BadExport(KeyjuryError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            f"{path} cannot be read: {fault}. Use the zip that `keyjury export` wrote, unchanged."
        )


class ExportFile:
    """An export on disk. Nothing is unpacked, and no table is held in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest = self._manifest()
        self.protocol = self._parse(StudyProtocol, self._whole("protocol.json"), "protocol.json")
        self.protocol.simulated |= self.manifest.simulated
        for code in self.protocol.languages:
            self._require_language(code, "protocol.json")

    def records(self, record: type[AnyRecord]) -> Iterator[AnyRecord]:
        if self.manifest.format_version < FIRST_FORMAT.get(record, 0):
            return
        if record is ModelVerdictRecord and not self.protocol.model_judges:
            return
        name, verdicts = f"{TABLES[record]}.jsonl", self.protocol.scale.keys
        with self._open(name) as member:
            for number, line in enumerate(iter(lambda: member.readline(MAX_LINE_BYTES), b""), 1):
                if line.strip():
                    yield self._record(record, line, f"{name}, line {number}", verdicts)

    def _record(self, record: type[AnyRecord], line: bytes, place: str, verdicts: Sequence[str]) -> AnyRecord:
        row = self._parse(record, line, place)
        is_pilot = isinstance(row, JudgmentRecord) and row.kind == "pilot"
        if isinstance(row, JudgmentRecord | ModelVerdictRecord) and not (is_pilot or row.verdict in verdicts):
            raise BadExport(self.path, f'{place}, "verdict": it is none of {", ".join(verdicts)}')
        if isinstance(row, JudgmentRecord) and row.kind == "instructed" and row.asked not in verdicts:
            raise BadExport(self.path, f'{place}, "asked": it is none of {", ".join(verdicts)}')
        if isinstance(row, DocumentRecord):
            self._require_language(row.language, place)
        return row

    def _require_language(self, code: str, place: str) -> None:
        """Another language's rules would pool and match its phrases wrongly."""
        if code not in languages.codes():
            raise KeyjuryError(
                f"{self.path} has the language “{code}” ({place}), and this keyjury has only "
                f"{', '.join(languages.codes())}. Install the plug-in that the study was run with."
            )

    def _manifest(self) -> Manifest:
        data = self._whole("manifest.json")
        try:
            stated = json.loads(data)
            kind, version = stated["format"], int(stated["format_version"])
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            kind, version = None, 0
        if kind != FORMAT:
            raise BadExport(self.path, "its manifest.json is not that of a study's export")
        if version > FORMAT_VERSION:
            raise KeyjuryError(
                f"{self.path} has export format {version}, and this keyjury reads up to {FORMAT_VERSION}. "
                "Upgrade keyjury."
            )
        return self._parse(Manifest, data, "manifest.json")

    def _whole(self, name: str) -> bytes:
        with self._open(name) as member:
            return member.read(MAX_LINE_BYTES)

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(self._entry(archive, name)) as member:
                yield member
        except _DAMAGE:
            raise BadExport(self.path, "it is not a zip file, or is damaged or encrypted") from None

    def _entry(self, archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
        """Unpacking and packing again may have put it in folders, with Windows's backslashes."""
        paths = {entry: PureWindowsPath(entry.filename) for entry in archive.infolist()}
        folders = {path.parent for path in paths.values() if path.name == "manifest.json"}
        folders = {folder for folder in folders if "__MACOSX" not in folder.parts}
        outermost = [folder for folder in folders if folders.isdisjoint(folder.parents)]
        if len(outermost) > 1:
            raise BadExport(self.path, "it holds several exports")
        entries = [entry for entry, path in paths.items() if outermost and path == outermost[0] / name]
        if not entries:
            raise BadExport(self.path, f"it has no {name}")
        if entries[0].file_size > max(MAX_LINE_BYTES, MAX_EXPANSION * entries[0].compress_size):
            raise BadExport(self.path, f"{name} unpacks to over {MAX_EXPANSION} times its size")
        return entries[0]

    def _parse(self, model: type[AnyModel], data: bytes, place: str) -> AnyModel:
        try:
            return model.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            field = f', "{fault["loc"][0]}"' if fault["loc"] else ""
            raise BadExport(self.path, f"{place}{field}: {fault['msg']}") from None
