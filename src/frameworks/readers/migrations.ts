import type { Tree } from "../../model/adapter.ts";
import { by } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { groundedIn } from "../../model/grounding.ts";
import { tableKey } from "../../model/services.ts";
import type { Seen } from "../sightings.ts";
import { plain } from "../text.ts";
import { readOrWarn } from "./document.ts";
import { tablesInSql } from "./sql.ts";

const RULE = "sql/migration@v1";

/** The half of a migration that undoes it, as the usual tools mark it. */
const UNDOING_FILE = /(^|[/._-])(down|rollback|revert|undo)\.sql$|\.undo\.[^/]*$|(^|\/)U\d[^/]*__[^/]*\.sql$/i;
const UNDOING_PART = /^--\s*(\+goose down|\+migrate down|migrate:down|down\s*$|\/\/\s*@undo)[\s\S]*/im;

/** `V2` comes before `V10`. */
const inRunOrder = by<string>((path) => path.replace(/\d+/g, (digits) => digits.padStart(20, "0")));

/** The tables that stand once every SQL file has run. A file can only drop what one in its own set created. */
export function readMigrations(files: string[], tree: Tree, warnings: Graph["warnings"] = []): Seen<"table">[] {
  const standing = new Map<string, Seen<"table">>();
  for (const file of files.filter((path) => !UNDOING_FILE.test(path)).sort(inRunOrder)) {
    const text = (tree.text(file) ?? "").replace(UNDOING_PART, "");
    const set = /^.*migrat\w*\//i.exec(file)?.[0] ?? file;
    let [line, counted] = [1, 0];
    for (const { action, name, offset } of readOrWarn(file, warnings, () => tablesInSql(text))) {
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
