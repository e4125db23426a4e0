// The heatmap's switch, read-out and keys. The server has done all the counting.
const root = document.documentElement;

export function showGrain() {
  root.dataset.grain = localStorage.getItem("grain") ?? "characters";
  for (const button of document.querySelectorAll("button[data-grain]")) {
    button.ariaPressed = button.dataset.grain === root.dataset.grain;
  }
}

const pieceTag = () => (root.dataset.grain === "words" ? "b" : "i");

function describe(piece, { unit, positive, negative }) {
  const value = Number(piece.dataset.v);
  const size = value.toLocaleString("en", { maximumSignificantDigits: 3, signDisplay: "always" });
  const side = value ? ` (${value > 0 ? positive : negative})` : "";
  return `“\u2068${piece.textContent.trim() || "space"}\u2069” ${size.replace("-", "−")}${unit}${side}`;
}

function point(heatmap, piece) {
  heatmap.querySelector(".current")?.classList.remove("current");
  piece.classList.add("current");
  const word = piece.closest("b");
  const within = word === piece ? "" : `, in ${describe(word, heatmap.dataset)}`;
  heatmap.querySelector("output").textContent = describe(piece, heatmap.dataset) + within;
}

document.addEventListener("pointerover", ({ target }) => {
  const piece = target.closest(`.coloured ${pieceTag()}`);
  if (piece) point(piece.closest(".heatmap"), piece);
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.shiftKey || !event.target.matches(".coloured")) return;
  event.preventDefault();
  const pieces = [...event.target.querySelectorAll(pieceTag())];
  const current = event.target.querySelector(".current");
  const at = current ? pieces.findIndex((p) => p.contains(current) || current.contains(p)) : -step;
  const next = pieces[at + step];
  if (!next) return;
  point(event.target.closest(".heatmap"), next);
  next.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".heatmap button");
  if (button?.dataset.grain) {
    localStorage.setItem("grain", button.dataset.grain);
    showGrain();
  } else if (button?.dataset.word) {
    const heatmap = button.closest(".heatmap");
    const word = heatmap.querySelectorAll(".coloured b")[Number(button.dataset.word)];
    point(heatmap, word);
    heatmap.querySelector(".coloured").focus({ preventScroll: true });
    word.scrollIntoView({ block: "center" });
  }
});
