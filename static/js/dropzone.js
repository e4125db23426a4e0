// File inputs that take a drop. An upload past the limits is refused before it is sent.
import { archive, walk } from "./folders.js";

function refusal({ files, dataset }) {
  const bytes = [...files].reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(dataset.mostBytes)) return dataset.tooLarge;
  if (files.length > Number(dataset.mostFiles)) {
    return `That is over ${dataset.mostFiles} files. Zip them and upload the archive.`;
  }
  return "";
}

const nameOf = (files) => (files.length > 1 ? `${files.length} files` : (files[0]?.name ?? ""));

function say(zone, textContent, className = "") {
  Object.assign(zone.querySelector("output"), { textContent, className });
}

document.addEventListener("change", ({ target: input }) => {
  const zone = input.closest(".dropzone");
  if (!zone) return;
  const refused = refusal(input);
  if (refused) {
    input.value = "";
    say(zone, refused, "error");
  } else if ("submit" in zone.dataset && input.files.length) {
    say(zone, `Uploading ${nameOf(input.files)}…`);
    input.form.requestSubmit();
  } else say(zone, nameOf(input.files));
});

// An input keeps its files after Back or a failed request. Those that wait for a button are named.
// Those that were sent are let go, as choosing the same ones again would fire no "change".
for (const type of ["pageshow", "htmx:afterRequest"]) {
  addEventListener(type, ({ target }) => {
    for (const zone of target.querySelectorAll(".dropzone")) {
      const input = zone.querySelector("input");
      if (!input.files.length) continue;
      if ("submit" in zone.dataset) input.value = "";
      say(zone, nameOf(input.files));
    }
  });
}

document.addEventListener("drop", async (event) => {
  const input = event.target.closest?.(".dropzone")?.querySelector("input");
  if (!input) return;
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(archive(entries.length > 1 ? "folders" : entries[0].name, await walk(entries)));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

for (const type of ["dragenter", "dragleave", "drop"]) {
  document.addEventListener(type, ({ target }) => {
    target.closest?.(".dropzone")?.classList.toggle("over", type === "dragenter");
  });
}
