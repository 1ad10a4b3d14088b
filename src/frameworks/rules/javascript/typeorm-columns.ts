import type { Code, Site, TracedValues, Variable } from "../../../model/linked.ts";
import { codeOf, itemsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { joinedColumns } from "../../table-shapes.ts";
import { fieldsOfAll, flagOf, type ModelColumn, tiedTo, typeNamedBy, writtenType } from "../shared/columns.ts";
import { entryOf } from "../shared/conventions.ts";

export const TYPEORM = ["typeorm", "@nestjs/typeorm"];

const COLUMN = /^(|Primary|PrimaryGenerated|CreateDate|UpdateDate|DeleteDate|Version|ObjectId|View)Column$/;

export const decoratorIn = (decorators: Site[], name: string | RegExp): Site | undefined =>
  decorators.find(
    (each) => (typeof name === "string" ? each.name === name : name.test(each.name)) && isFrom(each.paths, TYPEORM),
  );

/** An option, in whichever argument holds the options. */
export const optionOf = (site: Site | undefined, name: string): TracedValues =>
  entryOf(itemsOf(site?.args.flat() ?? []), name);

/** The class that a function such as `() => User` gives. */
export const classGivenBy = (term: TracedValues = []): Code[] =>
  codeOf(codeOf(term).flatMap(({ returned }) => returned));

/** What a TypeScript field is declared to be, less `null` and `undefined`. */
export const declaredType = (field: Variable): string | undefined =>
  writtenType(field, /:\s*([^=]+)/)?.replace(/\s*\|\s*(null|undefined)\b/g, "");

function keyColumn(field: Variable): ModelColumn[] {
  const join = decoratorIn(field.decorators, "JoinColumn");
  const relation = decoratorIn(field.decorators, join ? /^(Many|One)ToOne$/ : "ManyToOne");
  if (!relation) return [];
  const named = stringOf(optionOf(join, "name"));
  const column = stringOf(optionOf(join, "referencedColumnName"));
  const references = { models: classGivenBy(relation.args[0]), column };
  const nullable = flagOf(optionOf(relation, "nullable")) ?? true;
  return [{ name: named ?? `${field.name}Id`, conventional: !named, nullable, references, ...tiedTo(field) }];
}

function plainColumn(field: Variable): ModelColumn[] {
  const site = decoratorIn(field.decorators, COLUMN);
  // A class in the place of a type is embedded, and has columns of its own.
  if (!site || classGivenBy(site.args[0]).length > 0) return [];
  const named = stringOf(optionOf(site, "name"));
  const first = site.name === "PrimaryGeneratedColumn" ? [] : (site.args[0] ?? []).filter(({ entries }) => !entries);
  const given = [...optionOf(site, "type"), ...first];
  return [
    {
      name: named ?? field.name,
      conventional: !named,
      type: stringOf(given) ?? typeNamedBy(given) ?? declaredType(field),
      nullable: flagOf(optionOf(site, "nullable")) ?? site.name === "DeleteDateColumn",
      primaryKey: site.name.startsWith("Primary") || flagOf(optionOf(site, "primary")),
      ...tiedTo(field),
    },
  ];
}

export function columnsOfEntity(entity: Code): ModelColumn[] {
  const fields = fieldsOfAll([entity, ...entity.ancestors]);
  const [columns, keys] = [fields.flatMap(plainColumn), fields.flatMap(keyColumn)];
  // A key may have a field of its own beside its relation's, which then says more.
  return joinedColumns([...columns, ...keys, ...columns]);
}

export const columnsOfSchema = (options: TracedValues): ModelColumn[] =>
  entryOf(options, "columns")
    .flatMap(({ entries = [] }) => entries)
    .map(([name, column]) => ({
      name: stringOf(entryOf(column, "name")) ?? name,
      type: stringOf(entryOf(column, "type")) ?? typeNamedBy(entryOf(column, "type")),
      nullable: flagOf(entryOf(column, "nullable")) ?? false,
      primaryKey: flagOf(entryOf(column, "primary")),
    }));
