"""Join the lines of a block: hyphens that only broke a word go, and real ones stay."""

import re
from collections import Counter
from itertools import pairwise

from extractor.readers.lexicon import is_common, is_word, word_set
from extractor.readers.localisation import current, is_english

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN_WORD = re.compile(r"-\n\w+")
_WORD_BEFORE_HYPHEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?=-$)")
_ADDRESS = re.compile(r"https?:|www\.|doi\.org")
_ADDRESS_TAIL = re.compile(r"[^\sA-Z(]\S*[/._=-]\w|\S*/|(?:html?|pdf|org|com|edu)\b")
# Word parts that the dictionary also lists as words, so that they cannot vouch for a hyphen.
_SUFFIXES = word_set(
    "ability able ably al ally ance ant ate ed en er es ful ic ing ion ise ism ist ite ity ive less ment "
    "ness or ship sion ted ter ting tion wise"
)
_CLOSED_PREFIXES = word_set(
    "auto bi bio com con de dis electro en ex geo hetero homo hyper hypo im immuno in inter intra iso macro "
    "micro mis mono morpho nano neuro out over para per photo poly pro sub super trans tri un under uni"
)
_EITHER_WAY_PREFIXES = word_set("anti co meta multi non post pre pseudo re semi")


_PREFIX = re.compile(rf"(?:{'|'.join(_EITHER_WAY_PREFIXES)})(?=\w{{4}})")


class LineJoiner:
    """Decides each line-end hyphen by how the document spells the word elsewhere, then by the dictionary."""

    def __init__(self, document_text: str) -> None:
        self._counts: Counter[str] = Counter()  # of stems, of hyphenated pairs, and of "prefix-"
        self._closed_prefixes: Counter[str] = Counter()
        if "-\n" in document_text:
            words = Counter(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub("_", document_text.lower())))
            for word, count in words.items():
                if not word.endswith("_"):  # a broken word cannot vouch for itself
                    self._count(word, count)

    def _count(self, word: str, count: int) -> None:
        parts = word.split("-")
        for part in parts:
            self._counts[_stem(part)] += count
        for left, right in pairwise(parts):
            self._counts[f"{left}-{_stem(right)}"] += count
            self._counts[f"{left}-"] += count
        if (prefix := _PREFIX.match(word)) and is_word(word[prefix.end() :]) and not is_common(word):
            self._closed_prefixes[prefix[0]] += count

    def join(self, text: str) -> str:
        pieces: list[str] = []
        for line in filter(None, map(str.strip, text.split("\n"))):
            if pieces and not _is_broken_address("".join(pieces[-6:]), line):
                pieces[-1] = self._line_end(pieces[-1], line)
            pieces.append(line)
        return "".join(pieces)

    def _line_end(self, line: str, following: str) -> str:
        """The line with whatever should stand between it and the following one."""
        token = line[-200:].split()[-1]
        if token.endswith("\xad"):
            return line[:-1]
        left, right = _WORD_BEFORE_HYPHEN.search(token), _WORD.match(following)
        if left and not is_english() and re.match(r"-[^\W\d_]", following):
            return line[:-1]  # Portuguese and Spanish repeat a real hyphen on the next line
        if not (left and right):
            return line if len(token) > 1 and token[-1] in "-–—/" else line + " "
        if right[0] in current().conjunctions and not is_word(left[0].split("-")[-1] + right[0]):
            return line + " "  # "pre- and post-test"
        return line if self._is_real(left[0], right[0]) else line[:-1]

    def _is_real(self, before: str, after: str) -> bool:
        left, right = before.split("-")[-1], after.split("-")[0]
        hyphenated = self._counts[f"{left.lower()}-{_stem(right.lower())}"]
        closed = self._counts[_stem((left + right).lower())]
        if hyphenated != closed:
            return hyphenated > closed
        if _changes_script(left, right):
            return True
        left, right = left.lower(), right.lower()
        if not current().hyphenates_compounds:
            return False
        if not is_english() and not is_word(left + right) and _is_listed_with_hyphen(left, right):
            return True
        if "-" in before + after and min(len(left), len(right)) > 1 and not is_word(left + right):
            return is_word(left) or self._stands_alone(left)  # typesetters break a compound at its hyphens
        if left in _EITHER_WAY_PREFIXES and len(right) > 3 and self._stands_alone(right):
            return self._prefix_keeps_hyphen(left, right)
        return not is_word(left + right) and self._makes_compound(left, right)

    def _prefix_keeps_hyphen(self, prefix: str, word: str) -> bool:
        """Both spellings are right, so follow the author's habit with this prefix."""
        if is_common(prefix + word) or (len(prefix) < 4 and prefix != "non" and is_word(prefix + word)):
            return False
        if hyphenated := self._counts[f"{prefix}-"]:
            return hyphenated >= self._closed_prefixes[prefix]
        return not self._closed_prefixes[prefix] and (
            prefix in ("semi", "pseudo") or not is_word(prefix + word)
        )

    def _makes_compound(self, left: str, right: str) -> bool:
        is_affix = (
            left in _CLOSED_PREFIXES | _EITHER_WAY_PREFIXES or {right, right.removesuffix("s")} & _SUFFIXES
        )
        return not is_affix and self._stands_alone(left) and self._stands_alone(right)

    def _stands_alone(self, part: str) -> bool:
        return len(part) > 2 and (is_word(part) or self._counts[_stem(part)] > 0)


def _is_broken_address(text: str, following: str) -> bool:
    token = text[-400:].split()[-1]
    if token[-1] not in "/.-_=:" or not _ADDRESS.search(token):
        return False
    return token[-1] in "-_=" or bool(_ADDRESS_TAIL.match(following[:200]))


def _is_listed_with_hyphen(left: str, right: str) -> bool:
    """Or the right part is a pronoun that takes one, as in "celui-ci" and "trata-se"."""
    word = f"{left}-{right}"
    return is_word(word) or (is_word(left) and len(current().tokens.split(word)[0]) > 1)


def _changes_script(left: str, right: str) -> bool:
    """No word is broken beside a digit, after a single letter, or where the case changes."""
    if len(left) == 1 or not (left.isalpha() and right[0].isalpha()):
        return True
    return right[0].isupper() != left.isupper()


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|e?d|e?s|e)$", "", word)
