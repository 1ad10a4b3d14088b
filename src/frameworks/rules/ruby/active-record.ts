import type { LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import type { Detection, TableAccess } from "../../detections.ts";
import { sql } from "../../emit/data.ts";
import { arg, originsOf } from "../../picks.ts";
import type { Emit, Framework } from "../../rule.ts";
import { callsAround, eachCall } from "../shared/conventions.ts";
import { perFile, savedNames } from "../shared/memos.ts";
import { Records, type Verb, verbTable } from "../shared/records.ts";
import { productFiles } from "../shared/searches.ts";
import { migrationIn } from "./active-record-migrations.ts";
import { modelsIn } from "./active-record-models.ts";
import { classAround, fullName, isOwnCall, RUBY_FILE } from "./syntax.ts";

const NARROWS: Verb = { mode: "reads", gives: "query", on: "query" };

const VERBS = verbTable(
  [
    `all where not or and order reorder limit offset select distinct group having joins left_joins left_outer_joins
     includes preload eager_load references unscoped unscope rewhere merge lock readonly excluding in_batches page per
     missing associated reselect reverse_order invert_where`,
    NARROWS,
  ],
  [
    "find find_by find_by! find_sole_by sole first first! last last! second take take!",
    { ...NARROWS, gives: "record" },
  ],
  ["find_or_initialize_by first_or_initialize", { ...NARROWS, gives: "record" }],
  [
    "count sum average minimum maximum pluck pick ids exists? any? none? many? empty? find_each find_in_batches each map to_a",
    { mode: "reads", on: "query" },
  ],
  ["new build", { gives: "record", on: "query" }],
  ["reload", { mode: "reads", gives: "record", on: "record" }],
  [
    `create create! find_or_create_by find_or_create_by! create_or_find_by create_or_find_by! first_or_create
     first_or_create!`,
    { mode: "writes", gives: "record", on: "query" },
  ],
  [
    `insert insert! insert_all insert_all! upsert upsert_all update_all update_counters increment_counter
     decrement_counter touch_all destroy_all destroy_by delete_all delete_by`,
    { mode: "writes", on: "query" },
  ],
  ["update update! destroy delete", { mode: "writes" }],
  [
    `save save! destroy! touch update_attribute update_attribute! update_attributes update_attributes! update_column
     update_columns increment! decrement! toggle!`,
    { mode: "writes", on: "record" },
  ],
);

/** `create_cover` and `build_cover`, which an association with one record adds. */
const MAKER = /^(create|build)_(\w+)!?$/;

export const recordsIn = perFile((program) => {
  const models = modelsIn(program);
  return new Records({
    isModel: (code) => models.all.has(code),
    verbOf(name, { model }) {
      if (models.declared(model).get(name)?.name === "scope") return NARROWS;
      return VERBS.get(name.replace(/^find_by_(?!sql$)\w+/, "find_by"));
    },
    related(site, from) {
      const name = MAKER.exec(site.name)?.[2] ?? site.name;
      return from?.form === "record" ? models.associated(from.model, name) : undefined;
    },
    writesRelated: (name) => name.startsWith("create_"),
    yielding: /^(each|find_each|map)$/,
    implied(site) {
      const model = classAround(program, site);
      // In the class's own body a call declares something, and what a scope selects is read where it is used.
      if (!model || !models.all.has(model) || site.owner?.kind !== "method") return undefined;
      return { model, form: site.owner.traits.includes("static") ? "query" : "record" };
    },
  });
});

const access =
  (mode: TableAccess["mode"]): Emit<SourceFile> =>
  (file, program) => {
    if (modelsIn(program).all.size === 0 || MIGRATION.test(file.path)) return [];
    return recordsIn(program).accesses(program.sitesNamed(file, verbNames(program)), mode);
  };

/** Scopes, finders by column and makers of associated records have names of the project's choosing. */
const verbNames = savedNames("Active Record verbs", (program) => {
  const models = modelsIn(program);
  const declared = [...models.all].flatMap((model) => [...models.declared(model)]);
  const columns = productFiles(program, "ruby").flatMap(
    ({ path }) => program.tree.text(path)?.match(/\b(find_by|create)_\w+!?/g) ?? [],
  );
  return [...VERBS.keys(), ...columns, ...declared.flatMap(([name, site]) => (site.name === "scope" ? name : []))];
});

const MIGRATION = /(^|\/)db\/\w*migrate\//;

/** A call on `ActiveRecord::Base`, on a model, or in one. */
function isOnModel(program: LinkedProgram, site: Site): boolean {
  const isBase = site.receiver.some(({ paths, code }) =>
    code ? /^ActiveRecord\.Base$/.test(fullName(code)) : paths.includes("ActiveRecord.Base"),
  );
  return (
    isBase || site.paths.includes(`ActiveRecord.Base.${site.name}`) || recordsIn(program).receiverOf(site).length > 0
  );
}

const statement: Emit<Site> = (site, program) => {
  const givers = [
    ...originsOf(site.receiver),
    ...site.receiver.flatMap(({ parameterOf }) =>
      callsAround(site).filter(({ block }) => block && block === parameterOf),
    ),
  ];
  const isConnection = givers.some((call) => /^(|lease_|with_)connection$/.test(call.name) && isOnModel(program, call));
  const isRun = site.name.endsWith("_by_sql") ? isOnModel(program, site) : isConnection;
  if (!isRun || isOwnCall(site) || MIGRATION.test(site.file.path)) return [];
  // A list holds the statement, and then its values.
  return sql((each) => arg(0)(each).flatMap((given) => given.items?.[0] ?? given))(site, program);
};

const STATEMENTS = `execute exec_query exec_insert exec_update exec_delete select_all select_one select_value select_values
  select_rows query insert update delete find_by_sql count_by_sql`;

export const activeRecord: Framework = {
  id: "active-record",
  label: "Active Record",
  docs: "https://guides.rubyonrails.org/active_record_basics.html",
  rules: [
    {
      id: "model",
      symbol: ({ kind }) => kind === "class",
      emit(code, program): Detection[] {
        const models = modelsIn(program);
        if (!models.hasTable(code) || MIGRATION.test(code.file.path)) return [];
        return models
          .tableOf(code)
          .map((name) => ({ is: "table", name, models: [code], code, columns: models.keysOf(code) }));
      },
    },
    { id: "table", file: RUBY_FILE, emit: migrationIn },
    { id: "read", file: RUBY_FILE, emit: access("reads") },
    { id: "write", file: RUBY_FILE, emit: access("writes") },
    { id: "sql", file: RUBY_FILE, emit: eachCall(STATEMENTS, statement) },
  ],
};
