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

document.addEventListener("change", ({ target: input }) => {
  const zone = input.closest(".dropzone");
  if (!zone || !input.files.length) return;
  const output = zone.querySelector("output");
  const refused = refusal(input);
  const chosen = input.files.length > 1 ? `${input.files.length} files` : input.files[0].name;
  output.className = refused ? "error" : "";
  output.textContent = refused || chosen;
  if (refused) {
    input.value = "";
  } else if ("submit" in zone.dataset) {
    output.textContent = `Uploading ${chosen}…`;
    input.form.requestSubmit();
  }
});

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
