"""One download for a paper: figures, LaTeX tables, the numbers, a methods paragraph and a datasheet."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.figures import figure_files
from analysis.fonts import font_preamble
from analysis.latex import escape_latex
from analysis.report import Section
from analysis.study.datasheet import datasheet
from analysis.study.methods import methods_paragraph
from analysis.study.results import results_json
from analysis.study.sections import pages
from analysis.study.selection import Selection
from extractor.errors import KeyjuryError

_PREAMBLE = r"""\usepackage[margin=15mm]{geometry}
\usepackage{booktabs,graphicx}
\begin{document}
\footnotesize"""


def paper_zip(selection: Selection) -> bytes:
    if selection.verdicts.empty:
        raise KeyjuryError("No verdict counts yet, so there is nothing to put in a paper. Wait for a review.")
    sections = [section for page in pages(selection) for section in page.sections(selection, lambda _: "")]
    mark = selection.data.protocol.mark
    methods, buffer = methods_paragraph(selection), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("datasheet.md", datasheet(selection))
        archive.writestr("results.json", results_json(selection))
        archive.writestr("methods.txt", methods + "\n")
        archive.writestr("methods.tex", escape_latex(methods) + "\n")
        archive.writestr("all.tex", _document(sections, mark, methods))
        for section in sections:
            for name, content in _files(section, mark):
                archive.writestr(name, content)
    return buffer.getvalue()


def _caption(section: Section, mark: str) -> str:
    return f"{section.title} ({mark.lower()})." if mark else f"{section.title}."


def _files(section: Section, mark: str) -> Iterator[tuple[str, str | bytes]]:
    if section.chart:
        for suffix, content in figure_files(section.chart, mark).items():
            yield f"figures/{section.id}.{suffix}", content
    if section.table:
        table = replace(section.table, caption=_caption(section, mark))
        yield f"tables/{section.id}.tex", table.latex(f"tab:{section.id}", fit=True)
        yield f"tables/{section.id}.csv", section.table.marked(mark).csv()


def _document(sections: Sequence[Section], mark: str, methods: str) -> str:
    """Shows every figure and table, to leaf through and to copy from."""
    lines = [r"\section*{Methods}", r"\input{methods.tex}", r"\clearpage"]
    for section in sections:
        lines.append(rf"\section*{{{escape_latex(_caption(section, mark))}}}")
        lines += [escape_latex(text) + "\n" for text in (section.finding, *section.notes) if text]
        if section.chart:
            lines.append(rf"\begin{{center}}\includegraphics{{figures/{section.id}.pdf}}\end{{center}}")
        if section.table:
            lines.append(rf"\input{{tables/{section.id}.tex}}")
        lines.append(r"\clearpage")
    tables = [section.table.latex() for section in sections if section.table]
    fonts = font_preamble("".join([*lines, *tables, escape_latex(methods)]))
    return "\n".join([r"\documentclass{article}", fonts, _PREAMBLE, *lines, r"\end{document}", ""])
