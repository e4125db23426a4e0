// What every page does. Components are set up again in whatever htmx brings in.
import { drawCharts } from "./charts.js";
import "./dropzone.js";
import { showGrain } from "./heatmap.js";

function setUp() {
  drawCharts();
  showGrain();
  // Safari's keyboard cannot otherwise reach what has scrolled out of sight.
  for (const box of document.querySelectorAll(".scroll, .problems")) box.tabIndex = 0;
}

setUp();
for (const link of document.querySelectorAll(":is(.tabs, header.site nav) [aria-current]")) {
  const [own, strip] = [link, link.parentElement].map((each) => each.getBoundingClientRect());
  link.parentElement.scrollLeft = own.x - strip.x - (strip.width - own.width) / 2;
}
document.addEventListener("htmx:afterSettle", setUp);

document.addEventListener("htmx:afterRequest", ({ detail: { xhr: { status } } }) => {
  if (!status) return;
  document.getElementById("connection").hidden = status < 500;
  document.getElementById("refused").hidden = status < 400 || status >= 500;
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("connection").hidden = false;
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// When a job ends its page reloads, which must not cut short a click that is leading elsewhere,
// or an upload, however long that takes.
let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = performance.now()));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const reloading = event.detail.xhr.getResponseHeader("HX-Refresh");
  const hasFiles = [...document.querySelectorAll("[type=file]")].some((input) => input.files.length);
  if (reloading && performance.now() - leftAt < (hasFiles ? Infinity : 3000)) event.preventDefault();
});

// The browser cannot point at a field that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
