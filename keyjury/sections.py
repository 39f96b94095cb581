"""A report's sections as a notebook shows them: tables as DataFrames, and charts as plotly figures."""

import html
from collections.abc import Iterable
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analysis.charts import Chart, plotly_figure
from analysis.report import Section

_INK = "#1c2430"
_TITLE_HEIGHT = 90  # with a legend of two lines


def tables(sections: Iterable[Section], mark: str = "") -> dict[str, pd.DataFrame]:
    marked = {section.id: section.table.marked(mark) for section in sections if section.table}
    return {name: pd.DataFrame(table.values(), columns=table.headings()) for name, table in marked.items()}


def figures(sections: Iterable[Section], mark: str = "") -> dict[str, go.Figure]:
    return {
        section.id: _figure(section.chart, f"{section.title} ({mark})" if mark else section.title)
        for section in sections
        if section.chart
    }


def _figure(chart: Chart, title: str) -> go.Figure:
    content = plotly_figure(chart)
    for trace in content["data"]:
        _style(trace)
    figure = go.Figure(content)
    return figure.update_layout(
        template="plotly_white",
        title={"text": html.escape(title, quote=False), "x": 0.01, "y": 1, "yanchor": "top", "pad_t": 14},
        height=figure.layout.height + _TITLE_HEIGHT,
        margin_t=_TITLE_HEIGHT,
    )


def _style(trace: dict[str, Any]) -> None:
    """What `charts.js` does in a page."""
    trace.pop("customdata", None)  # links into a report
    if trace.get("meta", {}).get("ink"):
        trace["marker"]["color"] = _INK
    if errors := trace.get("error_x") or trace.get("error_y"):
        errors["color"] = _INK if trace["type"] == "bar" else trace["marker"]["color"]
        for side in ("array", "arrayminus"):  # plotly would draw a withheld interval as one of no width
            errors[side] = ["withheld" if size is None else size for size in errors[side]]
        if trace["type"] == "bar":
            trace["marker"]["opacity"] = 0.6
