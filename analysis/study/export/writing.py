"""Write an export as a stream of bytes, in memory that does not grow with the study."""

import io
import json
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import IO, Any

from pydantic_core import to_json

from analysis.study.export.codebook import codebook
from analysis.study.export.records import NOT_IN_CSV, TABLES, Manifest, Record
from analysis.study.protocol import StudyProtocol
from analysis.tables import BYTE_ORDER_MARK, csv_text

Row = dict[str, Any]  # a record's fields, as plain values
Batches = Iterable[Sequence[Row]]

_CHUNK = 1 << 20


class _Outlet(io.RawIOBase):
    """What the zip writer has produced since it was last drained."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        data, self._chunks = b"".join(self._chunks), []
        return data


def stream_export(
    manifest: Manifest, protocol: StudyProtocol, tables: Mapping[type[Record], Batches]
) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", manifest.model_dump_json(indent=2) + "\n")
        archive.writestr("protocol.json", protocol.model_dump_json(indent=2) + "\n")
        archive.writestr("codebook.md", codebook(manifest, protocol.scale))
        for record in TABLES:
            for _ in _write_table(archive, record, tables.get(record, ()), manifest.simulated):
                if data := outlet.drain():
                    yield data
    yield outlet.drain()


def _write_table(
    archive: zipfile.ZipFile, record: type[Record], batches: Batches, simulated: bool
) -> Iterator[None]:
    """Pauses after each piece. The rows are read once, so that both files hold the same while judges work."""
    columns = [name for name in record.model_fields if name not in NOT_IN_CSV]
    with tempfile.TemporaryFile() as spool:
        spool.write((BYTE_ORDER_MARK + csv_text([columns])).encode())
        with _member(archive, f"{TABLES[record]}.jsonl") as member:
            for batch in batches:
                rows = [row | {"simulated": simulated} for row in batch]
                member.write(b"".join(to_json(row, inf_nan_mode="null") + b"\n" for row in rows))
                spool.write(csv_text([_flat(row.get(name)) for name in columns] for row in rows).encode())
                yield
        spool.seek(0)
        with _member(archive, f"{TABLES[record]}.csv") as member:
            while chunk := spool.read(_CHUNK):
                member.write(chunk)
                yield


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    entry = zipfile.ZipInfo(name, time.localtime()[:6])
    entry.compress_type = zipfile.ZIP_DEFLATED
    return archive.open(entry, "w", force_zip64=True)  # a stream's size is not known beforehand


def _flat(value: Any) -> Any:
    if type(value) in (list, dict):
        return json.dumps(value, ensure_ascii=False) if value else None
    return value.isoformat(timespec="seconds") if type(value) is datetime else value
