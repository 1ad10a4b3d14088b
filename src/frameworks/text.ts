import { unique } from "../model/collections.ts";
import type { Fallback } from "../model/grounding.ts";
import { Limit } from "../model/limits.ts";
import type { Code, Site, Traced, TracedValues } from "../model/linked.ts";
import type { CallMatch } from "./rule.ts";

/** Stands for a piece that is only known when the program runs. */
export const HOLE = "\0";

export interface Text {
  value: string;
  fallbacks: Fallback[];
  /** The functions whose callers could fill its holes. */
  waitsFor: Code[];
}

/** What a rule may give where a text is wanted: a value from the code, or texts of its own, any one of which holds. */
export type Textual = string | Text | readonly (Traced | string | Text)[] | undefined;

/** An outside call that gives a text made of its arguments. */
export interface TextRule extends CallMatch {
  text(site: Site, read: (source: Textual) => Text[]): Text[];
}

const COMBINATIONS = new Limit(8, "combinations of the pieces of a text");

export const plain = (value: string, ...fallbacks: Fallback[]): Text => ({ value, fallbacks, waitsFor: [] });

export const orEmpty = (texts: Text[]): Text[] => (texts.length > 0 ? texts : [plain("")]);

export const isWhole = ({ value }: Text): boolean => !value.includes(HOLE);

/** Whether any of it is known. */
export const saysSomething = ({ value }: Text): boolean => value === "" || /[^\0]/.test(value);

export const shown = ({ value }: Text): string => value.replaceAll(HOLE, "{}");

export const edited = (text: Text, edit: (value: string) => string): Text => ({ ...text, value: edit(text.value) });

export const doubted = (text: Text, ...fallbacks: Fallback[]): Text => ({
  ...text,
  fallbacks: unique([...text.fallbacks, ...fallbacks]),
});

/** Each way to choose one text for every part, joined. */
export function joined(parts: Text[][], separator = ""): Text[] {
  const pair = (left: Text, right: Text): Text => ({
    value: `${left.value}${separator}${right.value}`.replace(/\0+/g, HOLE),
    fallbacks: unique([...left.fallbacks, ...right.fallbacks]),
    waitsFor: unique([...left.waitsFor, ...right.waitsFor]),
  });
  const [first = [plain("")], ...rest] = parts.map((part) => (part.length > 0 ? part : [plain(HOLE)]));
  return rest.reduce(
    (all, part) => COMBINATIONS.cut(all.flatMap((left) => part.map((right) => pair(left, right)))),
    first,
  );
}

/** An address under each of a client's bases, with one slash between: after an unknown base, two would start a host's name. */
export function underBases(bases: Text[], url: Text): Text[] {
  if (bases.length === 0 || /^([a-z]+:)?\/\//i.test(url.value)) return [url];
  const starts = bases.map((base) => edited(base, (value) => value.replace(/\/+$/, "")));
  return joined([starts, [edited(url, (value) => value.replace(/^\//, ""))]], "/");
}

/** Fills a format's placeholders, each with what `argument` gives for it. */
export function formatted(
  formats: Text[],
  placeholder: RegExp,
  argument: (written: string, at: number) => Text[],
): Text[] {
  return formats.flatMap((format) => {
    const fills = [...format.value.matchAll(placeholder)].map(([written], at) => argument(written, at));
    const pieces = format.value.split(placeholder).map((value) => [{ ...format, value }]);
    return joined(pieces.flatMap((piece, at) => (fills[at] ? [piece, fills[at]] : [piece])));
  });
}

/** For `printf` and its kin, whose first argument is the format. */
export const printf: TextRule["text"] = ({ args: [format, ...rest] }, read) =>
  formatted(read(format), /%[-+ #0-9.]*[a-zA-Z]/g, (_, at) => read(rest[at]));

/** For a call that gives a setting, or else the default in one of its arguments. */
export const defaultAt =
  (position: number, keyword = ""): TextRule["text"] =>
  (site, read) => {
    const given: TracedValues = site.args[position] ?? site.option(keyword);
    return read(given).map((text) => (saysSomething(text) ? doubted(text, "default-value") : text));
  };

/** For a call that only wraps its first argument, as a URL's constructor does. */
export const firstArgument: TextRule["text"] = (site, read) => read(site.args[0]);
