"""The keyword list that a judge takes away. Nothing in it, not even its order, comes from an extractor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from analysis.latex import escape_latex
from analysis.study.verdicts import VerdictRow
from extractor import languages
from extractor.languages import ENGLISH
from extractor.phrases import locate, phrase_key
from studyapp.models import Addition, Assignment, Document, ItemKind, Judgment


@dataclass
class Keyword:
    text: str
    note: str = ""  # how it came to be there
    comment: str = ""
    also: list[str] = field(default_factory=list)  # the phrases that it stands for
    was: str = ""  # the phrase that it corrects

    @property
    def latex(self) -> str:
        return escape_latex(self.text)

    def absorb(self, repeat: "Keyword") -> None:
        self.also += [text for text in (repeat.text, *repeat.also) if text != self.text]
        self.comment = " ".join(filter(None, [self.comment, repeat.comment]))


@dataclass(frozen=True)
class Passed:
    """The phrases with one of the verdicts that do not accept, each with its comment."""

    verdict: VerdictRow
    phrases: list[tuple[str, str]]


class KeywordList:
    """Of all the judge's submitted rounds on the document."""

    def __init__(self, review: Assignment) -> None:
        rounds = review.judge.assignments.filter(document=review.document, submitted_at__isnull=False)
        judgments = Judgment.objects.filter(
            item__assignment__in=rounds, item__kind__in=[ItemKind.CORE, ItemKind.EXTRA]
        )
        self._judgments = list(judgments.select_related("item__phrase").order_by("item__phrase__text"))
        self._scale, self._language = review.judge.study.scale, review.document.language
        added = [Keyword(each.text, "added") for each in Addition.objects.filter(assignment__in=rounds)]
        self.keywords = _distinct(_in_order([*self._kept(), *added], review.document), self._language)

    def passed_over(self) -> list[Passed]:
        groups = {verdict: Passed(verdict, []) for verdict in self._scale if verdict.counts_as != "accept"}
        for each in self._judgments:
            if group := groups.get(self._scale[each.verdict]):
                group.phrases.append((each.item.phrase.text, each.comment))
        return [group for group in groups.values() if group.phrases]

    def against(self, own_keywords: Sequence[str]) -> list[tuple[str, str]]:
        """What became of each of the paper's own keywords."""
        key_of = partial(phrase_key, language=self._language)
        kept = {key_of(text) for keyword in self.keywords for text in (keyword.text, *keyword.also)}
        judged = {key_of(each.item.phrase.text): self._scale[each.verdict] for each in self._judgments}

        def fate(text: str) -> str:
            if (key := key_of(text)) in kept:
                return "in your list"
            if key in judged:
                return f"you judged it “{judged[key].label}”"
            near = [each.text for each in self.keywords if _overlap(key, key_of(each.text))]
            return f"close to “{near[0]}”" if near else "not in your list"

        return [(text, fate(text)) for text in own_keywords]

    def _kept(self) -> list[Keyword]:
        """A corrected phrase is kept whatever its verdict. One that repeats another gives way to it."""
        kept: dict[str, Keyword] = {}
        for each in self._judgments:
            text = each.item.phrase.text
            if each.correction:
                kept[text] = Keyword(each.correction, "corrected from", each.comment, was=text)
            elif self._scale[each.verdict].counts_as == "accept":
                kept[text] = Keyword(text, "", each.comment)
        for each in self._judgments:
            twins = {text: kept[text] for text in (each.item.phrase.text, each.same_as) if text in kept}
            if len(twins) == 2 and (pair := list(twins.values()))[0] is not pair[1]:
                repeat, first = pair
                first.absorb(repeat)
                kept |= {text: first for text, keyword in kept.items() if keyword is repeat}
        return list(kept.values())


def _distinct(keywords: list[Keyword], language: str) -> list[Keyword]:
    """Of near-duplicates, such as "flood forecasts" and "forecasting of floods", the first stands for all."""
    first: dict[frozenset[str], Keyword] = {}
    for keyword in keywords:
        words = _content_words(keyword.text, language)
        stems = map(languages.get(language).stemmer.stem, words)
        kept = first.setdefault(frozenset(stems if len(words) > 1 else words), keyword)
        if kept is not keyword:
            kept.absorb(keyword)
    return list(first.values())


def _content_words(text: str, language: str) -> list[str]:
    if language == ENGLISH:
        return [word for word in phrase_key(text).split() if word not in ("of", "the")]
    rules = languages.get(language)
    words = [word for word in rules.tokens.words(text) if not rules.is_link(word)]
    return phrase_key(" ".join(words) or text, language).split()


def _in_order(keywords: list[Keyword], document: Document) -> list[Keyword]:
    """The judge's own additions first, then by how often and how early the paper has them."""
    found = locate(document.text, [keyword.text for keyword in keywords], document.language)

    def place(keyword: Keyword) -> tuple[bool, int, list[tuple[int, int]]]:
        spans = found[phrase_key(keyword.text, document.language)]
        return keyword.note != "added", -len(spans), spans[:1]

    return sorted(keywords, key=place)


def _overlap(one: str, other: str) -> bool:
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "
