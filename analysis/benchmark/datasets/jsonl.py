"""JSON Lines: our own records, and those that KP20k and KPTimes are published as."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets import fields, files
from analysis.benchmark.datasets.record import UNNAMED_KIND, Gold, Record, Sentences

_KPTIMES_FIELDS = {"url", "categories", "date"}


def read(path: Path) -> Iterator[Record]:
    """A file whose first record has no id, as in KP20k, gets its line numbers as ids."""
    has_ids = False
    for count, (number, row) in enumerate(files.json_objects(path)):
        has_ids = has_ids or (count == 0 and "id" in row)
        place = f"{path}, line {number}"
        with fields.reported_at(place):
            record = _record(row if has_ids else {"id": number} | row, place)
        yield record


def _record(row: dict[str, Any], place: str) -> Record:
    sentences = _sentences(row.get("sentences"))
    words = row.get("words")
    return Record(
        id=fields.identifier(row.get("id")),
        place=place,
        title=fields.string(row.get("title"), "title"),
        text=_text(row, sentences),
        gold=_gold(row),
        stemmed=fields.flag(row.get("stemmed"), "stemmed"),
        sentences=sentences,
        stated_words=words if isinstance(words, int) else None,
    )


def _text(row: dict[str, Any], sentences: Sentences | None) -> str | None:
    for field in ("text", "abstract"):
        if row.get(field) is not None:
            return fields.string(row[field], field)
    if sentences:
        return "\n\n".join(" ".join(word for word, _ in sentence) for sentence in sentences)
    return None


def _gold(row: dict[str, Any]) -> dict[str, Gold]:
    field = next((name for name in ("keyphrases", "gold", "keyword", "keywords") if name in row), None)
    if field is None:
        raise ValueError('the record has no "keyphrases". Add them, as {"author": ["a phrase", ...]}.')
    value, variants = row[field], row.get("variants") or {}
    if not isinstance(variants, dict):
        raise ValueError('"variants" must map each kind to {phrase: [other forms]}.')
    if isinstance(value, dict):
        return {
            fields.string(kind, field): fields.gold_items(listed, f"{field}.{kind}", variants.get(kind))
            for kind, listed in value.items()
        }
    if field == "keyword" and isinstance(value, str) and _KPTIMES_FIELDS & row.keys():
        return {"indexer": fields.gold_items([item.split(",") for item in value.split(";")], field)}
    kind = "author" if field.startswith("keyword") else UNNAMED_KIND
    return {kind: fields.gold_items(value.split(";") if isinstance(value, str) else value, field, variants)}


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
