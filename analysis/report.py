"""Sections of chart and table, as HTML: inside a dashboard, or as one file that works offline."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from analysis.charts import Chart, plotly_figure
from analysis.tables import Table

ASSETS = Path(__file__).parent / "assets"


@dataclass(frozen=True)
class Fact:
    """A headline number, already formatted."""

    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Section:
    """One finding. `id` is its anchor and the name of its downloads: letters, digits and hyphens."""

    id: str
    title: str
    text: str = ""
    chart: Chart | None = None
    table: Table | None = None
    facts: Sequence[Fact] = ()
    notes: Sequence[str] = ()  # small print under the table
    finding: str = ""  # a conclusion, set off from the text


@dataclass(frozen=True)
class Part:
    title: str
    sections: Sequence[Section]


@dataclass(frozen=True)
class Report:
    title: str
    parts: Sequence[Part]
    subtitle: str = ""
    banner: str = ""  # what no reader may miss, such as that the data is simulated
    footer: str = ""
    mark: str = ""  # a word that every download carries, such as "Simulated"
    linked: Sequence[Section] = ()  # each shown only when a link leads to it

    def html(self) -> str:
        charted = any(section.chart for part in self.parts for section in part.sections)
        scripts = [get_plotlyjs(), _asset("charts.js")] if charted else []
        styles = _asset("page.css") + _asset("sections.css")
        template = _templates().get_template("report.html")
        return template.render(report=self, styles=Markup(styles), scripts=map(Markup, scripts))

    def write(self, path: Path) -> None:
        path.write_text(self.html(), encoding="utf-8")


def section_html(section: Section, level: int = 2, mark: str = "") -> Markup:
    """One section, for a page that loads `sections.css`, plotly's script and `charts.js`.

    The link to the table's CSV file carries the file, so it holds just what the page shows.
    """
    csv = section.table.marked(mark).csv() if section.table else ""
    csv_url = "data:text/csv;base64," + base64.b64encode(csv.encode()).decode()
    figure = plotly_figure(section.chart) if section.chart else None
    template = _templates().get_template("section.html")
    return Markup(template.render(section=section, figure=figure, csv_url=csv_url, level=level, mark=mark))


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["section_html"] = section_html
    return environment
