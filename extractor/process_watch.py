"""Notice that another process has ended, so that its children can end with it."""

import contextlib
import threading
import time
from collections.abc import Callable

import psutil

_LOOK_EVERY = 0.2  # seconds


def when_ended(pid: int, action: Callable[[], object]) -> None:
    """Call `action` from a thread once the process is gone, however it ended.

    This polls. Waiting for the end of a piped input would be simpler, but on Windows a pending read of
    that pipe hangs the import of NumPy and SciPy in every other thread (numpy/numpy#24290).
    """

    def watch() -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_LOOK_EVERY)
        action()

    threading.Thread(target=watch, daemon=True).start()
