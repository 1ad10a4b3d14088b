import type { Span } from "../../shared/facts-builder.ts";
import type { RazorScanner } from "./scanner.ts";

/** What a file's directives say of its class. */
export interface ClassDirectives {
  usings: Span[];
  attributes: Span[];
  /** Each may be followed by its constraints. */
  typeParameters: Span[];
  /** The interfaces. */
  bases: Span[];
  inherits?: Span;
  model?: Span;
  namespace?: Span;
  /** What follows each `@page`, which may be nothing. */
  pages: Span[];
}

type Reader = (scanner: RazorScanner, value: Span) => void;

const ignored: Reader = () => {};

const OF_BOTH: Record<string, Reader> = {
  using: ({ head }, value) => head.usings.push(value),
  attribute: ({ head }, value) => head.attributes.push(value),
  implements: ({ head }, value) => head.bases.push(value),
  page: ({ head }, value) => head.pages.push(value),
  inherits: ({ head }, inherits) => Object.assign(head, { inherits }),
  namespace: ({ head }, namespace) => Object.assign(head, { namespace }),
  inject: ({ members }, value) => members.add(value, "{get;}\n"),
};

const OF_COMPONENTS: Record<string, Reader> = {
  ...OF_BOTH,
  typeparam: ({ head }, value) => head.typeParameters.push(value),
  layout: ({ render }, value) => render.add("return typeof(", value, ");"),
  rendermode: ignored,
  preservewhitespace: ignored,
};

const OF_VIEWS: Record<string, Reader> = {
  ...OF_BOTH,
  model: ({ head }, model) => Object.assign(head, { model }),
  addTagHelper: ignored,
  removeTagHelper: ignored,
  tagHelperPrefix: ignored,
};

function readMembers(scanner: RazorScanner, start: number): void {
  const outer = scanner.out;
  scanner.out = scanner.members;
  scanner.inside(start, "}");
  scanner.members.add("\n");
  scanner.out = outer;
  scanner.apart.push({ start, end: scanner.at });
}

/** Reads the directive after an `@`, if it is one. */
export function readDirective(scanner: RazorScanner): boolean {
  const start = scanner.at;
  if (scanner.take(/(?:code|functions)\s*\{/y)) {
    readMembers(scanner, start - 1);
    return true;
  }
  // A section's markup is read as any other, and its closing brace as text.
  if (scanner.take(/section\s+\w+\s*\{/y)) return true;
  const readers = scanner.hasComponents ? OF_COMPONENTS : OF_VIEWS;
  const startsLine = scanner.sees(/(?<=^[ \t\ufeff]{0,80}@)/my);
  const word = startsLine ? scanner.take(/[a-zA-Z]+(?=\s|$)/y) : undefined;
  const name = word ? scanner.written(word) : "";
  if (!Object.hasOwn(readers, name)) {
    scanner.at = start;
    return false;
  }
  scanner.take(/[ \t]*/y);
  const line = scanner.take(/(?:(?!@\*).)*/y) as Span;
  const { length } = scanner.written(line).trimEnd().replace(/;$/, "");
  if (length > 0 || name === "page") readers[name]?.(scanner, { start: line.start, end: line.start + length });
  return true;
}
