import type { Site } from "../../../model/linked.ts";
import { sql, store } from "../../emit/data.ts";
import { arg } from "../../picks.ts";
import type { Framework, Rule } from "../../rule.ts";

const sqlxConnects = (product: string, prefix: string): Rule => ({
  id: "connect",
  call: "connect connect_with connect_lazy connect_lazy_with",
  from: "sqlx",
  on: new RegExp(`\\.${prefix}(Pool|Connection|Connect)`),
  emit: store(product),
});

/** The macro `query_as!` takes a type before its text. The function of that name takes the text alone. */
const typedText = (site: Site): Site["args"][number] | undefined => site.args[site.args.length > 1 ? 1 : 0];

const sqlx: Framework = {
  id: "sqlx",
  label: "SQLx",
  docs: "https://docs.rs/sqlx/latest/sqlx/",
  uses: ["sqlx"],
  rules: [
    sqlxConnects("PostgreSQL", "Pg"),
    sqlxConnects("MySQL", "MySql"),
    sqlxConnects("SQLite", "Sqlite"),
    {
      id: "sql",
      call: "query query_with query_as_with query_scalar query_unchecked query_scalar_unchecked raw_sql",
      from: "sqlx",
      emit: sql(arg(0)),
    },
    { id: "sql", call: "query_as query_as_unchecked", from: "sqlx", emit: sql(typedText) },
    {
      id: "sql",
      call: "execute fetch fetch_all fetch_one fetch_optional",
      from: "sqlx",
      // A query has methods of the same names, which take the pool.
      on: /(Pool|Connection)\(\)\.\w+$/,
      where: (site) => arg(0)(site).every(({ calls }) => calls.length === 0),
      emit: sql(arg(0)),
    },
    { id: "sql", call: "new", from: "sqlx", on: /\.QueryBuilder\.new$/, emit: sql(arg(0)) },
  ],
};

/** A prepared statement has methods of the same names, which take its values. */
const onConnection = /^(?!.*\.(prepare\w*|Statement|CachedStatement)\(\))/;

const rusqlite: Framework = {
  id: "rusqlite",
  label: "rusqlite",
  docs: "https://docs.rs/rusqlite/latest/rusqlite/struct.Connection.html",
  uses: ["rusqlite"],
  rules: [
    { id: "connect", call: "open open_with_flags open_in_memory", from: "rusqlite.Connection", emit: store("SQLite") },
    {
      id: "sql",
      call: "execute execute_batch prepare prepare_cached query_row query_one query_row_and_then",
      from: "rusqlite",
      on: onConnection,
      emit: sql(arg(0)),
    },
  ],
};

const POSTGRES = ["tokio_postgres", "postgres", "deadpool_postgres"];

const postgres: Framework = {
  id: "tokio-postgres",
  label: "tokio-postgres",
  docs: "https://docs.rs/tokio-postgres/latest/tokio_postgres/struct.Client.html",
  uses: POSTGRES,
  rules: [
    { id: "connect", call: "connect create_pool", from: POSTGRES, emit: store("PostgreSQL") },
    {
      id: "sql",
      call: "query query_one query_opt query_raw execute batch_execute simple_query prepare prepare_typed prepare_cached",
      from: POSTGRES,
      // A statement that was prepared has been read there.
      where: (site) => !arg(0)(site).some(({ calls }) => calls.at(-1)?.name.startsWith("prepare")),
      emit: sql(arg(0)),
    },
  ],
};

export const sqlDrivers: Framework[] = [sqlx, rusqlite, postgres];
