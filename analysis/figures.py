"""A chart as a figure for print, drawn by matplotlib: plotly cannot write images without a browser."""

import io
import threading
import warnings
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, fontManager, get_font
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from analysis.charts import HEATMAP_COLOURS, REFERENCE_COLOUR, Chart, Series
from analysis.fonts import WIDE_FONTS

_STYLE = {
    "font.size": 8,
    "text.parse_math": False,  # a dollar sign in a name stays a dollar sign
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.6,
}
_HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----")  # for print without colour
_MARKERS = "osD^PX*v"
_WIDTH = 6.0  # inches
_drawing = threading.Lock()  # matplotlib's settings are global


def figure_files(chart: Chart, mark: str = "") -> dict[str, bytes]:
    """The figure as "pdf" and as "png", with `mark` written above it."""
    with _drawing, mpl.rc_context(_STYLE | {"font.family": _fonts_for(chart)}), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # glyphs that the font lacks, labels too long to fit
        figure: Any = Figure(figsize=(_WIDTH, _height(chart)), layout="constrained")
        axes = figure.add_subplot()
        (_draw_heatmap if chart.kind == "heatmap" else _draw)(axes, chart)
        axes.set_title(mark, loc="right", color=REFERENCE_COLOUR, fontsize="medium")
        figure.get_layout_engine().execute(figure)
        figure.set_layout_engine(None)  # or each format would be laid out again
        return {suffix: _saved(figure, suffix) for suffix in ("pdf", "png")}


def _fonts_for(chart: Chart) -> list[str]:
    """matplotlib brings the first along. The others are slow to load, and wanted only for other scripts."""
    own = get_font(findfont(WIDE_FONTS[0])).get_charmap()
    if all(ord(letter) in own for letter in set(repr(chart))):
        return [WIDE_FONTS[0]]
    return [font for font in WIDE_FONTS if font in fontManager.get_font_names()]


def _saved(figure: Any, suffix: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=suffix, dpi=200)
    return buffer.getvalue()


def _height(chart: Chart) -> float:
    if chart.kind == "heatmap":
        return 1.2 + 0.28 * len(chart.series)
    row = max(0.3, 0.13 * len(chart.series)) if chart.side_by_side else 0.3
    return 1.1 + row * len(chart.categories) if chart.horizontal else 3.0


def _values(series: Series) -> np.ndarray:
    return np.array(series.y, dtype=float)


def _errors(series: Series) -> np.ndarray | None:
    if not series.intervals:
        return None
    bounds = np.array([bounds or (np.nan, np.nan) for bounds in series.intervals])
    return np.abs(bounds.T - _values(series))


def _places(chart: Chart, index: int) -> np.ndarray:
    """Where a series' points stand along the axis: side by side, if several share a category."""
    series, categories = chart.series[index], chart.categories
    if not categories:
        return np.array(series.x, dtype=float)
    offset = (index - (len(chart.series) - 1) / 2) * _thickness(chart) if chart.side_by_side else 0.0
    return np.array([categories.index(x) for x in series.x]) + offset


def _thickness(chart: Chart) -> float:
    return 0.72 / len(chart.series) if chart.side_by_side else 0.66


def _draw(axes: Any, chart: Chart) -> None:
    draw = _draw_bars if chart.kind in ("bars", "stacked") else _draw_points
    handles = draw(axes, chart)
    entries = list(zip(handles, (series.name for series in chart.series), strict=True)) * chart.has_legend
    entries += _draw_references(axes, chart)
    _draw_axes(axes, chart)
    if entries:
        axes.figure.legend(*zip(*entries, strict=True), loc="outside upper left", ncols=min(len(entries), 5))


def _draw_bars(axes: Any, chart: Chart) -> list[Any]:
    handles, base = [], np.zeros(1)
    for index, (series, colour, hatch) in enumerate(zip(chart.series, chart.colours, cycle(_HATCHES))):
        values = np.nan_to_num(_values(series))
        style: dict[str, Any] = {
            "color": colour,
            "hatch": hatch if chart.has_legend else "",
            "edgecolor": "white",
        }
        style["alpha"] = 0.7 if series.intervals else 1  # so that both ends of an interval show
        style |= {
            "xerr" if chart.horizontal else "yerr": _errors(series),
            "error_kw": {"lw": 0.8, "capsize": 2},
        }
        bar = axes.barh if chart.horizontal else axes.bar
        handles.append(bar(_places(chart, index), values, _thickness(chart), base, **style))
        base = base + values if chart.kind == "stacked" else base
    return handles


def _draw_points(axes: Any, chart: Chart) -> list[Any]:
    handles = []
    for index, (series, colour, marker) in enumerate(zip(chart.series, chart.colours, cycle(_MARKERS))):
        point = _turned(chart, _places(chart, index), _values(series))
        style = {"xerr" if chart.horizontal else "yerr": _errors(series), "capsize": 2, "markersize": 4}
        line = "-" if chart.kind == "lines" else "none"
        handles.append(axes.errorbar(*point, color=colour, marker=marker, linestyle=line, lw=1, **style))
    return handles


def _turned(chart: Chart, x: Any, y: Any) -> tuple[Any, Any]:
    return (y, x) if chart.horizontal else (x, y)


def _draw_references(axes: Any, chart: Chart) -> list[tuple[Any, str]]:
    level = axes.axvline if chart.horizontal else axes.axhline
    if chart.zero_line:
        level(0, color="black", lw=0.8)
    entries = []
    for reference in chart.references:
        if reference.at is None:
            handle = level(reference.value, color=REFERENCE_COLOUR, lw=1, linestyle="--")
        else:
            point = _turned(chart, chart.categories.index(reference.at), reference.value)
            (handle,) = axes.plot(*point, "D", color="black", markerfacecolor="white", markersize=5, zorder=5)
        entries += [(handle, reference.label)] * bool(reference.label)
    return entries


def _draw_axes(axes: Any, chart: Chart) -> None:
    along, up = _turned(chart, axes.xaxis, axes.yaxis)
    along.set_label_text(chart.x_title)
    up.set_label_text(chart.y_title)
    up.grid(True, color="#e3e6eb")
    if chart.tick_format:
        up.set_major_formatter(FuncFormatter(lambda value, _: format(value, chart.tick_format)))
    elif chart.counts:
        up.set_major_locator(MaxNLocator(integer=True))
    if chart.y_range or not chart.zero_line:
        (axes.set_xlim if chart.horizontal else axes.set_ylim)(*chart.y_range or (0, None))
    if chart.categories:
        along.set_ticks(range(len(chart.categories)), chart.categories)
        ends = -0.5, len(chart.categories) - 0.5
        axes.set(ylim=ends[::-1]) if chart.horizontal else axes.set(xlim=ends)
    elif chart.log_x:
        axes.set_xscale("log")
        along.set_major_locator(LogLocator(subs=(1, 2, 5)))
        along.set_major_formatter("{x:,.0f}")
        along.set_minor_formatter("")


def _draw_heatmap(axes: Any, chart: Chart) -> None:
    values = np.array([_values(series) for series in chart.series])
    axes.imshow(values, cmap=LinearSegmentedColormap.from_list("", HEATMAP_COLOURS), aspect="auto")
    for row, column in np.argwhere(~np.isnan(values)):
        axes.text(column, row, format(values[row, column], chart.y_format), ha="center", va="center")
    axes.set_xticks(range(len(chart.categories)), chart.categories, rotation=40, ha="right")
    axes.set_yticks(range(len(chart.series)), [series.name for series in chart.series])
    axes.set(xlabel=chart.x_title, ylabel=chart.y_title)
