"""The shape of a noun phrase, and where a tagged document has one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

from extractor.languages.mending import Mending, mend_symbols

if TYPE_CHECKING:
    from extractor.tagged import Sentence, TaggedDocument

Span = tuple[int, int]

MAX_WORDS = 5  # not counting those that link

_MOST_GROUPS = 3  # as in "système de traitement de l'information"
_ROLE_OF_TAG = {"NN": "N", "NNP": "P", "JJ": "A", "CC": "C", "HYPH": "-"}
_LABEL = re.compile(r"[A-Z]|[IVX]+|\d")
_NO_TERM = re.compile(r"[\W\d_]+$|.{61}|www\.|.*[@:<_]|.$|.*[\U0001d400-\U0001d7ff]|\w{1,4}\.$")


class Shape(Protocol):
    @property
    def link_words(self) -> frozenset[str]:
        """The lower-case function words that may stand inside a phrase. No model counts them."""

    def mend(self, words: list[str], tags: list[str], sentences: list["Sentence"], /) -> None:
        """Correct, in place, the tags that would cut a phrase short."""

    def spans(self, document: "TaggedDocument", as_published: bool) -> Iterable[Span]:
        """The token positions of the phrases, by their start."""

    def is_inflected(self, phrase: str) -> bool:
        """Whether this is a form that an index would not print, such as a genitive."""


@dataclass(frozen=True)
class NounPhrases:
    """Noun groups, and groups that are linked: "analyse" and "discours" make "analyse du discours".

    Grammar cannot tell such a term from a passing remark, but repetition can. Groups that the document links
    more than once are one phrase, and their parts none. Groups that it links once are proposed beside those
    of their parts that mean something alone.
    """

    #: A regular expression over N (noun), P (proper noun), A (adjective), C (conjunction) and - (hyphen).
    group: str
    #: One over the lower-case text from the end of a group. It must take all that stands before the next.
    link: str
    link_words: frozenset[str]
    #: Nouns and adjectives that are part of no term. Their plurals need not be listed.
    empty_words: frozenset[str] = frozenset()
    #: Nouns that any paper uses. They may be part of a term, but are none alone.
    general_nouns: frozenset[str] = frozenset()
    #: A regular expression for the lower-case tokens of idioms whose noun names nothing: "im Rahmen".
    idioms: str = "(?!)"
    #: One that finds the forms that an index would not print.
    inflected: str = "(?!)"
    #: Corrects the tagger's usual mistakes, in place.
    mend: Mending = mend_symbols

    def spans(self, document: "TaggedDocument", as_published: bool) -> list[Span]:
        """The published experiments link no groups, in French as in English."""
        chains = list(self._chains(document))
        if as_published:
            return self._specific(document, [group for chain in chains for group in chain])
        linked = {span: _key(document, span) for chain in chains for span in _linked(chain)}
        counts = Counter(linked.values())
        repeated = _outermost({span: counts[key] for span, key in linked.items() if counts[key] > 1})
        taken = {position for span in repeated for position in range(*span)}
        groups = self._specific(
            document, [each for chain in chains for each in chain if each[0] not in taken]
        )
        terms = (span for chain in chains for span in _likely_terms(chain))
        once = [span for span in terms if span in linked and taken.isdisjoint(range(*span))]
        return _in_order(repeated + once + _meaningful_alone(document, groups, once))

    def is_inflected(self, phrase: str) -> bool:
        return bool(re.search(self.inflected, phrase))

    def _specific(self, document: "TaggedDocument", groups: list[Span]) -> list[Span]:
        singular = document.language.singular
        general = _singulars(self.general_nouns, singular)
        return [
            (start, end)
            for start, end in groups
            if end - start > 1 or singular(document.words[start].casefold()) not in general
        ]

    def _chains(self, document: "TaggedDocument") -> Iterator[list[Span]]:
        """The noun groups, with those that are linked in one list."""
        roles = "".join(self._role(document, position) for position in range(len(document.words)))
        for start, end, _ in document.sentences:
            start = _after_label(document, start, end)
            chain: list[Span] = []
            for match in self._group.finditer(roles, start, end):
                if match.end() - match.start() > MAX_WORDS:
                    continue
                if chain and not self._links(document, chain[-1], match.span()):
                    yield chain
                    chain = []
                chain.append(match.span())
            yield chain

    def _role(self, document: "TaggedDocument", position: int) -> str:
        word, role = document.words[position], _ROLE_OF_TAG.get(document.tags[position], " ")
        if position and _LABEL.fullmatch(word) and _is_lettered(document, position - 1):
            return "P"  # "vitamine D", "diabetes tipo 2"
        if role in "C ":
            return role
        if role == "-":
            return role if position and not document.spaces[position - 1] else " "
        if _NO_TERM.match(word) or self._idiom.search(_lower(document, max(position - 3, 0), position + 1)):
            return " "
        language, lower = document.language, word.lower().replace("’", "'")
        is_acronym = word.isupper() and len(word) > 1 and not document.words[position - 1].isupper()
        empty = _singulars(self.empty_words, language.singular)
        is_empty = lower in language.stop_words or language.singular(lower) in empty
        return " " if is_empty and not is_acronym else role

    def _links(self, document: "TaggedDocument", left: Span, right: Span) -> bool:
        if right[0] - left[1] > 2:
            return False
        between, following = _lower(document, left[1], right[0]), _lower(document, *right)
        found = self._link.match(between + following)
        return bool(found and found.end() == len(between))

    @cached_property
    def _group(self) -> re.Pattern[str]:
        return re.compile(self.group)

    @cached_property
    def _idiom(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\S)(?:{self.idioms}) $")

    @cached_property
    def _link(self) -> re.Pattern[str]:
        return re.compile(self.link)


@cache
def _singulars(words: frozenset[str], singular: Callable[[str], str]) -> frozenset[str]:
    return frozenset(map(singular, words))


def _linked(chain: list[Span]) -> Iterator[Span]:
    for first, (start, end) in enumerate(chain):
        words = end - start
        for group in chain[first + 1 : first + _MOST_GROUPS]:
            words += group[1] - group[0]
            if words <= MAX_WORDS:
                yield start, group[1]


def _likely_terms(chain: list[Span]) -> Iterator[Span]:
    """Any two groups, and a closely linked chain of three, such as "machines à vecteurs de support"."""
    yield from ((left[0], right[1]) for left, right in pairwise(chain))
    if len(chain) == _MOST_GROUPS and all(right[0] - left[1] == 1 for left, right in pairwise(chain)):
        yield chain[0][0], chain[-1][1]


def _is_lettered(document: "TaggedDocument", position: int) -> bool:
    word, things = document.words[position], document.language.tokens.lettered_things
    return document.tags[position].startswith("NN") and (word in things or word.lower() in things)


def _after_label(document: "TaggedDocument", start: int, end: int) -> int:
    """Where a sentence's subject matter starts: "Résumé" has none, and "Tableau 2" is no part of it."""
    labels, words = document.language.labels, document.words[start : min(end, start + 3)]
    names = [word for word in words if word.isalpha()]
    if end - start < 4 and re.fullmatch(f"{labels.abstract}|{labels.introduction}", " ".join(names), re.I):
        return end
    is_numbered = len(words) > 1 and words[1][0].isdigit()
    return start + bool(is_numbered and re.fullmatch(labels.caption, words[0], re.IGNORECASE))


