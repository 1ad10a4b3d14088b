import { DocumentReader } from "../../model/documents.ts";
import { workingAt } from "../../model/limits.ts";
import type { LinkedProgram } from "../../model/linked.ts";

const readers = new WeakMap<LinkedProgram, DocumentReader>();

/** The one reader of a program's documents, so that a file which several rules read is warned of once. */
export function documentsOf(program: LinkedProgram): DocumentReader {
  const reader =
    readers.get(program) ?? new DocumentReader(program.tree, "what it declares may be missing from the service map");
  readers.set(program, reader);
  return reader;
}

/** Reads what one file declares. A file whose shape defeats its reader costs only itself. */
export function readOrWarn<T>(file: string, documents: DocumentReader, read: () => T[]): T[] {
  workingAt(file);
  try {
    return read();
  } catch {
    documents.warn(file, "It is nested too deeply or holds itself");
    return [];
  }
}
