"""A predictions file that grows as a run goes, so that an interrupted run resumes where it stopped."""

from pathlib import Path
from typing import Protocol

from analysis.benchmark import predictions
from analysis.benchmark.datasets import files
from analysis.benchmark.predictions import Predictions


class Journal(Protocol):
    """Where one model's predictions for one split are kept."""

    def resume(self, key: str) -> Predictions:
        """What was recorded under the same `key`, which names the data and the model; else start afresh."""
        ...

    def record(self, found: Predictions) -> None: ...


class FileJournal:
    def __init__(self, path: Path, resumes: bool = True) -> None:
        self._path, self._resumes = path, resumes
        self._key_path = path.with_name(f"{path.name}.key")

    def resume(self, key: str) -> Predictions:
        is_there = self._resumes and self._path.exists() and self._key_path.exists()
        if is_there and self._key_path.read_bytes() == key.encode():
            with self._path.open("r+b") as file:
                file.truncate(file.read().rfind(b"\n") + 1)  # the last line may have been cut short
            return {row["id"]: row["predictions"] for _, row in files.json_objects(self._path)}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(b"")
        self._key_path.write_bytes(key.encode())
        return {}

    def record(self, found: Predictions) -> None:
        with self._path.open("a", encoding="utf-8", newline="") as file:
            file.writelines(predictions.line(document, phrases) for document, phrases in found.items())
