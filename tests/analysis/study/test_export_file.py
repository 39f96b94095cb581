"""Reading an export: what is refused, and with which words."""

import json
import zipfile

import pytest

from analysis.study.export.frames import study_data
from analysis.study.export.reading import ExportFile
from analysis.study.results import results
from analysis.study.selection import Selection
from extractor.errors import KeyjuryError
from tests.analysis.study.worked_example import worked_example
from tests.extractor.readers.builders import zipped


@pytest.fixture
def changed(tmp_path):
    """The worked example's export, with `change(name, text)` applied to each file; None drops the file."""

    def read(change, folder=""):
        with zipfile.ZipFile(worked_example().write(tmp_path / "good.zip")) as good:
            files = {name: change(name, good.read(name).decode()) for name in good.namelist()}
        with zipfile.ZipFile(tmp_path / "changed.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                if text is not None:
                    archive.writestr(folder + name, text)
        return study_data(ExportFile(tmp_path / "changed.zip"))

    return read


def twice(text):
    return text + text.splitlines(keepends=True)[0]


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("manifest.json", lambda text: None, "it has no manifest.json"),
        ("manifest.json", lambda text: "[]", "not that of a study's export"),
        (
            "manifest.json",
            lambda text: json.dumps(json.loads(text) | {"format_version": 3}),
            "Upgrade keyjury",
        ),
        ("protocol.json", lambda text: text.replace('"y"', '"x"'), "two extractors have one name"),
        ("judgments.jsonl", lambda text: text[:-20], r"judgments.jsonl, line \d+: Invalid JSON"),
        ("judgments.jsonl", lambda text: text.replace('"accept"', '"reject"'), 'line 1, "verdict"'),
        ("judgments.jsonl", lambda text: text.replace("graph", r"gr\u0000aph"), "judgments.jsonl, line"),
        ("judgments.jsonl", lambda text: text.replace("judge-2", "judge-9"), "belongs to no review"),
        ("judgments.jsonl", lambda text: text.replace("too_general", "accept", 1), "contradict each other"),
        ("judgments.jsonl", twice, "one verdict and extractor twice"),
        ("runs.jsonl", lambda text: text.partition("\n")[2], "rates a list that runs.jsonl lacks"),
        ("judges.jsonl", twice, "has one judge twice"),
        ("documents.jsonl", lambda text: text.splitlines()[0], "reviews.jsonl names an unknown"),
        ("runs.jsonl", lambda text: "[" * 100_000, "runs.jsonl, line 1"),
        ("runs.jsonl", lambda text: " " * (70 << 20), "unpacks to over 200 times its size"),
    ],
)
def test_a_faulty_export_is_refused_with_the_place_of_the_fault(changed, file, change, message):
    with pytest.raises(KeyjuryError, match=message):
        changed(lambda name, text: change(text) if name == file else text)


@pytest.mark.parametrize("cut", [lambda data: b"", lambda data: b"a,b\n1,2\n", lambda data: data[:-200]])
def test_what_is_not_a_whole_zip_is_refused(tmp_path, cut):
    path = worked_example().write(tmp_path / "study.zip")
    path.write_bytes(cut(path.read_bytes()))
    with pytest.raises(KeyjuryError, match="not a zip file, or is damaged"):
        ExportFile(path)


@pytest.mark.parametrize("folder", ["study/", "study\\", "Downloads/study/study/", "./"])
def test_an_export_that_was_unpacked_saved_on_windows_and_packed_again_still_reads(changed, folder):
    data = changed(lambda name, text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n", folder=folder)
    assert results(Selection(data))["accept_ratio"] == 6 / 13


def test_a_zip_of_two_exports_is_not_read_as_a_mixture(tmp_path):
    with zipfile.ZipFile(worked_example().write(tmp_path / "one.zip")) as one:
        files = {f"{folder}/{name}": one.read(name) for folder in "ab" for name in one.namelist()}
    (tmp_path / "two.zip").write_bytes(zipped(files))
    with pytest.raises(KeyjuryError, match="several exports"):
        ExportFile(tmp_path / "two.zip")


def test_fields_that_a_later_version_adds_are_ignored(changed):
    data = changed(lambda name, text: text.replace('{"judgment_id"', '{"mood":"sunny","judgment_id"'))
    assert results(Selection(data))["judged"] == 13
