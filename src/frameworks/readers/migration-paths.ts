import { baseNameOf, folderOf } from "../../model/paths.ts";

// Tools that run migrations are told where those are by their own settings. The paths say nearly as much.

const DIALECT =
  "postgres(?:ql)?|pgsql|pg|mysql|mariadb|sqlite3?|mssql|sqlserver|oracle|h2|hsqldb|clickhouse|cockroach(?:db)?|cassandra";
const DIALECT_FOLDER = new RegExp(`(?<=^|/)(?:(?:[^/]*[._-])?(${DIALECT})(?:[._-][^/]*)?|common)/`, "i");
const DIALECT_INFIX = new RegExp(`\\.(${DIALECT})\\.`, "i");
const DIALECT_WORD = new RegExp(`(?:^|[._-])(${DIALECT})[._-]`, "i");
const MIGRATIONS_FOLDER = /^((?:.*\/)?)(?:[^/]*migrat[^/]*|versions|evolutions|changelogs?)\/(.*)$/i;
const NUMBERED = /^((?:.*?\/)??)((?:(?:v?\d[\d._-]*|\d{8}[^/]*)\/)+[^/]*|(?:v?\d|R__)[^/]*)$/i;
const SCHEMA_NAME = /(^|[._-])(latest|schema|structure|full|current|dump|baseline)[._-]/i;

/** A file that holds the whole schema, as apart from one step towards it. */
export const isSchemaFile = (path: string): boolean => SCHEMA_NAME.test(baseNameOf(path)) && !NUMBERED.test(path);

export interface MigrationPlace {
  /** Equal for the files that build one database. */
  history: string;
  /** Without one, the file runs in every dialect of its history. */
  dialect?: string;
  /** Sorts them in the order that they run in. */
  order: string;
}

/** `V2` comes before `V2.1`, and that before `V10`. Flyway looks at no folder, and runs the repeatable ones last. */
function orderOf(path: string): string {
  const name = baseNameOf(path);
  const counting = /^V\d.*__/.test(name) ? name : name.startsWith("R__") ? `~${name}` : path;
  return counting.replace("__", " ").replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}

export function placeOfMigration(path: string): MigrationPlace {
  const isSchema = isSchemaFile(path);
  const named = (isSchema ? DIALECT_WORD : DIALECT_INFIX).exec(baseNameOf(path));
  const dialect = (DIALECT_FOLDER.exec(path)?.[1] ?? named?.[1])?.toLowerCase();
  const plain = path.replace(DIALECT_FOLDER, (folder) => (/migrat/i.test(folder) ? "migrations/" : ""));
  const [, root, rest = plain] = MIGRATIONS_FOLDER.exec(plain) ?? NUMBERED.exec(plain) ?? [];
  const beside = isSchema || /migrat/i.test(baseNameOf(plain)) ? folderOf(plain).replace(/(^|\/)schema$/, "") : plain;
  return { history: root?.replace(/\/$/, "") ?? beside, dialect, order: orderOf(rest) };
}

/** Each item after those that it depends on, and otherwise in the order given. A loop is cut where it closes. */
export function inDependencyOrder<T>(items: T[], dependenciesOf: (item: T) => T[]): T[] {
  const [done, entered] = [new Set<T>(), new Set<T>()];
  const pending = items.toReversed();
  for (let item = pending.at(-1); item !== undefined; item = pending.at(-1)) {
    if (entered.has(item)) done.add(pending.pop() as T);
    else {
      entered.add(item);
      pending.push(
        ...dependenciesOf(item)
          .filter((each) => !entered.has(each))
          .toReversed(),
      );
    }
  }
  return [...done];
}
