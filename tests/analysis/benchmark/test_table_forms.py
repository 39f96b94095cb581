"""The same gold and predictions as people's programs save them: the clean score, or the cause."""

import json

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from analysis.benchmark import predictions, runner
from analysis.benchmark.datasets import DatasetError, InMemory, load
from analysis.benchmark.metrics import PRIMARY
from tests.analysis.benchmark.samples import TEXTS, lines

GOLD = pd.DataFrame(
    [(number, *fields) for number, fields in enumerate(TEXTS.values(), 1)],
    columns=["id", "title", "text", "keyphrases"],
)
LISTS = [["salt water", "tidal turbines", "marine growth"], ["honey bees"], ["baker's flour", "wild yeast"]]
MINE = pd.DataFrame({"id": [1, 2, 3], "predictions": LISTS})
LONG = MINE.explode("predictions").assign(rank=[0, 1, 2, 0, 0, 1], score=[0.9, 0.5, 0.1, 0.3, 0.8, 0.7])
# By hand: F is 2/3, 2/3 and 1/3; average precision is (1/2 + 2/3) / 3, 1/2 and 1/8.
CLEAN = pytest.approx((100 * 5 / 9, 100 * (7 / 18 + 1 / 2 + 1 / 8) / 3))


def joined(frame, separator="; "):
    return frame.assign(**{frame.columns[-1]: frame.iloc[:, -1].map(separator.join)})


def printed(show, frame=MINE):
    return frame.assign(**{frame.columns[-1]: frame.iloc[:, -1].map(show).map(str)}).to_csv(index=False)


def scored(phrases):
    return [(phrase, 1 / rank) for rank, phrase in enumerate(phrases, 1)]


