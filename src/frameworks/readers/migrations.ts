import { by } from "../../model/collections.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { groundedIn } from "../../model/grounding.ts";
import { tableKey } from "../../model/services.ts";
import type { Seen } from "../seen.ts";
import { plain } from "../text.ts";
import { readOrWarn } from "./document.ts";
import { type SqlTable, tablesInSql } from "./sql.ts";
import { readScript } from "./sql-script.ts";

const RULE = "sql/migration@v1";

/** The half of a migration that undoes it, as the usual tools mark it. */
const UNDOING_FILE = /(^|[/._-])(down|rollback|revert|undo)\.sql$|\.undo\.[^/]*$|(^|\/)U\d[^/]*__[^/]*\.sql$/i;
const UNDOING_PART = /^--\s*(\+goose down|\+migrate down|migrate:down|down\s*$|\/\/\s*@undo)[\s\S]*/im;

/** `V2` comes before `V10`. */
const inRunOrder = by<string>((path) => path.replace(/\d+/g, (digits) => digits.padStart(20, "0")));

function tablesInScript(file: string, text: string, reader: DocumentReader): SqlTable[] {
  const { sql, flaw } = readScript(text);
  if (flaw) reader.warnAt(file, text, flaw);
  return tablesInSql(sql);
}

/** The tables that stand once every SQL file has run. A file can only drop what one in its own set created. */
export function readMigrations(files: string[], reader: DocumentReader): Seen<"table">[] {
  const standing = new Map<string, Seen<"table">>();
  for (const file of files.filter((path) => !UNDOING_FILE.test(path)).sort(inRunOrder)) {
    const text = reader.text(file).replace(UNDOING_PART, "");
    const set = /^.*migrat\w*\//i.exec(file)?.[0] ?? file;
    let [line, counted] = [1, 0];
    for (const { action, name, offset } of readOrWarn(file, reader, () => tablesInScript(file, text, reader))) {
      const key = `${set}\0${tableKey(name)}`;
      if (action === "drops") standing.delete(key);
      if (action !== "creates" || standing.has(key)) continue;
      for (; counted < offset; counted++) if (text[counted] === "\n") line++;
      const grounding = groundedIn("ast", RULE);
      standing.set(key, {
        is: "table",
        name: plain(name),
        at: { file, line },
        rule: RULE,
        technology: "SQL",
        grounding,
        test: false,
      });
    }
  }
  return [...standing.values()];
}
