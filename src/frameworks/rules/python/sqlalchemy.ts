import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, isCode, isSite, type Node } from "../../detections.ts";
import { modelTable, sql, table } from "../../emit/data.ts";
import { type QueryRule, queriesOn } from "../../emit/handed.ts";
import { pluralize, snakeCase } from "../../names.ts";
import { arg, argsFrom, codeOf, isTrue, itemsOf, memberOf, originsOf, type Pick, receiver } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, isUntraced, type Rule } from "../../rule.ts";
import { joined, type Textual } from "../../text.ts";
import { databaseIn } from "./drivers.ts";
import { alsoSupplied, isSupplied, ownValue } from "./picks.ts";
import { columnsGivenTo, columnsOfModel, SQLALCHEMY } from "./sqlalchemy-columns.ts";

const from = SQLALCHEMY;

export const inSchema = (schema: TracedValues, name: Textual): Textual =>
  stringOf(schema) ? joined([textsOf(schema), textsOf(name)], ".") : name;

const isFlaskModel = (code: Code): boolean =>
  code.outsideBases.some((path) => /^flask_sqlalchemy.*\(\)\.Model$/.test(path)) &&
  !isTrue(ownValue(code, "__abstract__"));

const hasPrimaryKey = ({ fields }: Code): boolean =>
  fields.some(({ value }) => isTrue(originsOf(value).flatMap((column) => column.option("primary_key"))));

function tableOf(code: Code): Detection[] {
  const isSqlModel = isFrom(code.outsideBases, "sqlmodel");
  if (isTrue(ownValue(code, "__abstract__")) || (isSqlModel && !code.traits.includes("table"))) return [];
  const written = originsOf(code.member("__table__")).filter(({ name }) => name === "Table");
  if (written.length > 0) return modelTable(code, written.flatMap(arg(0)));
  const named = code.member("__tablename__");
  const [rule] = codeOf(named);
  // A base that works out its subclasses' names has no table itself.
  if (rule?.parent === code) return [];
  if (rule?.returned.some(({ calls }) => calls[0]?.name === "lower"))
    return modelTable(code, undefined, code.name.toLowerCase());
  if (named.length > 0)
    return modelTable(
      code,
      inSchema(
        memberOf(
          itemsOf(code.member("__table_args__")).filter(({ entries }) => entries),
          "schema",
        ),
        named,
      ),
    );
  if (isSqlModel) return modelTable(code, undefined, code.name.toLowerCase());
  // Without a key of its own, a subclass shares its parent's table.
  const owner = (!hasPrimaryKey(code) && code.ancestors.find(isFlaskModel)) || code;
  return isFlaskModel(code) ? modelTable(code, undefined, snakeCase(owner.name)) : [];
}

function withColumns(code: Code): Detection[] {
  const tables = tableOf(code);
  const [written] = originsOf(code.member("__table__"));
  if (tables.length === 0 || written) return tables;
  const parent = code.ancestors.find((each) => tableOf(each).length > 0);
  const lenders = code.ancestors.filter((each) => each !== parent && !parent?.ancestors.includes(each));
  const singulars = [snakeCase(code.name), code.name.toLowerCase(), code.name];
  const spellings = [...singulars, ...singulars.map((name) => pluralize(name))];
  return tables.map((each) => ({ ...each, spellings, columns: columnsOfModel(code, lenders) }));
}

const NAMES_ROWS = /^(select|query|get|get_one|get_or_404|merge|insert|update|delete|aliased)$/;
const RUNS_QUERY = /^(exec|execute|scalar|scalars|first_or_404|one_or_404)$/;
const KEEPS_ROWS =
  /^(filter\w*|where|order_by|limit|offset|options|\w*join|distinct|with_for_update|unique|all|first\w*|one\w*|scalar\w*|get|get_or_404)$/;

const QUERY_DEPTH = new RoutineLimit(12, "calls back to an SQLAlchemy model");
const COLUMN_DEPTH = new RoutineLimit(3, "calls around an SQLAlchemy column");

/** The models whose rows a value is or selects. An attribute of a row may be another model's, and gives none. */
function rowsOf(term: TracedValues, depth = 0): Node[] {
  return QUERY_DEPTH.reach(depth, term).flatMap((each): Node | Node[] => {
    const own = each.code ?? each.instanceOf;
    const path = each.paths[0] ?? "";
    const made = each.calls.at(-1);
    if (own) return own;
    if (each.paths.length === 0) return rowsOf((each.items ?? each.typeArguments).flat(), depth + 1);
    if (/\.(query|model_validate|from_orm)(\(\))?$/.test(path) && each.holders.length > 0 && !/[Ss]ession/.test(path))
      return each.holders.slice(-1);
    if (!made || !path.endsWith("()")) return [];
    if (made.name === "Table") return made;
    const given = NAMES_ROWS.test(made.name) || RUNS_QUERY.test(made.name) ? rowsOf(made.args[0] ?? [], depth + 1) : [];
    return given.length === 0 && KEEPS_ROWS.test(made.name) ? rowsOf(made.receiver, depth + 1) : given;
  });
}

const rows =
  (of: Pick): Pick<Node[]> =>
  (site) =>
    rowsOf(of(site));

