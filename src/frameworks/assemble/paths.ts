/** Drops what follows a parameter's name in its braces, where a pattern may hold braces of its own. */
function withoutConstraints(path: string): string {
  let [plain, depth, name] = ["", 0, ""];
  for (const char of path) {
    if (char === "{" && depth++ === 0) name = "";
    else if (char === "}" && depth > 0) {
      if (--depth === 0) plain += name === "$" ? "" : `{${/[\p{L}_][\p{L}\p{N}_-]*/u.exec(name)?.[0] ?? "*"}}`;
    } else if (depth > 0) name += char;
    else plain += char;
  }
  return plain;
}

/** Spells every framework's parameters `{name}`: `:id`, `<int:id>`, `{id:[0-9]+}`, `*rest`. A nameless wildcard is `{*}`, and `\:` a plain colon. */
export const withPlainParameters = (path: string): string =>
  withoutConstraints(path.replace(/\{(\/[^{}]*)\}/g, "$1"))
    .replace(/<(?:[^<>]*:)?(\w+)>/g, "{$1}")
    .replace(/(?<=^|[/.(-]):(\w+)(?:\([^/]*\)|\{[^/]*\})?[?*+]?/g, "{$1}")
    .replace(/(?<=^|\/)\*+(\w*)(?=$|\/)/g, (_, name: string) => `{${name || "*"}}`)
    .replaceAll("\\:", ":");

/** Joins a route's path to its prefixes, with one slash between them. */
export function fullPath(pieces: string[], keepsSlash = false): string {
  const path = `/${pieces.filter(Boolean).map(withPlainParameters).join("/")}`.replace(/\/{2,}/g, "/");
  return keepsSlash ? path : path.replace(/(?<=.)\/$/, "");
}

/** `/:id?`, `/{id?}`, `/{id:int?}`, `/{id=1}`, and Express 5's `{/:id}`. */
const OPTIONAL_END = /(\/:\w+(\([^/]*\))?\?|\/\{[^/{}]*\?\}|\/\{\w+(:[^/{}=]*)?=[^/{}]*\}|\{\/[^{}]*\})$/;

/** How many of a written path's last segments a request may leave out. */
export function optionalSegmentsOf(written: string): number {
  let [rest, count] = [`/${written}`, 0];
  for (let end = OPTIONAL_END.exec(rest); end; end = OPTIONAL_END.exec(rest)) {
    count += end[0].split("/").length - 1;
    rest = rest.slice(0, end.index);
  }
  return count;
}
