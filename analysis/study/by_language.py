"""A study's documents by language: their verdicts, their phrases' keys, and the model that ranked them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.study.acceptance import Tally, tally_by
from analysis.study.selection import Selection
from extractor import languages
from extractor.phrases import phrase_key


class Part(NamedTuple):
    """The counted verdicts on the documents in one language."""

    language: str
    extractor: str  # empty for all of them together
    documents: int
    tally: Tally


def breakdown(selection: Selection) -> list[Part]:
    """Each language that has verdicts, followed by each extractor in it."""
    codes, names = selection.data.languages, selection.data.protocol.extractor_names
    of_review = pd.Index(codes).get_indexer(pd.Index(selection.of_document("language")))
    verdicts, credits = selection.verdicts, selection.credits
    pooled = tally_by(selection, verdicts, of_review[verdicts["review"].to_numpy()], len(codes))
    cells = of_review[credits["review"].to_numpy()] * len(names) + credits["extractor"].to_numpy()
    own = iter(tally_by(selection, credits, cells, len(codes) * len(names)))
    parts = []
    for code, together in zip(codes, pooled, strict=True):
        tallies = {"": together} | {name: next(own) for name in names}
        parts += [Part(code, name, _documents(each), each) for name, each in tallies.items() if each.judged]
    return parts


def counted_languages(selection: Selection) -> list[str]:
    """Those of the documents that have counted verdicts."""
    return sorted(selection.documents["language"].unique(), key=languages.name_of)


def phrase_keys(selection: Selection, rows: pd.DataFrame) -> dict[int, str]:
    """The key of each row's `phrase`, by the rules of the language of its `review`."""
    rows = rows.drop_duplicates("phrase")
    of_phrase = dict(zip(rows["phrase"].tolist(), of_rows(selection, rows), strict=True))
    texts = selection.data.texts.phrases(list(of_phrase))
    return {phrase: phrase_key(text, of_phrase[phrase]) for phrase, text in texts.items()}


def of_rows(selection: Selection, rows: pd.DataFrame) -> list[str]:
    """The language of each row's `review`."""
    return selection.of_document("language")[rows["review"].to_numpy(int)].tolist()


def of_runs(selection: Selection, column: str, extractor: str = "") -> dict[str, list[str]]:
    """For each language, the `model` or the `tagger` of the runs on its counted documents."""
    data = selection.data
    runs = data.runs[data.runs["document"].isin(selection.documents.index) & data.runs[column].notna()]
    if extractor:
        runs = runs[runs["extractor"] == data.protocol.extractor_names.index(extractor)]
    values = runs[column].groupby(data.documents["language"].to_numpy()[runs["document"].to_numpy(int)])
    found = values.unique().to_dict()
    return {code: sorted(map(str, found[code])) for code in counted_languages(selection) if code in found}


def models(selection: Selection) -> dict[str, dict[str, list[str]]]:
    """For the extractors that pick a model by language, those that ran."""
    picking = [entry.name for entry in selection.data.protocol.extractors if entry.picks_by_language]
    return {name: found for name in picking if (found := of_runs(selection, "model", name))}


def in_words(by_language: dict[str, list[str]]) -> str:
    """As in "jury for English, kea for French and German"."""
    served: dict[str, list[str]] = {}
    for code, names in by_language.items():
        served.setdefault(" or ".join(names), []).append(code)
    return ", ".join(f"{name} for {languages.listed(codes)}" for name, codes in served.items())


def extractor_labels(selection: Selection) -> list[str]:
    """Each extractor's name, with its models in brackets if it picks them by language."""
    picked = {name: f" ({in_words(found)})" for name, found in models(selection).items()}
    return [name + picked.get(name, "") for name in selection.data.protocol.extractor_names]


def model_sentences(selection: Selection) -> list[str]:
    return [f"The extractor {name} is {in_words(found)}." for name, found in models(selection).items()]


def _documents(tally: Tally) -> int:
    return len(np.unique(tally.clusters.document[tally.counts.any(axis=0)]))
