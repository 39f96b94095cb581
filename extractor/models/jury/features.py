"""What the document itself says about each candidate."""

from collections import Counter, defaultdict

import numpy as np

from extractor.document import BlockKind
from extractor.models.jury.candidates import Candidate
from extractor.models.jury.layout import Array, Features, Groups, Nesting, places
from extractor.models.jury.words import Role, Stemmer, title_end, word_stems
from extractor.tagged import TaggedDocument

_TAGS = ("NN", "NNS", "NNP", "NNPS", "FW", "VBG", "JJ", "VBN", "VBD", "JJR", "JJS", "CD")
_TAG_CODES = {tag: code for code, tag in enumerate(_TAGS)}
_PARTS = 10
_CUES = {
    "after_the": (-1, {"the"}),
    "after_a": (-1, {"a", "an"}),
    "after_this": (-1, {"this", "these", "our", "their", "its", "each", "his", "her"}),
    "after_of": (-1, {"of"}),
    "after_preposition": (-1, {"for", "in", "on", "with", "using", "via", "by", "to", "as"}),
    "after_naming": (-1, {"called", "named", "termed", "namely", "``", '"', "“", "`", "‘", ":"}),
    "after_list_mark": (-1, {",", "and", "or", ";"}),
    "after_bracket": (-1, {"(", "-lrb-"}),
    "before_citation": (0, {"et", "[", "-lsb-"}),
    "before_of": (0, {"of"}),
    "before_list_mark": (0, {",", "and", "or", ";"}),
    "before_bracket": (0, {"(", "-lrb-"}),
    "before_stop": (0, {".", ":", "?", ""}),
    "before_is": (0, {"is", "are", "has", "have", "can"}),
}
_CUE_BITS = {
    word: sum(1 << bit for bit, (_, cues) in enumerate(_CUES.values()) if word in cues)
    for _, words in _CUES.values()
    for word in words
}


