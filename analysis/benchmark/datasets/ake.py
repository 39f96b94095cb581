"""The ake-datasets layout: CoreNLP XML in a folder a split, and `references/SPLIT.KIND[.stem].json`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import fields, files, markup
from analysis.benchmark.datasets.dataset import SPLIT_WORDS, Reader
from analysis.benchmark.datasets.detection import InLanguage
from analysis.benchmark.datasets.record import DatasetError, Gold, Record
from extractor.stemming import stem_phrase
from extractor.tokens import BRACKET_ESCAPES


def readers(folder: Path, language: str | None = None) -> dict[str, Reader]:
    return {
        split: partial(_with_stems, InLanguage(partial(_read, folder, name), language), folder, name)
        for name, split in SPLIT_WORDS.items()
        if (folder / name).is_dir() and any(folder.glob(f"references/{name}.*.json"))
    }


def _with_stems(read: Reader, folder: Path, split: str) -> Iterator[Record]:
    """If one kind comes only as stems, all kinds are given as stems, which takes the language."""
    plain = [kind for kind, path in _references(folder, split).items() if not _holds_stems(path)]
    for record in read():
        stems = {kind: _stemmed(record.gold[kind], record.rules) for kind in plain if record.stemmed}
        yield replace(record, gold=record.gold | stems)


def _stemmed(gold: Gold, language: str) -> Gold:
    return tuple(tuple(stem_phrase(form, language=language) for form in item) for item in gold)


def _read(folder: Path, split: str) -> Iterator[Record]:
    by_kind = _references(folder, split)
    references = {kind: _gold(path) for kind, path in by_kind.items()}
    stemmed = any(map(_holds_stems, by_kind.values()))
    paths = {path.stem: path for path in sorted((folder / split).glob("[!.]*.xml"))}
    if lacking := sorted({name for gold in references.values() for name in gold} - paths.keys()):
        raise DatasetError(
            f"{folder / split} lacks {len(lacking)} of the documents in the references, such as "
            f"{lacking[0]}.xml. Add them, or remove their references."
        )
    for name, path in paths.items():
        gold = {kind: by_document.get(name, ()) for kind, by_document in references.items()}
        yield _record(path, gold, stemmed)


def _references(folder: Path, split: str) -> dict[str, Path]:
    """The file of each kind of gold: plain if all kinds have that, and else its stems where there are any."""
    kinds = _in_order({path.name.split(".")[1] for path in folder.glob(f"references/{split}.*.json")})
    plain = {kind: folder / "references" / f"{split}.{kind}.json" for kind in kinds}
    if all(path.exists() for path in plain.values()):
        return plain
    stems = {kind: path.with_suffix(".stem.json") for kind, path in plain.items()}
    return plain | {kind: path for kind, path in stems.items() if path.exists()}


def _holds_stems(path: Path) -> bool:
    return path.name.endswith(".stem.json")


def _in_order(kinds: set[str]) -> list[str]:
    """The kind that Gallina et al. score against comes first; "combined" is that only beside "reader"."""
    first = ["uncontr", *(["combined"] if "reader" in kinds else []), "author"]
    return [kind for kind in first if kind in kinds] + sorted(kinds - set(first))


def _gold(path: Path) -> dict[str, Gold]:
    with fields.reported_at(str(path)):
        try:
            content = json.loads("".join(files.lines(path)))
        except json.JSONDecodeError as error:
            raise DatasetError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
        if not isinstance(content, dict):
            raise ValueError("the file must map each document's id to its keyphrases.")
        return {name: fields.gold_items(items, name) for name, items in content.items()}


def _record(path: Path, gold: dict[str, Gold], stemmed: bool) -> Record:
    elements = markup.parse(path).findall("document/sentences/sentence")
    sentences = [[_token(token, path) for token in element.iterfind("tokens/token")] for element in elements]
    texts = [" ".join(BRACKET_ESCAPES.get(word, word) for word, _ in sentence) for sentence in sentences]
    titled = int(bool(elements) and elements[0].get("section") == "title")
    title, text = "".join(texts[:titled]), "\n\n".join(texts[titled:])
    return Record(path.stem, str(path), title, text, gold, stemmed, sentences or None)


def _token(token: markup.Element, path: Path) -> tuple[str, str]:
    word, tag = token.findtext("word"), token.findtext("POS")
    if word is None or tag is None:
        raise DatasetError(
            f"{path}, line {token.sourceline}: a token lacks <word> or <POS>. Tag the file again."
        )
    return word, tag
