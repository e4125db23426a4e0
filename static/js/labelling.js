// The labelling page: draws a hand, and turns keys and clicks into answers.
import { Hand } from "./hand.js";
import { showGrain } from "./heatmap.js";

const part = (id) => document.getElementById(id);
const root = part("labelling");
const guessButton = root.querySelector("[data-key=g]");
const hand = new Hand(root.dataset, draw);
const narrow = !matchMedia("(min-width: 60rem)").matches;
let drawnQuestion, drawnLabels;

function draw() {
  if (hand.current !== drawnQuestion) drawQuestion((drawnQuestion = hand.current));
  if (JSON.stringify(hand.labels) !== drawnLabels) drawLabels();
  const unsaved = hand.outbox.waiting().length;
  part("question").hidden = !hand.current;
  part("waiting").hidden = Boolean(hand.current) || hand.exhausted;
  part("finished").hidden = Boolean(hand.current) || !hand.exhausted;
  part("count").textContent = hand.labelled === undefined ? "" : `You have labelled ${hand.labelled.toLocaleString("en")}.`;
  part("saving").textContent = unsaved ? `${unsaved} not saved yet…` : (hand.labelled || hand.last) && !hand.refusal ? "All saved." : "";
  part("trouble").textContent = hand.trouble || hand.refusal;
  part("last").textContent = hand.last ? describe(hand.last) : "";
  root.querySelector("[data-key=u]").disabled = !hand.last;
}

function describe({ question: { document: { title, text } }, label }) {
  return `Last: \u2068${label?.name ?? "skipped"}\u2069 · ${title || text.slice(0, 100)}`;
}

function drawQuestion(question) {
  part("guess").replaceChildren();
  if (!question) return;
  const { id, title, text, cut } = question.document;
  part("question").dataset.id = id;
  part("why").textContent = `Why this one? ${question.why}`;
  part("title").textContent = title;
  part("text").textContent = text;
  part("cut").hidden = !cut;
  part("whole").href = `${hand.url}documents/${question.number}/`;
  if (root.getBoundingClientRect().top < 0 || (narrow && hand.last)) root.scrollIntoView();
  if (guessButton.ariaPressed === "true") drawGuess(question);
}

function drawLabels() {
  drawnLabels = JSON.stringify(hand.labels);
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const buttons = hand.labels.map(({ key, name }) => {
    const button = element("button", { type: "button", className: "quiet" });
    button.dataset.key = key;
    button.append(element("kbd", { textContent: key }), element("bdi", { textContent: name }));
    return button;
  });
  part("labels").replaceChildren(...buttons);
}

async function drawGuess(question) {
  const response = await fetch(`${hand.url}documents/${question.number}/guess/`).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : "";
  if (question !== hand.current || guessButton.ariaPressed !== "true") return;
  part("guess").innerHTML = html;
  showGrain();
}

function toggleGuess() {
  guessButton.ariaPressed = guessButton.ariaPressed !== "true";
  drawQuestion(hand.current);
}

function press(key) {
  const label = hand.labels.find((each) => each.key === key);
  const action = label ? () => hand.answer(label) : { s: () => hand.answer(), u: () => hand.undo(), g: toggleGuess }[key];
  action?.();
  return Boolean(action);
}

document.addEventListener("keydown", (event) => {
  // A key held down would answer documents that nobody has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // By position as well, for layouts that have other signs on the digits or no Latin letters.
  const [, digit, letter] = event.code.match(/^(?:Digit(\d)|Key(\w))$/) ?? [];
  const typed = /^[ -~]$/.test(event.key) ? event.key : letter;
  if (press((digit ?? typed ?? "").toLowerCase())) event.preventDefault();
});
root.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button[data-key]");
  if (!button) return;
  // Neither a double click, nor the space bar pressed later to scroll, may answer the next document.
  if (clicks) button.blur();
  if (clicks < 2 || "ug".includes(button.dataset.key)) press(button.dataset.key);
});
addEventListener("focus", () => hand.sync());
addEventListener("online", () => hand.sync());
addEventListener("beforeunload", (event) => hand.trouble && hand.outbox.waiting().length && event.preventDefault());

// On a phone they would cover the document.
if (narrow) root.querySelector(".guidelines")?.removeAttribute("open");
hand.sync();
