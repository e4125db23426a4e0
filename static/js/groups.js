// Pointing at a group in the list, or moving the focus into it, picks it out on the map.
const list = document.querySelector(".groups");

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
