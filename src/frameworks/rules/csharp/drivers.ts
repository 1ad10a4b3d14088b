import { sql, store } from "../../emit/data.ts";
import { globPattern, listens, publishes } from "../../emit/messages.ts";
import { arg, either, handler, option } from "../../picks.ts";
import type { Framework, Rule } from "../../rule.ts";
import { withAsync } from "./attributes.ts";

/** Each driver's namespaces, what its classes start with, and the product that it talks to. */
const DRIVERS: [from: string[], prefix: string, product: string][] = [
  [["Npgsql"], "Npgsql", "PostgreSQL"],
  [["Microsoft.Data.SqlClient", "System.Data.SqlClient"], "Sql", "SQL Server"],
  [["Microsoft.Data.Sqlite"], "Sqlite", "SQLite"],
  [["System.Data.SQLite"], "SQLite", "SQLite"],
  [["MySqlConnector", "MySql.Data"], "MySql", "MySQL"],
  [["Oracle.ManagedDataAccess"], "Oracle", "Oracle"],
];

const CONNECTIONS = ["System.Data", ...DRIVERS.flatMap(([from]) => from)];
const commandText = sql(either(option("CommandText"), arg(0, "cmdText", "commandText")));

export const adoNet: Framework = {
  id: "ado-net",
  label: "SQL",
  docs: "https://learn.microsoft.com/dotnet/framework/data/adonet/executing-a-command",
  uses: CONNECTIONS,
  rules: [
    ...DRIVERS.flatMap(([from, prefix, product]): Rule[] => [
      { id: "connection", call: `${prefix}Connection ${prefix}DataSourceBuilder`, from, emit: store(product) },
      { id: "sql", call: `${prefix}Command ${prefix}BatchCommand ${prefix}DataAdapter`, from, emit: commandText },
    ]),
    { id: "connection", call: "Create", from: "Npgsql.NpgsqlDataSource", emit: store("PostgreSQL") },
    { id: "sql", call: "CommandText CreateCommand", from: CONNECTIONS, emit: commandText },
  ],
};

export const dapper: Framework = {
  id: "dapper",
  label: "SQL",
  docs: "https://github.com/DapperLib/Dapper#readme",
  uses: ["Dapper"],
  rules: [
    {
      id: "sql",
      call: withAsync(
        "Query QueryFirst QueryFirstOrDefault QuerySingle QuerySingleOrDefault QueryMultiple Execute ExecuteScalar ExecuteReader",
      ),
      // The connection's type may be named in another file, but only one that opens Dapper sees its methods.
      from: ["Dapper", "DbContext", ...CONNECTIONS],
      on: /Connection(Async)?\(\)\.\w+$/,
      where: ({ file }) => file.imports.includes("Dapper"),
      emit: sql(arg(0, "sql")),
    },
  ],
};

const REDIS = "StackExchange.Redis";
const onSubscriber = /(Subscriber|Database)\(\)\.\w+$/;

export const redis: Framework = {
  id: "stackexchange-redis",
  label: "StackExchange.Redis",
  docs: "https://stackexchange.github.io/StackExchange.Redis/Basics",
  uses: [REDIS],
  rules: [
    { id: "connection", call: withAsync("Connect"), from: `${REDIS}.ConnectionMultiplexer`, emit: store("Redis") },
    { id: "connection", call: "GetDatabase", from: REDIS, on: /ConnectionMultiplexer\(\)\.\w+$/, emit: store("Redis") },
    {
      id: "publish",
      call: withAsync("Publish"),
      from: REDIS,
      on: onSubscriber,
      emit: publishes("Redis", { channel: arg(0, "channel") }),
    },
    {
      id: "listen",
      call: withAsync("Subscribe"),
      from: REDIS,
      on: onSubscriber,
      emit: listens("Redis", { channel: arg(0, "channel"), handler: handler(arg(1, "handler")), pattern: globPattern }),
    },
  ],
};
