import type { SymbolRecord } from "../../model/graph.ts";
import { idInFile, qualifiedNameOf } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";

/** What an id adds to tell namesakes apart: `~6`, `~set`. A destructor's `~` opens its name, and is kept. */
const NAMESAKE_MARK = /(?<=[^.])~[^.]+/g;

/** A symbol's name as the source has it: `Module.get` for `Module.get~6`. */
export const writtenNameOf = ({ id, file }: Pick<SymbolRecord, "id" | "file">): string =>
  qualifiedNameOf(id, file).replace(NAMESAKE_MARK, "");

/** The same in a sentence. A default export goes by its file's name, and what is declared in one by its own. */
export function spokenNameOf(symbol: SymbolRecord): string {
  const name = idInFile(symbol.id, symbol.file);
  if (name === "default") return baseNameOf(symbol.file);
  return name.startsWith("default.") ? symbol.name : writtenNameOf(symbol);
}
