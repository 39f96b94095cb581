"""The ake-datasets layout: CoreNLP XML in a folder a split, and `references/SPLIT.KIND[.stem].json`."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import fields, files, markup
from analysis.benchmark.datasets.dataset import SPLIT_WORDS, Reader
from analysis.benchmark.datasets.record import DatasetError, Gold, Record
from extractor.stemming import stem_phrase
from extractor.tokens import BRACKET_ESCAPES


def readers(folder: Path) -> dict[str, Reader]:
    return {
        split: partial(_read, folder, name)
        for name, split in SPLIT_WORDS.items()
        if (folder / name).is_dir() and any(folder.glob(f"references/{name}.*.json"))
    }


def _read(folder: Path, split: str) -> Iterator[Record]:
    references, stemmed = _references(folder / "references", split)
    paths = {path.stem: path for path in sorted((folder / split).glob("[!.]*.xml"))}
    if lacking := sorted({name for gold in references.values() for name in gold} - paths.keys()):
        raise DatasetError(
            f"{folder / split} lacks {len(lacking)} of the documents in the references, such as "
            f"{lacking[0]}.xml. Add them, or remove their references."
        )
    for name, path in paths.items():
        gold = {kind: by_document.get(name, ()) for kind, by_document in references.items()}
        yield _record(path, gold, stemmed)


def _references(folder: Path, split: str) -> tuple[dict[str, dict[str, Gold]], bool]:
    """Gold by kind and document. If one kind comes only as stems, all kinds are given as stems."""
    kinds = _in_order({path.name.split(".")[1] for path in folder.glob(f"{split}.*.json")})
    plain = {kind: folder / f"{split}.{kind}.json" for kind in kinds}
    if all(path.exists() for path in plain.values()):
        return {kind: _gold(path) for kind, path in plain.items()}, False
    return {kind: _stemmed_gold(path) for kind, path in plain.items()}, True


def _in_order(kinds: set[str]) -> list[str]:
    """The kind that Gallina et al. score against comes first; "combined" is that only beside "reader"."""
    first = ["uncontr", *(["combined"] if "reader" in kinds else []), "author"]
    return [kind for kind in first if kind in kinds] + sorted(kinds - set(first))


def _stemmed_gold(plain: Path) -> dict[str, Gold]:
    if (stems := plain.with_suffix(".stem.json")).exists():
        return _gold(stems)
    return {
        name: tuple(tuple(map(stem_phrase, item)) for item in gold) for name, gold in _gold(plain).items()
    }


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