def _lower(document: "TaggedDocument", start: int, end: int) -> str:
    """The tokens in lower case, with a space after each."""
    return "".join(f"{word.lower()} " for word in document.words[start:end]).replace("’", "'")


def _key(document: "TaggedDocument", span: Span) -> tuple[str, ...]:
    return document.language.stems_without_links(document.words[slice(*span)])


def _outermost(counts: dict[Span, int]) -> list[Span]:
    """Without those that never occur outside one longer phrase."""
    inner = {
        part
        for (start, end), count in counts.items()
        for cut in range(start + 1, end)
        for part in ((start, cut), (cut, end))
        if counts.get(part) == count
    }
    return [span for span in counts if span not in inner]


def _meaningful_alone(document: "TaggedDocument", groups: list[Span], pairs: list[Span]) -> list[Span]:
    """Without the parts of a pair that are a bare genitive, or a common noun that occurs nowhere else."""
    inside = {position for pair in pairs for position in range(*pair)}
    ends = {end for _, end in groups}
    counts = Counter(document.content_stems[start] for start, end in groups if end - start == 1)

    def is_meaningful(start: int, end: int) -> bool:
        is_distinct = (
            end - start > 1 or document.tags[start] == "NNP" or counts[document.content_stems[start]] > 1
        )
        return start not in inside or (is_distinct and not (start in ends and start - 1 in inside))

    return [group for group in groups if is_meaningful(*group)]


def _in_order(spans: list[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: (span[0], -span[1]))
