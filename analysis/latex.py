"""Text made safe for a LaTeX file."""

import re
import unicodedata

_REPLACEMENTS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    # After the `\\` that ends a table's row, a bare bracket or star would be read as its option.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    "—": "---",
    "−": "$-$",
    "×": r"$\times$",
    "±": r"$\pm$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "√": r"$\surd$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
}
_GREEK_SMALL = "αβγδεζηθικλμνξπρστυφχψω"
_GREEK_CAPITAL = "ΓΔΘΛΞΠΣΥΦΨΩ"  # the other capitals look Latin, and LaTeX has no names for them


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return f"$\\{name.capitalize() if letter.isupper() else name}$"


_TABLE = str.maketrans(_REPLACEMENTS | {c: _greek_command(c) for c in _GREEK_SMALL + _GREEK_CAPITAL})


def escape_latex(text: str) -> str:
    """Return one line that prints as `text` does and runs no command of its own."""
    composed = unicodedata.normalize("NFC", text)  # pdflatex cannot set an accent that follows its letter
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", composed).translate(_TABLE)
