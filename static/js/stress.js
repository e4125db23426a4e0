// The typing page. Choosing a stressing writes it into the text, where an accent is respected.
const text = document.getElementById("text");
const panel = document.getElementById("word");
const words = () => [...document.querySelectorAll("#stressed span")];
const result = () => document.getElementById("stressed").textContent;
let selectedStart = null; // in the typed text

function select(word) {
  document.querySelector("#stressed .selected")?.classList.remove("selected");
  word.classList.add("selected");
  selectedStart = word.dataset.start;
  const url = new URL(panel.dataset.url, location);
  url.searchParams.set("word", word.textContent);
  // Rejected when the next selection overtakes it.
  htmx.ajax("GET", url.pathname + url.search, { source: panel, target: panel }).catch(() => {});
}

// On a narrow screen the panel covers the foot of the page, so it opens only when asked for.
function show(word) {
  select(word);
  panel.classList.add("open");
  word.scrollIntoView({ block: "nearest" });
}

function showNextDoubtful() {
  const doubtful = words().filter((word) => word.matches(".doubtful"));
  const next = doubtful.find((word) => Number(word.dataset.start) > selectedStart) ?? doubtful[0];
  if (next) show(next);
}

// After a change, stay on the selected word. While typing, follow the caret.
function reselect() {
  const isTyping = document.activeElement === text;
  const word = isTyping
    ? words().findLast((each) => Number(each.dataset.start) <= text.selectionStart)
    : words().find((each) => each.dataset.start === selectedStart);
  if (word) select(word);
  else panel.replaceChildren(...hint);
  if (isTyping || !word) panel.classList.remove("open");
}

// The panel lags behind the selection, and the result behind the text, by a request each.
function choose(stressed) {
  const word = document.querySelector("#stressed .selected");
  if (word?.textContent !== panel.querySelector("h2").textContent) return;
  const start = Number(word.dataset.start);
  if (!text.value.startsWith(word.dataset.typed, start)) return;
  text.setRangeText(stressed, start, start + word.dataset.typed.length);
  word.dataset.typed = stressed; // or a second click would leave a last letter's accent behind
  htmx.trigger(document.body, "stress:changed");
}

async function copy(button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(result());
  } else { // a server without HTTPS
    getSelection().selectAllChildren(document.getElementById("stressed"));
    document.execCommand("copy");
  }
  button.textContent = "Copied";
}

function save() {
  const href = URL.createObjectURL(new Blob([result()], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: "stressed.txt" }).click();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target.matches("#stressed span")) {
    show(target);
  } else if (button?.closest(".alternatives")) choose(button.value);
  else if (button?.id === "next") showNextDoubtful();
  else if (button?.id === "close") panel.classList.remove("open");
  else if (button?.id === "copy") copy(button);
  else if (button?.id === "save") save();
  else if (button?.id === "remember") {
    const values = { stressed: button.value };
    htmx.ajax("POST", panel.dataset.remember, { source: button, values, swap: "none" });
  }
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.target.id !== "stressed") return;
  event.preventDefault();
  const all = words();
  const next = all[Math.max(all.findIndex((word) => word.matches(".selected")) + step, 0)];
  if (next) show(next);
});

document.getElementById("result").addEventListener("htmx:afterSwap", reselect);

// Another model keeps the text.
document.getElementById("model-choice")?.addEventListener("change", ({ target }) => {
  const form = document.getElementById("typing");
  form.action = location.pathname + (target.value && `?model=${target.value}`);
  form.submit();
});

const hint = [...panel.childNodes];
if (words().length) select(words().find((word) => word.matches(".doubtful")) ?? words()[0]);
