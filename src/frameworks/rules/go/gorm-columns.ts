import type { Code, TracedValues, Variable } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { snakeCase } from "../../names.ts";
import { codeOf } from "../../picks.ts";
import { joinedColumns } from "../../table-shapes.ts";
import { plain } from "../../text.ts";
import { fieldsOfAll, type ModelColumn, tiedTo, writtenType } from "../shared/columns.ts";

export const structsOf = (term: TracedValues): Code[] =>
  codeOf(term.flatMap((each) => (each.instanceOf ? each : (each.items ?? each.typeArguments).flat()))).filter(
    ({ kind }) => kind === "class",
  );

/** A setting in a field's `gorm` tag. One without a value is empty. */
function tagOf({ code }: Variable, name: string): string | undefined {
  const found = new RegExp(`[";]\\s*${name}(?::([^;"]*))?\\s*[;"]`, "i").exec(code?.traits.join("") ?? "");
  return found ? (found[1]?.trim() ?? "") : undefined;
}

export const isPrimaryKey = (field: Variable): boolean => tagOf(field, "primary_?key") !== undefined;

const fieldsOf = (model: Code): Variable[] =>
  fieldsOfAll([model, ...model.ancestors]).filter(
    (field) => /^\p{Lu}\w*\s/u.test(field.code?.signature ?? "") && tagOf(field, "-") === undefined,
  );

/** A struct that can scan itself, or has a serializer, is kept in one column. Any other is an association. */
function associatedBy(field: Variable): Code | undefined {
  const [other] = structsOf(field.type).filter(({ signature }) => /\bstruct\b/.test(signature));
  const isValue = other?.member("Scan").some(({ code }) => code) || tagOf(field, "(?:serializer|type)") !== undefined;
  return isValue ? undefined : other;
}

const nameOf = (field: Variable): string => tagOf(field, "column") ?? snakeCase(field.name);

const STAMPS = ["created_at", "updated_at", "deleted_at"].map((name) => ({ name, type: "time.Time" }));

export function columnsOfStruct(model: Code): ModelColumn[] {
  const fields = fieldsOf(model);
  const hasOwnKey = fields.some(isPrimaryKey);
  const columns = fields
    .filter((field) => !associatedBy(field))
    .map((field) => ({
      name: nameOf(field),
      conventional: tagOf(field, "column") === undefined,
      type: tagOf(field, "type")?.replace(/\(.*'.*/, "") ?? writtenType(field, /^\w+\s+\*?(.+)/),
      nullable: tagOf(field, "not null") === undefined,
      primaryKey: hasOwnKey ? isPrimaryKey(field) : field.name === "ID",
      ...tiedTo(field),
    }));
  const embedsModel = model.outsideBases.some((path) => path.endsWith("gorm.Model"));
  return joinedColumns([
    ...(embedsModel ? [{ name: "id", type: "uint", primaryKey: true }, ...STAMPS] : []),
    ...columns,
  ]);
}

/** Where each association keeps its key: in a table between the two, in this struct, or in the other. */
export const relationsOf = (model: Code): Detection[] =>
  fieldsOf(model).flatMap((field): Detection[] => {
    const [other, between] = [associatedBy(field), tagOf(field, "many2many")];
    if (between) {
      const ends = other && other !== model ? [model, other] : [model];
      const columns = ends.map((end) => ({
        name: `${snakeCase(end.name)}_id`,
        conventional: true,
        references: { models: [end] },
      }));
      return [{ is: "table", name: plain(between), columns }];
    }
    if (!other) return [];
    const named = tagOf(field, "foreignKey");
    const keyIn = (holder: Code, name: string, target: Code): Detection[] =>
      fieldsOf(holder)
        .filter((each) => each.name.toLowerCase() === name.toLowerCase())
        .map((key) => ({
          is: "columns",
          models: [holder],
          columns: [{ name: nameOf(key), conventional: true, references: { models: [target] } }],
        }));
    const own = field.code?.signature.includes("[]") ? [] : keyIn(model, named ?? `${field.name}ID`, other);
    return own.length > 0 ? own : keyIn(other, named ?? `${model.name}ID`, model);
  });