class TextFeatures:
    """Computes the features of a document that has candidates. Token arrays end in one entry of padding."""

    def __init__(
        self,
        document: TaggedDocument,
        roles: list[Role],
        candidates: list[Candidate],
        stemmer: Stemmer = word_stems,
    ) -> None:
        self.stemmer = stemmer
        self.document = document
        self.candidates = candidates
        self.roles = np.array([*roles, Role.OTHER])
        self.starts, self.ends = np.array([span for candidate in candidates for span in candidate.spans]).T
        self.occurrences = Groups([len(candidate.spans) for candidate in candidates])
        self.frequency = self.occurrences.sizes
        self.opens_sentence = np.zeros(len(self.roles), dtype=bool)
        self.opens_sentence[[sentence.start for sentence in document.sentences]] = True
        self.in_heading = np.zeros(len(self.roles), dtype=bool)
        for start, end, kind in document.sentences:
            self.in_heading[start:end] = kind == BlockKind.HEADING

    def all(self, nesting: Nesting, long_forms: dict[int, int]) -> Features:
        return {
            **self._frequency(nesting),
            **self._position(),
            **self._boundaries(),
            **self._context(),
            **self._form(),
            **self._capitals(),
            **self._words(),
            **self._acronyms(long_forms),
        }

    def _frequency(self, nesting: Nesting) -> Features:
        frequency, length = self.frequency, len(self.document.words)
        return {
            "document_length": np.full(len(frequency), length),
            "frequency": frequency,
            "density": frequency / length,
            "frequency_place": places(frequency),
            "share_in_longer": nesting.best_longer(frequency) / frequency,
            "share_of_shorter": frequency / np.maximum(nesting.best_shorter(frequency), frequency),
        }

    def _position(self) -> Features:
        each, starts, length = self.occurrences, self.starts, len(self.document.words)
        parts = np.bitwise_or.reduceat(1 << (starts * _PARTS // length), each.firsts)
        return {
            "first": each.first(starts),
            "first_share": each.first(starts) / length,
            "first_sentence": np.cumsum(self.opens_sentence)[each.first(starts)],
            "last_share": each.last(starts) / length,
            "spread": (each.last(starts) - each.first(starts)) / length,
            "parts": np.bitwise_count(parts),
            "in_title": each.sum(starts < title_end(self.document)),
            "in_first_100": each.sum(starts < 100),
            "in_first_250": each.sum(starts < 250),
            "in_first_1000": each.sum(starts < 1000),
            "in_first_500": each.sum(starts < 500),
            "in_last_tenth": each.sum(starts > 0.9 * length),
            "earliness_place": places(each.sum(1 / (starts + 100))),
        }

    def _boundaries(self) -> Features:
        """Whether the candidate is a whole noun phrase, or is cut out of one."""
        each = self.occurrences
        before = np.where(self.opens_sentence[self.starts], Role.OTHER, self.roles[self.starts - 1])
        after = np.where(self.opens_sentence[self.ends], Role.OTHER, self.roles[self.ends])
        free_left = (before != Role.NOUN) & (before != Role.ADJECTIVE)
        free_right = after != Role.NOUN
        whole = free_left & free_right
        return {
            "whole": each.sum(whole),
            "whole_place": places(each.sum(whole)),
            "whole_share": each.mean(whole),
            "whole_at_first": each.first(whole),
            "first_whole": each.min(np.where(whole, self.starts, len(self.roles))) / len(self.roles),
            "after_noun": each.mean(before == Role.NOUN),
            "after_adjective": each.mean(before == Role.ADJECTIVE),
            "after_participle": each.mean((before == Role.PARTICIPLE) | (before == Role.GERUND)),
            "before_noun": each.mean(after == Role.NOUN),
            "before_modifier": each.mean((after >= Role.GERUND) & (after <= Role.NUMBER)),
            "after_number": each.mean(before == Role.NUMBER),
            "opens_sentence": each.mean(self.opens_sentence[self.starts]),
        }

    def _context(self) -> Features:
        bits = np.array([_CUE_BITS.get(word.lower(), 0) for word in [*self.document.words, ""]])
        neighbours = {-1: bits[self.starts - 1], 0: bits[self.ends]}
        return {
            name: self.occurrences.mean(neighbours[side] >> bit & 1)
            for bit, (name, (side, _)) in enumerate(_CUES.items())
        }

    def _form(self) -> Features:
        each, starts, ends = self.occurrences, self.starts, self.ends
        tags = np.array([_TAG_CODES.get(tag, len(_TAGS)) for tag in self.document.tags])
        texts = ["".join(candidate.stems) for candidate in self.candidates]
        return {
            "tokens": each.mean(ends - starts),
            "stems": np.array([len(candidate.stems) for candidate in self.candidates]),
            "characters": np.array([len(text) for text in texts]),
            "shortest_stem": np.array([min(map(len, candidate.stems)) for candidate in self.candidates]),
            "only_letters": np.array([text.isalpha() for text in texts]),
            "first_tag": each.min(tags[starts]),
            "last_tag": each.min(tags[ends - 1]),
            "plural": each.mean(tags[ends - 1] == _TAG_CODES["NNS"]),
            "links": self._share_of_tokens(self.roles == Role.LINK),
            "small_words": self._share_of_tokens(self.roles == Role.OTHER),
            "nouns": self._share_of_tokens(self.roles == Role.NOUN),
            "participles": self._share_of_tokens(np.isin(self.roles, (Role.GERUND, Role.PARTICIPLE))),
        }

    def _capitals(self) -> Features:
        """Capitals say nothing in a heading, at the start of a sentence, or in a lower-cased document."""
        words, each = self.document.words, self.occurrences
        capital = np.array([word[:1].isupper() for word in words] + [False])
        inner = np.array([not word[1:].islower() and word[1:] != word[1:].lower() for word in words])
        telling = ~(self.opens_sentence | self.in_heading)
        return {
            "first_capital": self._share_where(capital[self.starts], telling[self.starts] & capital.any()),
            "last_capital": self._share_where(capital[self.ends - 1], telling[self.ends - 1] & capital.any()),
            "inner_capitals": self._share_of_tokens(inner),
            "beside_capital": each.mean(
                (capital & telling)[self.starts - 1] | (capital & telling)[self.ends]
            ),
        }

    def _words(self) -> Features:
        """How prominent the candidate's words are, wherever they stand."""
        counts: Counter[str] = Counter()
        earliness: dict[str, float] = defaultdict(float)
        first: dict[str, int] = {}
        for position in np.flatnonzero((self.roles != Role.OTHER) & (self.roles != Role.LINK)).tolist():
            for stem in self.stemmer(self.document.words[position]):
                counts[stem] += 1
                earliness[stem] += 1 / (position + 20)
                first.setdefault(stem, position)
        stems = [stem for candidate in self.candidates for stem in candidate.stems]
        each = Groups([len(candidate.stems) for candidate in self.candidates])
        count = np.array([counts.get(stem, 1) for stem in stems])
        early = np.array([earliness[stem] for stem in stems]) / max(earliness.values())
        firsts = np.array([first.get(stem, 0) for stem in stems])
        return {
            "word_count_least": each.min(count) / count.max(),
            "word_count_most": each.max(count) / count.max(),
            "word_count_last": each.last(count) / count.max(),
            "cohesion": self.frequency / each.mean(count),
            "share_of_rarest_word": self.frequency / each.min(count),
            "word_earliness": each.sum(early),
            "word_earliness_place": places(each.sum(early)),
            "words_in_title": each.mean(firsts < title_end(self.document)),
            "word_first": each.min(firsts),
        }

    def _acronyms(self, long_forms: dict[int, int]) -> Features:
        short, long = list(long_forms), list(long_forms.values())
        kind, joint = np.zeros(len(self.candidates)), self.frequency.copy()
        kind[short], kind[long] = -1, 1
        joint[short] = joint[long] = self.frequency[short] + self.frequency[long]
        return {"long_form": kind, "joint_frequency": joint, "joint_frequency_share": joint / joint.max()}

    def _share_of_tokens(self, marked: Array) -> Array:
        before = np.concatenate(([0], np.cumsum(marked)))
        return self.occurrences.mean((before[self.ends] - before[self.starts]) / (self.ends - self.starts))

    def _share_where(self, marked: Array, counted: Array) -> Array:
        """The share of the counted occurrences that are marked, or -1 where none is counted."""
        total = self.occurrences.sum(counted)
        return np.where(total > 0, self.occurrences.sum(marked & counted) / np.maximum(total, 1), -1)
