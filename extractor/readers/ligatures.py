"""Restore the glyphs that a document's fonts fail to name, by a dictionary vote in that document.

Codes differ between files ("fi" is 2, 12 or 28), so no fixed table can do it.
"""

import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from extractor.readers.lexicon import is_common, is_compound, is_word
from extractor.readers.localisation import current, is_english, localised

_FIRST_PLACEHOLDER = 0xF0000
PLACEHOLDER = re.compile("[\U000f0000-\U000fffff]")

_F_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl")
_LIGATURES = (*_F_LIGATURES, "ti", "tt", "ft", "Th", "tti", "tf", "ct", "st", "fj")
_CLASSIC_TEX = {11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl"}
_CORK_TEX = {27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}
_CORK_OTHERS = {code: chr(code) for code in range(192, 255)} | {
    16: "“", 17: "”", 21: "–", 22: "—", 215: "Œ", 247: "œ", 255: "ß",
}  # fmt: skip
_CLASSIC_PUNCTUATION = [
    (r"(?<!\S)\\(?=\w)", "“"),
    (r"(?<=\w)\{(?=\w)", "–"),
    (r"(?<=[a-z]{2})\|(?=\w{2})", "—"),
]

_SUSPECT_WORD = localised("[$upper$lower\U000f0000-\U000fffff]+")
_ODD_SYMBOL = r"[^\s$upper$lower.,'’‘“”–—/_^\-\u0370-\u03ff\u2190-\u22ff\U000f0000-\U000fffff$quotes]"
_WORD_WITH_SYMBOL = localised(
    rf"(?<![^\W\d])([$upper$lower]*+)({_ODD_SYMBOL})([$lower]*)(?![^\W\d])(?= ([$lower]+)|)"
)
_WORDS = localised("([$upper$lower]+)")


def placeholder(code: int) -> str:
    """A private character that holds the place of an unnamed glyph, and carries its code."""
    return chr(_FIRST_PLACEHOLDER + code % 0xFFFE)


def restore(text: str) -> str:
    """Spell out placeholders and misnamed ligatures. Line ends stay where they are."""
    return _fill_gaps(_restore_symbols(restore_placeholders(text)))


def restore_placeholders(text: str) -> str:
    if not PLACEHOLDER.search(text):
        return text
    text = _close_false_spaces(text, PLACEHOLDER.pattern)
    words = {word for word in _SUSPECT_WORD().findall(text) if PLACEHOLDER.search(word)}
    winners = _vote(words)
    if winners.get(placeholder(12)) == "fi":
        for pattern, mark in _CLASSIC_PUNCTUATION:
            text = re.sub(pattern, mark, text)
    if winners.get(placeholder(28)) == "fi":
        text = text.translate({ord(placeholder(code)): mark for code, mark in _CORK_OTHERS.items()})
    return _SUSPECT_WORD().sub(
        lambda word: _spell(word[0], winners) if PLACEHOLDER.search(word[0]) else word[0], text
    )


def _vote(words: set[str]) -> dict[str, str]:
    """For each placeholder, the spelling that makes at least half of its words real ones."""
    ballots = defaultdict(list)
    for word in words:
        glyphs = set(PLACEHOLDER.findall(word))
        if len(glyphs) == 1 and 2 <= len(PLACEHOLDER.sub("", word)) < 30:
            ballots[glyphs.pop()].append(word)
    winners = {glyph: _winner(glyph, voters) for glyph, voters in ballots.items()}
    return {glyph: spelling for glyph, spelling in winners.items() if spelling}


def _winner(glyph: str, words: list[str]) -> str:
    own = {code: letter for code, letter in _CORK_OTHERS.items() if letter.lower() in current().letters}
    usual = (_CLASSIC_TEX | _CORK_TEX | own).get(ord(glyph) - _FIRST_PLACEHOLDER, "")
    # A bullet or a dash also stands beside letters, but those are words without it.
    broken = [word for word in words if not _is_punctuated(word, glyph)]
    voters = broken or words
    letters = string.ascii_lowercase + current().letters if len(broken) >= 4 else ""
    votes = {
        spelling: sum(_is_known(word.replace(glyph, spelling)) for word in voters)
        for spelling in filter(None, (usual, *_LIGATURES, *letters))
    }
    best = max(votes, key=votes.__getitem__)
    if votes[best] >= len(voters) / 2:
        return best
    return usual if broken else ""


def _is_punctuated(word: str, glyph: str) -> bool:
    return all(is_word(part) for part in word.split(glyph) if part)


def _is_known(word: str) -> bool:
    return is_word(word) or is_compound(word)


def _close_false_spaces(text: str, glyph_pattern: str) -> str:
    """Some fonts state too small a width for a ligature, so that a space seems to follow it."""

    def close(match: re.Match[str]) -> str:
        left, glyph, right = match.groups()
        is_one_word = _first_word(left + ligature + right for ligature in _F_LIGATURES)
        are_two_words = is_word(left + "ff") and is_word(right)
        return left + glyph + right if is_one_word and not are_two_words else match[0]

    return localised(rf"\b([$upper$lower]++)({glyph_pattern}) ([$lower]+)")().sub(close, text)


def _spell(word: str, winners: dict[str, str]) -> str:
    """Fonts of one document can give a code different meanings, so each word has the last say."""
    letters = len(PLACEHOLDER.sub("", word))
    spelled = PLACEHOLDER.sub(lambda glyph: winners.get(glyph[0], glyph[0]), word)
    if letters and is_word(spelled):
        return spelled
    if letters >= 3 and not all(map(is_word, filter(None, PLACEHOLDER.split(word)))):
        spelled = _first_word(PLACEHOLDER.sub(ligature, word) for ligature in _F_LIGATURES) or spelled
    return _without_placeholders(spelled if letters >= 2 else word)


def _without_placeholders(word: str) -> str:
    parts = [part for part in PLACEHOLDER.split(word) if part]
    if len(parts) == 2 and parts[1] in ("s", "t", "re", "ve", "ll"):
        return "’".join(parts)
    return ("" if is_word("".join(parts)) or not all(map(is_word, parts)) else "–").join(parts)


def _first_word(spellings: Iterable[str]) -> str:
    return next(filter(is_word, spellings), "")


def _restore_symbols(text: str) -> str:
    """Ligatures that came out as an ordinary symbol, as in "di¤erent" and "informa>on"."""
    ballots = defaultdict(set)
    for left, symbol, right, next_word in _WORD_WITH_SYMBOL().findall(text):
        if left and not right and not symbol.isascii() and not is_word(left + "ff"):
            right = next_word  # the ligature may have left a false space
        if len(left + right) >= 3 and ((left and right) or not symbol.isascii()):
            ballots[symbol].add((left, right))
    for symbol, voters in ballots.items():
        if ligature := _ligature_behind(symbol, voters):
            text = _replace_symbol(_close_false_spaces(text, re.escape(symbol)), symbol, ligature)
    return text


def _ligature_behind(symbol: str, voters: set[tuple[str, str]]) -> str:
    """The ligature that wins the vote. A word that is right as it stands, such as "naïve", abstains."""
    plain = unicodedata.normalize("NFD", symbol)[0] if symbol.isalpha() else ""
    doubtful = [
        (left, right)
        for left, right in voters
        if not (is_word(left + plain + right) and (plain or not (left and right)))
    ]
    votes = Counter(
        ligature for left, right in doubtful for ligature in _LIGATURES if is_word(left + ligature + right)
    )
    ligature = max(_LIGATURES, key=votes.__getitem__)
    needed = 3 if symbol.isascii() else 2 if symbol.isalpha() else 1
    return ligature if votes[ligature] >= max(needed, len(voters) / 2) else ""


def _replace_symbol(text: str, symbol: str, ligature: str) -> str:
    def spell(match: re.Match[str]) -> str:
        left, right = match.groups()
        spelled = left + ligature + right
        if not right:  # after a whole word, the symbol is itself
            return spelled if left and is_word(spelled) and (len(left) < 3 or not is_word(left)) else match[0]
        is_inside = (left or not symbol.isascii()) and not (is_word(left) and is_word(right))
        return spelled if is_word(spelled) or (is_inside and len(left + right) > 2) else match[0]

    return localised(rf"(?<![$upper$lower])([$upper$lower]*){re.escape(symbol)}([$lower]*)")().sub(
        spell, text
    )


def _fill_gaps(text: str) -> str:
    """Ligatures that left a space or nothing, as in "speci cation", in a text that has lost every "fi"."""
    if text.count("fi") + text.count("ﬁ") > len(text) / 20_000:
        return text
    tokens = _WORDS().split(text)
    repairs = 0
    for at in range(1, len(tokens), 2):
        following = tokens[at + 2] if at + 2 < len(tokens) and tokens[at + 1] == " " else ""
        if whole := _bridge(tokens[at], following):
            tokens[at : at + 3] = whole, "", ""
        elif whole := _refill(tokens[at]):
            tokens[at] = whole
        repairs += "fi" in whole
    return "".join(tokens) if repairs >= 2 else text


def _bridge(left: str, right: str) -> str:
    """The word that a ligature makes of two halves, unless both are likely words on their own."""
    are_words = is_word(left) and is_word(right)
    is_likely_pair = are_words and (
        min(len(left), len(right)) > 2 or len(left + right) <= 4 or not is_english()
    )
    if not (left and right.islower()) or is_likely_pair:
        return ""
    return _first_word(left + ligature + right for ligature in _F_LIGATURES)


def _refill(word: str) -> str:
    if not 3 <= len(word) < 25 or not word[1:].islower() or is_common(word):
        return ""
    spellings = (word[:cut] + ligature + word[cut:] for cut in range(len(word)) for ligature in _F_LIGATURES)
    return next(filter(is_common if is_word(word) else is_word, spellings), "")
