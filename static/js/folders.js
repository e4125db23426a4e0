// Dropped folders are sent as one tar archive, which keeps their paths and has no limit on the
// number of files. A Blob only refers to its parts, so nothing is read into memory.
const BLOCK = 512;
const encoder = new TextEncoder();

// Pairs of path and File for everything under the dropped entries.
export async function walk(entries) {
  const found = await Promise.all(entries.map(async (entry) => {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
    const reader = entry.createReader();
    const children = [];
    for (let more; (more = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
      children.push(...more);
    }
    return walk(children.filter((child) => !child.name.startsWith(".")));
  }));
  return found.flat();
}

export function archive(name, files) {
  const parts = files.flatMap(([path, file]) => [...member("L", new Blob([path, "\0"])), ...member("0", file)]);
  return new File([...parts, new Uint8Array(2 * BLOCK)], `${name}.tar`);
}

// A member of type "L" holds the name of the next one, at any length.
function member(type, content) {
  const header = new Uint8Array(BLOCK);
  const put = (offset, text) => header.set(encoder.encode(text), offset);
  put(0, "file");
  put(124, content.size.toString(8).padStart(11, "0"));
  put(148, " ".repeat(8) + type);
  put(257, "ustar  ");
  put(148, `${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array(-content.size & (BLOCK - 1))];
}
