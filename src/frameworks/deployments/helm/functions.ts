import { asList, asRecord } from "../../../model/data.ts";

// The functions of Helm's that only pick or reshape a value: https://helm.sh/docs/chart_template_guide/function_list/

/** What any other function gives. It is a plain word, so that the text around it is still YAML. */
export const UNKNOWN = "__unknown__";

export const fieldOf = (value: unknown, key: unknown): unknown => {
  if (value === UNKNOWN) return UNKNOWN;
  const holder = Array.isArray(value) ? (value as unknown as Record<string, unknown>) : asRecord(value);
  return Object.hasOwn(holder, String(key)) ? holder[String(key)] : undefined;
};

export const isTrue = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);

export const printed = (value: unknown): string =>
  value === undefined || value === null ? "" : typeof value === "object" ? UNKNOWN : String(value);

/** A block that is not known is left out, since a word in its place would not be YAML. */
const indented = (width: unknown, value: unknown): string =>
  value === UNKNOWN ? "" : printed(value).replace(/^/gm, " ".repeat(Math.min(Math.abs(Number(width)) || 0, 200)));

function asYaml(value: unknown): string {
  const line = (each: unknown): string => JSON.stringify(each ?? null);
  if (value === UNKNOWN || !isTrue(value) || typeof value !== "object")
    return printed(value) && value !== UNKNOWN ? line(value) : "";
  if (Array.isArray(value)) return value.map((each) => `- ${line(each)}`).join("\n");
  return Object.entries(asRecord(value))
    .map(([key, each]) => `${line(key)}: ${line(each)}`)
    .join("\n");
}

const same = (value: unknown): unknown => value;

export const FUNCTIONS = new Map<string, (...args: unknown[]) => unknown>(
  Object.entries({
    default: (fallback, value) => (isTrue(value) ? value : fallback),
    coalesce: (...values) => values.find(isTrue),
    required: (_, value) => value,
    ternary: (yes, no, test) => (isTrue(test) ? yes : no),
    not: (value) => !isTrue(value),
    empty: (value) => !isTrue(value),
    and: (...values) => values[values.findIndex((each) => !isTrue(each))] ?? (values.every(isTrue) && values.at(-1)),
    or: (...values) => values.find(isTrue) ?? values.at(-1),
    eq: (first, ...others) => others.includes(first),
    ne: (first, second) => first !== second,
    contains: (part, text) => printed(text).includes(printed(part)),
    hasKey: (map, key) => fieldOf(map, key) !== undefined,
    index: (value, ...keys) => keys.reduce(fieldOf, value),
    get: fieldOf,
    list: (...items) => items,
    dict: (...items) =>
      Object.fromEntries(items.flatMap((key, at) => (at % 2 === 0 ? [[printed(key), items[at + 1]]] : []))),
    merge: (...maps) => Object.assign({}, ...maps.toReversed().map(asRecord)),
    set: (map, key, value) =>
      Object.defineProperty(asRecord(map), printed(key), { value, enumerable: true, configurable: true }),
    join: (separator, items) => asList(items).map(printed).join(printed(separator)),
    print: (...values) => values.map(printed).join(""),
    printf: (format, ...values) => printed(format).replace(/%[sdv]/g, () => printed(values.shift())),
    quote: (value) => JSON.stringify(printed(value)),
    squote: (value) => JSON.stringify(printed(value)),
    toString: printed,
    int: same,
    lower: (text) => printed(text).toLowerCase(),
    trim: (text) => printed(text).trim(),
    trunc: (length, text) => printed(text).slice(0, Number(length)),
    trimSuffix: (end, text) =>
      printed(end) && printed(text).endsWith(printed(end)) ? printed(text).slice(0, -printed(end).length) : text,
    replace: (old, by, text) => printed(text).split(printed(old)).join(printed(by)),
    toYaml: asYaml,
    indent: indented,
    nindent: (width, value) => `\n${indented(width, value)}`,
  } satisfies Record<string, (...args: unknown[]) => unknown>),
);
