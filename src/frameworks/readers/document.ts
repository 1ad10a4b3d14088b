import { DocumentReader } from "../../model/documents.ts";
import { workingAt } from "../../model/limits.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import type { Place } from "../../model/services.ts";

const makeReader = ({ tree }: LinkedProgram): DocumentReader =>
  new DocumentReader(tree, "what it declares may be missing from the service map");

/** The reader of the work at hand. All complaints are repeated to one in the end, so that a file is warned of once. */
export const documentsOf = (program: LinkedProgram): DocumentReader => program.local(makeReader);

/** Gives the place of each offset in a file's text. It is quick when they come roughly in order. */
export function locatorOf(file: string, text: string): (offset: number) => Place {
  let [line, counted] = [1, 0];
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    while (counted > offset) if (text[--counted] === "\n") line--;
    return { file, line };
  };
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
