// What every page does. Components are set up again in whatever htmx brings in.
import { drawCharts } from "./charts.js";
import "./dropzone.js";
import { showGrain } from "./heatmap.js";

function setUp() {
  drawCharts();
  showGrain();
}

setUp();
document.addEventListener("htmx:afterSettle", setUp);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status) document.getElementById("connection").hidden = detail.xhr.status < 500;
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("connection").hidden = false;
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
