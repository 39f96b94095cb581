"""Check the values of a record's fields. A ValueError's message follows the file and line."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from analysis.benchmark.datasets.record import DatasetError, Gold
from extractor import languages
from extractor.readers.cleaning import clean_text, tidy

_FLOAT_ID = re.compile(
    r"(0|[1-9][0-9]{0,17})[.,]00?|[1-9](\.[0-9]{1,5})?e\+(0[5-9]|1[0-5])"
)  # R writes 1e+05
_NO_LANGUAGE = re.compile(r"\W*|und|mul|zxx|unknown|none|null|nan|#?n/?a", re.IGNORECASE)


@contextmanager
def reported_at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise DatasetError(f"{place}: {error}") from error


def identifier(value: Any) -> str:
    """Ids are compared as text, so 17, "17" and "17.0" are one document."""
    if isinstance(value, str) and _FLOAT_ID.fullmatch(value.strip()):
        value = int(Decimal(value.replace(",", ".")))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise ValueError('"id" must be a string or a whole number.')
    return clean_text(str(value)).strip()


def string(value: Any, field: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise ValueError(f'"{field}" must be a string.')
    return clean_text(value)


def phrases(value: Any, field: str) -> list[str]:
    """A list of phrases with their white space tidied and the blank ones left out."""
    if not isinstance(value, list) or not all(isinstance(phrase, str) for phrase in value):
        raise ValueError(f'"{field}" must be a list of strings.')
    return [neat for phrase in value if (neat := " ".join(clean_text(phrase).split()))]


def gold_items(listed: Any, field: str, variants: Any = None) -> Gold:
    """Each entry is a phrase, which `variants` may give other forms, or a list of forms."""
    if not isinstance(listed, list):
        raise ValueError(f'"{field}" must be a list of strings.')
    variants = variants or {}
    if not isinstance(variants, dict):
        raise ValueError('"variants" must map each kind to {phrase: [other forms]}.')
    items = (
        phrases([entry], field) + phrases(variants.get(entry, []), "variants")
        if isinstance(entry, str)
        else phrases(entry, field)
        for entry in listed
    )
    return tuple(tuple(forms) for forms in items if forms)


def language(value: Any) -> str:
    """The code for "FR", "fr_CA" or "French (Canada)". Blank for an empty cell, or for several languages."""
    text = ";".join(map(str, value)) if isinstance(value, list) else str(value or "")
    plain = re.sub(r"\(.*?\)", "", unicodedata.normalize("NFKC", tidy(text[:200])))
    names = (name.strip(" .'\"[]") for name in re.split(r"[;,|]", plain))
    codes = {languages.code_of(name) for name in names if not _NO_LANGUAGE.fullmatch(name)}
    return codes.pop()[:40] if len(codes) == 1 else ""


def flag(value: Any, field: str) -> bool:
    if value not in (True, False, None):
        raise ValueError(f'"{field}" must be true or false.')
    return bool(value)
