import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { placeOf, type TableAccess } from "../../detections.ts";
import { accessByName, modelTable, sql } from "../../emit/data.ts";
import { pluralizeLastWord, snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { tablesInSql } from "../../readers/sql.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { edited, isWhole, plain, type Text } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { perFile, perProgram, savedNames } from "../shared/memos.ts";
import { Records, type Verb, verbTable } from "../shared/records.ts";
import { productFiles } from "../shared/searches.ts";
import { migrationIn, schemaChangesIn } from "./eloquent-migrations.ts";
import { attributesOf, classesWhere, facade, isConcrete, methodOf, PHP_FILE } from "./syntax.ts";

const ELOQUENT = "Illuminate\\Database\\Eloquent";
const PIVOTS = [`${ELOQUENT}\\Relations\\Pivot`, `${ELOQUENT}\\Relations\\MorphPivot`];
const BASES = [`${ELOQUENT}\\Model`, "Illuminate\\Foundation\\Auth\\User", "Eloquent", ...PIVOTS];
const DATABASE = [
  ...facade("DB"),
  "Illuminate\\Database\\Capsule\\Manager",
  ...["Connection", "ConnectionInterface", "DatabaseManager"].map((name) => `Illuminate\\Database\\${name}()`),
];
const MIGRATION = /(^|\/)migrations\//i;
const RELATION = /^(has(One|Many)(Through)?|belongsTo(Many)?|morph(One|Many|ToMany|edByMany))$/;

export const isModel = (code: Code): boolean => code.outsideBases.some((base) => BASES.includes(base));

const NARROWS: Verb = { gives: "query" };
const NARROWING =
  /^((or)?(where|having|has|doesntHave)|with|order|group|select|addSelect|(left|right|cross)?join|lock|only)/i;

const VERBS = verbTable(
  [
    "query newQuery on latest oldest limit take skip offset distinct when unless tap inRandomOrder reorder forPage union unionAll sharedLock",
    NARROWS,
  ],
  ["make newInstance fill forceFill replicate", { gives: "record" }],
  [
    "find findOrFail findOrNew findOr first firstOrFail firstOr firstWhere firstOrNew sole fresh refresh",
    { mode: "reads", gives: "record" },
  ],
  [
    `all get findMany value pluck count sum avg min max exists doesntExist paginate simplePaginate cursorPaginate chunk
     chunkById each cursor lazy lazyById`,
    { mode: "reads" },
  ],
  ["create forceCreate firstOrCreate createOrFirst updateOrCreate createQuietly", { mode: "writes", gives: "record" }],
  [
    `save saveQuietly saveOrFail saveMany createMany update updateQuietly updateOrFail updateOrInsert upsert insert
     insertGetId insertOrIgnore insertUsing increment decrement touch delete deleteQuietly deleteOrFail destroy forceDelete
     forceDestroy forceDeleteQuietly restore restoreQuietly truncate incrementEach decrementEach createManyQuietly`,
    { mode: "writes" },
  ],
);

/** The call that declares a relation: this one, or the one that the model's method of its name returns. */
function relationAt(site: Site, model: Code): Site | undefined {
  if (RELATION.test(site.name)) return site;
  const returned = originsOf(methodOf(model, site.name)?.returned ?? []);
  return returned.flatMap(chainOf).find(({ name }) => RELATION.test(name));
}

export const recordsIn = perFile(
  () =>
    new Records({
      isModel,
      verbOf: (name, { model }) =>
        VERBS.get(name) ?? (NARROWING.test(name) || isScope(model, name) ? NARROWS : undefined),
      related(site, from) {
        const relation = from && relationAt(site, from.model);
        const [model] = relation ? codeOf(arg(0, "related")(relation)) : [];
        return model && isModel(model) ? { model, form: "query" } : undefined;
      },
    }),
);

function isScope(model: Code, name: string): boolean {
  const own = methodOf(model, name);
  return own ? attributesOf(own, `${ELOQUENT}\\Attributes\\Scope`).length > 0 : !!methodOf(model, `scope${name}`);
}

/** Without aliases, and without the database's own catalogue. */
const tableNames = (texts: Text[]): Text[] =>
  texts
    .filter(({ value }) => !isWhole(plain(value)) || tablesInSql(`SELECT 1 FROM ${value}`).length > 0)
    .map((text) => edited(text, (value) => value.replace(/\s+as\s+.*/is, "")));

const isTableCall = (site: Site): boolean => site.name === "table" && isFrom(site.paths, DATABASE);

/** What a chain that starts with `DB::table` does is said by the first call that runs it. */
function builderAccess(site: Site, mode: TableAccess["mode"], program: LinkedProgram): ReturnType<Emit<Site>> {
  const links = isFrom(site.paths, DATABASE) && VERBS.get(site.name)?.mode === mode ? chainOf(site).slice(1) : [];
  if (links.some(({ name }) => VERBS.get(name)?.mode)) return [];
  const tables = links.filter(
    (link) => isTableCall(link) || (mode === "reads" && /^(left|right|cross)?join$/i.test(link.name)),
  );
  return tables.flatMap((link) =>
    accessByName(mode, (seen) => tableNames(textsOf(seen.args[0])))(link, program).map((each) => ({
      ...each,
      by: site,
      at: placeOf(site),
    })),
  );
}

/** `$user->roles()->attach(…)` writes the table between the two, which by default is named after both. */
const pivotWrite: Emit<Site> = (site, program) =>
  originsOf(site.receiver).flatMap((made) => {
    const relation = chainOf(made)
      .flatMap((link) => [
        ...(link.name === "belongsToMany" ? [link] : []),
        ...recordsIn(program)
          .receiverOf(link)
          .flatMap(({ model }) => relationAt(link, model) ?? []),
      ])
      .find(({ name }) => name === "belongsToMany");
    const ends = relation ? [relation.owner?.parent, ...codeOf(arg(0, "related")(relation))] : [];
    if (!relation || ends.length !== 2 || !ends.every((end) => !!end && isModel(end))) return [];
    const given = arg(1, "table")(relation);
    if (codeOf(given).length > 0) return [{ is: "access", mode: "writes", table: { models: codeOf(given) }, by: site }];
    const conventional = plain(
      ends
        .map((end) => snakeCase(end?.name ?? ""))
        .sort()
        .join("_"),
      "conventional-name",
    );
    return accessByName("writes", () => (given.length > 0 ? given : conventional))(site, program);
  });

const access =
  (mode: TableAccess["mode"]): Emit<SourceFile> =>
  (file, program) => {
    const sites = MIGRATION.test(file.path) ? [] : program.sitesNamed(file, new Set(VERBS.keys()));
    return [
      ...recordsIn(program).accesses(sites, mode),
      ...sites.flatMap((site) => builderAccess(site, mode, program)),
    ];
  };

const migratedNames = savedNames("Laravel migrated tables", (program) => {
  const changes = productFiles(program, "php").flatMap((file) => schemaChangesIn(file, program));
  return changes.flatMap((change) =>
    change.does === "rename" ? change.to : change.does === "create" ? change.table : [],
  );
});

const subclassesOf = classesWhere("PHP subclasses", ({ ancestors }) => ancestors.length > 0);

const parentsIn = perProgram((program) => new Set(subclassesOf(program).flatMap(({ ancestors }) => ancestors)));

/** A `belongsTo` names the column that holds its key, or else that is named after its method. */
const keysOf: Emit<Code> = (code) => {
  const relations = code.members.flatMap(({ sites }) => sites).filter(({ name }) => name === "belongsTo");
  const columns = relations.map((site) => ({
    name: stringOf(arg(1, "foreignKey")(site)) ?? `${snakeCase(site.owner?.name ?? "")}_id`,
    conventional: true,
    references: { models: codeOf(arg(0, "related")(site)) },
    at: placeOf(site),
  }));
  return columns.length > 0 ? [{ is: "columns", models: [code], columns }] : [];
};

const model: Emit<Code> = (code, program) => {
  const [attribute] = attributesOf(code, `${ELOQUENT}\\Attributes\\Table`);
  const named = [
    methodOf(code, "getTable")?.returned ?? [],
    code.member("$table"),
    attribute ? arg(0, "name")(attribute) : [],
  ].find((term) => textsOf(term).some(({ value }) => /[^\0]/.test(value)));
  const singular = snakeCase(code.name);
  const conventional = isFrom(code.outsideBases, PIVOTS) ? singular : pluralizeLastWord(singular);
  if (named) return modelTable(code, named);
  if (methodOf(code, "getTable")) return modelTable(code, methodOf(code, "getTable")?.returned);
  // Applications often leave `abstract` off the base of their models.
  const isBase = parentsIn(program).has(code) && !migratedNames(program).has(conventional);
  return isBase ? [] : modelTable(code, undefined, conventional);
};

export const eloquent: Framework = {
  id: "eloquent",
  label: "Eloquent",
  docs: "https://laravel.com/docs/eloquent",
  uses: ["Illuminate", "laravel", "illuminate"],
  rules: [
    { id: "model", symbol: (code) => isConcrete(code) && isModel(code), emit: model },
    { id: "relation", symbol: (code) => isConcrete(code) && isModel(code), emit: keysOf },
    { id: "table", file: PHP_FILE, emit: migrationIn },
    { id: "read", file: PHP_FILE, emit: access("reads") },
    { id: "write", file: PHP_FILE, emit: access("writes") },
    {
      id: "write",
      file: PHP_FILE,
      emit: eachCall(
        "attach detach sync syncWithoutDetaching syncWithPivotValues toggle updateExistingPivot",
        pivotWrite,
      ),
    },
    {
      id: "sql",
      call: "select selectOne scalar cursor insert update delete statement affectingStatement unprepared",
      from: DATABASE,
      where: (site) => !MIGRATION.test(site.file.path) && !chainOf(site).some(isTableCall),
      emit: sql(arg(0, "query")),
    },
  ],
};
