import type { Site, TracedValues } from "../../../model/linked.ts";
import { isSite, type Node, placeOf } from "../../detections.ts";
import { access, sql, store, table } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { arg, chainOf, codeOf, itemsOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Emit, Framework, Rule } from "../../rule.ts";
import { HOLE, joined, plain, type Text } from "../../text.ts";
import type { ModelColumn } from "../shared/columns.ts";
import { entryOf } from "../shared/conventions.ts";
import { modifierOf } from "../shared/migrations.ts";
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

/** The column in `users.id` or `table.id`, by its key. */
const keysIn = (term: TracedValues): string[] =>
  itemsOf(term).flatMap(({ paths }) => /\.(\w+)$/.exec(paths[0] ?? "")?.[1] ?? []);

/** An argument, or what it returns if it is a function. */
const resultOf = (term: TracedValues = []): TracedValues => term.flatMap((each) => each.code?.returned ?? each);

function columnsOf(site: Site): ModelColumn[] {
  const constraints = originsOf(
    itemsOf(resultOf(site.args[2])).flatMap((each) => each.entries?.flatMap(([, value]) => value) ?? each),
  );
  const keys = constraints
    .filter(({ name }) => name === "primaryKey")
    .flatMap(({ args }) => keysIn([...entryOf(args.flat(), "columns"), ...args.flat()]));
  return resultOf(site.args[1])
    .flatMap(({ entries = [] }) => entries)
    .flatMap(([key, value]) =>
      originsOf(value)
        .slice(0, 1)
        .map((last): ModelColumn => {
          const chain = chainOf(last);
          const [head, target] = [chain.at(-1) as Site, resultOf(modifierOf(chain, "references")?.args[0])];
          const named = stringOf(head.args[0]);
          return {
            name: named ?? key,
            conventional: !named,
            type: /^\w+$/.test(head.name) ? head.name : undefined,
            nullable: !modifierOf(chain, "notNull"),
            primaryKey: keys.includes(key) || !!modifierOf(chain, "primaryKey"),
            references: target.length > 0 ? { models: originsOf(target) } : undefined,
            at: placeOf(head),
          };
        }),
    );
}

const model: Emit<Site> = (site, program) =>
  table({ name: nameOf, columns: columnsOf })(site, program).map((each) =>
    each.is === "table" && each.code ? { ...each, models: [site, exportedAs(each.code.name)] } : each,
  );

/** The table in the first argument, or the one that it is an `alias` of. */
const given = (site: Site): Node[] =>
  originsOf(arg(0)(site)).flatMap((call) => (/^alias(edTable)?$/.test(call.name) ? originsOf(arg(0)(call)) : call));

const queried = ({ paths }: Site): Node[] =>
  paths.flatMap((path) => /\.query\.(\w+)\.\w+$/.exec(path)?.[1] ?? []).map(exportedAs);

const query = queriesOn((node) => isSite(node) && /table(Creator\(\))?$/i.test(node.name));

/** A subquery was read where it was made. */
const isQuery = (site: Site): boolean => arg(0)(site).length > 0 && originsOf(arg(0)(site)).length === 0;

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
    query({
      id: "read",
      call: "from innerJoin leftJoin rightJoin fullJoin crossJoin $count",
      from,
      mode: "reads",
      models: given,
      isQuery,
    }),
    { id: "read", call: "findMany findFirst", from, emit: access("reads", queried) },
    query({ id: "write", call: "insert update delete", from, mode: "writes", models: given, isQuery }),
    { id: "sql", call: "execute run all get", from, emit: sql(statement) },
  ],
};
