"""How long a judge's saves wait on SQLite while an admin does something large, beside an idle server."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from analysis.tables import Column, Table
from tests.installation import Installation
from tests.remote_judge import RemoteJudge, paper

_SHARE = """
from tests.shared_documents import predictions, share
from tests.studies import make_study
ids, phrases = [f"doc-{n}" for n in range(244)], [f"phrase {n}" for n in range(450)]
study = make_study("unjudged", [predictions("system", phrases, ids)])
for number in range(244):
    share(study, number)
"""
_AWAIT_WORKER = """
import time
from studyapp.models import Document
while Document.objects.filter(status__in=["queued", "running"]).exists():
    time.sleep(0.2)
"""
_REORDER = """
from studyapp.lifecycle.editing import save_study
from studyapp.models import Study
study = Study.objects.get(slug="unjudged")
study.order = "ranked"
save_study(study, list(study.extractors.all()))
"""
_DELETE = """
from studyapp.lifecycle.deleting import delete_study
from studyapp.models import Study
delete_study(Study.objects.get(slug="{}"))
"""
_SHELL = ["shell", "--no-imports", "--command"]
ACTIONS = {
    "Nothing": [*_SHELL, "import time; time.sleep(5)"],
    "Changing the order of 244 unjudged papers": [*_SHELL, _REORDER + _AWAIT_WORKER],
    "Deleting those papers' study": [*_SHELL, _DELETE.format("unjudged")],
    "Exporting 100,000 verdicts": ["export", "large", "--out", "{folder}/large.zip"],
    "Deleting their study": [*_SHELL, _DELETE.format("large")],
    "Importing it": ["import", "{folder}/large.zip"],
    "Adding the demo": ["demo"],
}
COLUMNS = [Column("While"), Column("Takes, s", ".1f"), Column("Saves", "d"), Column("Slowest save, s", ".2f")]


def measure(site: Installation, judge: RemoteJudge, phrase: str, command: list[str]) -> list[float]:
    """Save twenty times a second for as long as the command runs."""
    waits, started = [], time.perf_counter()
    with ThreadPoolExecutor() as pool:
        action = pool.submit(site.output, *command)
        while not action.done():
            waits.append(judge.save(phrase, "accept").raise_for_status().elapsed.total_seconds())
            time.sleep(0.05)
        action.result()
    return [time.perf_counter() - started, len(waits), max(waits)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)).serving() as site:
        site.shell(f"from benchmarks.bulk_study import fill; fill(100_000){_SHARE}{_AWAIT_WORKER}")
        judge = RemoteJudge(site.url)
        phrase = judge.await_status(judge.upload(paper()))["phrases"][0]["id"]
        rows = [
            [name, *measure(site, judge, phrase, [word.replace("{folder}", folder) for word in command])]
            for name, command in ACTIONS.items()
        ]
    print(Table(COLUMNS, rows).markdown())


if __name__ == "__main__":
    main()
