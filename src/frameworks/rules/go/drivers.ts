import type { LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { accessByName, sql, store } from "../../emit/data.ts";
import { arg, codeOf } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, namesOf, type Rule } from "../../rule.ts";
import { HOLE, isWhole, joined, plain } from "../../text.ts";
import { SQLX } from "./packages.ts";

const [SQL, PGX] = ["database/sql", "github.com/jackc/pgx"];

const DRIVERS: [name: RegExp, product: string][] = [
  [/^(postgres|pgx)/, "PostgreSQL"],
  [/^mysql$/, "MySQL"],
  [/^sqlite/, "SQLite"],
  [/^(sqlserver|mssql)$/, "SQL Server"],
  [/^(oracle|godror)$/, "Oracle"],
  [/^clickhouse$/, "ClickHouse"],
];

const productsOf = (driver: string): string[] =>
  DRIVERS.flatMap(([name, product]) => (name.test(driver) ? product : []));

/** The call connects to the product that a driver's name stands for. */
export const connects =
  (driver: (site: Site) => string | undefined): Emit<Site> =>
  (site, program) =>
    productsOf(driver(site) ?? "").flatMap((product) => store(product)(site, program));

/** A program that supports several databases picks the driver's name, often in the code that calls a wrapper. */
const byName: Emit<Site> = (matched) =>
  settledTexts(matched, (site) => textsOf(arg(0)(site)), isWhole).flatMap(({ site, text: { value, fallbacks } }) =>
    productsOf(value).map((product): Detection => ({ is: "store", product, by: site, fallbacks })),
  );

const STATEMENTS = "Exec Query QueryRow Prepare";
const SQLX_STATEMENTS = `${STATEMENTS} MustExec Queryx QueryRowx Preparex PrepareNamed NamedExec NamedQuery`;

/** A prepared statement has the same methods, and takes values where the others take SQL. */
const takesSql = ({ paths }: Site): boolean => !paths.some((path) => /\.(Prepare\w*|\w*Stmt\w*)\(\)/.test(path));

/** Each method has a twin that takes a context first, and the package's function takes the database before the rest. */
const statements = (from: string, names: string, position: number): Rule => ({
  id: "sql",
  call: `${names} ${names.replace(/\w+/g, "$&Context")}`,
  from,
  where: takesSql,
  emit: sql(
    (site) =>
      site.args[position + Number(site.name.endsWith("Context")) + Number(site.paths.includes(`${from}.${site.name}`))],
  ),
});

const THROUGH_INTERFACES = new Set(namesOf(`${STATEMENTS} ${STATEMENTS.replace(/\w+/g, "$&Context")}`));

/** An interface of the project's own, such as sqlc writes, stands for the driver whose types its methods give. */
const throughInterface =
  (from: string[]) =>
  (file: SourceFile, program: LinkedProgram): Detection[] =>
    program.sitesNamed(file, THROUGH_INTERFACES).flatMap((site) => {
      const [method] = codeOf(site.callee).filter(({ parent }) => parent?.kind === "interface");
      const given = method?.type.flatMap((each) => each.typeArguments[0] ?? each).flatMap(({ paths }) => paths) ?? [];
      const position =
        method?.parameters.findIndex(({ type }) => type.some(({ paths }) => paths.includes("string()"))) ?? -1;
      return position >= 0 && isFrom(given, from) ? sql(arg(position))(site, program) : [];
    });

/** pgx's `stdlib` gives a database of `database/sql`, whose `Exec` takes no context. */
const isNative = ({ paths }: Site): boolean => !paths.some((path) => path.includes("/stdlib.OpenDB"));

/** A bulk copy names its table by a list of a schema and a name. */
const copy = accessByName("writes", ({ args }) => {
  const parts =
    args[1]?.flatMap(({ items = [], calls }) => (items.length > 0 ? items : (calls.at(-1)?.args ?? []))) ?? [];
  return parts.length > 0
    ? joined(
        parts.map((part) => textsOf(part)),
        ".",
      )
    : plain(HOLE);
});

export const drivers: Framework[] = [
  {
    id: "database-sql",
    label: "SQL",
    docs: `https://pkg.go.dev/${SQL}`,
    uses: [SQL],
    rules: [
      { id: "connection", call: "Open", from: SQL, emit: byName },
      statements(SQL, STATEMENTS, 0),
      { id: "sql", file: /\.go$/, emit: throughInterface([SQL]) },
    ],
  },
  {
    id: "sqlx",
    label: "SQL",
    docs: `https://pkg.go.dev/${SQLX}`,
    uses: [SQLX],
    rules: [
      { id: "connection", call: "Open Connect MustOpen MustConnect", from: SQLX, emit: byName },
      { id: "connection", call: "ConnectContext", from: SQLX, emit: connects((site) => stringOf(arg(1)(site))) },
      statements(SQLX, SQLX_STATEMENTS, 0),
      statements(SQLX, "Get Select", 1),
    ],
  },
  {
    id: "pgx",
    label: "SQL",
    docs: `https://pkg.go.dev/${PGX}/v5`,
    uses: [PGX],
    rules: [
      {
        id: "connection",
        call: "Connect ConnectConfig ConnectWithOptions New NewWithConfig OpenDB OpenDBFromPool",
        from: PGX,
        emit: store("PostgreSQL"),
      },
      { id: "sql", call: "Exec Query QueryRow", from: PGX, where: isNative, emit: sql(arg(1)) },
      { id: "sql", call: "Prepare", from: PGX, where: isNative, emit: sql(arg(2)) },
      statements(`${PGX}/v5/stdlib`, STATEMENTS, 0),
      { id: "copy", call: "CopyFrom", from: PGX, emit: copy },
      { id: "sql", call: "Queue", from: PGX, emit: sql(arg(0)) },
      { id: "sql", file: /\.go$/, emit: throughInterface([PGX, "github.com/jackc/pgconn"]) },
    ],
  },
];
