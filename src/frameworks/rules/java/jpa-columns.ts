import type { Code, Site, Variable } from "../../../model/linked.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { joinedColumns } from "../../table-shapes.ts";
import { annotationsOf } from "../shared/annotations.ts";
import {
  fieldsOfAll,
  type ModelColumn,
  settingOf,
  tiedTo,
  typeBeforeName,
  typeNamedBy,
  writtenType,
} from "../shared/columns.ts";
import { nested } from "./picks.ts";

export const JPA = ["javax.persistence", "jakarta.persistence"];

/** Gives the name that the database has for one in the code. */
type Naming = (name: string) => string;

const nameIn = (site: Site | undefined): string | undefined => stringOf(site?.option("name"))?.replace(/[`"]/g, "");

const isKotlin = ({ code }: Variable): boolean => code?.file.dialect === "kotlin";

export const writtenTypeOf = (field: Variable): string | undefined =>
  isKotlin(field)
    ? (writtenType(field, /^[^:=]*:([^=]*?)\??\s*(=.*)?$/) ?? typeNamedBy(field.type))
    : typeBeforeName(field);

/** A property with accessors has a field only if it has a first value. */
export const isComputed = ({ code }: Variable): boolean => code?.kind === "property" && !code.signature.includes("=");

/** Whether its type lets it be null. Nothing where the type does not, since the column still may. */
const admitsNull = (field: Variable): true | undefined =>
  (isKotlin(field)
    ? /^[^=]*\?\s*(=|$)/.test(field.code?.signature ?? "")
    : !/^[a-z]+$/.test(typeBeforeName(field) ?? "")) || undefined;

/** A field's annotations may stand on its getter. */
function marksOf(field: Variable, classes: Code[]): (names: string) => Site | undefined {
  const getter = new RegExp(`^(get|is)${field.name.replaceAll("$", "\\$")}$`, "i");
  const getters = classes.flatMap(({ members }) => members.filter(({ name }) => getter.test(name)));
  const decorators = [field, ...getters].flatMap((each) => each.decorators);
  return (names) => annotationsOf({ decorators }, names, [...JPA, "org.hibernate"])[0];
}

function columnsOfField(field: Variable, classes: Code[], naming: Naming): ModelColumn[] {
  const mark = marksOf(field, classes);
  const [type] = codeOf(field.type);
  const isKept =
    !/\b(static|transient)\b/.test(field.code?.signature ?? "") && !/^[A-Z_\d]+$|^serialVersionUID$/.test(field.name);
  if (!isKept || isComputed(field) || mark("Transient OneToMany ManyToMany ElementCollection Formula JoinTable"))
    return [];
  const isKey = mark("Id EmbeddedId") !== undefined;
  if (type && annotationsOf(type, "Embeddable", JPA).length > 0) {
    const parts = classes.includes(type)
      ? []
      : type.fields.flatMap((each) => columnsOfField(each, [...classes, type], naming));
    return parts.map((part) => ({ ...part, primaryKey: isKey, conventional: true }));
  }
  const relation = mark("ManyToOne OneToOne");
  if (relation?.optionNames.includes("mappedBy")) return [];
  const column = mark(relation ? "JoinColumn" : "Column");
  const [named, written] = [nameIn(column), writtenTypeOf(field)];
  return [
    {
      name: naming(named ?? (relation ? `${field.name}_id` : field.name)),
      conventional: !named,
      type: relation ? undefined : written,
      nullable: settingOf(column?.option("nullable")) ?? settingOf(relation?.option("optional")) ?? admitsNull(field),
      primaryKey: isKey,
      references: relation && { models: codeOf(field.type), column: stringOf(column?.option("referencedColumnName")) },
      ...tiedTo(field),
    },
  ];
}

/** Its own, and those of its mapped superclasses. */
export function columnsOfEntity(entity: Code, naming: Naming): ModelColumn[] {
  const classes = [
    entity,
    ...entity.ancestors.filter((each) => annotationsOf(each, "MappedSuperclass", JPA).length > 0),
  ];
  const columns = fieldsOfAll(classes).flatMap((field) => columnsOfField(field, classes, naming));
  return joinedColumns([...columns.filter(({ primaryKey }) => primaryKey), ...columns]);
}

/** The keys that an entity's relations put in other tables: in one between the two, or in that of the many. */
export function keysElsewhere(
  entity: Code,
  naming: Naming,
): { table?: Site; models: Code[]; columns: ModelColumn[] }[] {
  return entity.fields.flatMap((field) => {
    const mark = marksOf(field, [entity]);
    const others = codeOf(field.type.flatMap(({ typeArguments }) => typeArguments.at(-1) ?? []));
    const keys = (joins: Site[], models: Code[]): ModelColumn[] =>
      joins.flatMap((join) => nameIn(join) ?? []).map((name) => ({ name: naming(name), references: { models } }));
    const [table, join] = [mark("JoinTable CollectionTable"), mark("OneToMany") && mark("JoinColumn")];
    if (!table) return join ? [{ models: others, columns: keys([join], [entity]) }] : [];
    const columns = [
      ...keys(nested(table, "joinColumns"), [entity]),
      ...keys(nested(table, "inverseJoinColumns"), others),
    ];
    return [{ table, models: [], columns }];
  });
}
