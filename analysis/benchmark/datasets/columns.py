"""The names that people, Scopus, Web of Science and Hugging Face's datasets give their columns."""

import re
from collections.abc import Collection
from functools import lru_cache

from analysis.benchmark.datasets.record import UNNAMED_KIND
from analysis.wording import listed

_PHRASE = r"(key_?(phrase|word|term)|phrase|term|kp|kw)s?"
_THING = r"(doc|document|paper|article|record|text|file|abstract|item|example|sample|publication)"
_PREDICTED = r"(preds?|predicted|predictions?|extracted|generated|system|model)"
_TRUE = r"(gold|true|reference|target|ground_truth)"

# Each role has its names in order of preference.
ID = ("id", rf"{_THING}_?(id|key|no|nr|num|number)|id_{_THING}|identifier")
LIKELY_ID = (
    "eid", "ut|ut_unique_wos_id", "doc|document|paper|article", r"file(_?name)?|path", "doi", "pmc?id",
    r"(?!author|user|judge|researcher).+_id|u?uid|key|name|ur[il]|no|nr|number",
)  # fmt: skip
ROW_LABEL = (r"|unnamed_\d+|index|idx|level_0|row|x",)
TITLE = ("title", "(document|article|paper)_title|ti|headline")
TEXT = ("text", "abstract", "abstract_(text|note)|ab|full_?text|(document|article|doc)_text|body|contents?")
LIKELY_TEXT = ("document|doc|article", "summary|description")
PREDICTIONS = (
    "predictions", rf"preds?|predicted|prediction|{_PREDICTED}_{_PHRASE}|{_PHRASE}_{_PREDICTED}",
    "phrases?|candidates?|outputs?",
)  # fmt: skip
PHRASES = (_PHRASE,)
NUMBERED_PHRASE = (rf"({_PHRASE}|preds?|predictions?|top|rank|v)?_?\d{{1,3}}",)
RANK = ("rank", "ranking|position|order")
SCORE = ("score", "scores|weight|confidence|probability|prob|relevance|similarity")
MODEL = ("extractor", "model|system|method|algorithm")
LANGUAGE = (
    "language", rf"(xml_|dc_|{_THING}_)?lang(uage)?s?(_?(code|id|iso|name))?",
    "langue|sprache|idioma|l[ií]ngua",
)  # fmt: skip

PLAIN_GOLD = ("keyphrases", "gold", "keyword", "keywords")
GOLD_PARTS = (rf"(extractive|present|abstractive|absent)_{_PHRASE}",)
_KIND_COLUMN = re.compile(r"keyphrases[ _:.](.+)")
_GOLD_BY_KIND = {
    "author": (rf"(authors?|author_s|auth)_?{_PHRASE}",),
    "indexer": (rf"index(ed|er)?_{_PHRASE}|keywords_plus",),
}
_LIKELY_GOLD = (rf"{_TRUE}_{_PHRASE}|{_PHRASE}_{_TRUE}", _PHRASE, "ground_truth|targets?|tags|labels")

_ALL = (
    *ID, *LIKELY_ID, *TITLE, *TEXT, *LIKELY_TEXT, *PREDICTIONS, *RANK, *SCORE, *MODEL, *PLAIN_GOLD,
    *GOLD_PARTS, *_LIKELY_GOLD, *(name for names in _GOLD_BY_KIND.values() for name in names),
    r"keyphrases_\w+", rf"{_PHRASE}_?1", "sentences", "source",
)  # fmt: skip


@lru_cache(maxsize=1024)
def named(columns: tuple[str, ...], role: tuple[str, ...]) -> tuple[str, ...]:
    """The columns that have one of a role's names, the preferred first."""
    found = (column for name in role for column in columns if re.fullmatch(name, _key(column)))
    return tuple(dict.fromkeys(found))


def the_one(columns: tuple[str, ...], role: tuple[str, ...], what: str) -> str | None:
    """The column with a role's best name. Two that are equally good are refused."""
    for name in role:
        if len(found := named(columns, (name,))) > 1:
            names = listed(f'"{column}"' for column in found)
            raise ValueError(f'{names} could each hold the {what}. Call the right one "{what}".')
        if found:
            return found[0]
    return None


def of_language(columns: tuple[str, ...]) -> str | None:
    """Web of Science and Scopus give abstracts in English, and name the language of the paper behind them."""
    found = named(columns, LANGUAGE)
    return found[0] if found and not named(columns, ("ut_unique_wos_id|eid",)) else None


def is_known(column: str) -> bool:
    return len(column) < 60 and bool(named((column,), _ALL))


@lru_cache(maxsize=64)
def gold_kinds(columns: tuple[str, ...], is_grid: bool) -> dict[str, str]:
    """The column of each kind of gold, the default first."""
    if not is_grid and (plain := [name for name in PLAIN_GOLD if name in columns]):
        return {"author" if plain[0].startswith("keyword") else UNNAMED_KIND: plain[0]}
    if kinds := {kind: column for column in columns if (kind := kind_in_name(column))}:
        return kinds
    if is_web_of_science(columns):
        return {"author": "de", "indexer": "id"}
    kinds = {kind: found[0] for kind, role in _GOLD_BY_KIND.items() if (found := named(columns, role))}
    likely = None if kinds else the_one(columns, _LIKELY_GOLD, "keyphrases")
    return {UNNAMED_KIND: likely} if likely else kinds


def kind_in_name(column: str) -> str | None:
    if found := _KIND_COLUMN.fullmatch(column):
        return found[1].strip()
    return UNNAMED_KIND if column in PLAIN_GOLD else None


def is_web_of_science(columns: Collection[str]) -> bool:
    """Its tag "ID" stands for Keywords Plus."""
    return all(tag in columns for tag in ("ut", "de", "id"))


def _key(column: str) -> str:
    return re.sub(r"[\W_]+", "_", column).strip("_")
