"""The worker that lives and dies with `keyjury serve`."""

import logging
import os
import signal
import subprocess
import sys
import threading
from typing import Any

logger = logging.getLogger(__name__)


class SupervisedWorker:
    """Runs `keyjury worker`, and again whenever it dies. It watches this process, and stops at our death."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._process = _spawn()
        threading.Thread(target=self._supervise, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        if sys.platform != "win32":  # there this would kill it, and it has heard the server's Ctrl-C itself
            self._process.terminate()
        try:
            self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def hear_of_its_end_first(self) -> None:
        """For a server that reaps every child of this process, and would take the exit status with it."""
        server_handler: Any = signal.getsignal(signal.SIGCHLD)
        signal.signal(signal.SIGCHLD, lambda *event: (self._process.poll(), server_handler(*event)))

    def _supervise(self) -> None:
        while not self._stopping.wait(1):
            if (status := self._process.poll()) is not None:
                logger.error("The worker ended with status %d and is started again", status)
                self._process = _spawn()


def _spawn() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", "from studyapp.cli import main; main()", "worker", "--supervised"]
    command += ["--server-pid", str(os.getpid())]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment)