/** Models, and those of the columns in `User.name`, `users.c.name` and `func.count(User.id)`. */
function selected(term: TracedValues, depth = 0): Node[] {
  return term.flatMap((each): Node[] => {
    const made = each.calls.at(-1);
    if (each.code) return [each.code];
    if (made?.name === "Table") return [made];
    if (made?.name === "relationship") return codeOf(arg(0)(made));
    if (each.holders.length > 0) return each.holders.slice(-1);
    return made ? selected(COLUMN_DEPTH.reach(depth + 1, [...made.args.flat(), ...made.receiver]), depth + 1) : [];
  });
}

const selectedBy = (site: Site): Node[] => (site.args.length > 0 ? selected(argsFrom(0)(site)) : rowsOf(site.receiver));

/** The first argument where that is a model or a table, and not some row's key. */
const wholeTables = (site: Site): Node[] =>
  selected(arg(0)(site).filter(({ code, calls }) => code ?? /^(Table|relationship)$/.test(calls.at(-1)?.name ?? "")));

const maps = ({ name, paths }: Site): boolean =>
  /^(as_declarative|mapped|mapped_as_dataclass)$/.test(name) && isFrom(paths, from);

const isMappedByDecorator = (code: Code): boolean =>
  code.kind === "class" && [code, ...code.ancestors].some(({ decorators }) => decorators.some(maps));

const isModel = (node: Node): boolean =>
  isCode(node)
    ? (isFrom(node.outsideBases, from) || isMappedByDecorator(node)) && tableOf(node).length > 0
    : isSite(node) && node.name === "Table";

const queries = queriesOn(isModel);

/** Sessions are often passed about without a type. A query of a model proves one, as does a row that is added and committed. */
function isOnUntypedSession(site: Site): boolean {
  const { name, receiver, owner } = site;
  if (!/^(query|add|merge|delete)$/.test(name) || receiver.length === 0 || !receiver.every(isUntraced)) return false;
  if (name === "query") return selectedBy(site).some(isModel);
  return !!owner?.sites.some((each) => /^(commit|flush)$/.test(each.name)) && rowsOf(arg(0)(site)).some(isModel);
}

const query = (rule: QueryRule): Rule =>
  queries({ ...rule, or: (site) => isSupplied(site, rule) || isOnUntypedSession(site) });

const isOnSession = ({ paths }: Site): boolean =>
  paths.some((path) => /(ession|essionmaker\(\))(\(\))?\.\w+$/.test(path));

/** `select(func.now())` and a select from a subquery name no table of their own. */
const takesUnknown = (site: Site): boolean =>
  arg(0)(site).some(({ paths, literal, parts }) => paths.length === 0 && literal === undefined && !parts);

const connection: Emit<Site> = (site) =>
  textsOf(arg(0, "url")(site)).flatMap(({ value, fallbacks }): Detection | [] => {
    const product = databaseIn(value);
    return product ? { is: "store", product, by: site, fallbacks } : [];
  });

export const sqlalchemy: Framework = {
  id: "sqlalchemy",
  label: "SQLAlchemy",
  docs: "https://docs.sqlalchemy.org/en/20/orm/quickstart.html",
  uses: from,
  rules: [
    { id: "model", extends: from, emit: withColumns },
    { id: "model", symbol: isMappedByDecorator, emit: withColumns },
    {
      id: "model",
      call: "Table",
      from,
      emit: table({ name: (site) => inSchema(site.option("schema"), arg(0, "name")(site)), columns: columnsGivenTo }),
    },
    query({ id: "read", call: "select query", from, mode: "reads", models: selectedBy, isQuery: takesUnknown }),
    query({
      id: "read",
      call: "get get_one get_or_404 select_from join outerjoin",
      from,
      mode: "reads",
      models: wholeTables,
      isQuery: isOnSession,
    }),
    queries({
      id: "read",
      call: "all first one one_or_none get get_or_404 first_or_404 filter filter_by order_by count paginate options join with_entities limit",
      from: "flask_sqlalchemy",
      on: /\.Model\.query\.\w+$/,
      mode: "reads",
      models: rows(receiver),
    }),
    query({
      id: "write",
      call: "add add_all merge bulk_save_objects bulk_insert_mappings bulk_update_mappings",
      from,
      where: ({ paths }) => !paths.some((path) => /(elationship|Mapped)\(\)\.\w+$/.test(path)),
      mode: "writes",
      models: rows(arg(0, "instance")),
      isQuery: isOnSession,
    }),
    query({
      id: "write",
      call: "insert update delete",
      from,
      mode: "writes",
      models: rows((site) => (isOnSession(site) ? arg(0)(site) : [...arg(0)(site), ...site.receiver])),
      isQuery: (site) => isOnSession(site) || site.paths.some((path) => !path.includes("(")),
    }),
    { id: "sql", call: "text exec_driver_sql", from, emit: sql(arg(0, "text", "statement")) },
    ...alsoSupplied({
      id: "sql",
      call: "execute",
      from,
      where: (site) => arg(0)(site).some(({ literal, parts }) => literal ?? parts),
      emit: sql(arg(0)),
    }),
    { id: "connection", call: "create_engine create_async_engine", from, emit: connection },
  ],
};
