import type { Document } from "../../rule.ts";
import { type ColumnShape, foreignKey, joinedColumns, primaryKey } from "../../table-shapes.ts";

interface Field {
  type: string;
  /** `?` or `[]`. */
  modifier: string;
  attributes: string;
  line: number;
}

export interface Model {
  name: string;
  table: string;
  file: string;
  line: number;
  fields: Map<string, Field>;
  /** The fields of a key that has several. */
  key: string[];
}

const mappedName = (attributes: string): string | undefined => /@map\(\s*(?:name:\s*)?"([^"]+)"/.exec(attributes)?.[1];

const listAfter = (start: string, text: string): string[] =>
  new RegExp(String.raw`${start}\s*\[([^\]]*)`)
    .exec(text)?.[1]
    ?.split(",")
    .flatMap((item) => /\w+/.exec(item)?.[0] ?? []) ?? [];

export function modelsIn({ path, text }: Document): Model[] {
  const models: Model[] = [];
  let open: Model | undefined;
  for (const [at, written] of text.split("\n").entries()) {
    const line = written.replace(/("(?:[^"\\]|\\.)*")|\/\/.*/g, "$1").trim();
    const name = /^(?:model|view)\s+(\w+)\s*\{/.exec(line)?.[1];
    const [, field, type, modifier = "", attributes = ""] = /^(\w+)\s+(\w+)(?:\(.*?\))?(\?|\[\])?(.*)/.exec(line) ?? [];
    if (name) {
      open = { name, table: name, file: path, line: at + 1, fields: new Map(), key: [] };
      models.push(open);
    } else if (line.startsWith("}")) open = undefined;
    else if (open && field && type) open.fields.set(field, { type, modifier, attributes, line: at + 1 });
    else if (open && line.startsWith("@@map")) open.table = mappedName(line) ?? open.table;
    else if (open && line.startsWith("@@id")) open.key = listAfter("", line);
  }
  return models;
}

const columnName = (model: Model, field: string): string =>
  mappedName(model.fields.get(field)?.attributes ?? "") ?? field;

/** A field whose type is a model is no column, but may name those that hold its key. */
export function columnsOf(model: Model, modelNamed: (name: string) => Model | undefined): ColumnShape[] {
  const fields = [...model.fields].map(([name, field]) => ({ name, ...field, other: modelNamed(field.type) }));
  const namesOf = (holder: Model, names: string[]): string[] => names.map((name) => columnName(holder, name));
  const columns = fields
    .filter(({ other }) => !other)
    .map(({ name, type, modifier, attributes, line }) => ({
      name: columnName(model, name),
      type: modifier === "[]" ? `${type}[]` : type,
      nullable: modifier === "?",
      primaryKey: /@id\b/.test(attributes),
      at: { file: model.file, line },
    }));
  const keys = fields.flatMap(({ other, attributes }) =>
    other
      ? foreignKey(
          namesOf(model, listAfter("fields:", attributes)),
          { table: other.table },
          namesOf(other, listAfter("references:", attributes)),
        )
      : [],
  );
  return joinedColumns([...columns, ...keys, ...primaryKey(namesOf(model, model.key))]);
}
