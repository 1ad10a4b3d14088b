import type { Site } from "../../../model/linked.ts";
import { access, sql, store, table } from "../../emit/data.ts";
import { arg, codeOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework, Rule } from "../../rule.ts";
import type { Node } from "../../sightings.ts";
import { HOLE, joined, plain, type Text } from "../../text.ts";
import { statement } from "./sql.ts";

const from = "drizzle-orm";

/** `db.query.users` knows a table by the name that its schema exports it under. */
const exportedAs = (name: string): Node => `drizzle ${name}`;

function nameOf(site: Site): Text[] {
  const own = textsOf(site.args[0]);
  if (site.name === "table")
    return joined([originsOf(site.receiver).flatMap(({ args }) => textsOf(args[0])), own], ".");
  if (!site.name.endsWith("Creator()")) return own;
  // A creator's function is given the name, and most often puts a prefix before it.
  const patterns = originsOf(site.callee).flatMap((call) => codeOf(arg(0)(call)).flatMap((f) => textsOf(f.returned)));
  const [before, after, ...more] = patterns.length === 1 ? (patterns[0] as Text).value.split(HOLE) : [];
  return after === undefined || more.length > 0 ? [plain(HOLE)] : joined([[plain(before ?? "")], own, [plain(after)]]);
}

const model: Emit<Site> = (site, program) =>
  table({ name: nameOf })(site, program).map((each) =>
    each.is === "table" && each.code ? { ...each, models: [site, exportedAs(each.code.name)] } : each,
  );

/** The table in the first argument, or the one that it is an `alias` of. */
const given = (site: Site): Node[] =>
  originsOf(arg(0)(site)).flatMap((call) => (/^alias(edTable)?$/.test(call.name) ? originsOf(arg(0)(call)) : call));

const queried = ({ paths }: Site): Node[] =>
  paths.flatMap((path) => /\.query\.(\w+)\.\w+$/.exec(path)?.[1] ?? []).map(exportedAs);

const connects = (product: string, drivers: string): Rule => ({
  id: "connect",
  call: "drizzle",
  from,
  on: new RegExp(`^drizzle-orm/(${drivers})\\.`),
  emit: store(product),
});

export const drizzle: Framework = {
  id: "drizzle",
  label: "Drizzle",
  docs: "https://orm.drizzle.team/docs/sql-schema-declaration",
  uses: [from],
  callbacks: "transaction",
  rules: [
    {
      id: "model",
      call: "pgTable mysqlTable sqliteTable pgTableCreator() mysqlTableCreator() sqliteTableCreator()",
      from,
      emit: model,
    },
    { id: "model", call: "table", from, on: /Schema\(\)\.table$/, emit: model },
    connects("PostgreSQL", "node-postgres|postgres-js|neon-\\w+|vercel-postgres|pglite"),
    connects("MySQL", "mysql2|planetscale-serverless"),
    connects("SQLite", "better-sqlite3|libsql|d1|bun-sqlite"),
    {
      id: "read",
      call: "from innerJoin leftJoin rightJoin fullJoin crossJoin $count",
      from,
      emit: access("reads", given),
    },
    { id: "read", call: "findMany findFirst", from, emit: access("reads", queried) },
    { id: "write", call: "insert update delete", from, emit: access("writes", given) },
    { id: "sql", call: "execute run all get", from, emit: sql(statement) },
  ],
};
