"""Rule-based tokens and sentences, which keep technical terms whole and need no trained model."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

BRACKET_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}

_NOTHING = "(?!)"
_ALPHANUMERIC = r"[\w\u0300-\u036f]"
_STOPS = frozenset(".!?")
_CLOSERS = frozenset([*".!?)]}”’", "''"])
_BEFORE_MORE = ("e.g.", "i.e.", "cf.", "vs.", "Fig.")


@dataclass(frozen=True)
class Tokens:
    """How a language is cut up. The first three fields are regular expressions."""

    abbreviations: str  # without their full stop
    elisions: str = _NOTHING  # what stands before an apostrophe as a word of its own: the l of "l'analyse"
    clitics: str = _NOTHING  # what is cut from the end of a word: "n't"
    closing_quotes: str = ""  # besides ” and ’
    opening_words: Collection[str] = ()  # these start a sentence, even after an abbreviation
    before_a_name: Collection[str] = ()  # in "by E. Smith", the full stop ends nothing
    lettered_things: Collection[str] = ()  # in "Table A. Results", it does

    def split(self, text: str) -> tuple[list[str], list[bool]]:
        """Return the tokens of a text, and for each whether white space or the end follows it."""
        words: list[str] = []
        spaces: list[bool] = []
        chunks = text.split()
        for index, chunk in enumerate(chunks):
            if chunk.isalnum() or self._is_initial(chunks, index):
                words.append(chunk)
            else:
                parts = self._token.findall(chunk)
                words += [BRACKET_ESCAPES.get(part, part) for part in parts]
                spaces += [False] * (len(parts) - 1)
            spaces.append(True)
        return words, spaces

    def words(self, phrase: str) -> list[str]:
        """A phrase's words, the same for "de l'eau" as for an extractor's "de l' eau"."""
        return self._elided(phrase, r"\1' ").split()

    def closed_up(self, phrase: str) -> str:
        """A phrase without the space that an extractor's tokens left after an elision."""
        return self._elided(phrase, r"\1\2")

    def sentence_ends(self, words: list[str], spaces: list[bool]) -> Iterator[int]:
        """Yield the position after each sentence of a block; abbreviations hold their own full stops."""
        closers = _CLOSERS.union(self.closing_quotes)
        stopped = False
        for position, word in enumerate(words):
            if stopped:
                if word in closers or (word in "\"'" and not spaces[position - 1]):
                    continue
                yield position
            elif word in self.opening_words and position and _may_end_sentence(words[position - 1]):
                yield position
            stopped = word in _STOPS
        if words:
            yield len(words)

    def _elided(self, phrase: str, replacement: str) -> str:
        return phrase if self.elisions == _NOTHING else self._elision.sub(replacement, phrase)

    @cached_property
    def _elision(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![\w-])({self.elisions}) ?(['’]) ?(?=\w)", re.IGNORECASE)

    @cached_property
    def _token(self) -> re.Pattern[str]:
        clitic = rf"(?i:{self.clitics})(?![\w-])"
        part = rf"""
            (?:(?!{clitic}){_ALPHANUMERIC})+
            (?: \+\+\d*(?!\w) | [+′](?!\w) | (?<=\b[A-Za-z])\#(?!\w) | (?<=\b[A-Z])\*(?!\w) )?  # C++ CD4+ C#
        """
        joiner = rf"""
            (?!{clitic})[-‐‑–/&'’]  # out-of-print TCP/IP R&D O'Brien
            | (?<=\d)[,:](?=\d) | \.(?=[a-z\d]) | (?<=[A-Z])\.(?=[A-Z]{{2}})  # 1,000 Node.js ASP.NET
        """
        return re.compile(
            rf"""
            (?: <digit> | -[LR][RSC]B-
              | (?:https?://|www\.)\S*[\w/] | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
              | (?:[A-Za-z]\.){{2,8}}(?:-\w+)*(?!\w) | (?:{self.abbreviations})\.(?![a-z])
              | {clitic} | (?i:{self.elisions})['’]
              | (?:(?<!\S)\.(?=NET\b))? {part} (?:(?:{joiner}){part})*
              | `` | '' | --+ | \.\.+ | \S
            )
            """,
            re.VERBOSE,
        )

    def _is_initial(self, chunks: list[str], index: int) -> bool:
        """Tell "E. coli" and "John F. Kennedy" from a sentence that ends in "vitamin D."."""
        chunk = chunks[index]
        if len(chunk) != 2 or chunk[1] != "." or not chunk[0].isupper() or index + 1 == len(chunks):
            return False
        before, after = chunks[index - 1] if index else "", chunks[index + 1]
        if after[0].islower():
            return True
        if after.rstrip(",") in self.opening_words or before in self.lettered_things:
            return False
        return not (before.isalpha() and before.islower()) or before in self.before_a_name


def _may_end_sentence(word: str) -> bool:
    return word.endswith(".") and word not in _BEFORE_MORE
