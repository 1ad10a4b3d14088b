import type { Code, Site, Traced, TracedValues, Variable } from "../../../model/linked.ts";
import { type Node, placeOf } from "../../detections.ts";
import { originsOf } from "../../picks.ts";
import type { ColumnShape } from "../../table-shapes.ts";

export type ModelColumn = ColumnShape<Node>;

/** What a value is, if it is `true` or `false` as written. */
export const flagOf = (term: TracedValues | undefined): boolean | undefined =>
  term?.map(({ literal }) => literal).find((literal) => typeof literal === "boolean");

/** The same in a language whose `false` reaches a rule as a value of which nothing is known. */
export function settingOf(term: TracedValues = []): boolean | undefined {
  const isBlank = ({ literal, parts, entries, items, calls, code }: Traced): boolean =>
    literal === undefined && !parts && !entries && !items && !code && calls.length === 0;
  return flagOf(term) ?? (term.length > 0 && term.every(isBlank) ? false : undefined);
}

/** Ties a column to its field. */
export function tiedTo({ code, decorators, value }: Variable): Pick<ModelColumn, "field" | "at"> {
  const placed = code ?? decorators[0] ?? originsOf(value)[0];
  return { field: code?.id, at: placed && placeOf(placed) };
}

/** The fields of some classes, less those that an earlier one hides. */
export function fieldsOfAll(classes: Code[]): Variable[] {
  const fields = new Map<string, Variable>();
  for (const field of classes.flatMap((each) => each.fields))
    if (!fields.has(field.name)) fields.set(field.name, field);
  return [...fields.values()];
}

/** `String(30)` for a call that makes a type. Any argument that is no number may be a value, and is left out. */
export function typeMadeBy({ name, args }: Site): string {
  const sizes = args.map(([first]) => first?.literal);
  return sizes.length > 0 && sizes.every((size) => typeof size === "number") ? `${name}(${sizes.join(",")})` : name;
}

/** A type's name, whether it is called or only named. */
export function typeNamedBy(term: TracedValues | undefined): string | undefined {
  const [value] = term ?? [];
  const made = value?.calls.at(-1);
  if (made) return typeMadeBy(made);
  return (value?.code ?? value?.instanceOf)?.name ?? /(\w+)(\(\))?$/.exec(value?.paths[0] ?? "")?.[1];
}

/** A declaration's type as it is written, by a pattern over its signature. One that holds a text could give a value away. */
export function writtenType(field: Variable, pattern: RegExp): string | undefined {
  const type = pattern.exec(field.code?.signature ?? "")?.[1]?.trim();
  return type && !/["'`…]/.test(type) ? type : undefined;
}

const MODIFIERS =
  /@\w+(\(.*?\))?|\b(public|protected|private|internal|final|readonly|required|virtual|override|new|volatile|var)\b/g;

/** The type of a field in a language that writes it before the name. */
export function typeBeforeName(field: Variable): string | undefined {
  const written = writtenType(field, /^([^=]*\S)\s+\S+\s*(=.*)?$/)
    ?.replace(MODIFIERS, "")
    .trim();
  return written || typeNamedBy(field.type);
}
