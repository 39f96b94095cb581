import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.installation import Installation
from tests.operations import kept
from tests.operations.crowd import Crowd
from tests.remote_judge import RemoteJudge

pytestmark = pytest.mark.installation

# Restoring and backing up leave their own traces here.
RESTLESS = {"operations_auditentry", "operations_heartbeat"}
TORN_SAVES = """
from django.db.models import Count, F
from studyapp.models import Item
print(Item.objects.annotate(saves=Count("events")).exclude(saves=F("version")).count())
"""


def tables(backup):
    with zipfile.ZipFile(backup) as archive:
        names = json.loads(archive.read("manifest.json"))["tables"].keys() - RESTLESS
        return {
            name: sorted(map(json.loads, archive.open(f"tables/{name}.jsonl")), key=lambda row: str(row[0]))
            for name in names
        }


def contents(installation, folder):
    installation.output("backup", "--out", folder / "contents.zip")
    return tables(folder / "contents.zip")


def rewritten(backup, copy, name, change):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.namelist():
            target.writestr(member, change(source.read(member)) if member == name else source.read(member))
    return copy


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A running installation, and a backup that was made while its judges saved."""
    folder = tmp_path_factory.mktemp("busy")
    site = Installation(folder)
    kept.unpack_database(kept.FOLDERS[-1], site)
    with site.serving("--no-worker"):
        judge = RemoteJudge(site.url, kept.notes(kept.FOLDERS[-1])["unfinished_judge"])
        (document,) = judge.api.get("studies/main/documents/").json()
        with Crowd(judge, document["id"]) as site.crowd:
            before = dict(site.crowd.acknowledged)
            site.output("backup", "--out", folder / "backup.zip")
        site.crowd.acknowledged = before
        site.backup = folder / "backup.zip"
        yield site


def test_a_backup_made_during_saves_is_whole_and_judging_goes_on_from_it(busy, target, tmp_path):
    assert set(busy.crowd.answers) == {200}
    target.output("restore", busy.backup)
    assert contents(target, tmp_path) == tables(busy.backup)
    assert (target.data / "secret_key").read_text() == (busy.data / "secret_key").read_text()
    assert target.shell(TORN_SAVES) == "0"
    with target.serving("--no-worker"):
        RemoteJudge(target.url)  # a new user's row must not collide with a restored one
        returning = RemoteJudge(target.url, busy.crowd.judge.token)
        phrases = returning.document(busy.crowd.document_id)["phrases"]
        assert busy.crowd.lost(phrases) == []
        assert returning.save(phrases[0]["id"], "accept").status_code == 200
        assert "Stop its servers" in target.run("restore", busy.backup, "--overwrite").stderr


def test_data_is_replaced_only_on_request_by_a_sound_backup_and_is_kept(busy, target, tmp_path):
    target.output("token", "admin")
    before = contents(target, tmp_path)
    assert "add --overwrite" in target.run("restore", busy.backup).stderr
    cut = rewritten(busy.backup, tmp_path / "cut.zip", "tables/studyapp_judgment.jsonl", lambda rows: b"")
    assert "is damaged" in target.run("restore", cut, "--overwrite").stderr
    assert contents(target, tmp_path) == before

    replaced = target.run("restore", busy.backup, "--overwrite")
    assert replaced.returncode == 0, replaced.stderr
    assert contents(target, tmp_path) == tables(busy.backup)
    assert str(max((target.data / "backups").glob("before-restore-*"))) in replaced.stderr


def test_a_damaged_database_can_be_replaced(busy, tmp_path):
    site = Installation(tmp_path)
    site.data.mkdir()
    (site.data / "keyjury.sqlite3").write_bytes(b"not a database" * 1000)
    site.output("restore", busy.backup, "--overwrite")
    assert site.shell(TORN_SAVES) == "0"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 999}, "newer version of keyjury"),
        ({"migrations": [["studyapp", "9999_future"]]}, "newer version of keyjury"),
        ({"format": "keyjury-export"}, "not a file from `keyjury backup`"),
    ],
)
def test_a_newer_or_foreign_file_is_refused(busy, keyjury, tmp_path, changes, message):
    def change(manifest):
        return json.dumps(json.loads(manifest) | changes)

    refused = keyjury("restore", rewritten(busy.backup, tmp_path / "other.zip", "manifest.json", change))
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert message in refused.stderr


def test_backing_up_the_wrong_folder_fails_and_keeps_the_last_backup(keyjury, tmp_path):
    (tmp_path / "nightly.zip").write_bytes(b"yesterday")
    refused = keyjury("backup", "--out", tmp_path / "nightly.zip")
    assert "nothing to back up" in refused.stderr
    assert [file.read_bytes() for file in tmp_path.glob("*nightly*")] == [b"yesterday"]


def test_an_upgrade_backs_up_the_old_format_first_and_that_backup_restores(tmp_path):
    old, new = Installation(tmp_path / "old"), Installation(tmp_path / "new")
    old.output("migrate", "auth")
    old.shell("from django.contrib.auth.models import User; User.objects.create_user('judge-1')")
    old.output("token", "judge-1")
    (backup,) = (old.data / "backups").glob("before-upgrade-*.zip")
    assert "studyapp_study" not in tables(backup)
    new.output("restore", backup)
    assert len(new.output("token", "judge-1")) == 40


def test_a_database_from_a_newer_version_is_left_alone(keyjury, tmp_path):
    keyjury("migrate", "contenttypes")
    with closing(sqlite3.connect(tmp_path / "data" / "keyjury.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (99, 'studyapp', '9999_future', '2030-01-01')")
    assert "newer version of keyjury" in keyjury("token", "admin").stderr
