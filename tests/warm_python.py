"""Run Python scripts in forks of an interpreter that has imported the large libraries already.

Each script has a process, an environment and an exit status of its own, and imports keyjury itself.
Tests of what gets imported, and benchmarks, need a new interpreter instead.
"""

import gc
import json
import os
import runpy
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from extractor.quick_imports import import_spacy_without_torch
from tests.installation import kill_family

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = """django.contrib.admin django.core.management django.db.backends.sqlite3.base
django.db.migrations.executor lightgbm matplotlib.figure nltk pandas plotly.graph_objects""".split()


class WarmPython:
    """Starts with the first script, and runs one at a time."""

    def __init__(self) -> None:
        self._parent: subprocess.Popen[str] | None = None

    def run(self, command: list[str], environment: dict[str, str]) -> subprocess.CompletedProcess[str]:
        """`command` is a script and its arguments."""
        self._parent = self._parent or subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        with tempfile.TemporaryDirectory() as folder:
            outputs = [f"{folder}/stdout", f"{folder}/stderr"]
            request = json.dumps([command, environment, str(Path.cwd()), outputs])
            try:
                print(request, file=self._parent.stdin, flush=True)
                status = int(self._parent.stdout.readline())
            except BaseException:  # after a test's timeout, the next must not get this one's answer
                self.close()
                raise
            printed = [Path(output).read_text(encoding="utf-8") for output in outputs]
        return subprocess.CompletedProcess(command, status, *printed)

    def close(self) -> None:
        parent, self._parent = self._parent, None
        if parent:
            kill_family(parent.pid)
            parent.communicate()


def _serve() -> None:
    import_spacy_without_torch()
    for library in LIBRARIES:
        import_module(library)
    for name in [name for name in sys.modules if name.partition(".")[0] == "extractor"]:
        del sys.modules[name]
    gc.freeze()
    for request in sys.stdin:
        if not (child := os.fork()):
            _become(*json.loads(request))
            return
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def _become(command: list[str], environment: dict[str, str], folder: str, outputs: list[str]) -> None:
    for descriptor, path in enumerate([os.devnull, *outputs]):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _serve()
