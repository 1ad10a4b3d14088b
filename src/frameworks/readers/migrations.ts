import type { DocumentReader } from "../../model/documents.ts";
import { groundedIn } from "../../model/grounding.ts";
import type { SavedDetection } from "../saved-detections.ts";
import type { SchemaChange } from "../table-shapes.ts";
import { locatorOf, readOrWarn } from "./document.ts";
import { isSchemaFile } from "./migration-paths.ts";
import { changesInSql } from "./sql-schema.ts";
import { readScript } from "./sql-script.ts";

const RULE = "sql/migration@v1";

/** The half of a migration that undoes it, as the usual tools mark it. */
const UNDOING_FILE =
  /(^|[/._-])(down|rollback|revert|undo)\.sql$|\.undo\.[^/]*$|(^|\/)(U\d[^/]*__|(down|rollback|revert)\/)[^/]*\.sql$/i;
const UNDOING_PART =
  /^(--|#)[\s-]*(\+goose down|\+migrate down|migrate:down|down\s*$|\/\/\s*@undo|!downs|create above \/ drop below)[\s\S]*/im;

function changesInScript(file: string, reader: DocumentReader): SchemaChange[] {
  const text = reader.text(file).replace(UNDOING_PART, "");
  const { sql, flaw } = readScript(text);
  if (flaw) reader.warnAt(file, text, flaw);
  return changesInSql(sql, locatorOf(file, text));
}

/** What each SQL file does to the schema. */
export function readMigrations(files: string[], reader: DocumentReader): SavedDetection<"migration">[] {
  return files
    .filter((file) => !UNDOING_FILE.test(file))
    .map((file) => ({
      is: "migration",
      form: isSchemaFile(file) ? "schema" : "step",
      changes: readOrWarn(file, reader, () => changesInScript(file, reader)),
      at: { file, line: 1 },
      rule: RULE,
      technology: "SQL",
      grounding: groundedIn("ast", RULE),
      test: false,
    }));
}
