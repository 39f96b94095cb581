"""A table's rows as documents with their gold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from more_itertools import all_unique

from analysis.benchmark.datasets import columns, fields, ids, kpeval, lists
from analysis.benchmark.datasets.record import UNNAMED_KIND, DatasetError, Gold, Record, Sentences
from analysis.benchmark.datasets.table import Row, Source, Table

_KPTIMES_FIELDS = {"url", "categories", "date"}
_NO_ABSTRACT = "[No abstract available]"  # Scopus's
_PROSE_WORDS = 8
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


class DocumentTable:
    def __init__(self, source: Source, needs_gold: bool = True) -> None:
        self.table = Table(source, columns.is_known, "id,text,keyphrases")
        self._needs_gold = needs_gold

    def records(self) -> Iterator[Record]:
        for record in self.records_or_faults():
            if isinstance(record, DatasetError):
                raise record
            yield record

    def records_or_faults(self) -> Iterator[Record | DatasetError]:
        """For work that goes on after a bad row."""
        found = (self._record_or_fault(row, count) for count, row in enumerate(self.table.all_rows(), 1))
        return _gathered(found) if self._is_long else found

    @cached_property
    def text_column(self) -> str | None:
        """A column called "document" may hold the text, or only its name."""
        if self._is_kpeval:
            return "source"
        if found := columns.named(self.table.columns, columns.TEXT):
            return found[0]
        for name in columns.named(self.table.columns, columns.LIKELY_TEXT):
            if any(_is_prose(row.cells.get(name)) for row in islice(self.table.sound_rows(), 20)):
                return name
        return None

    @cached_property
    def _is_kpeval(self) -> bool:
        return kpeval.is_layout(self.table.columns)

    @cached_property
    def _id(self) -> ids.IdColumn:
        return ids.id_column(self.table, self.text_column)

    @cached_property
    def _lists(self) -> lists.Lists:
        def cells() -> Iterator[Any]:
            for row in self.table.sound_rows():
                yield from (cell for _, cell in self._gold_cells(row).values())

        return lists.Lists(cells, self.table.is_grid)

    @cached_property
    def _is_long(self) -> bool:
        """Whether a document has a row for each of its phrases."""
        if (name := self._id.name) is None:
            return False
        with fields.reported_at(str(self.table.source)):
            return self._lists.hold_one_phrase_each and not all_unique(
                str(row.cells.get(name)) for row in self.table.sound_rows()
            )

    @cached_property
    def _remarks(self) -> tuple[str, ...]:
        remarks = []
        if self._id.name is None and not self._is_kpeval:
            remarks.append('The dataset has no "id" column, so its documents go by row number, from 1.')
        elif self._id.name is not None and self._id.is_guess:
            remarks.append(f"The dataset's ids were taken from {self._id}.")
        plain = [column for column in self.table.columns if column in columns.PLAIN_GOLD]
        if len(plain) > 1:
            kinds = columns.gold_kinds(self.table.columns, self.table.is_grid)
            used = kinds.get(UNNAMED_KIND) or kinds["author"]
            remarks.append(f'Of the columns {", ".join(plain)}, "{used}" was taken as the gold.')
        return tuple(remarks)

    def _record_or_fault(self, row: Row, count: int) -> Record | DatasetError:
        try:
            return self._record(row, count if self.table.is_grid else row.number)
        except ValueError as error:
            return DatasetError(f"{row.place}: {error}")

    def _record(self, row: Row, number: int) -> Record:
        if row.fault:
            raise ValueError(row.fault)
        if not self._is_kpeval and kpeval.is_layout(tuple(row.cells)):
            raise ValueError('this record has "source" and "target", and the first does not. Give it both.')
        cells, sentences = row.cells, _sentences(None if self.table.is_grid else row.cells.get("sentences"))
        name = next(iter(columns.named(tuple(cells), columns.TITLE)), "title")
        title, text = fields.string(cells.get(name), name), self._text(cells, sentences)
        if self._is_kpeval and text:
            title, text = kpeval.title_and_text(text)
        stemmed, words = cells.get("stemmed"), cells.get("words")
        if self.table.is_grid or stemmed == "":
            stemmed = _FLAGS.get(str(stemmed).strip().lower(), stemmed)
        return Record(
            id=fields.identifier(number if self._id.name is None else cells.get(self._id.name)),
            place=row.place,
            title=title,
            text=text,
            gold=self._gold(row),
            stemmed=fields.flag(stemmed, "stemmed"),
            sentences=sentences,
            stated_words=words if isinstance(words, int) else None,
            other_ids=ids.other_ids(row) | ({"the row numbers": str(number)} if self._id.is_guess else {}),
            remarks=self._remarks,
            is_tokenised=self._is_kpeval,
            language=fields.language(cells[column]) if (column := columns.of_language(tuple(cells))) else "",
        )

    def _text(self, cells: dict[str, Any], sentences: Sentences | None) -> str | None:
        for name in (*columns.named(tuple(cells), columns.TEXT), self.text_column):
            if name and (text := cells.get(name)) is not None:
                is_tokens = isinstance(text, list) and _all_are(str, text)
                return fields.string(" ".join(text) if is_tokens else text, name).removeprefix(_NO_ABSTRACT)
        if sentences:
            return "\n\n".join(" ".join(word for word, _ in sentence) for sentence in sentences)
        return None

    def _gold_cells(self, row: Row) -> dict[str, tuple[str, Any]]:
        """By kind, with the column's name."""
        names = tuple(row.cells)
        if kinds := columns.gold_kinds(names, self.table.is_grid):
            return {kind: (name, row.cells[name]) for kind, name in kinds.items()}
        if parts := columns.named(names, columns.GOLD_PARTS):
            values = (lists.value_of(row.cells[name], name) for name in parts)
            listed = (value.split(";") if isinstance(value, str) else value for value in values)
            return {UNNAMED_KIND: (parts[0], list(chain.from_iterable(listed)))}
        across = lists.across(row.cells)
        return {} if across is None else {UNNAMED_KIND: ("keyphrases", across)}

    def _gold(self, row: Row) -> dict[str, Gold]:
        if self._is_kpeval and "target" in row.cells:
            return {UNNAMED_KIND: fields.gold_items(kpeval.entries(row.cells["target"]), "target")}
        found = self._gold_cells(row)
        if not found and self._needs_gold:
            raise ValueError(
                'the record has no "keyphrases". Add them, as a list or with semicolons between them. '
                f"It has: {', '.join(filter(None, row.cells))[:200]}."
            )
        variants = lists.value_of(row.cells.get("variants"), "variants") or {}
        if not isinstance(variants, dict):
            raise ValueError('"variants" must map each kind to {phrase: [other forms]}.')
        gold: dict[str, Gold] = {}
        for kind, (name, cell) in found.items():
            value = lists.value_of(cell, name)
            if isinstance(value, dict) and not any(isinstance(each, int | float) for each in value.values()):
                for own, each in value.items():
                    gold[fields.string(own, name)] = self._items(each, f"{name}.{own}", variants.get(own))
            elif self._is_kptimes(row, name):
                gold["indexer"] = fields.gold_items([item.split(",") for item in cell.split(";")], name)
            else:
                gold[kind] = self._items(cell, name, variants)
        return gold

    def _is_kptimes(self, row: Row, name: str) -> bool:
        """There, commas separate a phrase's variants."""
        is_text = name == "keyword" and not self.table.is_grid and isinstance(row.cells[name], str)
        return is_text and bool(_KPTIMES_FIELDS & row.cells.keys())

    def _items(self, cell: Any, name: str, variants: Any) -> Gold:
        entries = [cell or ""] if self._is_long else self._lists.entries(cell, name)
        is_set = isinstance(entries, set | frozenset)
        return fields.gold_items(sorted(entries, key=str) if is_set else entries, name, variants)


