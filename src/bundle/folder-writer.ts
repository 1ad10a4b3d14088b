import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const CHUNK_CHARACTERS = 1 << 18;

export type WriteLines = (name: string, lines: Iterable<string>) => void;

/** Writes files under a folder in chunks. Synchronous, since thousands of small writes are faster that way. */
export function folderWriter(root: string): WriteLines {
  const made = new Set([root]);
  return (name, lines) => {
    const file = join(root, name);
    const folder = dirname(file);
    if (!made.has(folder)) mkdirSync(folder, { recursive: true });
    made.add(folder);
    const descriptor = openSync(file, "w");
    try {
      let chunk = "";
      for (const line of lines) {
        chunk += `${line}\n`;
        if (chunk.length < CHUNK_CHARACTERS) continue;
        writeFileSync(descriptor, chunk);
        chunk = "";
      }
      writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
  };
}
