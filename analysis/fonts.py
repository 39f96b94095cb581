"""Fonts for names in other scripts, in figures and in LaTeX. Whichever are installed are used."""

import re

WIDE_FONTS = (
    "DejaVu Sans", "Noto Sans", "Noto Sans CJK JP", "Noto Sans Arabic", "Noto Sans Hebrew",
    "Noto Sans Devanagari", "Noto Sans Thai", "Arial Unicode MS", "Segoe UI",
    "Microsoft YaHei", "Malgun Gothic",
)  # fmt: skip

_BEYOND_T1 = re.compile(r"[^\x00-\x7f\xa0-\u017e‘’‚“”„‹›…•€]|[ĦħĸĿŀŉŦŧ]")
_T1 = r"\usepackage[T1]{fontenc}"
_NOTE = """\
% Some names are in other scripts. Run lualatex, with one of the fonts named below installed.
% pdflatex prints each such letter's code point in its place."""


def font_preamble(text: str) -> str:
    """The lines of a LaTeX preamble under which `text` can be set."""
    codes = sorted({f"{ord(letter):04X}" for letter in _BEYOND_T1.findall(text)})
    if not codes:
        return _T1
    stand_ins = [rf"\DeclareUnicodeCharacter{{{code}}}{{{{[U+{code}]}}}}" for code in codes]
    installed = [
        rf'\IfFontExistsTF{{{font}}}{{\edef\wide{{\wide"{font}:mode=harf;",}}}}{{}}' for font in WIDE_FONTS
    ]
    lua = [r"\def\wide{}", *installed, r'\directlua{luaotfload.add_fallback("wide", {\wide})}']
    lua.append(r"\usepackage[english,bidi=basic]{babel}")
    lua.append(r"\setmainfont{Latin Modern Roman}[RawFeature={fallback=wide}]")
    xetex = rf"\IfFontExistsTF{{{WIDE_FONTS[0]}}}{{\setmainfont{{{WIDE_FONTS[0]}}}}}{{}}"
    unicode_engines = [r"\usepackage{fontspec}", r"\ifLuaTeX", *lua, r"\else", xetex, r"\fi"]
    return "\n".join(
        [_NOTE, r"\usepackage{iftex}", r"\ifPDFTeX", _T1, *stand_ins, r"\else", *unicode_engines, r"\fi"]
    )
