import type { Code, Site, TracedValues, Variable } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { arg, itemsOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { type ColumnShape, foreignKey, joinedColumns, type KeyTarget, primaryKey } from "../../table-shapes.ts";
import { fieldsOfAll, flagOf, tiedTo, typeNamedBy, writtenType } from "../shared/columns.ts";
import { wordsOf } from "../shared/conventions.ts";

export const SQLALCHEMY = ["sqlalchemy", "flask_sqlalchemy", "sqlmodel"];

const COLUMN = /^(Column|mapped_column)$/;
const NO_TYPE = /^(ForeignKey|Sequence|Identity|Computed|CheckConstraint|DefaultClause|FetchedValue)$/;

/** `"users.id"`, `"auth.users.id"`, or the column of another model, which is known by the call that made it. */
function targetOf(term: TracedValues): KeyTarget | undefined {
  const [, table, column] = /^(.+)\.([^.]+)$/.exec(stringOf(term) ?? "") ?? [];
  const holder = term.flatMap(({ holders }) => holders).at(-1);
  if (table) return { table, column };
  return holder && { table: stringOf(holder.member("__tablename__")) };
}

/** What a call of `Column` or `mapped_column` says. It is named by its first argument, or else after its field. */
export function columnMadeBy(site: Site, fieldName?: string): ColumnShape {
  const named =
    stringOf(site.option("name")) ?? stringOf(site.args[0]?.filter(({ literal, parts }) => literal ?? parts));
  const rest = site.args.slice(named !== undefined && site.option("name").length === 0 ? 1 : 0);
  const key = originsOf(rest.flat()).find(({ name }) => name === "ForeignKey");
  const type = [site.option("type_"), ...rest].map(typeNamedBy).find((name) => name && !NO_TYPE.test(name));
  const target = key && targetOf(arg(0, "column")(key));
  return {
    name: named ?? fieldName ?? "",
    type,
    nullable: flagOf(site.option("nullable")) ?? (site.name === "Column" ? true : undefined),
    primaryKey: flagOf(site.option("primary_key")),
    references: target && { ...target, constraint: stringOf(key.option("name")) },
    at: placeOf(site),
  };
}

function constraintMadeBy(site: Site): ColumnShape[] {
  if (site.name === "PrimaryKeyConstraint") return primaryKey(wordsOf(site.args.flat()));
  if (site.name !== "ForeignKeyConstraint") return [];
  const targets = itemsOf(arg(1, "refcolumns")(site)).flatMap((each) => targetOf([each]) ?? []);
  const target = { table: targets[0]?.table, constraint: stringOf(site.option("name")) };
  return foreignKey(
    wordsOf(arg(0, "columns")(site)),
    target,
    targets.map(({ column = "" }) => column),
  );
}

/** The columns and constraints among the arguments of `Table` or `create_table`. */
export const columnsGivenTo = ({ args }: Site): ColumnShape[] =>
  joinedColumns(
    originsOf(args.flat()).flatMap((made) => (COLUMN.test(made.name) ? columnMadeBy(made) : constraintMadeBy(made))),
  );

const ANNOTATION = /^\w+\s*:\s*([^=]+)/;

/** What an annotation says: `Mapped[str | None]` is a `str` that may be null. */
function annotated(field: Variable): Pick<ColumnShape, "type" | "nullable"> {
  const written = writtenType(field, ANNOTATION)?.replace(/^(?:\w+\.)*Mapped\[(.*)\]$/, "$1");
  const type = written?.replace(/^(?:\w+\.)?Optional\[(.*)\]$/, "$1").replace(/\s*\|\s*None\b|\bNone\s*\|\s*/, "");
  return { type, nullable: written === undefined ? undefined : type !== written };
}

function sqlModelColumn(field: Variable, made: Site | undefined): ColumnShape[] {
  const signature = field.code?.signature ?? "";
  if (made?.name === "Relationship" || !ANNOTATION.test(signature) || /^_|^model_config|ClassVar/.test(signature))
    return [];
  const [own] = originsOf(made?.option("sa_column") ?? []);
  const { type, nullable } = annotated(field);
  const column = own && columnMadeBy(own, field.name);
  return [
    column ?? {
      name: field.name,
      type: typeNamedBy(made?.option("sa_type")) ?? type,
      nullable: flagOf(made?.option("nullable")) ?? nullable,
      primaryKey: flagOf(made?.option("primary_key")),
      references: made && targetOf(made.option("foreign_key")),
    },
  ];
}

function columnOfField(field: Variable, isSqlModel: boolean): ColumnShape[] {
  const [made] = originsOf(field.value);
  const inner = made?.name === "deferred" ? originsOf(made.args[0] ?? [])[0] : made;
  if (inner && COLUMN.test(inner.name) && isFrom(inner.paths, SQLALCHEMY)) {
    const [column, { type, nullable }] = [columnMadeBy(inner, field.name), annotated(field)];
    return [{ ...column, type: column.type ?? type, nullable: column.nullable ?? nullable ?? true }];
  }
  if (isSqlModel) return sqlModelColumn(field, made);
  const isBare = field.value.length === 0 && /:\s*(\w+\.)*Mapped\[/.test(field.code?.signature ?? "");
  return isBare ? [{ name: field.name, ...annotated(field) }] : [];
}

/** A model's columns, with those of its mixins. `lenders` are its bases that have no table of their own. */
export function columnsOfModel(model: Code, lenders: Code[]): ColumnShape[] {
  const isSqlModel = isFrom(model.outsideBases, "sqlmodel");
  const own = fieldsOfAll([model, ...lenders]).flatMap((field) =>
    columnOfField(field, isSqlModel).map((column) => ({ ...column, ...tiedTo(field) })),
  );
  return joinedColumns([...own, ...originsOf(itemsOf(model.member("__table_args__"))).flatMap(constraintMadeBy)]);
}
