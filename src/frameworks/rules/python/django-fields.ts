import type { Site, TracedValues } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { arg } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { ColumnShape, KeyTarget } from "../../table-shapes.ts";
import { flagOf } from "../shared/columns.ts";

// Models and migrations declare their fields with the same calls.

const KEY = /(ForeignKey|OneToOneField|ParentalKey)$/;

export const isManyToMany = ({ name }: Site): boolean => name.endsWith("ManyToManyField");

/** The model that a relation leads to, as it is written. */
export const relatedBy = (field: Site): TracedValues => arg(0, "to")(field);

/** The column of a field, if it has one. `targetOf` tells where a relation leads. */
export function columnOfField<Model>(
  name: string,
  field: Site,
  targetOf: (related: TracedValues) => KeyTarget<Model> | undefined,
): ColumnShape<Model> | undefined {
  const isKey = KEY.test(field.name);
  if (isManyToMany(field) || (field.name.startsWith("Generic") && field.name !== "GenericIPAddressField"))
    return undefined;
  if (!isKey && !field.name.endsWith("Field")) return undefined;
  const length = field.option("max_length")[0]?.literal;
  return {
    name: stringOf(field.option("db_column")) ?? (isKey ? `${name}_id` : name),
    type: typeof length === "number" ? `${field.name}(${length})` : field.name,
    nullable: flagOf(field.option("null")) ?? false,
    primaryKey: flagOf(field.option("primary_key")),
    references: isKey ? targetOf(relatedBy(field)) : undefined,
    at: placeOf(field),
  };
}

/** The columns of the table that Django makes for a relation of many to many. Each end is a model's name and its target. */
export function joinColumns<Model>(
  ...ends: [name: string | undefined, target: KeyTarget<Model> | undefined][]
): ColumnShape<Model>[] {
  const names = ends.map(([name]) => name?.toLowerCase());
  const sides = names[0] === names[1] ? ["from_", "to_"] : ["", ""];
  const keys = ends.flatMap(([, references], at) =>
    names[at] ? { name: `${sides[at]}${names[at]}_id`, nullable: false, references } : [],
  );
  return [{ name: "id", primaryKey: true }, ...keys];
}
