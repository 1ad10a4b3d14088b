import { accessByName, sql, store } from "../../emit/data.ts";
import { arg } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework, Rule } from "../../rule.ts";
import { joined } from "../../text.ts";
import { alsoSupplied } from "./picks.ts";

const DIALECTS: [start: RegExp, product: string][] = [
  [/^(postgres|postgis)/, "PostgreSQL"],
  [/^(mysql|mariadb)/, "MySQL"],
  [/^(sqlite|spatialite)/, "SQLite"],
  [/^mssql/, "SQL Server"],
  [/^oracle/, "Oracle"],
];

/** The product that a database URL or a backend's name starts with. */
export const databaseIn = (text: string): string | undefined => DIALECTS.find(([start]) => start.test(text))?.[1];

const CONNECTS =
  "connect create_pool ConnectionPool AsyncConnectionPool SimpleConnectionPool ThreadedConnectionPool MySQLConnectionPool";

const driver = (
  id: string,
  product: string,
  from: string[],
  docs: string,
  statements = "",
  more: Rule[] = [],
): Framework => ({
  id,
  label: "SQL",
  docs,
  uses: from,
  rules: [
    { id: "connection", call: CONNECTS, from, emit: store(product) },
    ...alsoSupplied({
      id: "sql",
      call: `execute executemany ${statements}`,
      from,
      emit: sql(arg(0, "query", "sql", "operation", "command")),
    }),
    { id: "sql", call: "execute_values execute_batch", from, emit: sql(arg(1, "sql")) },
    ...more,
  ],
});

/** asyncpg's bulk copies name their table. */
const copy = (mode: "reads" | "writes", call: string): Rule => ({
  id: "copy",
  call,
  from: "asyncpg",
  emit: accessByName(mode, (site) => {
    const parts = [site.option("schema_name"), arg(0, "table_name")(site)].filter((part) => part.length > 0);
    return joined(
      parts.map((part) => textsOf(part)),
      ".",
    );
  }),
});

export const drivers: Framework[] = [
  driver(
    "sqlite3",
    "SQLite",
    ["sqlite3", "aiosqlite"],
    "https://docs.python.org/3/library/sqlite3.html",
    "executescript",
  ),
  driver(
    "psycopg",
    "PostgreSQL",
    ["psycopg", "psycopg2", "psycopg_pool"],
    "https://www.psycopg.org/psycopg3/docs/api/cursors.html",
    "stream copy copy_expert",
    [
      { id: "copy", call: "copy_from", from: "psycopg2", emit: accessByName("writes", arg(1, "table")) },
      { id: "copy", call: "copy_to", from: "psycopg2", emit: accessByName("reads", arg(1, "table")) },
    ],
  ),
  driver(
    "asyncpg",
    "PostgreSQL",
    ["asyncpg"],
    "https://magicstack.github.io/asyncpg/current/api/",
    "fetch fetchrow fetchval fetchmany prepare cursor copy_from_query",
    [copy("reads", "copy_from_table"), copy("writes", "copy_to_table copy_records_to_table")],
  ),
  driver(
    "pymysql",
    "MySQL",
    ["pymysql", "aiomysql", "MySQLdb", "mysql"],
    "https://pymysql.readthedocs.io/en/latest/modules/cursors.html",
    "query",
  ),
  {
    id: "pymongo",
    label: "PyMongo",
    docs: "https://pymongo.readthedocs.io/en/stable/api/pymongo/mongo_client.html",
    uses: ["pymongo", "motor"],
    rules: [
      {
        id: "connection",
        call: "MongoClient AsyncMongoClient AsyncIOMotorClient",
        from: ["pymongo", "motor"],
        emit: store("MongoDB"),
      },
    ],
  },
];
