import { sql, store } from "../../emit/data.ts";
import { lacksDefault, setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { runnableFile } from "../shared/conventions.ts";

export const pg: Framework = {
  id: "ruby-pg",
  label: "SQL",
  docs: "https://github.com/ged/ruby-pg",
  callbacks: "connect open transaction",
  rules: [
    { id: "connection", call: "connect new open", from: ["PG.connect", "PG.Connection"], emit: store("PostgreSQL") },
    { id: "sql", call: "exec exec_params async_exec sync_exec query send_query", from: "PG", emit: sql(arg(0)) },
    { id: "sql", call: "prepare", from: "PG", emit: sql(arg(1)) },
  ],
};

export const mysql2: Framework = {
  id: "ruby-mysql2",
  label: "SQL",
  docs: "https://github.com/brianmario/mysql2",
  rules: [
    { id: "connection", call: "new", from: "Mysql2.Client", emit: store("MySQL") },
    { id: "sql", call: "query prepare", from: "Mysql2.Client", emit: sql(arg(0)) },
  ],
};

export const sqlite3: Framework = {
  id: "ruby-sqlite3",
  label: "SQL",
  docs: "https://github.com/sparklemotion/sqlite3-ruby",
  callbacks: "new open transaction",
  rules: [
    { id: "connection", call: "new open", from: "SQLite3.Database", emit: store("SQLite") },
    {
      id: "sql",
      call: "execute execute2 execute_batch query prepare get_first_row get_first_value",
      from: "SQLite3.Database",
      // A prepared statement is given values.
      where: ({ paths }) => !paths.some((path) => path.includes(".prepare(")),
      emit: sql(arg(0)),
    },
  ],
};

export const redis: Framework = {
  id: "ruby-redis",
  label: "Redis",
  docs: "https://github.com/redis/redis-rb",
  rules: [{ id: "connection", call: "new", from: "Redis.new", emit: store("Redis") }],
};

export const environment: Framework = {
  id: "ruby",
  label: "Ruby",
  docs: "https://docs.ruby-lang.org/en/master/ENV.html",
  rules: [
    runnableFile,
    {
      id: "env",
      call: "[] fetch key? has_key? include?",
      from: "ENV",
      on: /^ENV(\.[\w?]+)?$/,
      emit: setting(arg(0), (site) => site.name === "fetch" && lacksDefault(site)),
    },
  ],
};
