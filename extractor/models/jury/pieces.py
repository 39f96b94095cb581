"""Tells a whole phrase from a piece of one, by what always stands beside it in the text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from extractor.models.jury.evidence import Evidence
from extractor.models.jury.layout import Array
from extractor.models.jury.notation import Notation
from extractor.models.jury.vocabulary import EMPTY_MODIFIERS, EMPTY_NOUNS, ORDINALS, PREDICATES, VAGUE_HEADS
from extractor.models.jury.words import Role, singular

_NEARLY_ALWAYS = 0.75
_OFTEN = 3  # mentions


class Pieces:
    """Candidates are numbered as in `Evidence`, the tail last.

    `met` marks those that were somebody's keyphrase in the training data, which get the benefit of the doubt.
    """

    def __init__(self, evidence: Evidence, met: Array) -> None:
        document = evidence.document
        self._words, self._tags, self._roles = document.words, document.tags, evidence.roles
        self._candidates = evidence.candidates + evidence.tail
        self._openings = {sentence.start for sentence in document.sentences} | {len(self._words)}
        self._title_end = document.title_end
        self._nouns = {word for word, role in zip(self._words, self._roles, strict=True) if role is Role.NOUN}
        self._notation = Notation(self._words)
        self._met = set(met.nonzero()[0].tolist())
        self._wholes: dict[int, list[int]] = defaultdict(list)
        for piece, whole in (*self._nested(), *self._title_heads(), *self._abbreviated(evidence)):
            self._wholes[piece].append(whole)

    def wholes(self, index: int) -> list[int]:
        """The candidates that say this one in full, as "innate lymphoid cells" may "lymphoid cells"."""
        return self._wholes.get(index, [])

    def is_scrap(self, index: int) -> bool:
        """Whether it is mere notation, or hardly anywhere a phrase of its own."""
        spans = self._candidates[index].spans
        if self._words[slice(*spans[0])] in self._notation:
            return True
        if index in self._met:
            return False
        if len(spans) == 1:
            return self._is_cut(*spans[0]) or self._is_clause(*spans[0])
        uncut = (span for span in spans if not self._is_cut(*span))
        too_many = islice(uncut, int((1 - _NEARLY_ALWAYS) * len(spans)), None)
        return not any(too_many) or self._goes_on(index)

    def _nested(self) -> Iterator[tuple[int, int]]:
        repeated = {index: each.spans for index, each in enumerate(self._candidates) if len(each.spans) > 1}
        at = {span: index for index, spans in repeated.items() for span in spans}
        for whole, spans in repeated.items():
            start, end = spans[0]
            for span in () if self._is_vague(end - 1) else combinations(range(start, end + 1), 2):
                piece = at.get(span, whole)
                is_usual = len(spans) >= _NEARLY_ALWAYS * len(repeated[piece])
                if piece != whole and is_usual and (len(spans) >= _OFTEN or piece not in self._met):
                    yield piece, whole

    def _title_heads(self) -> Iterator[tuple[int, int]]:
        """A word that stands only in the title is meant with the modifier that it has there."""
        once = {
            each.spans[0]: index
            for index, each in enumerate(self._candidates)
            if each.spans[-1][1] <= self._title_end
        }
        for (start, end), index in once.items():
            if (
                end - start == 1
                and (start - 1, end) in once
                and self._words[start - 1].lower() not in EMPTY_MODIFIERS
            ):
                yield index, once[start - 1, end]

    def _abbreviated(self, evidence: Evidence) -> Iterator[tuple[int, int]]:
        """ "UN General Assembly", if the text has "United Nations General Assembly" more than once."""
        stems = [candidate.stems for candidate in evidence.candidates]
        repeated = {each: index for index, each in enumerate(stems) if len(self._candidates[index].spans) > 1}
        for index, each in enumerate(stems):
            full = evidence.spelled_out(each)
            if 1 < len(each) < len(full) and full in repeated:
                yield index, repeated[full]

    def _is_cut(self, start: int, end: int) -> bool:
        return self._lacks_head(start, end) or (
            end - start > 1 and start not in self._openings and self._lacks_start(start)
        )

    def _lacks_head(self, start: int, end: int) -> bool:
        """As "stoichiometric brominating" does before "agents", or "natural killer" before "(NK) cells"."""
        head = (
            end + 3
            if self._words[end : end + 3 : 2] == ["(", ")"] and self._words[end + 1][-1].isupper()
            else end
        )
        if end in self._openings or head in self._openings:
            return False
        if end - start == 1:
            is_plain = self._words[start].isalpha() and self._words[start][1:].islower()
            return is_plain and (self._is_noun(head) or self._roles[head] is Role.GERUND)
        return self._is_noun(head) and not self._is_vague(head)

    def _lacks_start(self, start: int) -> bool:
        """A count without its number, a name without its first word, or a verb with its object."""
        word, before, tag = self._words[start], self._words[start - 1], self._tags[start - 1]
        if word.lower() in PREDICATES:
            return True
        if self._roles[start] is Role.GERUND or (
            word.istitle() and word.endswith("ing") and start < self._title_end
        ):
            return tag in ("IN", "TO", ",")
        if tag == "CD" or before in ORDINALS:
            return singular(word) in EMPTY_NOUNS or len(word) < 3
        return tag == "POS" and word.istitle() and start >= self._title_end

    def _is_clause(self, start: int, end: int) -> bool:
        """A verb that was taken for a noun ("patients value") or for a modifier ("delays caused anxiety")."""
        if end - start > 1 and self._tags[end - 2] == "NNS" and self._words[end - 2].islower():
            return True
        return any(
            self._roles[at - 1] is Role.NOUN
            and self._roles[at] is Role.PARTICIPLE
            and self._words[at].isalpha()
            and self._words[at].lower() != "based"
            for at in range(start + 1, end - 1)
        )

    def _goes_on(self, index: int) -> bool:
        """Nearly always with one preposition, as "association of migraine" does with "with"."""
        stems, spans = self._candidates[index]
        if len(spans) < _OFTEN or "of" not in stems:
            return False
        ends = (end for _, end in spans if end not in self._openings and self._tags[end] == "IN")
        following = Counter(self._words[end].lower() for end in ends)
        return max(following.values(), default=0) >= _NEARLY_ALWAYS * len(spans)

    def _is_noun(self, position: int) -> bool:
        """Or an adjective that is a noun elsewhere: the tagger does not know "reagent"."""
        role, word = self._roles[position], self._words[position].partition("/")[0]
        return role is Role.NOUN or (role is Role.ADJECTIVE and word in self._nouns)

    def _is_vague(self, position: int) -> bool:
        return singular(self._words[position]) in VAGUE_HEADS
