// Ties the timeline's chart to its headlines. The address holds the view, and each part follows it.
import { captions } from "./timeline-captions.js";

const figure = document.getElementById("figure");
const stories = document.getElementById("stories");
const form = document.getElementById("view");
const PICTURE = { width: 1600, height: 900 };
const DAY = 86400000;

const drawnChart = () => figure.querySelector(".chart.js-plotly-plot");
const inView = ({ _fullLayout: { xaxis } }) => xaxis.range.map((end) => xaxis.r2l(end));

function load(part) {
  htmx.trigger(part, "htmx:abort");
  // An aborted or failed request is rejected, and leaves the part as it was.
  return htmx.ajax("GET", part.dataset.source + location.search, { source: part, target: part }).catch(() => {});
}

function setView(changes) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    if (form.elements[name]) form.elements[name].value = value;
  }
  url.hash = "";
  history.replaceState(null, "", url);
}

async function showStories(changes) {
  setView({ ...changes, page: "" });
  await load(stories);
  if (stories.getBoundingClientRect().top < 0) stories.scrollIntoView();
}

// The range of each row of bars, so that a tall one out of view does not flatten those in view.
function barRanges(chart) {
  const [since, until] = inView(chart);
  return chart.data.slice(1).map(({ x, y, width, yaxis }) => {
    const shown = y.filter((_, i) => x[i] + width[i] / 2 > since && x[i] - width[i] / 2 < until);
    const tallest = shown.reduce((a, b) => Math.max(a, b), 0) || 1;
    return [`${yaxis.replace("y", "yaxis")}.range`, [0, 1.05 * tallest]];
  });
}

function fitToView(chart) {
  Plotly.relayout(chart, { annotations: captions(chart, chart.data[0].captions), ...Object.fromEntries(barRanges(chart)) });
}

function followZoom(chart, change) {
  const zoomed = Object.keys(change).some((key) => key.startsWith("xaxis."));
  if (zoomed || change.autosize) fitToView(chart);
  if (!zoomed) return;
  const { minallowed, maxallowed } = chart.layout.xaxis.autorangeoptions;
  const [start, end] = inView(chart);
  const day = (time) => new Date(time).toISOString().slice(0, 10);
  showStories({ since: start < minallowed + 1 ? "" : day(start), until: end > maxallowed - 1 ? "" : day(end) });
}

function pointAt(href) {
  for (const link of stories.querySelectorAll(".story")) {
    link.closest("li").classList.toggle("pointed", link.pathname === href);
  }
}

figure.addEventListener("chart:drawn", ({ target: chart }) => {
  fitToView(chart);
  chart.on("plotly_relayout", (change) => followZoom(chart, change));
  chart.on("plotly_react", () => fitToView(chart));
  chart.on("plotly_hover", ({ points: [point] }) => pointAt(point.data.links[point.pointIndex]));
  chart.on("plotly_unhover", () => pointAt(null));
});

// Pointing at a headline rings its circle and shades its period.
let marked;
function mark({ target }) {
  const chart = drawnChart();
  const item = target.closest?.(".stories > li");
  if (!chart || item === marked) return;
  marked = item;
  const shapes = [];
  if (item) {
    const { start, end } = item.closest("[data-start]").dataset;
    const band = { x0: Date.parse(start), x1: Date.parse(end) + DAY, y0: 0, y1: 1, yref: "paper" };
    shapes.push({ ...band, type: "rect", fillcolor: getComputedStyle(chart).color, opacity: 0.08, line: { width: 0 } });
  }
  const index = chart.data[0].links.indexOf(item?.querySelector(".story").pathname);
  chart.querySelectorAll(".scatterlayer .point").forEach((point, i) => point.classList.toggle("pointed", i === index));
  Plotly.relayout(chart, { shapes });
}
for (const type of ["pointerover", "focusin", "pointerleave"]) stories.addEventListener(type, mark);

function savePicture(format) {
  const chart = drawnChart();
  const stretch = { x: PICTURE.width / chart.clientWidth, y: PICTURE.height / chart.clientHeight };
  const layout = { ...chart.layout, shapes: [], annotations: captions(chart, chart.data[0].headlines, stretch) };
  const options = { ...PICTURE, format, filename: "timeline", scale: format === "png" ? 2 : 1 };
  Plotly.downloadImage({ data: chart.data, layout }, options);
}

const ACTIONS = {
  picture: savePicture,
  order: (order) => showStories({ order }),
  async keyword(keyword) {
    setView({ keyword });
    await Promise.all([load(figure), load(stories)]);
    figure.scrollIntoView({ block: "nearest" });
  },
  whole() {
    showStories({ since: "", until: "" });
    load(figure);
  },
};

document.querySelector(".timeline").addEventListener("click", (event) => {
  const data = event.target.closest("a")?.dataset ?? {};
  const action = Object.keys(ACTIONS).find((name) => name in data);
  if (!action || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  ACTIONS[action](data[action]);
});

// A part that is still loading is left to finish, or a large one would never be shown.
document.addEventListener("timeline:grown", () => [figure, stories].filter((part) => !part.matches(".htmx-request")).forEach(load));