def r_vector(phrases):
    return phrases[0] if len(phrases) == 1 else f"c({', '.join(map(json.dumps, phrases))})"


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def old_workbook(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    return book


def grid(frame):
    return [list(frame.columns), *frame.to_numpy().tolist()]


def saved(path, content):
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    else:
        content.save(path)
    return path


@pytest.fixture
def score(tmp_path):
    def run(gold=None, mine=None):
        gold = saved(tmp_path / f"gold.{gold[0]}", gold[1]) if gold else InMemory("gold", GOLD)
        mine = saved(tmp_path / f"mine.{mine[0]}", mine[1]) if mine else InMemory("mine", MINE)
        board = runner.score(gold, [mine], runner.Options())
        run.remarks = " ".join(board.remarks())
        [means] = board.means.values()
        return means[PRIMARY.key], means["map"]

    return run


def json_forms(frame):
    forms = {
        orient: ("json", frame.to_json(orient=orient, indent=indent))
        for orient, indent in {"records": 2, "columns": 0, "split": 0, "index": 1, "table": 0}.items()
    }
    records = frame.to_dict("records")
    return forms | {
        "by id": ("json", json.dumps(dict(zip(frame["id"], frame.iloc[:, -1], strict=True)), indent=1)),
        "under a heading": ("json", json.dumps({"made": "today", "data": records})),
        "jq": ("json", "\n".join(json.dumps(record, indent=2) for record in records)),
        "lines in a .txt": ("txt", lines(records)),
        "strings": ("jsonl", lines(joined(frame).to_dict("records"))),
        "commas": ("jsonl", lines(joined(frame, ", ").to_dict("records"))),
    }


def grid_forms(frame):
    text = joined(frame)
    wide = pd.DataFrame([dict(enumerate(each)) for each in frame.iloc[:, -1]]).add_prefix("keyword ")
    return {
        "pandas": ("csv", frame.to_csv()),
        "doc_id, backwards": ("csv", text[::-1].rename(columns={"id": "Doc ID"}).to_csv()),
        "float ids": ("csv", text.astype({"id": float}).to_csv(index=False)),
        "German Excel": ("csv", "sep=;\n" + text.astype({"id": float}).to_csv(sep=";", decimal=",")),
        "a title that names a column": ("csv", "Keywords, final\n\n" + text.to_csv(index=False)),
        "tabs": ("txt", text.to_csv(sep="\t", index=False)),
        "write.table": ("txt", text.set_axis([1, 2, 3]).to_csv(sep=" ", quoting=2, index_label=False)),
        "long": ("csv", frame.explode(frame.columns[-1]).to_csv(index=False)),
        "wide": ("csv", frame.iloc[:, :-1].join(wide).to_csv(index=False)),
        "xlsx": ("xlsx", workbook(notes=[["Keywords"]], data=[["Export"], [], *grid(text)])),
        "xls": ("xls", old_workbook(grid(text))),
        "NumPy": ("csv", printed(np.array, frame)),
        "NumPy's repr": ("csv", printed(lambda each: repr(np.array(each)), frame)),
        "NumPy's scalars": ("csv", printed(lambda each: list(np.array(each)), frame)),
        "tuples": ("csv", printed(tuple, frame)),
        "R": ("csv", printed(r_vector, frame)),
        "R's console": ("csv", printed(lambda each: "[1] " + " ".join(map(json.dumps, each)), frame)),
        "spaCy's spans": ("csv", printed(lambda each: f"({', '.join(each)},)", frame)),
        "curled quotes": ("csv", printed(lambda each: f"[‘{'’, ‘'.join(each)}’]", frame)),
        "encoded twice": ("csv", printed(lambda each: json.dumps(json.dumps(each)), frame)),
        "without quotes": ("csv", printed(lambda each: f"[{', '.join(each)}]", frame)),
    }


SCOPUS = {"title": "Title", "text": "Abstract", "keyphrases": "Author Keywords"}
GOLD_FORMS = json_forms(GOLD) | grid_forms(GOLD)
GOLD_FORMS |= {
    "Scopus": ("csv", joined(GOLD).rename(columns=SCOPUS | {"id": "EID"}).assign(References="x").to_csv()),
    "Web of Science": (
        "txt",
        joined(GOLD)
        .set_axis(["UT", "TI", "AB", "DE"], axis=1)
        .assign(ID="OTHER")
        .to_csv(sep="\t", index=False),
    ),
    "an unusual name": ("csv", joined(GOLD)[::-1].rename(columns={"id": "Nummer"}).to_csv(index=False)),
    "ids in the index": ("csv", joined(GOLD)[::-1].set_index("id").rename_axis(None).to_csv()),
    "leading zeros": ("csv", joined(GOLD).assign(id=["001", "002", "003"]).to_csv(index=False)),
    "kinds": ("csv", printed(lambda each: {"author": each}, GOLD)),
    "sets": ("csv", printed(set, GOLD)),
}
PREDICTION_FORMS = json_forms(MINE) | grid_forms(MINE)
PREDICTION_FORMS |= {
    "pairs": ("csv", printed(scored)),
    "pairs, score first": ("csv", printed(lambda each: [pair[::-1] for pair in scored(each)])),
    "NumPy's floats": ("csv", printed(lambda each: [(a, np.float64(b)) for a, b in scored(each)])),
    "an array of pairs": ("csv", printed(lambda each: np.array(scored(each)))),
    "pairs without quotes": ("csv", printed(lambda each: f"[{', '.join(f'({x}, 0.5)' for x in each)}]")),
    "pairs without brackets": ("csv", printed(lambda each: "; ".join(map(str, scored(each))))),
    "scores between": ("csv", printed(lambda each: ", ".join(f"{x}, 0.5" for x in each))),
    "a generator's tokens": ("csv", printed(lambda each: " <sep> ".join(each) + " <eos>")),
    "a dictionary": ("csv", printed(lambda each: dict(scored(each)))),
    "our own": (
        "csv",
        printed(lambda each: f"[{', '.join(f'Keyphrase(text={x!r}, score=1.0)' for x in each)}]"),
    ),
    "R's named scores": ("csv", printed(lambda each: f"c({', '.join(f'`{x}` = 0.5' for x in each)})")),
    "scores in brackets": ("csv", printed(lambda each: "; ".join(f"{x} (0.5)" for x in each))),
    "numbered": ("csv", printed(lambda each: "\n".join(f"{n}. {x}" for n, x in enumerate(each, 1)))),
    "one string": ("jsonl", lines({"id": n, "predictions": ["; ".join(x)]} for n, x in enumerate(LISTS, 1))),
    "a batch of one": ("jsonl", lines({"id": n, "preds": [x]} for n, x in enumerate(LISTS, 1))),
    "ranks, shuffled": ("csv", LONG.sample(frac=1, random_state=1).to_csv()),
    "scores": ("csv", LONG.drop(columns="rank").to_csv(index=False)),
}


@pytest.mark.parametrize("form", GOLD_FORMS)
def test_gold_in_any_form_gives_the_clean_score(score, form):
    assert score(gold=GOLD_FORMS[form]) == CLEAN


@pytest.mark.parametrize("form", PREDICTION_FORMS)
def test_predictions_in_any_form_give_the_clean_score(score, form):
    assert score(mine=PREDICTION_FORMS[form]) == CLEAN


BARE = ("txt", "".join(";".join(each) + "\n" for each in LISTS))
NO_IDS = ("csv", joined(GOLD).drop(columns="id").to_csv())


@pytest.mark.parametrize(
    ("gold", "mine", "remark"),
    [
        (NO_IDS, None, "go by row number"),
        (None, BARE, "in the order of the dataset"),
        (None, ("csv", MINE[["predictions"]].to_csv()), "in the order of the dataset"),
        (None, ("json", json.dumps(LISTS)), "in the order of the dataset"),
        (("csv", joined(GOLD).assign(id=list("abc"), DOI=[1, 2, 3]).to_csv()), None, 'the column "doi"'),
        (None, ("csv", LONG.drop(columns="rank").iloc[[1, 0, 2, 3, 5, 4]].to_csv()), 'highest "score"'),
    ],
)
def test_what_was_assumed_is_said(score, gold, mine, remark):
    assert score(gold, mine) == CLEAN
    assert remark in score.remarks


@pytest.mark.parametrize(
    ("gold", "mine", "cause"),
    [
        (None, ("csv", MINE.assign(id=list("abc")).to_csv()), 'match no document.*"a".*"1"'),
        (None, ("csv", MINE.assign(id=[0, 1, 2]).to_csv()), "count from 0 and the gold's from 1"),
        (NO_IDS, ("csv", MINE.assign(id=[0, 1, 2]).to_csv()), "count from 0"),
        (GOLD_FORMS["doc_id, backwards"], BARE, "may be for the document with the id 1"),
        (None, ("txt", "a;b\nc;d\n"), "2 lists for 3 documents"),
        (None, ("txt", "1\ta;b\n2\tc\n3\td\n"), "start with ids"),
        (None, ("csv", "1,a;b\n2,c\n3,d\n"), "no header"),
        (None, ("csv", printed(lambda each: " / ".join([*each, "x y"]))), "one long string"),
        (None, ("csv", printed(set)), "no order"),
        (None, ("csv", printed(pd.Series)), "printed Series"),
        (None, ("csv", "id,predictions\n1,['a' 'b' ... 'z']\n"), r'"\.\.\."'),
        (None, ("csv", "id,predictions\n1,\"['a', 'b\"\n"), "broken list"),
        (None, ("csv", "id,keywords,keyphrases\n1,a,b\n"), '"keywords" and "keyphrases" could each'),
        (None, ("csv", "id,yake,kea\n1,a,b\n"), "It has: id, yake, kea"),
        (None, ("csv", "id,predictions\n1,a;b\n1,c;d\n"), "used twice"),
        (None, ("csv", "id,predictions,score\n1,a;b,2\n1,c;d,1\n"), "used twice"),
        (None, ("json", '{"1": ["a"], "1": ["b"]}'), "used twice"),
        (None, ("csv", pd.concat([LONG.assign(model=x) for x in "ab"]).to_csv()), "several models"),
        (None, ("csv", pd.concat([LONG, LONG]).to_csv()), "same rank twice"),
        (None, ("csv", LONG.drop(columns="rank")[::-1].to_csv()), "scores rise"),
        (("csv", "doc_id,paper_id,keyphrases\n1,2,a\n"), None, "could each hold the id"),
        (("xlsx", workbook(a=grid(joined(GOLD)), b=grid(joined(GOLD)))), None, "the sheets “a” and “b”"),
        (("xlsx", "PK\x03\x04 cut short"), None, "damaged"),
    ],
)
def test_what_is_ambiguous_or_would_mislead_is_refused_with_its_cause(score, gold, mine, cause):
    with pytest.raises(DatasetError, match=cause):
        score(gold, mine)


def test_a_score_of_zero_never_comes_in_silence(score):
    assert score(mine=("csv", printed(lambda each: [f"<b>{x}</b>" for x in each]))) == (0, 0)
    assert "No phrase matches the gold. The first is “<b>salt water</b>”" in score.remarks


@pytest.mark.parametrize("content", [BARE, ("csv", MINE[["predictions"]].iloc[[0, 2]].to_csv())])
def test_a_study_takes_no_row_numbers_for_ids(tmp_path, content):
    with pytest.raises(DatasetError, match='no "id" column'):
        predictions.read(saved(tmp_path / f"mine.{content[0]}", content[1]))


def test_an_id_or_a_phrase_may_be_the_name_of_a_column():
    lists = {"summary": ["a"], np.int64(2): {"text": 2, "b": 1}, "c": ["d"]}
    assert predictions.load(InMemory("mine", lists)).lists == {
        "summary": ["a"],
        "2": ["text", "b"],
        "c": ["d"],
    }


def test_phrases_that_look_like_syntax_stay_whole():
    odd = ["[18F]FDG", "C(n)", "(p, q)-form", "'smart' grid", "web 2.0", "x: y", "NA", "1,2-diol"]
    found = predictions.load(InMemory("mine", {"a": "; ".join(odd), "b": odd, "c": [odd[-1]]}))
    assert found.lists == {"a": odd, "b": odd, "c": odd[-1:]}


@given(st.lists(st.text("ab '\"\\,;()[]é=:.", min_size=1).map(lambda text: f"x{text}y"), min_size=2))
def test_a_printed_list_reads_back_as_it_was(phrases):
    forms = [
        str(phrases),
        str(np.array(phrases)),
        json.dumps(phrases),
        r_vector(phrases),
        str(scored(phrases)),
    ]
    found = predictions.load(InMemory("mine", dict(enumerate(forms)))).lists
    assert list(found.values()) == [[" ".join(phrase.split()) for phrase in phrases]] * len(forms)


def test_a_scopus_record_without_an_abstract_has_only_its_title(tmp_path):
    path = saved(tmp_path / "scopus.csv", "Title,Abstract,EID\nTides,[No abstract available],2-s2.0-1\n")
    [example] = load(path, needs_gold=False).test
    assert (example.id, example.document.text, example.gold) == ("2-s2.0-1", "Tides", ())


@pytest.mark.corpus
def test_every_public_sample_scores_as_its_clean_twin(shared):
    gold, mine = shared / "inputs/gold.jsonl", shared / "inputs/pred.jsonl"
    pairs = [(path, mine) for path in shared.glob("inputs/gold/*")]
    pairs += [(gold, path) for path in shared.glob("inputs/predictions/*")]
    scores = [runner.score(a, [b], runner.Options()).evaluations[0].mean(PRIMARY.function) for a, b in pairs]
    assert [round(each, 1) for each in scores] == [61.1] * 23
