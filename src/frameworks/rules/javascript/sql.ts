import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Detection, TableAccess } from "../../detections.ts";
import { accessByName, sql, store } from "../../emit/data.ts";
import { arg, chainOf, originsOf, type Pick, property } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Emit, Framework, Rule } from "../../rule.ts";
import { edited } from "../../text.ts";
import { knexMigration } from "./knex-migrations.ts";

const DIALECTS: [RegExp, string][] = [
  [/^(pg|postgres(ql)?)$/, "PostgreSQL"],
  [/^(mysql2?|mariadb)$/, "MySQL"],
  [/^(better-)?sqlite3?$/, "SQLite"],
  [/^(mssql|sqlserver)$/, "SQL Server"],
  [/^oracle(db)?$/, "Oracle"],
  [/^cockroachdb$/, "CockroachDB"],
  [/^mongodb$/, "MongoDB"],
];

/** The product that a library's settings mean by a word such as `pg`. */
export const productNamed = (dialect = ""): string | undefined =>
  DIALECTS.find(([pattern]) => pattern.test(dialect))?.[1];

/** The call connects to the product that one of its settings names. */
export const storeNamed =
  (dialect: Pick): Emit<Site> =>
  (site, program) => {
    const product = productNamed(stringOf(dialect(site)));
    return product ? store(product)(site, program) : [];
  };

/** The first argument: a text, an object that holds one, or a template with a tag such as `sql`. */
export const statement = (site: Site): TracedValues =>
  arg(0)(site).flatMap((each) => {
    if (each.entries) return [...each.member("text"), ...each.member("sql")];
    return originsOf([each]).find(({ name }) => /^(sql|SQL|sql-template-(tag|strings))$/.test(name))?.args[0] ?? each;
  });

interface Driver {
  from: string[];
  product: string;
  connects: string;
  queries: string;
  callbacks?: string;
}

const driver = (id: string, docs: string, { from, product, connects, queries, callbacks }: Driver): Framework => ({
  id,
  label: id,
  docs,
  uses: from,
  callbacks,
  rules: [
    { id: "connect", call: connects, from, emit: store(product) },
    { id: "sql", call: queries, from, evenUntraced: true, emit: sql(statement) },
  ],
});

const JOINS = "join innerJoin leftJoin leftOuterJoin rightJoin rightOuterJoin fullOuterJoin crossJoin";
const KNEX_ROOT = "knex() Knex() Transaction() transaction(…)";
const KNEX_WRITES = "insert update del delete truncate increment decrement upsert";

/** `users as u` is the table `users`. */
const knexTable = (mode: TableAccess["mode"], named: Site): Detection[] =>
  accessByName(mode, (site) =>
    textsOf(site.args[0]?.filter(({ code, calls }) => !code && calls.length === 0)).map((text) =>
      edited(text, (value) => value.replace(/\s+as\s.*/i, "")),
    ),
  )(named, named.file.program);

/** The call in a builder's chain that names its table. */
const subjectOf = (site: Site): Site | undefined =>
  chainOf(site).find(({ name, args }) => args.length > 0 && `${KNEX_ROOT} from into table`.split(" ").includes(name));

const writesIn = (site: Site): Site[] =>
  (site.owner ?? site.file).sites.filter(({ name }) => KNEX_WRITES.split(" ").includes(name));

const knexRules: Rule[] = [
  { id: "table", file: /(^|\/)migrations\//, emit: knexMigration },
  { id: "connect", call: "knex", from: "knex", emit: storeNamed(property(arg(0), "client")) },
  { id: "sql", call: "raw", from: "knex", emit: sql(arg(0)) },
  { id: "read", call: JOINS, from: "knex", emit: (site) => knexTable("reads", site) },
  {
    id: "read",
    call: `${KNEX_ROOT} from table`,
    from: "knex",
    on: /^(?!.*\.schema\b)/,
    where: (site) =>
      !writesIn(site).some((write) => subjectOf(write)?.key === site.key || chainOf(site).includes(write)),
    emit: (site) => knexTable("reads", site),
  },
  {
    id: "write",
    call: `${KNEX_WRITES} into from`,
    from: "knex",
    where: (site) => chainOf(site).some(({ name }) => KNEX_WRITES.split(" ").includes(name)),
    emit: (site) => [subjectOf(site) ?? []].flat().flatMap((named) => knexTable("writes", named)),
  },
];

export const sqlDrivers: Framework[] = [
  driver("pg", "https://node-postgres.com/features/queries", {
    from: ["pg", "pg-pool", "@vercel/postgres", "@neondatabase/serverless"],
    product: "PostgreSQL",
    connects: "Pool Client pg-pool createPool neon",
    queries: "query sql neon()",
    callbacks: "connect:2",
  }),
  driver("pg-promise", "https://github.com/vitaly-t/pg-promise#readme", {
    from: ["pg-promise"],
    product: "PostgreSQL",
    connects: "pg-promise()",
    queries: "query any none one oneOrNone many manyOrNone result",
    callbacks: "tx task",
  }),
  driver("postgres", "https://github.com/porsager/postgres#queries", {
    from: ["postgres"],
    product: "PostgreSQL",
    connects: "postgres",
    queries: "postgres() Sql() begin(…) unsafe",
    callbacks: "begin",
  }),
  driver("mysql", "https://sidorares.github.io/node-mysql2/docs", {
    from: ["mysql", "mysql2", "mariadb"],
    product: "MySQL",
    connects: "createConnection createPool",
    queries: "query execute prepare",
    callbacks: "getConnection:2",
  }),
  driver("sqlite", "https://github.com/WiseLibs/better-sqlite3/blob/master/docs/api.md", {
    from: ["better-sqlite3", "sqlite3", "sqlite", "node:sqlite", "bun:sqlite"],
    product: "SQLite",
    connects: "better-sqlite3 Database DatabaseSync open",
    queries: "prepare exec query",
  }),
  {
    id: "sqlite",
    label: "sqlite",
    docs: "https://github.com/TryGhost/node-sqlite3/wiki/API",
    uses: ["sqlite3", "sqlite", "bun:sqlite"],
    // A prepared statement has methods of the same names, which take its values.
    rules: [
      {
        id: "sql",
        call: "run get all each",
        from: ["sqlite3", "sqlite", "bun:sqlite"],
        on: /(Database|open)\(\)\.\w+$/,
        emit: sql(statement),
      },
    ],
  },
  driver("mssql", "https://github.com/tediousjs/node-mssql", {
    from: ["mssql"],
    product: "SQL Server",
    connects: "connect ConnectionPool",
    queries: "query batch",
  }),
  {
    id: "knex",
    label: "Knex",
    docs: "https://knexjs.org/guide/query-builder.html",
    uses: ["knex"],
    callbacks: "transaction",
    rules: knexRules,
  },
];
