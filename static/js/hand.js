// One person's next documents, kept in step with the server. Nothing here waits for the network:
// an answer goes to the outbox and the next document is already at hand.
import { Outbox } from "./outbox.js";

const MOST_SENT = 100;
const DOCUMENTS_KEPT = 100;
const PATIENCE_MS = 20_000;
const RETRY_MS = 1500;
const RETRAINING_MS = 1500; // about when the worker has ranked the pool again
const IDLE_MS = 10_000;

export class Hand {
  current; // the question on the screen. The server never takes it away
  labels = [];
  labelled;
  exhausted = false;
  trouble = "";
  refusal = "";
  #next = [];
  #documents = new Map();
  #answered = []; // what undo goes back through
  #meanwhile = new Set(); // documents answered since the request under way was sent
  #busy = false;
  #timer;
  #looks = 3; // for the first ranking of a new project

  constructor({ url, csrf, outbox }, onChange) {
    Object.assign(this, { url, csrf, onChange, outbox: new Outbox(outbox) });
    this.outbox.watch((answer) => {
      if (answer && answer.action !== "undo") this.#answeredElsewhere(answer.number);
      this.onChange();
    });
  }

  get last() {
    return this.#answered.at(-1);
  }

  // With no label, it is a skip.
  answer(label) {
    const question = this.current;
    if (!question) return;
    this.outbox.add({ number: question.number, action: label ? "label" : "skip", label: label?.id });
    this.#meanwhile.add(question.number);
    this.#answered.push({ question, label });
    this.current = this.#next.shift();
    this.#changed();
  }

  undo() {
    if (!this.last) return;
    this.outbox.add({ number: this.last.question.number, action: "undo" });
    if (this.current) this.#next.unshift(this.current);
    this.current = this.#answered.pop().question;
    this.#changed();
  }

  async sync() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    const answers = this.outbox.waiting().slice(0, MOST_SENT);
    let wait;
    try {
      this.#meanwhile.clear();
      const reply = await this.#send(answers);
      this.outbox.remove(answers);
      this.#receive(reply);
      if (this.outbox.waiting().length) wait = 0;
      else if (answers.length) wait = RETRAINING_MS;
      else if (!this.current) wait = IDLE_MS;
      else if (this.#next.some(({ reason }) => reason === "random") && this.#looks-- > 0) wait = RETRAINING_MS;
    } catch (error) {
      this.trouble = error.cause === "refused" ? error.message : "The server is not answering. Trying again.";
      wait = RETRY_MS;
    }
    this.#busy = false;
    if (wait !== undefined) this.#timer = setTimeout(() => this.sync(), wait);
    this.onChange();
  }

  async #send(answers) {
    const response = await fetch(`${this.url}sync/`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.csrf },
      body: JSON.stringify({ answers, showing: this.current?.number, have: [...this.#documents.keys()] }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.redirected || [403, 404].includes(response.status)) {
      const message = "You are signed out, or no longer in this project. Reload the page; unsaved answers are kept.";
      throw new Error(message, { cause: "refused" });
    }
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  #receive({ refused, questions, documents, labels, labelled }) {
    for (const each of documents) this.#documents.set(each.number, each);
    const waiting = this.outbox.waiting().map(({ number }) => number);
    const done = new Set([...this.#meanwhile, ...waiting, this.current?.number]);
    this.#next = questions
      .filter(({ number }) => !done.has(number))
      .map((question) => ({ ...question, document: this.#documents.get(question.number) }));
    this.current ??= this.#next.shift();
    if (this.#documents.size > DOCUMENTS_KEPT) {
      this.#documents = new Map(questions.map(({ number }) => [number, this.#documents.get(number)]));
    }
    Object.assign(this, { labels, labelled, trouble: "", exhausted: !this.current && !waiting.length });
    for (const cause of Object.values(refused)) this.refusal = `An answer was not saved. ${cause}`;
  }

  #answeredElsewhere(number) {
    this.#meanwhile.add(number);
    this.#next = this.#next.filter((question) => question.number !== number);
    // Never under the eyes of someone who is about to press a key.
    if (this.current?.number === number && !document.hasFocus()) this.current = this.#next.shift();
    if (!this.current) this.sync();
  }

  #changed() {
    this.onChange();
    this.sync();
  }
}
