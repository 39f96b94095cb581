"""What the name of a word processor's paragraph style says about the paragraph."""

import re
from collections.abc import Iterable

from extractor.document import BlockKind

_KINDS = {
    r"^(?:heading|head ?\d|subtitle|title|paper ?title|article ?title)": BlockKind.HEADING,
    r"caption": BlockKind.CAPTION,
    r"^(?:end ?note )?bibliograph|^references?(?: ?item)?$": BlockKind.REFERENCE,
    r"^authors?$|^author ?names?$|affiliation": BlockKind.AFFILIATION,
    r"^(?:toc|contents) ?\d|^placeholder": BlockKind.FURNITURE,
    r"^(?:display ?)?(?:equation|formula)$|^source ?code$": BlockKind.FORMULA,
}


def kind_of_style(names: Iterable[str]) -> BlockKind | None:
    """The kind that a style gives, from its own name or else those of the styles it is based on."""
    for name in names:
        for pattern, kind in _KINDS.items():
            if re.search(pattern, name, re.IGNORECASE):
                return kind
    return None
