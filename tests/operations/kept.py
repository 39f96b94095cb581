"""A database, a backup, an export and a trained network as each release wrote them. They are never rewritten.

Before a release that changes a format, add its folder with `python -m tests.operations.kept`.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from extractor import registry
from tests.extractor.models.neural.task import examples
from tests.installation import Installation
from tests.remote_judge import SAMPLE, RemoteJudge

HOME = Path(__file__).resolve().parents[2] / "fixtures" / "formats"
FOLDERS = sorted(HOME.glob("*.*/"), key=lambda folder: [int(part) for part in folder.name.split(".")])
VERDICTS = ["accept", "too_general", "accept", "too_specific", "accept", "nonsense"] * 2
COMMENT = 'Simulated: =1+1, "α" 🧠\non two lines'


def notes(folder):
    """What the judges sent: the submitted verdicts and suggestions, and the token of one who is not done."""
    return json.loads((folder / "notes.json").read_text("utf-8"))


def unpack_database(folder, site):
    site.data.mkdir()
    (site.data / "keyjury.sqlite3").write_bytes(
        gzip.decompress((folder / "database.sqlite3.gz").read_bytes())
    )


def simulate_judges(site):
    policy = f"list_policy='top', top_n={len(VERDICTS)}, simulated=True"
    site.shell(f"from studyapp.models import Study; Study.objects.update({policy})")
    finished, unfinished = RemoteJudge(site.url), RemoteJudge(site.url)
    first, second = (j.await_status(j.upload(SAMPLE.encode(), "sample α.md")) for j in (finished, unfinished))
    verdicts = {}
    for phrase, verdict in zip(first["phrases"], VERDICTS, strict=True):
        finished.save(phrase["id"], verdict, comment=COMMENT).raise_for_status()
        verdicts[phrase["text"]] = verdict
    one, other = first["phrases"][:2]
    added, wording = "simulated addition", "simulated wording"
    finished.save(other["id"], VERDICTS[1], correction=wording, same_as=one["id"]).raise_for_status()
    finished.api.post(f"documents/{first['id']}/phrases/", json={"text": added}).raise_for_status()
    finished.api.post(f"documents/{first['id']}/submit/").raise_for_status()
    unfinished.save(second["phrases"][0]["id"], "accept").raise_for_status()
    return {
        "verdicts": verdicts,
        "added": [added],
        "corrections": [wording],
        "unfinished_judge": unfinished.token,
    }


def keep(folder, scratch):
    folder.mkdir(parents=True)
    with Installation(scratch).serving() as site:
        (folder / "notes.json").write_text(json.dumps(simulate_judges(site), indent=1) + "\n")
        site.server.terminate()  # the worker then takes its heartbeat, and the machine's name, with it
        site.server.wait()
    site.output("export", "main", "--out", folder / "export.zip", "--with-text")
    protocol = "from studyapp.lifecycle.protocol_file import *; print(to_toml(Study.objects.get()), end='')"
    (folder / "protocol.toml").write_text(site.shell(protocol), "utf-8")
    site.output("backup", "--out", folder / "backup.zip")
    with closing(sqlite3.connect(site.data / "keyjury.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "compact")])
    (folder / "database.sqlite3.gz").write_bytes(gzip.compress((scratch / "compact").read_bytes()))
    registry.train("corrrnn,epochs=5", examples(900), folder / "corrrnn", print)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        keep(HOME / version("keyjury"), Path(scratch))
