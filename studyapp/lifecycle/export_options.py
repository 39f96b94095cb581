"""What an export includes beyond pseudonymous verdicts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    with_text: bool = False  # documents' titles and texts, and whatever judges and admins wrote
    with_names: bool = False  # user names, crowd ids and file names
    include_unsubmitted: bool = False
