import json

import plotly.graph_objects as go
import pypdfium2
import pytest
from bs4 import BeautifulSoup

from analysis.charts import Chart, Reference, Series, plotly_figure
from analysis.figures import figure_files
from analysis.report import Part, Report, Section
from analysis.tables import Column, Table

MARKUP = '</script><a href="x">$\\a$</a>'
KINDS = ["bars", "stacked", "lines", "points", "heatmap"]


def chart(kind):
    series = [
        Series(MARKUP, [MARKUP, "b"], [0.5, float("nan")], [(0.4, 0.7), None], notes=[MARKUP, ""]),
        Series("other", [MARKUP, "b"], [0.25, None]),
    ]
    references = [Reference(0.49, MARKUP), Reference(0.3, MARKUP, at="b")]
    return Chart(kind, series, MARKUP, MARKUP, ".1%", references=references)


@pytest.mark.parametrize("kind", KINDS)
def test_a_figure_is_valid_for_plotly_and_holds_no_tag_of_a_users(kind):
    figure = plotly_figure(chart(kind))
    go.Figure(figure)
    assert "<" not in json.dumps(figure, allow_nan=False).replace("<br>", "")


def test_an_interval_becomes_error_bars_and_a_hover():
    bars = plotly_figure(chart("bars"))["data"][0]
    assert (bars["error_y"]["arrayminus"][0], bars["error_y"]["array"][0]) == pytest.approx((0.1, 0.2))
    assert "50.0% (40.0% to 70.0%)" in bars["hovertext"][0]


@pytest.mark.parametrize("kind", KINDS)
def test_a_printed_figure_shows_a_users_text_as_it_is(kind):
    text = (
        pypdfium2.PdfDocument(figure_files(chart(kind), "Simulated")["pdf"])[0]
        .get_textpage()
        .get_text_range()
    )
    assert MARKUP in text
    assert "Simulated" in text


def test_a_report_is_one_file_with_plotly_once_and_users_text_as_text():
    sections = [
        Section(name, MARKUP, MARKUP, chart("bars"), Table([Column(MARKUP)], [[MARKUP]])) for name in "ab"
    ]
    html = Report(MARKUP, [Part(MARKUP, sections)], banner=MARKUP).html()
    page = BeautifulSoup(html, "lxml")
    assert html.count("* plotly.js v") == 1
    assert page.h1.text == page.select_one("tbody th").text == MARKUP
    assert not page.select("[src], a[href=x], link[rel=stylesheet]")
