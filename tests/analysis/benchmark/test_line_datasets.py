"""JSON Lines and CSV datasets, and predictions files."""

import gzip

import pytest

from analysis.benchmark import predictions
from analysis.benchmark.datasets import DatasetError, load
from tests.analysis.benchmark.samples import lines, record, tagged_record, write_lines


def only(path):
    [example] = load(path).test
    return example


def test_variants_join_their_phrase_and_the_first_kind_is_the_default(tmp_path):
    row = record(
        "bees", keyphrases={"reader": ["bee"], "author": ["hive"]}, variants={"reader": {"bee": ["apis"]}}
    )
    test = load(write_lines(tmp_path / "a.jsonl", [row])).test
    assert [example.gold for example in test] == [(("bee", "apis"),)]
    assert [example.gold for example in test.with_gold("author")] == [(("hive",),)]
    with pytest.raises(DatasetError, match="Choose one of: reader, author"):
        list(test.with_gold("indexer"))


def test_sentences_take_the_place_of_the_tagger(tmp_path):
    example = only(write_lines(tmp_path / "a.jsonl", [tagged_record("1", ["the -LRB-"])]))
    assert (example.tagged.words, example.tagged.tags) == (["the", "(", "."], ["NN", "NN", "."])


def test_commas_separate_variants_in_kptimes_but_not_in_kp20k(tmp_path):
    row = {"title": "T", "abstract": "Text.", "keyword": "trade,commerce;tax"}
    assert only(write_lines(tmp_path / "kp20k.json", [row])).gold == (("trade,commerce",), ("tax",))
    news = only(write_lines(tmp_path / "news.jsonl", [row | {"id": "ny1", "categories": []}]))
    assert (news.id, news.gold, news.document.text) == (
        "ny1",
        (("trade", "commerce"), ("tax",)),
        "T\n\nText.",
    )


def test_a_folders_files_are_its_splits(tmp_path):
    for name, topic in {
        "kp20k_training.json": "bees",
        "dev.jsonl": "bread",
        "News.test.jsonl": "tides",
    }.items():
        write_lines(tmp_path / "mine" / name, [record(topic)])
    dataset = load(tmp_path / "mine")
    ids = {name: [example.id for example in split] for name, split in dataset.splits.items()}
    assert (dataset.name, ids) == ("mine", {"train": ["bees"], "validation": ["bread"], "test": ["tides"]})


def test_a_lone_training_file_is_not_trained_on_and_tested_on_at_once(tmp_path):
    dataset = load(write_lines(tmp_path / "mine" / "train.jsonl", [record("bees")]))
    assert (dataset.name, dataset.test.name, dataset.train) == ("mine", "train", None)


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("ABSTRACT\nBees fly .\nHives hum .", ["ABSTRACT", "Bees fly .", "Hives hum ."]),
        (
            "Bees from\nthe city of\nOslo fly.\n\nHives hum.",
            ["Bees from the city of Oslo fly.", "Hives hum."],
        ),
    ],
)
def test_a_line_break_ends_a_block_unless_the_text_is_wrapped(tmp_path, text, blocks):
    example = only(write_lines(tmp_path / "a.jsonl", [record("bees", text=text)]))
    assert [block.text for block in example.document.blocks] == blocks


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: f"\r\n{text}\r\n".encode(),
    ],
)
def test_json_lines_read_the_same_however_they_are_saved(tmp_path, save):
    (tmp_path / "a.jsonl").write_bytes(save('{"id": 7, "text": "Caf\u00e9\u2028x", "keyphrases": ["café"]}'))
    example = only(tmp_path / "a.jsonl")
    assert (example.id, example.document.text, example.gold) == ("7", "Café x", (("café",),))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "2", "text": "cut', "not valid JSON"),
        (b'{"text": "x", "keyphrases": ["x"]}', '"id" must be'),
        (b"[1, 2]", "one JSON object"),
        (b'{"id": "2", "text": "x"}', 'no "keyphrases"'),
        (b'{"id": "2", "keyphrases": ["x"]}', 'no "text"'),
        (b'{"id": "2", "text": 5, "keyphrases": ["x"]}', '"text" must be a string'),
        (b'{"id": "2", "text": "x", "keyphrases": {"author": [1]}}', "list of strings"),
        (b'{"id": "2", "text": "x", "keyphrases": ["x"], "stemmed": "no"}', "true or false"),
        (b'{"id": "2", "text": "x", "keyphrases": ["x"], "sentences": [["x", "NN"]]}', "pairs"),
        (b'{"id": "bees", "text": "x", "keyphrases": ["x"]}', "used twice"),
        (b'{"id": "2", "text": "caf\xe9", "keyphrases": ["x"]}', "not UTF-8"),
    ],
)
def test_a_malformed_record_is_reported_with_file_and_line(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_bytes(lines([record("bees")]).encode() + b"\n" + line)
    with pytest.raises(DatasetError, match=f"a.jsonl, line 3: .*{cause}"):
        list(load(tmp_path / "a.jsonl").test)


def test_a_truncated_gzip_file_is_not_taken_for_a_shorter_dataset(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines([record("bees")]).encode())[:-5])
    with pytest.raises(DatasetError, match="cut short"):
        list(load(tmp_path / "a.jsonl.gz").test)


