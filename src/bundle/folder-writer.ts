import { closeSync, copyFileSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldedName } from "../model/file-names.ts";
import { twinName } from "./layout.ts";

const CHUNK_CHARACTERS = 1 << 18;

export type WriteLines = (name: string, lines: Iterable<string>) => void;

function writeChunks(file: string, lines: Iterable<string>): void {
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
}

/** Writes files under a folder in chunks. Synchronous, since thousands of small writes are faster that way. */
export function folderWriter(root: string): WriteLines {
  const made = new Set([root]);
  const place = (name: string): string => {
    const file = join(root, name);
    const folder = dirname(file);
    if (!made.has(folder)) mkdirSync(folder, { recursive: true });
    made.add(folder);
    return file;
  };
  const firstNames = new Map<string, string>();
  return (name, lines) => {
    const folded = foldedName(name);
    const first = firstNames.get(folded) ?? name;
    firstNames.set(folded, first);
    if (first === name) return writeChunks(place(name), lines);
    // The two names differ only by case, so they may be one file here or wherever the bundle is copied to.
    copyFileSync(place(first), place(twinName(first)));
    writeChunks(place(twinName(name)), lines);
    if (!existsSync(place(name))) copyFileSync(place(twinName(name)), place(name));
  };
}
