import type { Site } from "../../../model/linked.ts";
import { sql, store } from "../../emit/data.ts";
import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { runnableFile } from "../shared/conventions.ts";

const DRIVERS = new Map([
  ["mysql", "MySQL"],
  ["pgsql", "PostgreSQL"],
  ["sqlite", "SQLite"],
  ["sqlsrv", "SQL Server"],
  ["oci", "Oracle"],
]);

/** Of the data source's name only the driver is kept. */
const connection: Emit<Site> = (site, program) =>
  textsOf(arg(0, "dsn")(site)).flatMap(({ value }) => {
    const product = DRIVERS.get(value.split(":")[0] ?? "");
    return product ? store(product)(site, program) : [];
  });

export const pdo: Framework = {
  id: "pdo",
  label: "SQL",
  docs: "https://www.php.net/manual/en/class.pdo.php",
  rules: [
    { id: "connection", call: "PDO connect", from: "PDO", emit: connection },
    { id: "sql", call: "query prepare exec", from: "PDO", emit: sql(arg(0, "query", "statement")) },
  ],
};

const STATEMENTS = ["query", "prepare", "real_query", "multi_query", "execute_query"];
const FUNCTIONS = STATEMENTS.map((name) => `mysqli_${name}`);

export const mysqli: Framework = {
  id: "mysqli",
  label: "SQL",
  docs: "https://www.php.net/manual/en/class.mysqli.php",
  rules: [
    { id: "connection", call: "mysqli mysqli_connect", from: ["mysqli", "mysqli_connect"], emit: store("MySQL") },
    {
      id: "sql",
      call: STATEMENTS.join(" "),
      from: ["mysqli", "mysqli_connect", "mysqli_init"],
      emit: sql(arg(0, "query")),
    },
    { id: "sql", call: FUNCTIONS.join(" "), from: FUNCTIONS, emit: sql(arg(1, "query")) },
  ],
};

export const environment: Framework = {
  id: "php",
  label: "PHP",
  docs: "https://www.php.net/manual/en/function.getenv.php",
  rules: [runnableFile, { id: "env", call: "[] getenv", from: ["$_ENV", "getenv"], emit: setting(arg(0, "name")) }],
};
