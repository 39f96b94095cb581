"""Join the lines of a block: hyphens that only broke a word go, and real ones stay."""

import re
from collections import Counter

from extractor.readers.lexicon import is_common, is_word

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN_WORD = re.compile(r"-\n\w+")
_WORD_BEFORE_HYPHEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?=-$)")
_ADDRESS = re.compile(r"https?:|www\.|doi\.org")
_ADDRESS_TAIL = re.compile(r"[^\sA-Z(]\S*[/._=-]\w|\S*/|(?:html?|pdf|org|com|edu)\b")
# Word parts that the dictionary also lists as words, so that they cannot vouch for a hyphen.
_SUFFIX = re.compile(
    r"(?:ab(?:le|ly|ility)|al|ally|an[ct]e?|ate|ed|en|er|es|ful|ic|ing|ion|is[emt]|it[ey]|ive|less|ment|ness|or|ship|sion|tion|ted|ter|ting|wise)s?"
)
_CLOSED_PREFIXES = frozenset(
    re.findall(
        r"\w+",
        "auto bi bio com con de dis electro en ex geo hetero homo hyper hypo im immuno in inter intra iso macro "
        "micro mis mono morpho nano neuro out over para per photo poly pro sub super trans tri un under uni",
    )
)
_EITHER_WAY_PREFIXES = frozenset(
    ["anti", "co", "meta", "multi", "non", "post", "pre", "pseudo", "re", "semi"]
)


_PREFIX = re.compile(rf"(?:{'|'.join(_EITHER_WAY_PREFIXES)})(?=\w{{4}})")


class LineJoiner:
    """Decides each line-end hyphen by how the document spells the word elsewhere, then by the dictionary."""

    def __init__(self, document_text: str) -> None:
        self._counts: Counter[str] = Counter()
        self._closed_prefixes: Counter[str] = Counter()
        if "-\n" not in document_text:
            return
        whole_words = _BROKEN_WORD.sub("_", document_text.lower())
        for word, count in Counter(re.findall(r"\w+(?:-\w+)*", whole_words)).items():
            if (prefix := _PREFIX.match(word)) and is_word(word[prefix.end() :]) and not is_common(word):
                self._closed_prefixes[prefix[0]] += count
            parts = [] if word.endswith("_") else word.split("-")
            for part, following in zip(parts, [*parts[1:], ""], strict=False):
                self._counts[_stem(part)] += count
                if following:
                    self._counts[f"{part}-{_stem(following)}"] += count
                    self._counts[f"{part}-"] += count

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
        if not (left and right):
            return line if len(token) > 1 and token[-1] in "-–—/" else line + " "
        if right[0] in ("and", "or") and not is_word(left[0].split("-")[-1] + right[0]):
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
        if (
            _SUFFIX.fullmatch(right)
            or left in _CLOSED_PREFIXES | _EITHER_WAY_PREFIXES
            or not self._stands_alone(right)
        ):
            return False
        return self._stands_alone(left) or right.endswith("ed") and len(right) > 4 and is_word(left)

    def _stands_alone(self, part: str) -> bool:
        return len(part) > 2 and (is_word(part) or self._counts[_stem(part)] > 0)


def _is_broken_address(text: str, following: str) -> bool:
    token = text[-400:].split()[-1]
    if token[-1] not in "/.-_=:" or not _ADDRESS.search(token):
        return False
    return token[-1] in "-_=" or bool(_ADDRESS_TAIL.match(following[:200]))


def _changes_script(left: str, right: str) -> bool:
    """No word is broken beside a digit, after a single letter, or where the case changes."""
    if len(left) == 1 or not (left.isalpha() and right[0].isalpha()):
        return True
    return right[0].isupper() != left.isupper()


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|e?d|e?s|e)$", "", word)
