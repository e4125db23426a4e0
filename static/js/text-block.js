// A block of a heatmap's text. Its colours are CSS highlights, laid on while it is near the screen.
// The text itself never changes, so finding, selecting and the joining of letters work as usual.
const SHADES = 6;
const PIECE = { characters: /[wc]-*/g, words: /w[c-]*/g };

const nearScreen = new IntersectionObserver(
  (changes) => changes.forEach(({ target, isIntersecting }) => (isIntersecting ? target.paint() : target.wipe())),
  { rootMargin: "50% 0px" },
);

function highlight(name) {
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
  return CSS.highlights.get(name);
}

function shade(score, darkest) {
  if (score === undefined) return "unscored";
  const depth = Math.round(SHADES * Math.min(Math.abs(score) / darkest, 1) ** 0.7);
  return depth ? (score > 0 ? "p" : "n") + depth : "";
}

class TextBlock extends HTMLElement {
  #pieces = {};
  #painted = null; // pairs of a highlight and a range in it

  connectedCallback() {
    if (!this.dataset.scores) return;
    if (!this.previousElementSibling) this.paint(); // at once, or text would blink as it is typed
    nearScreen.observe(this);
  }

  disconnectedCallback() {
    nearScreen.unobserve(this);
    this.wipe();
  }

  get grain() {
    return this.closest("[data-grain]").dataset.grain;
  }

  // Its graphemes or its words, in order. One that was not scored has no score.
  pieces(grain = this.grain) {
    return (this.#pieces[grain] ??= this.#cut(PIECE[grain]));
  }

  pieceAt(offset, grain = this.grain) {
    return this.pieces(grain).find(({ start, end }) => start <= offset && offset < end);
  }

  paint() {
    if (this.#painted || !this.isConnected) return;
    const darkest = Number(this.parentElement.getAttribute(`data-darkest-${this.grain}`));
    const runs = [];
    for (const { start, end, score } of this.pieces()) {
      const name = shade(score, darkest);
      if (runs.at(-1)?.name === name) runs.at(-1).end = end;
      else runs.push({ name, start, end });
    }
    const text = this.firstChild;
    this.#painted = runs.filter(({ name }) => name).map(({ name, start, end }) => [
      highlight(name),
      new StaticRange({ startContainer: text, startOffset: start, endContainer: text, endOffset: end }),
    ]);
    for (const [colour, range] of this.#painted) colour.add(range);
  }

  wipe() {
    for (const [colour, range] of this.#painted ?? []) colour.delete(range);
    this.#painted = null;
  }

  repaint() {
    if (!this.#painted) return;
    this.wipe();
    this.paint();
  }

  #cut(pattern) {
    const { scores: packed = "", starts = "" } = this.dataset;
    const scores = new Float32Array(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt()).buffer);
    return Array.from(starts.matchAll(pattern), ({ 0: { length }, index: start }) => {
      const piece = { block: this, start, end: start + length, score: undefined };
      for (let unit = start; unit < piece.end; unit++) {
        if (!Number.isNaN(scores[unit])) piece.score = (piece.score ?? 0) + scores[unit];
      }
      return piece;
    });
  }
}

addEventListener("beforeprint", () => {
  document.querySelectorAll("text-block[data-scores]").forEach((block) => block.paint());
});

document.documentElement.dataset.grain = localStorage.getItem("grain") ?? "characters";
customElements.define("text-block", TextBlock);
