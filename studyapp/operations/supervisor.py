"""The worker that lives and dies with `keyjury serve`."""

import logging
import os
import subprocess
import sys
import threading

logger = logging.getLogger(__name__)


class SupervisedWorker:
    """Runs `keyjury worker`, and again whenever it dies. It stops when its input closes, as at our death."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._spawn()
        threading.Thread(target=self._supervise, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        try:
            self._process.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _supervise(self) -> None:
        while True:
            status = self._process.wait()
            if self._stopping.wait(1):
                return
            logger.error("The worker ended with status %d and is started again", status)
            self._process = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        command = [
            sys.executable,
            "-P",
            "-c",
            "from studyapp.cli import main; main()",
            "worker",
            "--supervised",
        ]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)
