import { graphOf } from "./repository.ts";
import { sortedRelationsOf } from "./services.ts";

/** `id int key`, `name text?` where it may be null, `owner_id -> users`, and `~` before a name that is only conventional. */
function describeColumn({ name, type, nullable, primaryKey, references, conventional }) {
  const target = references && `-> ${references.table.replace("table:", "")}`;
  const typed = `${type ?? ""}${nullable ? "?" : ""}`;
  return [`${conventional ? "~" : ""}${name}`, typed, primaryKey && "key", target].filter(Boolean).join(" ");
}

/** Each table's columns in one line, by the table's name. */
export async function columnsOf(files) {
  const tables = (await graphOf(files)).entities.filter(({ kind }) => kind === "table");
  return Object.fromEntries(tables.map(({ name, columns = [] }) => [name, columns.map(describeColumn).join(", ")]));
}

/** `repo.py#Repo.all untraced select({})` for each query whose table is not on the map. */
export const looseQueriesOf = async (files) =>
  (await graphOf(files)).looseEnds
    .filter(({ kind }) => kind === "table")
    .map(({ from, reason, text }) => `${from} ${reason} ${text}`);

/** Who reads and writes what, without the files and the tiers. */
export const touchesOf = async (files) =>
  (await sortedRelationsOf("reads writes", files)).map((line) => line.replace(/^\S+#| \(.*/g, "")).sort();
