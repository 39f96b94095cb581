import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.fonts import font_preamble
from analysis.latex import escape_latex
from analysis.tables import Cell, Column, Table

SCORES = Table(
    [Column("Model"), Column("F@10", ".1%"), Column("95%", ".1%", interval=True)],
    [["名前", Cell(0.256, bold=True, mark="†"), (0.2, 0.31)], ["a_b|c", None, None]],
    caption="Scores & more",
)


def test_terminal_columns_line_up_with_wide_characters_too():
    assert SCORES.text().splitlines() == [
        "Model    F@10             95%",
        "-----  ------  --------------",
        "名前   25.6%†  20.0% to 31.0%",
        "a_b|c       –               –",
    ]


def test_markdown_escapes_what_would_break_a_row():
    assert SCORES.markdown().splitlines()[2:] == [
        "| 名前 | **25.6%**† | 20.0% to 31.0% |",
        r"| a\_b\|c | – | – |",
    ]


def test_csv_has_unrounded_numbers_that_pandas_reads():
    frame = pd.read_csv(io.BytesIO(SCORES.csv().encode()))
    assert list(frame.columns) == ["Model", "F@10", "95%, low", "95%, high"]
    assert frame.iloc[0].tolist() == ["名前", 0.256, 0.2, 0.31]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe_but_a_negative_number_does_not(text):
    content = Table([Column(text), Column("n", "d")], [[text, -2]]).csv().removeprefix("\ufeff")
    assert list(csv.reader(io.StringIO(content, newline=""))) == [["'" + text, "n"], ["'" + text, "-2"]]


def test_latex_has_bold_marks_and_a_caption():
    latex = SCORES.latex("tab:scores")
    assert r"\textbf{25.6\%}\textsuperscript{\dag{}} & 20.0\% to 31.0\% \\" in latex
    assert r"\caption{Scores \& more}" in latex


def test_european_accents_and_quotes_need_no_other_font():
    text = escape_latex("«\u202fde\u0301ja\u0300\u202f» œuvre, „Maß“ ‚Öl‘, ¿año?, ação")
    assert text == "« déjà » œuvre, „Maß“ ‚Öl‘, ¿año?, ação"
    assert font_preamble(text) == r"\usepackage[T1]{fontenc}"


def test_latex_commands_print_as_text_and_greek_letters_as_symbols():
    assert escape_latex(r"\input{x} TNF-α λ") == r"\textbackslash{}input\{x\} TNF-$\alpha$ $\lambda$"


@given(st.text("ab\\{}&%$#_^~\n"))
def test_no_special_character_reaches_latex_bare(text):
    escaped = escape_latex(text)
    for command in (
        r"\textbackslash{}",
        r"\textasciitilde{}",
        r"\textasciicircum{}",
        *(f"\\{c}" for c in "{}&%$#_"),
    ):
        escaped = escaped.replace(command, "")
    assert set(escaped) <= set("ab ")
