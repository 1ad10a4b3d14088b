import type { Code, TracedValues } from "../../../model/linked.ts";
import { stringOf } from "../../read-text.ts";
import type { ColumnShape } from "../../table-shapes.ts";
import { fieldsOfAll, flagOf, type ModelColumn, tiedTo, typeNamedBy } from "../shared/columns.ts";
import { entryOf } from "../shared/conventions.ts";
import { classGivenBy, declaredType } from "./typeorm-columns.ts";

/** `DataTypes` is often a parameter, of which nothing is known but what is written after it. */
const typeOf = (term: TracedValues): string | undefined => {
  const name = typeNamedBy(term) ?? term[0]?.writtenAs.at(-1);
  return name && /^[A-Z]/.test(name) ? name : undefined;
};

/** A table is named by a text, or by an object that holds one. */
export const tableNamedBy = (term: TracedValues = []): TracedValues =>
  term.flatMap((each) => (each.entries ? each.member("tableName") : each));

/** An attribute, which is given as a type or as options. A virtual one has no column. */
export function columnOf(name: string, given: TracedValues): ColumnShape[] {
  const type = typeOf(given.some(({ entries }) => entries) ? entryOf(given, "type") : given);
  const references = entryOf(given, "references");
  const table = stringOf(tableNamedBy([...entryOf(references, "model"), ...entryOf(references, "table")]));
  const column = {
    name: stringOf([...entryOf(given, "field"), ...entryOf(given, "columnName")]) ?? name,
    type,
    nullable: flagOf(entryOf(given, "allowNull")) ?? true,
    primaryKey: flagOf(entryOf(given, "primaryKey")),
    references: table ? { table, column: stringOf(entryOf(references, "key")) } : undefined,
  };
  return type?.startsWith("VIRTUAL") ? [] : [column];
}

export const columnsOf = (attributes: TracedValues = [], naming = (name: string): string => name): ColumnShape[] =>
  attributes.flatMap(({ entries = [] }) => entries.flatMap(([name, given]) => columnOf(naming(name), given)));

export const decoratedColumns = (model: Code, naming: (name: string) => string): ModelColumn[] =>
  fieldsOfAll([model, ...model.ancestors]).flatMap((field) => {
    const mark = (name: RegExp) => field.decorators.find((each) => name.test(each.name));
    const [attribute, key, allowsNull] = [mark(/^(Column|Attribute)$/), mark(/^ForeignKey$/), mark(/^AllowNull$/)];
    return (attribute ? columnOf(naming(field.name), attribute.args[0] ?? []) : []).map((column) => ({
      ...column,
      type: column.type ?? declaredType(field),
      nullable: mark(/^NotNull$/) ? false : (flagOf(allowsNull?.args[0]) ?? column.nullable),
      primaryKey: column.primaryKey || mark(/^PrimaryKey$/) !== undefined,
      references: key ? { models: classGivenBy(key.args[0]) } : column.references,
      ...tiedTo(field),
    }));
  });
