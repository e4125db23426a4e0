// Pointing at a group in the list, or moving the focus into it, picks it out on the map.
const list = document.querySelector("ol.groups");

function pickOut(item) {
  const traces = [...document.querySelectorAll(".map .scatterlayer .trace")];
  const own = item && traces.find((trace) => trace.classList.contains(`trace-${item.id}`));
  for (const trace of traces) trace.classList.toggle("dimmed", Boolean(own) && trace !== own);
}

for (const type of ["pointerover", "focusin"]) {
  list?.addEventListener(type, ({ target }) => pickOut(target.closest(".groups > li")));
}
for (const type of ["pointerleave", "focusout"]) list?.addEventListener(type, () => pickOut(null));

list?.addEventListener("toggle", ({ target }) => target.open && target.querySelector("[name=name]").focus(), true);

// Names are placed for a wide map. On a narrow one, a name that would cover a larger group's is
// hidden until the reader zooms in.
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function thinNames(map) {
  const taken = [];
  for (const name of map.querySelectorAll(".annotation")) {
    const box = name.getBoundingClientRect();
    const covers = taken.some((other) => overlap(box, other));
    name.classList.toggle("covered", covers);
    if (!covers) taken.push(box);
  }
}

document.addEventListener("chart:drawn", ({ target }) => {
  thinNames(target);
  for (const type of ["plotly_afterplot", "plotly_relayout"]) target.on(type, () => thinNames(target));
});
