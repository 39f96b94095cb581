"""Judges' verdicts as right answers: examples to train on, and a benchmark dataset."""

import json
from collections.abc import Hashable, Iterator
from pathlib import Path

import pandas as pd

from analysis.study.data import StudyData
from analysis.study.export.frames import study_data
from analysis.study.export.reading import ExportFile
from analysis.study.selection import Selection, decided, is_accepted
from analysis.study.vocabulary import EXTRA
from extractor.errors import KeyjuryError
from extractor.phrases import phrase_key
from extractor.protocol import Example


def training_examples(data: StudyData) -> Iterator[Example]:
    """The documents with text, from the submitted reviews of judges who allowed training."""
    selection = Selection(data)
    allowed = selection.eligible & data.judges["allows_training"].to_numpy(bool)[selection.clusters.judge]
    verdicts = pd.concat([selection.verdicts, selection.rows(EXTRA, allowed).drop_duplicates("item")])
    return _examples(selection, verdicts[allowed[verdicts["review"].to_numpy()]])


def read_training_examples(path: Path) -> list[Example]:
    export = ExportFile(path)
    if not export.manifest.with_text:
        raise KeyjuryError(f"{path} has no texts to train on. Export the study again, with --with-text.")
    examples = list(training_examples(study_data(export)))
    if not examples:
        raise KeyjuryError(
            f"{path} has no submitted review by a judge who allowed training on their verdicts."
        )
    return examples


def benchmark_lines(selection: Selection) -> Iterator[str]:
    """A JSON Lines dataset for `keyjury benchmark`: each document that has an accepted phrase."""
    simulated = selection.data.protocol.simulated
    for example in _examples(selection, selection.verdicts):
        if example.gold:
            document = example.document
            record = {
                "id": example.id,
                "title": document.title,
                "text": document.text.removeprefix(document.title).lstrip("\n"),
                "language": document.language,
                "keyphrases": {"simulated" if simulated else "judges": [forms[0] for forms in example.gold]},
                "simulated": simulated,
            }
            yield json.dumps(record, ensure_ascii=False) + "\n"


def _examples(selection: Selection, verdicts: pd.DataFrame) -> Iterator[Example]:
    """A phrase is a right answer if more than half of its judges accepted it, and wrong if fewer did.

    Any judge's added or corrected phrase is right too, unless that very wording was found wrong.
    """
    data, verdicts = selection.data, decided(verdicts)
    documents = selection.clusters.document[verdicts["review"].to_numpy()]
    support = pd.Series(is_accepted(verdicts)).groupby([documents, verdicts["phrase"].to_numpy()]).mean()
    suggested = _suggested(selection, verdicts)
    for position, shares in support.groupby(level=0):
        key = data.documents["key"].loc[position]
        if document := data.texts.document(key):
            shares = shares.droplevel(0)
            texts = data.texts.phrases(shares.index.tolist())
            right, wrong = (
                [texts[each] for each in shares.index[side]] for side in (shares > 0.5, shares < 0.5)
            )
            right += [text for text in suggested.get(position, []) if text not in wrong]
            wordings = {phrase_key(text, document.language): text for text in right}
            gold = tuple((text,) for text in wordings.values())
            rejected = tuple(text for text in wrong if phrase_key(text, document.language) not in wordings)
            yield Example(str(key), document, gold, rejected=rejected, collection=data.protocol.slug)


def _suggested(selection: Selection, verdicts: pd.DataFrame) -> dict[Hashable, list[str]]:
    """By document, from the reviews that these verdicts are of."""
    data = selection.data
    corrected = data.amendments[["review", "correction"]].rename(columns={"correction": "text"})
    rows = pd.concat([corrected, data.additions[["review", "text"]]]).sort_values("text")
    rows = rows[rows["review"].isin(verdicts["review"]) & (rows["text"] != "")]
    return rows["text"].groupby(selection.clusters.document[rows["review"].to_numpy(int)]).agg(list).to_dict()
