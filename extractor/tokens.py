"""Rule-based tokens and sentences, which keep technical terms whole and need no trained model."""

import re
from collections.abc import Iterator

BRACKET_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}

_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Ph\\.D"
    "|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|[Ff]igs?|[Ee]qs?|[Vv]ol|al|cf|etc|vs|pp|approx|resp"
)
_ALPHANUMERIC = r"[\w\u0300-\u036f]"
_CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))(?![\w-])"
_PART = rf"""
    (?:(?!{_CLITIC}){_ALPHANUMERIC})+
    (?: \+\+\d*(?!\w) | [+′](?!\w) | (?<=\b[A-Za-z])\#(?!\w) | (?<=\b[A-Z])\*(?!\w) )?  # C++ CD4+ C# A*
"""
_JOINER = rf"""
    [-‐‑–/&] | (?!{_CLITIC})['’]  # out-of-print TCP/IP R&D O'Brien
    | (?<=\d)[,:](?=\d) | \.(?=[a-z\d]) | (?<=[A-Z])\.(?=[A-Z]{{2}})  # 1,000 Node.js ASP.NET
"""
_TOKEN = re.compile(
    rf"""
    (?: <digit> | -[LR][RSC]B-
      | (?:https?://|www\.)\S*[\w/] | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
      | (?:[A-Za-z]\.){{2,8}}(?:-\w+)*(?!\w) | (?:{_ABBREVIATIONS})\.(?![a-z])
      | {_CLITIC}
      | (?:(?<!\S)\.(?=NET\b))? {_PART} (?:(?:{_JOINER}){_PART})*
      | `` | '' | --+ | \.\.+ | \S
    )
    """,
    re.VERBOSE,
)

_STOPS = frozenset(".!?")
_CLOSERS = frozenset([*".!?)]}”’", "''"])
_OPENING_WORDS = {
    "A", "An", "The", "This", "That", "These", "Those", "It", "Its", "We", "Our", "I", "He", "She", "They",
    "There", "In", "On", "At", "For", "To", "As", "If", "When", "While", "But", "And", "However", "Thus",
    "Then", "Here", "Each", "All", "Some", "Since", "Although",
}  # fmt: skip
_BEFORE_A_NAME = {"and", "by", "of", "to", "with", "from", "in", "for", "said"}
_LETTERED_THINGS = {
    "Appendix", "Class", "Figure", "Group", "Hepatitis", "Model", "Phase", "Section", "Table", "Type",
    "Vitamin",
}  # fmt: skip


def split(text: str) -> tuple[list[str], list[bool]]:
    """Return the tokens of a text, and for each whether white space or the end follows it."""
    words: list[str] = []
    spaces: list[bool] = []
    chunks = text.split()
    for index, chunk in enumerate(chunks):
        if chunk.isalnum() or _is_initial(chunks, index):
            words.append(chunk)
        else:
            parts = _TOKEN.findall(chunk)
            words += [BRACKET_ESCAPES.get(part, part) for part in parts]
            spaces += [False] * (len(parts) - 1)
        spaces.append(True)
    return words, spaces


def tokenize(text: str) -> list[str]:
    """Return the tokens that the tagger would get for this text."""
    return split(text)[0]


def _is_initial(chunks: list[str], index: int) -> bool:
    """Tell "E. coli" and "John F. Kennedy" from a sentence that ends in "vitamin D."."""
    chunk = chunks[index]
    if len(chunk) != 2 or chunk[1] != "." or not chunk[0].isupper() or index + 1 == len(chunks):
        return False
    before, after = chunks[index - 1] if index else "", chunks[index + 1]
    if after[0].islower():
        return True
    if after.rstrip(",") in _OPENING_WORDS or before in _LETTERED_THINGS:
        return False
    return not (before.isalpha() and before.islower()) or before in _BEFORE_A_NAME


def sentence_ends(words: list[str], spaces: list[bool]) -> Iterator[int]:
    """Yield the position after each sentence of a block; abbreviations hold their own full stops."""
    stopped = False
    for position, word in enumerate(words):
        if stopped:
            if word in _CLOSERS or (word in "\"'" and not spaces[position - 1]):
                continue
            yield position
        elif word in _OPENING_WORDS and position and _may_end_sentence(words[position - 1]):
            yield position
        stopped = word in _STOPS
    if words:
        yield len(words)


def _may_end_sentence(word: str) -> bool:
    return word.endswith(".") and word not in ("e.g.", "i.e.", "cf.", "vs.", "Fig.")
