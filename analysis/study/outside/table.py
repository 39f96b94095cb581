"""Read a table of verdicts: a row for each judge's verdict on a phrase of an extractor's list."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from analysis.benchmark.datasets import DatasetError, columns, fields
from analysis.benchmark.datasets.table import Table
from analysis.wording import listed

REQUIRED = ("document", "phrase", "verdict")
MAX_ROWS = 200_000
MAX_RANK = 10_000
_LONGEST = {"document": 255, "phrase": 300, "verdict": 40, "extractor": 100, "judge": 100}
_WITHOUT_COLUMN = {"extractor": "imported", "judge": ""}
_USUAL_NAMES = {
    "document": ("document", columns.ID[1], "doc|paper|article|file(_?name)?", "id"),
    "phrase": ("phrase", *columns.PHRASES, "candidate|predictions?"),
    "verdict": ("verdict", "judge?ment|decision", "label|rating|answer|annotation"),
    "extractor": columns.MODEL,
    "rank": columns.RANK,
    "judge": ("judge", "(judge|annotator|rater|reviewer|evaluator|worker|participant|user)_?(id|name)?"),
    "same_as": ("same_as",),
    "correction": ("correction",),
    "comment": ("comment", "comments"),
}


class Line(NamedTuple):
    place: str  # the file and line, for messages
    document: str
    extractor: str
    rank: int
    phrase: str
    judge: str
    verdict: str  # empty: the phrase is in the list, and this judge gave it none
    same_as: str
    correction: str
    comment: str


def read_lines(path: Path) -> list[Line]:
    """Without ranks, a list's phrases are ranked as they first appear."""
    if not path.is_file():
        raise DatasetError(f"There is no table of verdicts at {path}. Give the path of a CSV or Excel file.")
    lines = _ranked_from_one(list(_lines(path)))
    if not any(line.verdict for line in lines):
        raise DatasetError(f"{path} holds no verdicts. Give each a row under the header.")
    return lines


def _lines(path: Path) -> Iterator[Line]:
    spellings: dict[tuple[str, str], str] = {}  # "KEA" and "kea" are one extractor
    ranks: dict[tuple[str, str], dict[str, int]] = {}
    for count, found in enumerate(Table(path, _is_known, ",".join(REQUIRED))):
        if count == MAX_ROWS:
            raise DatasetError(f"{path} has more than {MAX_ROWS:,} rows. Import it in parts.")
        with fields.reported_at(found.place):
            row = _renamed(found.cells)
            cells = _cells(row)
            for column in ("extractor", "judge", "verdict"):
                cells[column] = spellings.setdefault((column, cells[column].casefold()), cells[column])
            order = ranks.setdefault((cells["document"], cells["extractor"]), {})
            rank = (
                _rank(row["rank"])
                if "rank" in row
                else order.setdefault(cells["phrase"].casefold(), len(order) + 1)
            )
        yield Line(found.place, rank=rank, **cells)


def _is_known(column: str) -> bool:
    return any(columns.named((column,), names) for names in _USUAL_NAMES.values())


@lru_cache(maxsize=64)
def _our_names(header: tuple[str, ...]) -> dict[str | None, str]:
    return {columns.the_one(header, usual, name): name for name, usual in _USUAL_NAMES.items()}


def _renamed(cells: dict[str, Any]) -> dict[str, str]:
    """As text, and under our names for the columns."""
    ours = _our_names(tuple(cells))
    return {ours.get(column, column): "" if cell is None else str(cell) for column, cell in cells.items()}


def _cells(row: dict[str, str]) -> dict[str, str]:
    if missing := [f'"{name}"' for name in REQUIRED if name not in row]:
        raise ValueError(f"the header has no column {listed(missing, 'or')}. It has: {', '.join(row)}.")
    names = [name for name in Line._fields if name not in ("place", "rank")]
    cells = {name: fields.string(row.get(name, _WITHOUT_COLUMN.get(name)), name).strip() for name in names}
    for name, longest in _LONGEST.items():
        cells[name] = " ".join(cells[name].split())
        if name != "document":  # an id is compared with the dataset's as it is
            cells[name] = normalize("NFKC" if name == "verdict" else "NFC", cells[name])
        if len(cells[name]) > longest:
            raise ValueError(f'"{name}" is longer than {longest} characters. Shorten it.')
        if name in row and not cells[name] and name != "verdict" and (name != "judge" or cells["verdict"]):
            raise ValueError(f'"{name}" is empty. Fill it in on every row.')
    return cells | {"document": fields.identifier(cells["document"])}


def _rank(cell: str) -> int:
    whole = cell.strip().removesuffix(".0").removesuffix(",0")
    if not (whole.isdecimal() and len(whole) < 9 and int(whole) <= MAX_RANK):
        raise ValueError(_bad_rank(cell))
    return int(whole)


def _ranked_from_one(lines: list[Line]) -> list[Line]:
    """Python counts from 0. Where only a few lists have that rank, it means something else."""
    zeros = [line for line in lines if not line.rank]
    if not zeros:
        return lines
    starting, lists = ({(line.document, line.extractor) for line in each} for each in (zeros, lines))
    if len(starting) <= len(lists) / 2 or max(line.rank for line in lines) in (0, MAX_RANK):
        raise DatasetError(f"{zeros[0].place}: {_bad_rank('0')}")
    return [line._replace(rank=line.rank + 1) for line in lines]


def _bad_rank(cell: str) -> str:
    return f'"rank" is “{cell[:20]}”. Give a whole number from 1, the best, to {MAX_RANK:,}.'


def verdict_counts(lines: list[Line]) -> Counter[str]:
    return Counter(line.verdict for line in lines if line.verdict)
