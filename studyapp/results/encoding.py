"""The semantic score's encoder runs beside the web server, so that no save waits for it."""

import threading
from collections.abc import Callable, Sequence

from analysis.study.gold import JudgedList
from analysis.study.similarities import Similarities, encoded
from extractor.errors import ModelError, UnreadableDocument
from studyapp.jobs.attempt import document_sandbox

WAIT_SECONDS = 20
UNDER_WAY = Similarities(missing="The encoder is at work. Load this again in a minute.")
_at_work = threading.Lock()


def encoded_aside(lists: Sequence[JudgedList]) -> Similarities:
    """One request at a time waits, and not for long. The work goes on without it."""
    if not _at_work.acquire(blocking=False):
        return UNDER_WAY
    answers = [UNDER_WAY]

    def work() -> None:
        try:
            answers.append(encoded(lists, _in_a_child))
        finally:
            _at_work.release()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)
    return answers[-1]


def _in_a_child(function: Callable[..., Similarities], *arguments: object) -> Similarities:
    """The child ends with its task, and the encoder's memory with it."""
    try:
        with document_sandbox() as sandbox:
            return sandbox.call(function, *arguments)
    except UnreadableDocument as error:  # a sandbox's messages speak of a document
        raise ModelError(
            f"The encoder was stopped ({error.code}). Raise KEYJURY_JOB_SECONDS or KEYJURY_JOB_MEGABYTES."
        ) from error
