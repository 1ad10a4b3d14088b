import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { idInFile, qualifiedNameOf } from "../../model/ids.ts";
import { foldersAbove } from "../../model/paths.ts";
import { type Entity, tableKey } from "../../model/services.ts";
import { PACKAGE_PREFIX, type PathSelector, selectionOf, takenOutBy } from "./selection.ts";

export const SERVICE_PREFIX = "service:";

/** A symbol or a file; something of an outside package, whose `file` is `package:NAME`; or a service with no code. */
export interface CodeRef {
  id: string;
  file?: string;
  /** The id of the service that runs it. */
  service?: string;
}

/** A table, an endpoint or a channel, which need not be on the map. */
type Named = Pick<Entity, "name" | "aliases" | "service">;

type Reading<T> = (item: T) => string | undefined;

/** In a name, only `*` is special: braces, brackets and dots are all common there. */
function wildcard(pattern: string): (name: string) => boolean {
  const [first = "", ...pieces] = pattern.split(/\*+/);
  const last = pieces.pop();
  return (name) => {
    if (last === undefined) return name === first;
    let at = first.length;
    for (const piece of pieces) {
      const found = name.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return name.startsWith(first) && name.slice(at).endsWith(last);
  };
}

/** A symbol's own names and those of the symbols around it, with and without what tells overloads apart. */
function namesOf({ id, file = id }: CodeRef): string[] {
  if (id === file) return [];
  return [idInFile(id, file), qualifiedNameOf(id, file)].flatMap((name) => {
    const parts = name.replace(/\(.*?\)|~[^.]*/g, "").split(".");
    return [name, ...parts.map((_, index) => parts.slice(0, index + 1).join("."))];
  });
}

/** What parameters are called is no part of an address. */
const plainAddress = (name: string): string => name.replace(/\{[^}]*\}|(?<=\/):\w+/g, "{}");

function nameMatcher(kind: Entity["kind"], pattern: string): (name: string) => boolean {
  const plain = kind === "table" ? tableKey : kind === "endpoint" ? plainAddress : (name: string): string => name;
  const matches = wildcard(plain(kind === "endpoint" && pattern.startsWith("/") ? `* ${pattern}` : pattern));
  return (name) => matches(plain(name));
}

/** Reads the patterns of rules on symbols and on the service map: who acts, and on what. */
export class Parties {
  constructor(
    private readonly graph: Graph,
    private readonly selector: PathSelector,
  ) {}

  private readonly homes = once(() =>
    groupBy(
      this.graph.entities.filter(({ kind }) => kind === "service" || kind === "package"),
      ({ folder }) => folder,
    ),
  );

  /** The services that run a home's code: itself, or those that depend on a shared package. */
  private readonly runnersOf = memoize((home: string): string[] => {
    const { relationsTo } = indexed(this.graph);
    const users = new Set([home]);
    for (const id of users)
      if (!id.startsWith(SERVICE_PREFIX))
        for (const { kind, from } of relationsTo(id)) if (kind === "depends-on") users.add(from);
    return [...users].filter((id) => id.startsWith(SERVICE_PREFIX));
  });

  private readonly homesOf = memoize((file: string): string[] => {
    const folder = foldersAbove(file).find((each) => this.homes().has(each));
    return folder === undefined ? [] : (this.homes().get(folder) ?? []).map(({ id }) => id);
  });

  /** The code once for each service that may run it. */
  asRun(code: CodeRef): CodeRef[] {
    const services = (code.service ? [code.service] : this.homesOf(code.file ?? "")).flatMap(this.runnersOf);
    return services.length > 0 ? services.map((service) => ({ ...code, service })) : [code];
  }

  private readonly serviceNamed = memoize((pattern: string): Reading<{ service?: string }> => {
    const matches = wildcard(pattern);
    if (!this.graph.entities.some(({ kind, id }) => kind === "service" && matches(id)))
      this.selector.unmatched.add(pattern);
    return ({ service }) => (service !== undefined && matches(service) ? service : undefined);
  });

  private readonly oneCode = memoize((pattern: string): Reading<CodeRef> => {
    if (pattern.startsWith(SERVICE_PREFIX)) return this.serviceNamed(pattern);
    // A private name starts with `#`, and so may follow the one that ends the path.
    const [, path = pattern, name] = /^(.*?[^#.])#([^/]+)$/.exec(pattern) ?? [];
    const unitOf = memoize(this.selector.one(path));
    if (name === undefined) return ({ file }) => (file === undefined ? undefined : unitOf(file));
    const matches = wildcard(name);
    const reading: Reading<CodeRef> = (code) =>
      code.file !== undefined && unitOf(code.file) !== undefined && namesOf(code).some(matches)
        ? `${code.file}#${name}`
        : undefined;
    if (!path.startsWith(PACKAGE_PREFIX) && !this.graph.symbols.some(reading)) this.selector.unmatched.add(pattern);
    return reading;
  });

  readonly code = memoize((patterns: string[]): Reading<CodeRef> => selectionOf(patterns, this.oneCode));

  readonly takenOut = memoize(
    (patterns: string[]): Reading<CodeRef> => selectionOf(takenOutBy(patterns), this.oneCode),
  );

  readonly entities = memoize((kind: Entity["kind"]) =>
    memoize(
      (patterns: string[]): Reading<Named> =>
        selectionOf(patterns, (pattern): Reading<Named> => {
          if (pattern.startsWith(SERVICE_PREFIX)) return this.serviceNamed(pattern);
          const matches = nameMatcher(kind, pattern.replace(`${kind}:`, ""));
          return (entity) => ([entity.name, ...(entity.aliases ?? [])].some(matches) ? entity.name : undefined);
        }),
    ),
  );
}
