"""What a chart shows, and its plotly figure. `assets/charts.js` draws it in the page's theme."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Literal

import plotly.graph_objects as go

# Mid-tones with a contrast of 3:1 or more on white and on the dark theme's background.
PALETTE = ("#3d6fd9", "#c9700a", "#12917c", "#b852a8", "#7d8794", "#d1495b", "#7a8f12", "#8566d9")
HEATMAP_COLOURS = ("#f1f5fe", "#6f98ea")  # light enough for black text
REFERENCE_COLOUR = "#868e99"
_MARGIN = {"l": 8, "r": 20, "t": 12, "b": 8}
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star", "triangle-down")


@dataclass(frozen=True)
class Series:
    """Values `y` at `x`: categories if they are strings. The optional lists have an entry a point."""

    name: str
    x: Sequence[Any]
    y: Sequence[float | None]
    intervals: Sequence[tuple[float, float] | None] = ()
    notes: Sequence[str] = ()  # a line more in the hover
    links: Sequence[str] = ()  # where a click leads
    colour: str = ""  # as "#rrggbb"
    dark_colour: str = ""  # for the dark theme, where `colour` would not do


@dataclass(frozen=True)
class Reference:
    """A published value to compare with: a dashed line, or a mark at one category."""

    value: float
    label: str = ""
    at: str | None = None


@dataclass(frozen=True)
class Chart:
    """`x` names the categories and `y` the values, also when `horizontal` turns the chart.

    In a heatmap each series is a row, and all have the same `x`.
    """

    kind: Literal["bars", "stacked", "lines", "points", "heatmap"]
    series: Sequence[Series]
    x_title: str = ""
    y_title: str = ""
    y_format: str = ",.1f"  # understood by Python and by d3, such as ".1%" or ",.0f"
    y_range: tuple[float, float] | None = None
    references: Sequence[Reference] = ()
    horizontal: bool = False
    log_x: bool = False
    zero_line: bool = False

    @property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(x for series in self.series for x in series.x if isinstance(x, str)))

    @property
    def colours(self) -> list[str]:
        return [series.colour or colour for series, colour in zip(self.series, cycle(PALETTE))]

    @property
    def tick_format(self) -> str:
        return ".0%" if self.y_format.endswith("%") else ""

    @property
    def counts(self) -> bool:
        """Whether the values are whole numbers, and so the ticks should be."""
        return self.y_format.endswith(".0f")

    @property
    def has_legend(self) -> bool:
        """None is needed for one series, nor where each series is a category of the same name."""
        return len(self.series) > 1 and any(list(series.x) != [series.name] for series in self.series)

    @property
    def side_by_side(self) -> bool:
        return self.kind in ("bars", "points") and self.has_legend and bool(self.categories)


def plotly_figure(chart: Chart) -> dict[str, Any]:
    """The `data` and `layout` for plotly.js, ready for JSON."""
    if chart.kind == "heatmap":
        return _heatmap(chart)
    traces = [_trace(chart, *style) for style in zip(chart.series, chart.colours, cycle(_SYMBOLS))]
    traces += [_mark(chart, reference) for reference in chart.references if reference.at is not None]
    return {"data": [trace.to_plotly_json() for trace in traces], "layout": _layout(chart)}


def _plain(value: Any) -> Any:
    """plotly reads tags and links in labels, so text is escaped; JSON has no NaN."""
    if isinstance(value, str):
        return html.escape(value, quote=False)
    return None if value is None or math.isnan(value) else float(value)


def _place(chart: Chart, x: Sequence[Any], y: Sequence[Any]) -> dict[str, Any]:
    across, up = (y, x) if chart.horizontal else (x, y)
    return {
        "x": [_plain(value) for value in across],
        "y": [_plain(value) for value in up],
        "orientation": "h" if chart.horizontal else "v",
    }


def _trace(chart: Chart, series: Series, colour: str, symbol: str) -> Any:
    shared = _place(chart, series.x, series.y) | {
        "name": _plain(series.name),
        "hovertext": [_hover(chart, series, index) for index in range(len(series.x))],
        "hoverinfo": "text",
        "customdata": list(series.links) or None,
        "showlegend": chart.has_legend,
        "meta": {"dark": series.dark_colour},
    }
    if series.intervals:
        shared["error_x" if chart.horizontal else "error_y"] = _error_bars(series)
    if chart.kind in ("bars", "stacked"):
        return go.Bar(marker_color=colour, **shared, **_bar_labels(chart, series))
    crowded = len(series.x) > 30
    marker = {
        "color": colour,
        "symbol": symbol,
        "size": 6 if crowded else 9,
        "opacity": 0.7 if crowded else 1,
    }
    return go.Scatter(mode="lines+markers" if chart.kind == "lines" else "markers", marker=marker, **shared)


def _bar_labels(chart: Chart, series: Series) -> dict[str, Any]:
    """The parts of a stack carry their values; other bars can be read against the axis."""
    if chart.kind != "stacked":
        return {}
    spec = chart.tick_format or chart.y_format
    labels = [format(value, spec) if _plain(value) else "" for value in series.y]
    return {"text": labels, "textposition": "inside", "insidetextanchor": "middle", "textangle": 0}


def _error_bars(series: Series) -> dict[str, Any]:
    pairs = list(zip(series.y, series.intervals, strict=True))
    return {
        "array": [_plain(bounds[1] - y) if bounds and y is not None else None for y, bounds in pairs],
        "arrayminus": [_plain(y - bounds[0]) if bounds and y is not None else None for y, bounds in pairs],
        "thickness": 1.4,
        "width": 4,
    }


def _hover(chart: Chart, series: Series, index: int) -> str:
    x, y = series.x[index], _plain(series.y[index])
    value = "no data" if y is None else format(y, chart.y_format)
    if series.intervals and (bounds := series.intervals[index]):
        value += f" ({bounds[0]:{chart.y_format}} to {bounds[1]:{chart.y_format}})"
    lines = [x if isinstance(x, str) else f"{chart.x_title}: {x:,g}", f"{series.name}: {value}"]
    return "<br>".join(map(_plain, [*lines, *series.notes[index : index + 1]]))


def _mark(chart: Chart, reference: Reference) -> Any:
    return go.Scatter(
        **_place(chart, [reference.at], [reference.value]),
        name=_plain(reference.label),
        mode="markers",
        marker={"symbol": "diamond-open", "size": 12, "line": {"width": 2}},
        hovertext=_plain(reference.label),
        hoverinfo="text",
        showlegend=True,
        meta={"ink": True},  # in the page's text colour
    )


def _line(chart: Chart, reference: Reference) -> dict[str, Any]:
    along, level = ("y", "x") if chart.horizontal else ("x", "y")
    return {
        "type": "line",
        f"{along}ref": "paper",
        f"{along}0": 0,
        f"{along}1": 1,
        f"{level}0": reference.value,
        f"{level}1": reference.value,
        "line": {"color": REFERENCE_COLOUR, "width": 1.5, "dash": "dash"},
        "name": _plain(reference.label),
        "showlegend": bool(reference.label),
    }


def _axes(chart: Chart) -> dict[str, Any]:
    base = {"automargin": True, "fixedrange": True, "zeroline": False}
    x: dict[str, Any] = base | {"title": {"text": _plain(chart.x_title), "standoff": 10}}
    y: dict[str, Any] = base | {"title": {"text": _plain(chart.y_title), "standoff": 10}}
    y |= {"tickformat": chart.tick_format, "rangemode": "tozero", "range": chart.y_range}
    y |= {"zeroline": chart.zero_line, "zerolinecolor": REFERENCE_COLOUR}
    if chart.counts and all((value or 0) < 8 for series in chart.series for value in series.y):
        y["dtick"] = 1
    if chart.categories:
        x |= {"type": "category", "showgrid": False, "ticklabelstandoff": 6}
        x |= {"autorange": "reversed"} if chart.horizontal else {}
    elif chart.log_x:
        x |= {"type": "log", "dtick": "D2", "minorloglabels": "complete"}
    return {"xaxis": y, "yaxis": x} if chart.horizontal else {"xaxis": x, "yaxis": y}


def _height(chart: Chart) -> int:
    if not chart.horizontal:
        return 340
    bars = len(chart.series) if chart.side_by_side else 1
    return 110 + len(chart.categories) * max(38, 14 + 16 * bars)


def _layout(chart: Chart) -> dict[str, Any]:
    arrangement = "group" if chart.side_by_side else "overlay"
    return _axes(chart) | {
        "height": _height(chart),
        "margin": _MARGIN,
        "barmode": "stack" if chart.kind == "stacked" else arrangement,
        "bargap": 0.3,
        "bargroupgap": 0.08 if chart.side_by_side else 0,
        "barcornerradius": 0 if chart.kind == "stacked" else 3,
        "scattermode": arrangement,
        "scattergap": 0.35,
        "hovermode": "closest",
        "showlegend": True,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "uniformtext": {"mode": "hide", "minsize": 11},
        "shapes": [_line(chart, reference) for reference in chart.references if reference.at is None],
    }


def _heatmap(chart: Chart) -> dict[str, Any]:
    rows = chart.series
    trace = go.Heatmap(
        x=[_plain(x) for x in chart.categories],
        y=[_plain(row.name) for row in rows],
        z=[[_plain(y) for y in row.y] for row in rows],
        text=[["" if _plain(y) is None else format(y, chart.y_format) for y in row.y] for row in rows],
        texttemplate="%{text}",
        textfont_color="black",
        hovertext=[[_hover(chart, row, index) for index in range(len(row.x))] for row in rows],
        hoverinfo="text",
        hoverongaps=False,
        colorscale=list(HEATMAP_COLOURS),
        showscale=False,
        xgap=2,
        ygap=2,
    )
    axis = {"type": "category", "automargin": True, "fixedrange": True, "showgrid": False, "ticks": ""}
    layout = {
        "height": 110 + 38 * len(rows),
        "margin": _MARGIN,
        "xaxis": axis | {"title": {"text": _plain(chart.x_title)}},
        "yaxis": axis | {"title": {"text": _plain(chart.y_title)}, "autorange": "reversed"},
    }
    return {"data": [trace.to_plotly_json()], "layout": layout}
