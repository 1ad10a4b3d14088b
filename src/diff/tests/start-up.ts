import { indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { append, memoize } from "../../model/collections.ts";
import { routeListPaths, templateHelperPaths } from "../../model/conventions.generated.ts";
import type { Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import { pathTest } from "../../model/paths.ts";
import { isNamedRoute } from "../../model/rules.ts";

/** Files that list what is served, at addresses that the map may lack. */
const isRouteList = pathTest(routeListPaths);

/** Whether a template takes the place of one that comes with Django or an app for it, whose own views render it. */
export const isFrameworksTemplate = (path: string): boolean =>
  /(^|\/)templates\/(admin|registration|account|socialaccount|rest_framework)\//.test(path);

/** Django calls what such a file registers only for a template that names it. */
export const isTagLibrary = pathTest(templateHelperPaths);

export const isValue = (symbol?: SymbolRecord): boolean =>
  symbol !== undefined && !symbol.parent && (symbol.kind === "variable" || symbol.kind === "constant");

/** The innermost symbol around a line, or else the file. */
export const codeAt = (graph: Graph, file: string, line: number): string =>
  indexed(graph)
    .symbolsIn(file)
    .findLast((each) => each.startLine <= line && line <= each.endLine)?.id ?? file;

/**
 * The code that puts an application together. It names every handler and runs none, so a test that reaches it does not
 * thereby test them.
 */
class StartUp {
  /** Each handler of a route, and each class that holds one, with the files that register it. */
  readonly handlers = new Map<string, string[]>();
  /** The application's object, or the function that makes it. */
  readonly applicationFactories = new Set<string>();

  private readonly screens = new Set<string>();

  constructor(private readonly graph: Graph) {
    const { symbol, isTest } = indexed(graph);
    for (const { role, target, file } of graph.roles) {
      if (role === "screen") this.screens.add(target);
      const handler = symbol(target);
      if (role !== "route" || !handler || isTest(file)) continue;
      const owner = symbol(handler.parent);
      for (const id of owner?.kind === "class" ? [target, owner.id] : [target])
        if (!this.handlers.get(id)?.includes(file)) append(this.handlers, id, file);
    }
    for (const { kind, file, symbol: id, seenAt } of graph.entrySignals) {
      if (kind !== "app" || isTest(file)) continue;
      const factory = id ?? codeAt(graph, file, seenAt.line ?? 0);
      if (symbol(factory)) this.applicationFactories.add(factory);
    }
  }

  /** A class that an admin site serves, or that a list of addresses names: a feed, a sitemap, a generic view's model. */
  private readonly isListed = memoize((id: string): boolean => {
    const { symbol, edgesFrom, edgesTo } = indexed(this.graph);
    if (symbol(id)?.kind !== "class") return false;
    const bases = edgesFrom(id).filter(({ kind }) => kind === "inherit");
    if (bases.some(({ scope, name }) => scope !== "project" && /admin/i.test(name ?? ""))) return true;
    return bases.length > 0 && edgesTo(id).some(({ from }) => this.isListing(from));
  });

  private isListing(id: string): boolean {
    const symbol = indexed(this.graph).symbol(id);
    return (!symbol || isValue(symbol)) && isRouteList(symbol?.file ?? id);
  }

  /** The views that extend one from outside, and may render a template that they don't name. */
  outsideViews(): string[] {
    return indexed(this.graph)
      .edgesOfKind("inherit")
      .flatMap(({ from, scope, name = "" }) =>
        scope === "external" && /admin|auth|account/i.test(name) && this.isServed(from) ? from : [],
      );
  }

  /** Whether a class is a view, or a base or mixin of one. */
  readonly isInView = memoize((id: string): boolean => {
    const subclasses = new Set([id]);
    for (const each of subclasses)
      for (const { kind, from } of indexed(this.graph).edgesTo(each)) if (kind === "inherit") subclasses.add(from);
    return [...subclasses].some((each) => this.isServed(each));
  });

  /** Whether a request is what runs it. */
  isServed(id: string): boolean {
    return this.handlers.has(id) || this.screens.has(id) || this.isListed(id);
  }

  /** Whether all that a node does with another is to register it for a route. */
  registers(userNode: number, usedNode: number): boolean {
    const { symbolAt, fileAt, isTest, edgesTo } = indexed(this.graph);
    const used = symbolAt(usedNode);
    const view = used?.parent !== undefined && this.isServed(used.parent) ? used.parent : undefined;
    if (!used || !(view || this.handlers.has(used.id) || this.isListed(used.id))) return false;
    const user = symbolAt(userNode);
    const id = user?.id ?? (fileAt(userNode)?.path as string);
    if (isTest(id) || user?.kind === "class") return false;
    const edgesInto = (target: string): Edge[] => edgesTo(target).filter(({ from }) => from === id);
    const edges = edgesInto(used.id);
    // A view's hook is not run by the code that lists the view, or that asks for its address.
    const uses = view && edges.length === 0 ? edgesInto(view) : [];
    if (uses.length > 0) return this.isListing(id) || uses.every(({ rule }) => isNamedRoute(rule));
    const files = this.handlers.get(used.id);
    if (!files) return this.isListing(id);
    // With no edge it is the function around the handler, or else a client of the endpoint.
    if (edges.length === 0) return id === used.parent;
    return !user || isValue(user) || (files.includes(user.file) && edges.every(({ kind }) => kind !== "call"));
  }

  createsApplication(node: number): boolean {
    return this.applicationFactories.has(indexed(this.graph).symbolAt(node)?.id ?? "");
  }
}

export const startUpOf = perGraph((graph) => new StartUp(graph));
