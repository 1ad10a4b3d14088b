import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { sql, store } from "../../emit/data.ts";
import { pluralize, snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf, originsOf } from "../../picks.ts";
import { type Emit, type Framework, isFrom, isUntraced, type Rule } from "../../rule.ts";
import { plain } from "../../text.ts";
import { tiedTo } from "../shared/columns.ts";
import { callsIn, nearest } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { type DieselTable, tablesIn } from "./diesel-schema.ts";

const from = ["diesel", "diesel_async"];

const tablesOf = perProgram((program) =>
  groupBy(
    productFiles(program, "rust").flatMap((file) => tablesIn(file, program)),
    ({ module }) => module,
  ),
);

const tableNamed = (module: string | undefined, { program, path }: SourceFile): DieselTable[] =>
  [nearest(tablesOf(program).get(module ?? "") ?? [], ({ at }) => at.file, path) ?? []].flat();

/** The table that a struct's attributes name, or that one which derives `Identifiable` is named after. */
function tableOfStruct({ file, name, startLine, line, kind }: Code): DieselTable[] {
  if (kind !== "class") return [];
  const lines = file.program.tree.text(file.path)?.split("\n", line) ?? [];
  let first = Math.min(startLine, line) - 1;
  while (/^\s*#\[/.test(lines[first - 1] ?? "")) first--;
  const attributes = lines.slice(first).join("\n");
  const named = /\btable_name\s*=\s*"?(?:\w+::)*(\w+)/.exec(attributes)?.[1];
  return tableNamed(named ?? (/\bIdentifiable\b/.test(attributes) ? pluralize(snakeCase(name)) : undefined), file);
}

/** What the macro makes is unknown to the linker, so a table goes by how it is written: `users::table`, or `users` of its `dsl`. */
function tablesBehind(term: TracedValues, file: SourceFile): DieselTable[] {
  return term.flatMap((each) => {
    const first = originsOf([each]).flatMap(chainOf).at(-1);
    const [struct] = codeOf(first && /^(belonging_to|table)$/.test(first.name) ? first.receiver : [each]);
    if (struct) return tableOfStruct(struct);
    const root = first ? first.receiver[0] : each;
    if (!root || !isUntraced(root) || root.parameterOf || root.typeArguments.length > 0) return [];
    const [last, before = root.spelling ? "" : "dsl"] = root.writtenAs.toReversed();
    return last === "table" ? tableNamed(before, file) : before === "dsl" ? tableNamed(last, file) : [];
  });
}

const WRITES = "insert_into insert_or_ignore_into replace_into update delete";
const RUNS = "load load_iter load_stream first get_result get_results";
const QUERIES =
  "filter find select order order_by count limit into_boxed inner_join left_join left_outer_join belonging_to";

const accesses = (tables: DieselTable[], mode: TableAccess["mode"], site: Site): Detection[] =>
  tables.map(({ name }) => ({ is: "access", mode, table: { name: plain(name) }, by: site, at: placeOf(site) }));

const isWrite = (site: Site): boolean =>
  WRITES.split(" ").includes(site.name) &&
  isFrom(site.paths, from) &&
  site.args.length === 1 &&
  site.paths.some((path) => !path.includes("("));

const write: Emit<Site> = (site) => {
  const found = accesses(tablesBehind(arg(0)(site), site.file), "writes", site);
  return found.length > 0 ? found : [{ is: "access", mode: "writes", table: { untold: `${site.name}({})` }, by: site }];
};

/** A query that only says which rows a write is for reads nothing. */
function reads(file: SourceFile, program: LinkedProgram): Detection[] {
  if (!isFrom(file.imports, from)) return [];
  const targets = callsIn(program, file, WRITES)
    .filter(isWrite)
    .flatMap((site) => originsOf(arg(0)(site)).flatMap(chainOf));
  const unrun = new Set(targets.map(({ key }) => key));
  return callsIn(program, file, `${RUNS} ${QUERIES}`)
    .filter(
      (site) => !unrun.has(site.key) && !site.owner?.test && !site.callee.some(({ code, guessed }) => code && !guessed),
    )
    .flatMap((site) => {
      const isOnStruct = codeOf(site.receiver).length > 0;
      const own = isOnStruct && site.name !== "belonging_to" ? [] : tablesBehind(site.receiver, file);
      return accesses(
        [...own, ...(site.name.endsWith("_join") ? tablesBehind(arg(0)(site), file) : [])],
        "reads",
        site,
      );
    });
}

const model: Emit<Code> = (code) =>
  tableOfStruct(code).map(({ name, columns }) => {
    const fields = code.fields.filter((field) => columns.some((column) => column.name === field.name));
    return {
      is: "table",
      name: plain(name),
      code,
      columns: fields.map((field) => ({ name: field.name, field: tiedTo(field).field })),
    };
  });

const connects = (product: string, prefix: string): Rule => ({
  id: "connect",
  call: "establish",
  from,
  on: new RegExp(`${prefix}Connection`),
  emit: store(product),
});

export const diesel: Framework = {
  id: "diesel",
  label: "Diesel",
  docs: "https://docs.rs/diesel/latest/diesel/macro.table.html",
  uses: from,
  rules: [
    {
      id: "table",
      file: /\.rs$/,
      emit: (file, program) =>
        tablesIn(file, program).map(({ name, columns, at }) => ({ is: "table", name: plain(name), columns, at })),
    },
    { id: "model", symbol: ({ kind }) => kind === "class", emit: model },
    { id: "read", file: /\.rs$/, emit: reads },
    { id: "write", call: WRITES, from, where: isWrite, emit: write },
    { id: "sql", call: "sql_query", from, emit: sql(arg(0)) },
    connects("PostgreSQL", "Pg"),
    connects("MySQL", "Mysql"),
    connects("SQLite", "Sqlite"),
  ],
};