def test_a_sample_depends_on_the_seed_and_not_on_the_order_of_the_file(tmp_path):
    rows = [record("bees", id=number) for number in range(50)]

    def sample(rows, seed):
        return {example.id for example in load(write_lines(tmp_path / "a.jsonl", rows)).test.sampled(5, seed)}

    assert len(sample(rows, 1)) == 5
    assert sample(rows, 1) == sample(rows[::-1], 1) != sample(rows, 2)


@pytest.mark.parametrize(
    "content",
    [
        'id,text,keyphrases\n1,"Café, bar",café; oat milk\n'.encode(),
        'My data;;\r\n\r\n ID ;Text;Keywords\r\n1;Café, bar;"café;oat milk"\r\n;;\r\n'.encode("cp1252"),
        "id\ttext\tkeyphrases\n1\tCafé, bar\tcafé, oat milk\n".encode("utf-16"),
        ",id,abstract,keyphrases\n0,1,\"Café, bar\",\"['café', 'oat milk']\"\n".encode("utf-8-sig"),
    ],
)
def test_csv_reads_the_same_however_a_spreadsheet_saved_it(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    example = only(tmp_path / "a.csv")
    assert (example.id, example.document.text, example.gold) == ("1", "Café, bar", (("café",), ("oat milk",)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1250", "iso-8859-2"])
def test_csv_keeps_central_european_letters_that_first_appear_far_down(tmp_path, encoding):
    text = "Świętokrzyski Park Narodowy leży w środkowej części gór i słynie z gołoborzy."
    rows = "text,keyphrases\n" + f"{'plain words ' * 1000},word\n" * 30 + f"{text},góry\n"
    (tmp_path / "a.csv").write_bytes(rows.encode(encoding))
    assert list(load(tmp_path / "a.csv").test.records())[-1].text == text


def test_csv_has_a_column_for_each_kind_of_gold(tmp_path):
    (tmp_path / "a.csv").write_text('text,keyphrases_author,keyphrases_reader\nx,"1,2-diol",a;b\n')
    [found] = load(tmp_path / "a.csv").test.records()
    assert found.gold == {"author": (("1,2-diol",),), "reader": (("a",), ("b",))}


@pytest.mark.parametrize("row", ["2,one, two,a", '2,"never closed,a', "2,short"])
def test_a_bad_csv_row_is_reported_with_its_line(tmp_path, row):
    (tmp_path / "a.csv").write_text(f'id,text,keyphrases\n1,"two\nlines",a\n{row}\n')
    with pytest.raises(DatasetError, match=r"a\.csv, line 4: "):
        list(load(tmp_path / "a.csv").test)


def test_predictions_may_carry_scores_or_come_as_csv(tmp_path):
    rows = [{"id": 1, "predictions": ["a", ["b", 0.5], {"phrase": "c"}]}, {"id": "2", "predictions": []}]
    (tmp_path / "p.csv").write_text("id,predictions\n1,a; b; c\n2,\n")
    expected = {"1": ["a", "b", "c"], "2": []}
    assert (
        predictions.read(write_lines(tmp_path / "p.jsonl", rows))
        == predictions.read(tmp_path / "p.csv")
        == expected
    )


@pytest.mark.parametrize(
    "row", [{"id": "1", "predictions": []}, {"id": "2"}, {"id": "2", "predictions": [1]}]
)
def test_a_malformed_prediction_is_reported_with_file_and_line(tmp_path, row):
    with pytest.raises(DatasetError, match=r"p\.jsonl, line 2: "):
        predictions.read(write_lines(tmp_path / "p.jsonl", [{"id": "1", "predictions": ["a"]}, row]))