def _gathered(rows: Iterable[Record | DatasetError]) -> Iterator[Record | DatasetError]:
    """One record of all the rows with its id. Its text may stand on each of them, or on the first alone."""
    records: dict[str, Record] = {}
    for row in rows:
        if isinstance(row, DatasetError):
            yield row
        elif (first := records.setdefault(row.id, row)) is not row:
            if row.text and row.text != first.text:
                yield DatasetError(f'{row.place}: the id "{row.id}" is used twice. Make ids unique.')
            gold = {kind: (*items, *row.gold.get(kind, ())) for kind, items in first.gold.items()}
            gold = {kind: tuple(dict.fromkeys(items)) for kind, items in gold.items()}
            records[row.id] = replace(first, gold=gold, language=first.language or row.language)
    yield from records.values()


def _is_prose(cell: Any) -> bool:
    return len(cell if isinstance(cell, list) else str(cell).split()) >= _PROSE_WORDS


def _sentences(value: Any) -> Sentences | None:
    if not value:
        return None
    if isinstance(value, list) and _all_are(list, value):
        pairs = list(chain.from_iterable(value))
        if (
            _all_are(list, pairs)
            and set(map(len, pairs)) <= {2}
            and _all_are(str, chain.from_iterable(pairs))
        ):
            return value
    raise ValueError('"sentences" must be a list of sentences, each a list of [token, tag] pairs.')


def _all_are(kind: type, values: Iterable[Any]) -> bool:
    """Without a Python loop: a tagged dataset has millions of tokens, and is read several times."""
    return set(map(type, values)) <= {kind}
