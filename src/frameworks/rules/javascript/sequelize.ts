import { groupBy } from "../../../model/collections.ts";
import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, Site, SourceFile, Traced, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { sql } from "../../emit/data.ts";
import { accessesIfOnModel, accessesOfQuery } from "../../emit/handed.ts";
import { pluralize, snakeCase } from "../../names.ts";
import { arg, codeOf, itemsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, isUntraced } from "../../rule.ts";
import { joinedColumns } from "../../table-shapes.ts";
import { plain, type Text } from "../../text.ts";
import { flagOf, type ModelColumn } from "../shared/columns.ts";
import { eachCall, entryOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { columnsOf, decoratedColumns } from "./sequelize-columns.ts";
import { sequelizeMigration } from "./sequelize-migrations.ts";
import { storeNamed } from "./sql.ts";

const from = ["sequelize", "sequelize-typescript", "@sequelize/core", "@nestjs/sequelize"];

const INCLUDES = new RoutineLimit(4, "nested includes in a Sequelize query");

interface Model {
  /** The call that declares it. */
  site: Site;
  /** Its class, or else that call. */
  node: Code | Site;
  name: string;
  table: Text;
  isUnderscored: boolean;
  columns: ModelColumn[];
}

const isModelClass = (code: Code): boolean =>
  code.outsideBases.some((path) => isFrom([path], from) && path.endsWith(".Model"));

/** A model's file is often a function that is handed the connection. */
const isConnection = ({ paths, writtenAs }: Traced): boolean =>
  isFrom(paths, from) || /^sequelize/i.test(writtenAs.at(-1) ?? "");

/** The name, attributes and options that a call declares a model with, and its class if it has one. */
function declaredAt(
  site: Site,
): [name: string | undefined, attributes: TracedValues, options: TracedValues, code?: Code] | undefined {
  const [first = [], second = [], third = []] = site.args;
  if (site.name === "define") return site.receiver.some(isConnection) ? [stringOf(first), second, third] : undefined;
  // In a class's own `init`, the call is on `super`.
  const [code] = site.name === "Table" ? [site.decorates] : [...codeOf(site.receiver), site.owner?.parent];
  const options = site.name === "Table" ? first : second;
  if (
    !code ||
    !isModelClass(code) ||
    (site.name === "init" && (site.args.length < 2 || codeOf(site.callee).length > 0))
  )
    return undefined;
  return [stringOf(entryOf(options, "modelName")) ?? code.name, site.name === "Table" ? [] : first, options, code];
}

function modelAt(site: Site, defaults: TracedValues): Model[] {
  const [name, attributes, options = [], code] = declaredAt(site) ?? [];
  if (!name) return [];
  const flag = (key: string): boolean | undefined => flagOf(entryOf(options, key)) ?? flagOf(entryOf(defaults, key));
  const isUnderscored = flag("underscored") === true;
  const naming = (each: string): string => (isUnderscored ? snakeCase(each) : each);
  const named = stringOf(entryOf(options, "tableName"));
  const stated = [...columnsOf(attributes, naming), ...(code ? decoratedColumns(code, naming) : [])];
  const key = stated.some(({ primaryKey }) => primaryKey) ? [] : [{ name: "id", primaryKey: true, conventional: true }];
  const stamps = (
    flag("timestamps") === false ? [] : ["createdAt", "updatedAt", ...(flag("paranoid") ? ["deletedAt"] : [])]
  )
    .filter((each) => flag(each) !== false)
    .map((each) => ({ name: stringOf(entryOf(options, each)) ?? naming(each), type: "DATE", conventional: true }));
  const table = named
    ? plain(named)
    : plain(flag("freezeTableName") ? name : naming(pluralize(name)), "conventional-name");
  return [
    { site, node: code ?? site, name, table, isUnderscored, columns: joinedColumns([...key, ...stated, ...stamps]) },
  ];
}

const modelsOf = perProgram((program: LinkedProgram) => {
  const named = (names: string): Site[] => productCalls(program, "javascript", names);
  const connections = named("Sequelize sequelize forRoot").filter(({ paths }) => isFrom(paths, from));
  const defaults = entryOf(
    connections.flatMap(({ args }) => args.flat()),
    "define",
  );
  const all = named("define init Table").flatMap((site) => modelAt(site, defaults));
  return {
    inFile: groupBy(all, ({ site }) => site.file.path),
    byKey: new Map(all.map((model) => [model.node.key, model])),
    byName: groupBy(all, ({ name }) => name.toLowerCase()),
  };
});

interface Found {
  model: Model;
  /** Models are often gathered in an object as the program starts, and only the name that they are read by is left. */
  isByName: boolean;
}

const GIVES_ROWS = /^(scope|unscoped|schema|build|create|find(One|ByPk|ById|All|OrCreate|OrBuild))$/;

/** The model that a value is, or is a row of. */
function modelsIn(term: TracedValues, program: LinkedProgram): Found[] {
  const { byKey, byName } = modelsOf(program);
  return term.flatMap((each): Found[] => {
    const made = each.calls.at(-1);
    const model = byKey.get((each.code ?? each.instanceOf ?? made)?.key ?? {});
    if (model) return [{ model, isByName: false }];
    if (made && GIVES_ROWS.test(made.name)) return modelsIn(made.receiver, program);
    if (made?.name === "InjectModel") return modelsIn(made.args[0] ?? [], program);
    const name = isUntraced(each) || isFrom(each.paths, from) ? each.writtenAs.at(-1) : undefined;
    const isRow = !each.spelling && !/^[A-Z]/.test(name ?? "");
    const [only, ...others] = (name && !isRow && byName.get(name.toLowerCase())) || [];
    return only && others.length === 0 ? [{ model: only, isByName: true }] : [];
  });
}

function included(options: TracedValues, program: LinkedProgram, depth = 0): Found[] {
  return INCLUDES.reach(depth + 1, itemsOf(entryOf(options, "include"))).flatMap((each) =>
    each.entries
      ? [...modelsIn(each.member("model"), program), ...included([each], program, depth + 1)]
      : modelsIn([each], program),
  );
}

const query =
  (mode: TableAccess["mode"]): Emit<Site> =>
  (matched, program) => {
    const read = (site: Site): Detection[] => {
      const own = modelsIn(site.receiver, program);
      const joined = own.length > 0 && mode === "reads" ? included(site.args.flat(), program) : [];
      return [...own, ...joined].map(({ model, isByName }) => ({
        is: "access",
        mode,
        table: { models: [model.node] },
        by: site,
        fallbacks: isByName ? ["possible-link"] : [],
      }));
    };
    if (matched.callee.some(({ code, guessed }) => code && !guessed)) return [];
    const isQuery =
      /^(findByPk|findAndCountAll|findOrCreate|bulkCreate)$/.test(matched.name) ||
      matched.paths.some((path) => /^sequelize.*Model\w*(\(\))?\.\w+$/.test(path));
    if (isQuery || modelsIn(matched.receiver, program).length > 0)
      return accessesOfQuery(matched, { read, mode: isQuery ? mode : undefined });
    return accessesIfOnModel(matched, { read, mode });
  };

/** A key lies in the source of a `belongsTo`, in the target of a `hasMany` or `hasOne`, and in a table between for the rest. */
const association: Emit<Site> = (site, program) => {
  const [source, target] = [site.receiver, site.args[0] ?? []].map((term) => modelsIn(term, program)[0]?.model);
  if (!source || !target) return [];
  const option = (name: string): TracedValues => entryOf(site.args[1] ?? [], name);
  const keyTo = (other: Model, holder: Model, given: TracedValues, alias?: string): ModelColumn => {
    const name =
      stringOf([...entryOf(given, "name"), ...given.filter(({ entries }) => !entries)]) ?? `${alias ?? other.name}Id`;
    return {
      name: holder.isUnderscored ? snakeCase(name) : name,
      conventional: given.length === 0,
      references: { models: [other.node] },
      at: placeOf(site),
    };
  };
  const keysIn = (holder: Model, ...columns: ModelColumn[]): Detection[] => [
    { is: "columns", models: [holder.node], columns },
  ];
  if (site.name === "belongsTo")
    return keysIn(source, keyTo(target, source, option("foreignKey"), stringOf(option("as"))));
  if (site.name !== "belongsToMany") return keysIn(target, keyTo(source, target, option("foreignKey")));
  const through = option("through").flatMap((each) => (each.entries ? each.member("model") : each));
  const name = stringOf(through);
  const between = modelsIn(through, program)[0]?.model ?? modelsOf(program).byName.get(name?.toLowerCase() ?? "")?.[0];
  // The other side's own call names the other key.
  const columns = [
    keyTo(source, source, option("foreignKey")),
    ...(option("otherKey").length > 0 ? [keyTo(target, source, option("otherKey"))] : []),
  ];
  return between ? keysIn(between, ...columns) : name ? [{ is: "table", name: plain(name), columns }] : [];
};

const tablesIn: Emit<SourceFile> = ({ path }, program) =>
  (modelsOf(program).inFile.get(path) ?? []).map(({ site, node, table, columns }) => {
    const code = "ancestors" in node ? node : site.owner?.kind === "constant" ? site.owner : undefined;
    return { is: "table", name: table, models: [node], code: code?.id ? code : undefined, columns, at: placeOf(site) };
  });

const READS = "findAll findOne findByPk findById findAndCountAll findOrCreate findOrBuild count max min sum reload";
const WRITES = "create bulkCreate findOrCreate update upsert destroy restore truncate increment decrement save";

export const sequelize: Framework = {
  id: "sequelize",
  label: "Sequelize",
  docs: "https://sequelize.org/docs/v6/other-topics/naming-strategies",
  uses: from,
  rules: [
    { id: "model", file: /./, emit: tablesIn },
    { id: "relation", file: /./, emit: eachCall("belongsTo hasOne hasMany belongsToMany", association) },
    { id: "table", file: /(^|\/)migrations?\//, emit: sequelizeMigration },
    { id: "read", file: /./, emit: eachCall(READS, query("reads")) },
    { id: "write", file: /./, emit: eachCall(WRITES, query("writes")) },
    { id: "sql", call: "query", from, emit: sql(arg(0)) },
    {
      id: "connect",
      call: "Sequelize sequelize forRoot",
      from,
      emit: storeNamed(({ args }) => entryOf(args.flat(), "dialect")),
    },
  ],
};
