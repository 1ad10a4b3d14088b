import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { isNamedRoute } from "../../model/rules.ts";
import { isValue } from "./start-up.ts";
import type { Suite } from "./suite.ts";

/** A request as test clients spell it: `client.get(`, `request(app)`, `mockMvc.perform(`, `get "/"`, `$this->post(`. */
const REQUEST =
  /(?:client|\bapp|\bapi|agent|browser|server|\brequest|\bhttp|\$this)\w*(?:\(\w*\))?\s*(?:\.|->)\s*(?:get|post|put|patch|delete|head|options|open|request|generic|inject|send)(?:json|async|AsJsonAsync|FromJsonAsync)?\s*[(<]|\.(?:perform|ServeHTTP|goto|visit|oneshot)\(|^\s*(?:get|post|put|patch|delete|visit) [\w"':]|\bsupertest\(|\brequest\(app/i;
/** An address that no route's name gives: a spelt-out path, a model's own, or one that a response holds. */
const OTHER_ADDRESS =
  /f?["'`](?:\/\w|https?:)(?<=[(=]\s*\S+)|absolute_url|["']location["']|\bresp\w*\.url\b|\bfollow\w*(?:\s*=\s*True|Redirect|_redirect!)/i;
/** The functions that turn a route's name into its address. */
const NAMING = /^(reverse(_lazy)?|resolve_url|url_for|url_path_for|route|generateUrl)$/;
/** How many helpers may lie between a request and the code that knows its address. */
const MOST_HELPERS = 3;

const pathOf = (endpoint: string): string => endpoint.slice(endpoint.indexOf(" ") + 1);

/** Which test code may request which handler, beyond the requests that the service map has matched. */
export class Requests {
  constructor(private readonly suite: Suite) {}

  /** The test code that makes a request. */
  readonly requesters = once(() => unique(this.suite.codeMatching(REQUEST)));

  /** The test code whose request may be for any handler, since neither its path nor its route's name is known. */
  readonly unmatched = once((): string[] => {
    const { graph, isTest } = indexed(this.suite.graph);
    return [
      ...graph.looseEnds.flatMap(({ kind, from, file }) => (kind === "request" && isTest(file) ? from : [])),
      ...this.requesters().flatMap((id) => this.unaddressed(id, MOST_HELPERS)),
    ];
  });

  /** Some requesting code if its address is unknown, or else those of its callers that pass it an unknown one. */
  private unaddressed(id: string, steps: number): string[] {
    const { edgesTo, relationsFrom, symbol } = indexed(this.suite.graph);
    const hasHandler = (endpoint: string): boolean =>
      relationsFrom(endpoint).some(({ kind, to }) => kind === "routes-to" && symbol(to));
    if (relationsFrom(id).some(({ kind, to }) => kind === "consumes" && hasHandler(to))) return [];
    const naming = this.namingOf(id, MOST_HELPERS);
    if (naming) return naming === "known" ? [] : [id];
    const callers = unique(edgesTo(id).flatMap(({ kind, from }) => (kind === "call" ? from : [])));
    return steps > 0 && callers.length > 0 ? callers.flatMap((each) => this.unaddressed(each, steps - 1)) : [id];
  }

  /**
   * Whether every address in some test code is a route that is known by name. Undefined if it has no address at all.
   */
  private readonly ownNamingOf = memoize((id: string): "known" | "unknown" | undefined => {
    const { edgesFrom, symbol } = indexed(this.suite.graph);
    const code = symbol(id);
    if (!code) return "unknown";
    const named = edgesFrom(id).filter(({ rule }) => isNamedRoute(rule));
    const lines = new Set(named.flatMap(({ to, line }) => (symbol(to) ? line : [])));
    const isLost = ({ kind, name = "", line, rule }: Edge): boolean =>
      (isNamedRoute(rule) || (kind === "call" && NAMING.test(name))) && !lines.has(line);
    const text = this.suite.linesOf(code.file).slice(code.startLine - 1, code.endLine);
    if (edgesFrom(id).some(isLost) || OTHER_ADDRESS.test(text.join("\n"))) return "unknown";
    return named.length > 0 ? "known" : undefined;
  });

  /** As `ownNamingOf`, but falls back to the helpers and fields that the code takes its address from. */
  private namingOf(id: string, steps: number): "known" | "unknown" | undefined {
    const { edgesFrom, edgesTo, symbol, isTest } = indexed(this.suite.graph);
    const own = this.ownNamingOf(id);
    if (own || steps === 0) return own;
    // A field's value is given where it is set, as in `setUp`.
    const setters = symbol(id)?.kind === "field" ? edgesTo(id).filter(({ line }) => line === symbol(id)?.line) : [];
    const sources = unique([...edgesFrom(id).map(({ to }) => to), ...setters.map(({ from }) => from)]).filter(
      (each) => isTest(each) && /url|path|route|endpoint/i.test(symbol(setters.length > 0 ? id : each)?.name ?? ""),
    );
    const namings = sources.map((each) => this.namingOf(each, steps - 1));
    return namings.includes("unknown") ? "unknown" : namings.find(Boolean);
  }

  private readonly routesByPath = once(() => {
    const { graph, entity } = indexed(this.suite.graph);
    const routes = graph.relations.filter(({ kind }) => kind === "routes-to");
    return groupBy(routes, ({ from }) => pathOf(entity(from)?.name ?? from));
  });

  private pathsOf(handler: string): string[] {
    const { relationsTo, entity } = indexed(this.suite.graph);
    return unique(
      relationsTo(handler).flatMap(({ kind, from }) =>
        kind === "routes-to" ? pathOf(entity(from)?.name ?? from) : [],
      ),
    );
  }

  /**
   * The uses of a route's name that give a handler's address. A name stands for a path, whatever the method, so it may
   * lead to another handler of that path, or to a view that holds or inherits this one.
   */
  private namesOf(handler: string): Edge[] {
    const { edgesTo, symbol } = indexed(this.suite.graph);
    const sharing = this.pathsOf(handler).flatMap((path) => this.routesByPath().get(path) ?? []);
    const named = new Set([handler, ...sharing.map(({ to }) => to)]);
    const views = new Set(sharing.length > 0 ? [symbol(handler)?.parent ?? []].flat() : []);
    for (const view of views) for (const { kind, from } of edgesTo(view)) if (kind === "inherit") views.add(from);
    return [...named, ...views].flatMap((id) => edgesTo(id).filter(({ rule }) => isNamedRoute(rule)));
  }

  /** The test code that asks for a handler's address by name. */
  naming(handler: string): string[] {
    return this.namesOf(handler).flatMap(({ from, file }) => (indexed(this.suite.graph).isTest(file) ? from : []));
  }

  /** The test files that spell a handler's path, as when they expect a redirect to it. */
  spelling(handler: string): string[] {
    return this.pathsOf(handler)
      .filter((path) => /^\/[^{]{3,}$/.test(path))
      .flatMap((path) => [...`"'?`].flatMap((end) => this.suite.mentioning(path + end)));
  }

  /** The code that asks for a handler's address and redirects, by itself or in its caller. */
  redirectingTo(handler: string): string[] {
    const { edgesTo, edgesFrom, symbol } = indexed(this.suite.graph);
    const redirects = (code: string): boolean =>
      edgesFrom(code).some(({ kind, name }) => kind === "call" && /redirect/i.test(name ?? ""));
    return this.namesOf(handler).flatMap(({ from, file }) => {
      // A list of routes may redirect too, but a request for such a route counts among the unmatched ones.
      if (from === file || isValue(symbol(from))) return [];
      // A framework asks a view for the address to go on to.
      if (redirects(from) || /success_?url|redirect/i.test(qualifiedNameOf(from, file))) return from;
      return edgesTo(from).flatMap((edge) => (redirects(edge.from) ? edge.from : []));
    });
  }
}
