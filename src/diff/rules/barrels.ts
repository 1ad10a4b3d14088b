import { indexed } from "../../graph/indexed.ts";
import { by, groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { Graph, SourceLink, SymbolKind } from "../../model/graph.ts";
import type { ResolvedImport } from "../imports.ts";

const MEMBER_KINDS: SymbolKind[] = ["method", "constructor", "property", "field"];

/**
 * The linker has followed each name to its declaration, whatever passed it on. This finds the imports that it came by.
 * A file that takes one name from a barrel does not depend on the barrel's other names.
 */
export class Barrels {
  constructor(
    private readonly graph: Graph,
    private readonly imports: ResolvedImport[],
  ) {}

  private readonly importsByFile = once(() => groupBy(this.imports, ({ file }) => file));
  private readonly spansByFile = once(() => new Map(this.graph.links.map(({ file, spans }) => [file, spans])));

  readonly importsIn = (file: string): ResolvedImport[] => this.importsByFile().get(file) ?? [];

  /** The first mention of each thing of another file that an import could name. */
  readonly mentionsIn = memoize((file: string): SourceLink[] => {
    const first = new Map<string, SourceLink>();
    for (const span of this.spansByFile().get(file) ?? []) {
      if (span.toFile === file || first.has(span.to)) continue;
      const symbol = indexed(this.graph).symbol(span.to);
      if (!symbol || (!symbol.parent && !MEMBER_KINDS.includes(symbol.kind))) first.set(span.to, span);
    }
    return [...first.values()];
  });

  /** The imports that name each thing; and the open ones, which take a whole module and so may bring anything. */
  private readonly statementsIn = memoize((file: string) => {
    const { edgesIn, symbolsIn } = indexed(this.graph);
    const imports = this.importsIn(file).filter(({ scope }) => scope === "project");
    const codeLines = [
      ...edgesIn(file).flatMap(({ kind, line }) => (kind === "import" ? [] : line)),
      ...symbolsIn(file).map(({ startLine }) => startLine),
    ];
    const byLine = groupBy(imports, ({ line }) => line);
    const starts = unique([...this.importsIn(file).map(({ line }) => line), ...codeLines]).sort((a, b) => a - b);
    const naming = new Map<string, ResolvedImport[]>();
    const [closed, open] = [new Set<ResolvedImport>(), new Set<ResolvedImport>()];
    // A statement runs from its line to the next that holds an import or other code.
    let at = -1;
    for (const { line, to, toFile } of this.mentionsIn(file).toSorted(by(({ line }) => line))) {
      while ((starts[at + 1] ?? Infinity) <= line) at++;
      const statement = byLine.get(starts[at] ?? 0);
      if (!statement || (to === toFile && statement.some((edge) => edge.to === to))) continue;
      naming.set(to, statement);
      for (const edge of statement) (to === toFile ? open : closed).add(edge);
    }
    return { naming, open: imports.filter((edge) => open.has(edge) || !closed.has(edge)) };
  });

  /** The imports by which a file gets a symbol or a module. */
  chainTo(file: string, { to, toFile }: SourceLink): ResolvedImport[] | undefined {
    const carriersIn = (path: string): ResolvedImport[] => {
      const { naming, open } = this.statementsIn(path);
      return naming.get(to) ?? open;
    };
    const isLast = (edge: ResolvedImport): boolean => edge.to === toFile;
    // A file that uses the name has its own reason to import it, so it is taken for a barrel only if no other is.
    const usesIt = (path: string): boolean =>
      path !== file &&
      indexed(this.graph)
        .edgesIn(path)
        .some((edge) => edge.kind !== "import" && edge.to === to);
    return (
      shortestChain(file, (path) => (usesIt(path) ? [] : carriersIn(path)), isLast) ??
      shortestChain(file, carriersIn, isLast)
    );
  }

  /** The imports by which a file gets an outside package, through files that declare nothing. */
  chainToPackage(file: string, name: string, mayPass: (edge: ResolvedImport) => boolean): ResolvedImport[] | undefined {
    const isBarrel = (path: string): boolean => indexed(this.graph).symbolsIn(path).length === 0;
    const next = (path: string): ResolvedImport[] =>
      path === file || isBarrel(path) ? this.importsIn(path).filter(mayPass) : [];
    return shortestChain(file, next, isPackage(name));
  }

  /** Whether the project's code that a file names imports the package, and so may hand the file a value of it. */
  mayBeHanded(file: string, name: string): boolean {
    const named = this.mentionsIn(file).flatMap(({ to, toFile }) => (to === toFile ? [] : toFile));
    const next = (path: string): ResolvedImport[] =>
      path === file ? unique(named).flatMap(this.importsIn) : this.importsIn(path);
    return shortestChain(file, next, isPackage(name)) !== undefined;
  }
}

const isPackage =
  (name: string) =>
  (edge: ResolvedImport): boolean =>
    edge.scope === "external" && edge.to === name;

function shortestChain(
  start: string,
  next: (path: string) => ResolvedImport[],
  isLast: (edge: ResolvedImport) => boolean,
): ResolvedImport[] | undefined {
  const chains = new Map<string, ResolvedImport[]>([[start, []]]);
  for (const [path, chain] of chains) {
    for (const edge of next(path)) {
      if (isLast(edge)) return [...chain, edge];
      if (edge.toFile && !chains.has(edge.toFile)) chains.set(edge.toFile, [...chain, edge]);
    }
  }
  return undefined;
}
