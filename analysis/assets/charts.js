// Draws each section's figure in the page's colours. A classic script, so that it also runs from a file.
(() => {
  const CONFIG = { displayModeBar: false, displaylogo: false, showSendToCloud: false, responsive: true };
  const PRINT = { ink: "#1c2430", grid: "#e3e6eb", paper: "#ffffff", font: "Helvetica, Arial, sans-serif" };
  const NARROW = 480; // pixels
  const DARK = matchMedia("(prefers-color-scheme: dark)");

  function themeOf(section) {
    const style = getComputedStyle(section);
    return { dark: DARK.matches, ink: style.color, grid: style.borderTopColor, paper: style.backgroundColor, font: style.fontFamily };
  }

  function themed(section, theme) {
    const { data, layout } = JSON.parse(section.querySelector(".result-figure").textContent);
    layout.font = { color: theme.ink, family: theme.font, size: 13 };
    layout.paper_bgcolor = layout.plot_bgcolor = theme.paper;
    layout.hoverlabel = { bgcolor: theme.paper, bordercolor: theme.ink, font: layout.font, align: "left" };
    layout.xaxis.gridcolor = layout.yaxis.gridcolor = theme.grid;
    layout.xaxis.title.font = layout.yaxis.title.font = layout.font;
    for (const trace of data) {
      if (trace.meta?.ink) trace.marker.color = theme.ink;
      if (trace.meta?.dark && theme.dark) trace.marker.color = trace.meta.dark;
      const errors = trace.error_x ?? trace.error_y;
      if (errors) {
        errors.color = trace.type === "bar" ? theme.ink : trace.marker.color;
        // plotly would draw a withheld interval, null, as one of no width.
        for (const side of ["array", "arrayminus"]) errors[side] = errors[side].map((size) => size ?? NaN);
      }
      if (trace.type === "bar") outline(trace.marker, Boolean(errors), theme);
    }
    return { data, layout };
  }

  // A bar with an interval is translucent, so that both ends of the interval show.
  function outline(marker, hasInterval, theme) {
    marker.line = { color: hasInterval ? marker.color : theme.paper, width: 1 };
    if (hasInterval) marker.color += "8c";
  }

  function draw(section) {
    const { data, layout } = themed(section, themeOf(section));
    const chart = section.querySelector(".result-chart");
    if (chart.clientWidth < NARROW) {
      // The legend then takes a line an entry.
      layout.height += 20 * [...data, ...(layout.shapes ?? [])].filter((entry) => entry.showlegend).length;
      layout.font.size = 11;
    }
    return Plotly.react(chart, data, layout, CONFIG);
  }

  function followLinks(chart) {
    const linkAt = (event) => event.points[0].customdata;
    chart.on("plotly_click", (event) => linkAt(event) && location.assign(linkAt(event)));
    chart.on("plotly_hover", (event) => chart.classList.toggle("result-linked", Boolean(linkAt(event))));
    chart.on("plotly_unhover", () => chart.classList.remove("result-linked"));
  }

  async function download(section, format) {
    const figure = themed(section, PRINT);
    if (section.dataset.mark) {
      figure.layout.title = { text: section.dataset.mark, x: 0.98, font: { size: 13 } };
      figure.layout.margin.t = 48;
    }
    const size = { width: 900, height: figure.layout.height + 60, scale: format === "png" ? 2 : 1 };
    const link = document.createElement("a");
    link.href = await Plotly.toImage(figure, { format, ...size });
    link.download = `${section.id}.${format}`;
    link.click();
  }

  async function start(section) {
    followLinks(await draw(section));
    DARK.addEventListener("change", () => draw(section));
    for (const button of section.querySelectorAll("[data-image]")) {
      button.addEventListener("click", () => download(section, button.dataset.image));
      button.hidden = false;
    }
  }

  document.querySelectorAll(".result-chart").forEach((chart) => start(chart.closest(".result")));
})();
