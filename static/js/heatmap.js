// The heatmap's switch, read-out and keys. A piece is a grapheme or a word of a <text-block>.
import "./text-block.js";

const root = document.documentElement;
const outline = Object.assign(document.createElement("span"), { className: "current" });
let current;

export function showGrain() {
  for (const button of document.querySelectorAll("button[data-grain]")) {
    button.ariaPressed = button.dataset.grain === root.dataset.grain;
  }
}

const isScored = (piece) => piece?.score !== undefined;

function rangeOf({ block, start, end }) {
  const range = new Range();
  range.setStart(block.firstChild, start);
  range.setEnd(block.firstChild, end);
  return range;
}

function describe(piece, { unit, positive, negative }) {
  const size = piece.score.toLocaleString("en", { maximumSignificantDigits: 3, signDisplay: "always" });
  const side = piece.score ? ` (${piece.score > 0 ? positive : negative})` : "";
  return `“\u2068${String(rangeOf(piece)).trim() || "space"}\u2069” ${size.replace("-", "−")}${unit}${side}`;
}

function point(piece) {
  current = piece;
  const { block } = piece;
  const heatmap = block.closest(".heatmap");
  const word = block.pieceAt(piece.start, "words");
  const within = word.end - word.start > piece.end - piece.start ? `, in ${describe(word, heatmap.dataset)}` : "";
  heatmap.querySelector("output").textContent = describe(piece, heatmap.dataset) + within;
  const { x, y, width, height } = rangeOf(piece).getBoundingClientRect();
  const corner = block.getBoundingClientRect();
  outline.style.cssText = `left: ${x - corner.x}px; top: ${y - corner.y}px; width: ${width}px; height: ${height}px`;
  if (outline.parentElement !== block) block.append(outline);
}

// The caret would go between two pieces, of which one is under the pointer.
function pointAt({ target: block, clientX: x, clientY: y }) {
  if (!block.matches?.("text-block")) return;
  const caret = document.caretPositionFromPoint?.(x, y)?.offset ?? document.caretRangeFromPoint?.(x, y)?.startOffset;
  const covers = ({ left, right }) => left <= x && x <= right;
  const piece = [caret, caret - 1]
    .map((offset) => block.pieceAt(offset))
    .find((each) => isScored(each) && [...rangeOf(each).getClientRects()].some(covers));
  if (piece && piece !== current) point(piece);
}

function neighbour(coloured, forward) {
  const from = current?.block.parentElement === coloured ? current : null;
  const isBeyond = ({ block, start, end }) => block !== from?.block || (forward ? start >= from.end : end <= from.start);
  let block = from?.block ?? coloured.firstElementChild;
  for (; block; block = forward ? block.nextElementSibling : block.previousElementSibling) {
    const beyond = block.pieces().filter((piece) => isScored(piece) && isBeyond(piece));
    if (beyond.length) return beyond.at(forward || !from ? 0 : -1);
  }
}

document.addEventListener("pointermove", pointAt);
document.addEventListener("pointerdown", pointAt);
addEventListener("resize", () => outline.isConnected && point(current));

document.addEventListener("keydown", (event) => {
  const arrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
  if (!arrow || event.altKey || event.shiftKey || !event.target.matches(".coloured")) return;
  event.preventDefault();
  const next = neighbour(event.target, event.key === "ArrowRight");
  if (!next) return;
  point(next);
  outline.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".heatmap button");
  if (button?.dataset.grain) {
    localStorage.setItem("grain", (root.dataset.grain = button.dataset.grain));
    showGrain();
    document.querySelectorAll("text-block").forEach((block) => block.repaint());
  } else if (button?.dataset.word) {
    const coloured = button.closest(".heatmap").querySelector(".coloured");
    point(coloured.children[button.dataset.block].pieces("words")[button.dataset.word]);
    coloured.focus({ preventScroll: true });
    outline.scrollIntoView({ block: "center" });
  }
});
