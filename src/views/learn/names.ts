import type { SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";

/** What an id adds to tell namesakes apart: `~6`, `~set`. A destructor's `~` opens its name, and is kept. */
const NAMESAKE_MARK = /(?<=[^.])~[^.]+/g;

/** A symbol's name as the source has it: `Module.get` for `Module.get~6`. */
export const writtenNameOf = ({ id, file }: Pick<SymbolRecord, "id" | "file">): string =>
  qualifiedNameOf(id, file).replace(NAMESAKE_MARK, "");
