// Draws the server's figures with Plotly, which is fetched only where one is shown or awaited.
// A drawn chart fires "chart:drawn", for pages that add behaviour of their own.
let loading;

function loadPlotly(src) {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return loading;
}

const AXIS = { gridcolor: "var(--line)", linecolor: "var(--line)", zeroline: false, automargin: true, ticklabelstandoff: 4 };
const TEMPLATE = {
  layout: {
    font: { family: "var(--sans)", color: "var(--quiet)", size: 12 },
    paper_bgcolor: "var(--paper)",
    plot_bgcolor: "var(--paper)",
    // The accent, then Okabe and Ito's colours, which colour-blind readers can tell apart.
    colorway: ["var(--accent)", "#e69f00", "#56b4e9", "#cc79a7", "#d55e00", "#0072b2", "#999999"],
    margin: { t: 12, r: 12, b: 12, l: 12 },
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom", // a finger scrolls the page
    hovermode: "closest",
    hoverlabel: { bgcolor: "var(--raised)", bordercolor: "var(--edge)", align: "left", font: { color: "var(--ink)" } },
    legend: { orientation: "h", yanchor: "bottom", y: 1.02 },
    modebar: { bgcolor: "var(--paper)", color: "var(--edge)", activecolor: "var(--accent)" },
    xaxis: AXIS,
    yaxis: AXIS,
  },
};
const CONFIG = {
  responsive: true,
  displaylogo: false,
  modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
  toImageButtonOptions: { filename: "compressweb", scale: 2 },
};

function inPageColours(json) {
  const style = getComputedStyle(document.documentElement);
  return JSON.parse(json, (_, value) =>
    typeof value === "string" && /^var\(--[a-z-]+\)$/.test(value)
      ? style.getPropertyValue(value.slice(4, -1)).trim()
      : value,
  );
}

const linkOf = ({ points: [point] }) => point.data.links?.[point.pointIndex];

async function draw(chart) {
  const first = !("drawn" in chart.dataset);
  chart.dataset.drawn = "";
  await loadPlotly(chart.dataset.plotly);
  if (!chart.isConnected) return;
  const { data, layout } = inPageColours(chart.dataset.figure);
  const template = inPageColours(JSON.stringify(TEMPLATE));
  // A constant `uirevision` keeps the zoom when the colours change.
  await Plotly.react(chart, data, { template, uirevision: true, ...layout }, CONFIG);
  if (!first) return;
  chart.on("plotly_click", (event) => {
    const doubleClick = event.event?.detail > 1; // which resets the zoom
    if (linkOf(event) && !doubleClick) location.assign(linkOf(event));
  });
  chart.on("plotly_hover", (event) => chart.classList.toggle("pointing", Boolean(linkOf(event))));
  chart.on("plotly_unhover", () => chart.classList.remove("pointing"));
  chart.dispatchEvent(new Event("chart:drawn", { bubbles: true }));
}

export function drawCharts() {
  document.querySelectorAll(".chart:not([data-drawn])").forEach(draw);
}

// Plotly's first run costs several times a later one, so it is done while the user waits anyway.
// A job that ends at once is not held up by it.
const awaited = document.querySelector("[data-plotly]:not(.chart)");
if (awaited) setTimeout(loadPlotly, 500, awaited.dataset.plotly);

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  document.querySelectorAll(".chart").forEach(draw);
});
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
  if (target.matches?.(".chart")) window.Plotly?.purge(target);
});
