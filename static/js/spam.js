// The paste box, and the threshold's mark on the ROC chart.
const inPasteBox = (target) => target.matches?.("#paste textarea");

// Text that the server put in the box is decoded already. Whatever replaces it is raw mail again.
document.addEventListener("beforeinput", ({ target: box }) => {
  if (inPasteBox(box) && box.selectionEnd - box.selectionStart === box.value.length) {
    box.form.elements.decoded.value = "";
  }
});

// A file dropped on the box goes to the server as bytes, since only its headers name its charset.
document.addEventListener("drop", (event) => {
  if (!inPasteBox(event.target) || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const input = document.querySelector(".pasting input[type=file]");
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const chart = document.querySelector("#roc .chart");
  if (target.id !== "cut" || !chart.data) return;
  const [x, y] = target.querySelector("[data-point]").dataset.point.split(" ").map(Number);
  Plotly.restyle(chart, { x: [[x]], y: [[y]] }, chart.data.length - 1);
});

// Only on release: browsers limit how often the address may change.
document.addEventListener("change", ({ target }) => {
  if (target.id !== "threshold") return;
  const query = new URLSearchParams({ trial: target.form.elements.trial.value, threshold: target.value });
  history.replaceState(null, "", `?${query}`);
});
