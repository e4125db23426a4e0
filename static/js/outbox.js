// Answers wait here, in the browser's own storage, until the server says that it has them.
// Every tab sends all that wait, oldest first, and the server stores each token once.
export class Outbox {
  constructor(name) {
    this.prefix = `outbox ${name} `;
  }

  add(answer) {
    // A key for each answer, so that two tabs never write over each other.
    const order = Math.max(Date.now(), (this.waiting().at(-1)?.order ?? 0) + 1);
    const token = newToken();
    localStorage.setItem(this.prefix + token, JSON.stringify({ ...answer, token, order }));
  }

  waiting() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter(Boolean)
      .sort((a, b) => a.order - b.order);
  }

  remove(answers) {
    for (const { token } of answers) localStorage.removeItem(this.prefix + token);
  }

  // Calls `listener` with each answer that another tab adds, and with null for each that it saves.
  watch(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.prefix)) listener(JSON.parse(newValue));
    });
  }
}

// crypto.randomUUID is missing on plain HTTP, which is how colleagues reach `serve --host`.
function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
