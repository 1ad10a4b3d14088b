import type { Code, Site } from "../../../model/linked.ts";
import type { Actor, Detection } from "../../detections.ts";
import { accessByName, sql } from "../../emit/data.ts";
import { arg, argsFrom } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { propertyOf } from "./properties.ts";

const PRODUCTS = new Map([
  ["postgresql", "PostgreSQL"],
  ["mysql", "MySQL"],
  ["mariadb", "MySQL"],
  ["sqlserver", "SQL Server"],
  ["oracle", "Oracle"],
  ["sqlite", "SQLite"],
  ["clickhouse", "ClickHouse"],
]);

/** Of an address only the driver's name is kept. */
function storeAt(url: string, by: Actor): Detection[] {
  const product = PRODUCTS.get(/\b(?:jdbc|r2dbc):(\w+):/.exec(url)?.[1] ?? "");
  return product ? [{ is: "store", product, by }] : [];
}

const connection = (site: Site): Detection[] => textsOf(site.args[0]).flatMap(({ value }) => storeAt(value, site));

const from = ["java.sql", "javax.sql"];

export const jdbc: Framework = {
  id: "jdbc",
  label: "SQL",
  docs: "https://docs.oracle.com/en/java/javase/21/docs/api/java.sql/java/sql/package-summary.html",
  uses: [...from, "com.zaxxer.hikari"],
  rules: [
    {
      id: "connection",
      call: "getConnection setJdbcUrl",
      from: ["java.sql.DriverManager", "com.zaxxer.hikari"],
      emit: connection,
    },
    {
      id: "sql",
      call: "prepareStatement prepareCall execute executeQuery executeUpdate executeLargeUpdate addBatch",
      from: [...from, "com.zaxxer.hikari"],
      on: /(Connection|Statement)\(\)\.\w+$/,
      emit: sql(arg(0)),
    },
  ],
};

const SPRING = ["org.springframework.jdbc", "org.springframework.r2dbc"];

function configuredStore(application: Code): Detection[] {
  const url = propertyOf(application.file, "spring.datasource.url", "spring.r2dbc.url");
  return url ? storeAt(url.value, application).map((each) => ({ ...each, at: url.at })) : [];
}

export const springJdbc: Framework = {
  id: "spring-jdbc",
  label: "SQL",
  docs: "https://docs.spring.io/spring-framework/reference/data-access/jdbc/core.html",
  uses: [...SPRING, "org.springframework.boot"],
  callbacks: "update",
  rules: [
    {
      id: "connection",
      symbol: (code) =>
        code.kind === "class" && annotationsOf(code, "SpringBootApplication", "org.springframework.boot").length > 0,
      emit: configuredStore,
    },
    {
      id: "sql",
      call: "query queryForObject queryForList queryForMap queryForRowSet queryForStream update execute sql batchUpdate",
      from: SPRING,
      on: /(Template|Operations|Client|Client\.create)\(\)\.\w+$/,
      emit: sql(arg(0)),
    },
    { id: "sql", call: "prepareStatement", from: SPRING, on: /\.update\(…\)\.\w+$/, emit: sql(arg(0)) },
    { id: "write", call: "withTableName", from: SPRING, emit: accessByName("writes", argsFrom(0)) },
  ],
};
