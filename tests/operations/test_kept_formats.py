"""This version opens what every release wrote."""

import csv
import io
import zipfile

import pytest
from django.core.management import call_command

from analysis.study.verdicts import DEFAULT_SCALE
from extractor import extract
from studyapp.models import Judgment, Study
from tests.installation import Installation
from tests.operations import kept

pytestmark = pytest.mark.parametrize("folder", kept.FOLDERS, ids=lambda folder: folder.name)


def assert_all_is_exported(site, folder):
    site.output("export", "main", "--out", site.data / "export.zip")
    with zipfile.ZipFile(site.data / "export.zip") as archive:
        rows = list(csv.DictReader(io.StringIO(archive.read("judgments.csv").decode("utf-8-sig"))))
    sent = kept.notes(folder)
    assert {row["phrase"]: row["verdict"] for row in rows if row["kind"] != "added"} == sent["verdicts"]
    assert [row["phrase"] for row in rows if row["kind"] == "added"] == sent.get("added", [])
    assert [row["correction"] for row in rows if row["correction"]] == sent.get("corrections", [])


@pytest.mark.installation
def test_a_database_opens(folder, tmp_path):
    site = Installation(tmp_path)
    kept.unpack_database(folder, site)
    assert_all_is_exported(site, folder)


@pytest.mark.installation
def test_a_backup_restores(folder, target):
    target.output("restore", folder / "backup.zip")
    assert_all_is_exported(target, folder)


@pytest.mark.neural
def test_a_trained_network_ranks_as_it_did(folder):
    pytest.importorskip("torch")
    text = "we show about zyzzyva , that works purring about quokka axolotl , in most cases"
    ranked = extract(text, str(folder / "corrrnn"), top=3)
    assert {phrase.text for phrase in ranked} == {"zyzzyva", "quokka axolotl", "feline studies"}


@pytest.mark.django_db
def test_an_export_imports(folder):
    call_command("import", folder / "export.zip")
    assert (
        dict(Judgment.objects.values_list("item__phrase__text", "verdict")) == kept.notes(folder)["verdicts"]
    )
    assert set(Judgment.objects.values_list("comment", flat=True)) == {kept.COMMENT}


@pytest.mark.django_db
def test_a_protocol_makes_a_study(folder):
    call_command("study", "create", folder / "protocol.toml")
    assert (Study.objects.get().top_n, Study.objects.get().scale) == (len(kept.VERDICTS), DEFAULT_SCALE)
