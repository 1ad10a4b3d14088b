import { groupBy, unique } from "../../../model/collections.ts";
import type { Code, Keyed, Site, Term, Traced } from "../../../model/linked.ts";
import { mount, route } from "../../emit/http.ts";
import { itemsOf, type Pick, pickText, type TextPick } from "../../picks.ts";
import { eachTextOf } from "../../read-text.ts";
import type { Emit } from "../../rule.ts";
import type { Handler, Node, Router, Sighting } from "../../sightings.ts";
import { HOLE, joined, plain, type Text, type Textual } from "../../text.ts";

// For routers whose methods give the router back, and which a project often makes in a function of its own.

export interface RouterStyle {
  /** What kind of router a call makes, if any. */
  makes(site: Site): Router["kind"] | undefined;
  /** What a call adds to the paths of all that is chained on it. */
  prefix?(site: Site): Textual;
  /** Between a prefix and a path. By default a slash. */
  separator?: string;
}

export interface FoundRouter {
  /** What routes that are added here are known by. */
  node: Keyed;
  /** That, and what it went by in the functions and base classes that made it. */
  aliases: Keyed[];
  /** Outermost first. */
  prefixes: Text[][];
  kind: Router["kind"];
  madeAt?: Site;
}

const LONGEST_CHAIN = 300;

const isInCalleeOf = (inner: Site, outer: Site): boolean =>
  outer.callee.some(({ code }) => code && (code === inner.owner || code.sites.some(({ key }) => key === inner.key)));

/** Each call of a function that makes a router makes another one, and so does each class that inherits one. */
function namesOf(made: Site, way: Traced[]): Keyed[] {
  const calls = [made];
  for (const call of way.flatMap((value) => value.calls.slice(0, -1)).reverse())
    if (isInCalleeOf(calls[0] as Site, call)) calls.unshift(call);
  const base = made.owner?.kind === "class" ? made.owner : made.owner?.parent;
  const holders = way.flatMap(({ holders, calls }): Code[] => [
    ...holders,
    ...calls.slice(0, -1).flatMap((call) => call.receiver.flatMap((each) => each.instanceOf ?? [])),
  ]);
  const heirs = holders
    .flatMap((each) => [each, ...each.ancestors])
    .filter((each) => base && each.ancestors.includes(base));
  // As bare keys, since a call would be followed down its chain again.
  return [...unique(heirs), ...calls].map(({ key }) => ({ key }));
}

function follow(start: Traced, style: RouterStyle): FoundRouter | undefined {
  const [way, prefixes]: [Traced[], Text[][]] = [[], []];
  for (let value: Traced | undefined = start; value && way.length < LONGEST_CHAIN; ) {
    way.push(value);
    const call: Site | undefined = value.calls.at(-1);
    if (!call) {
      const node = value.handedBy?.inside ?? value.parameterOf;
      return node && { node, aliases: [node], prefixes, kind: "router" };
    }
    const prefix = eachTextOf(style.prefix?.(call));
    if (prefix.length > 0) prefixes.unshift(prefix);
    const kind = style.makes(call);
    if (kind) {
      const aliases = namesOf(call, way);
      return { node: aliases[0] as Keyed, aliases, prefixes, kind, madeAt: call };
    }
    const before: Term = call.receiver;
    value = before.find((each) => each.calls.length > 0 || each.handedBy) ?? before[0];
  }
  return undefined;
}

interface RouteParts {
  method?: TextPick;
  path?: TextPick;
  handler: Pick<Handler[]>;
}

interface MountParts {
  child: Pick;
  prefix?: TextPick;
  /** What else is mounted, besides the routers in `child`. */
  others?: Pick<Node[]>;
}

/** Emitters for one framework's routers. */
export class FluentRouters {
  constructor(private readonly style: RouterStyle) {}

  /** The routers that a value may be. */
  in(term: Term): FoundRouter[] {
    const all = term.flatMap((value) => follow(value, this.style) ?? []);
    return [...groupBy(all, ({ node }) => node.key).values()].map(([first]) => first as FoundRouter);
  }

  /** Those that were seen to be made, which proves that they are routers. */
  madeIn(term: Term): FoundRouter[] {
    return this.in(itemsOf(term)).filter(({ madeAt }) => madeAt);
  }

  private under(site: Site, path: Textual): Text[] {
    const own = eachTextOf(path);
    const parts = [...(this.in(site.receiver)[0]?.prefixes ?? []), ...(own.length > 0 ? [own] : [])];
    return parts.length > 1 ? joined(parts, this.style.separator ?? "/") : (parts[0] ?? []);
  }

  private readonly receivers = (site: Site): Node[] => this.in(site.receiver).map(({ node }) => node);

  private declared(site: Site): Sighting[] {
    return this.in(site.receiver).flatMap(({ node, kind, madeAt }): Sighting[] => [
      { is: "router", node, kind, at: madeAt && { file: madeAt.file.path, line: madeAt.line } },
    ]);
  }

  route({ method, path, handler }: RouteParts): Emit<Site> {
    const emit = route({ method, handler, path: (site) => this.under(site, pickText(path, site)), on: this.receivers });
    return (site, program) => [...this.declared(site), ...emit(site, program)];
  }

  mount({ child, prefix, others }: MountParts): Emit<Site> {
    const aliases = (routers: FoundRouter[]): Node[] => routers.flatMap((each) => each.aliases);
    const at = (text: Pick<Textual>, children: Pick<Node[]>): Emit<Site> =>
      mount({ prefix: (site) => this.under(site, text(site)), child: children, parent: this.receivers });
    const all: Pick<Node[]> = (site) => [...aliases(this.madeIn(child(site))), ...(others?.(site) ?? [])];
    return (site, program) => {
      const [given, routers] = [[pickText(prefix, site) ?? []].flat(), this.madeIn(child(site))];
      // A loop over a table of paths and routers: crossing each with each would invent endpoints.
      const isTable = given.length > 1 && routers.length > 1;
      const pathAt = (row: number): Textual =>
        given.length === routers.length ? given.slice(row, row + 1) : plain(HOLE);
      const emits = isTable
        ? routers.map((router, row) =>
            at(
              () => pathAt(row),
              () => router.aliases,
            ),
          )
        : [at((seen) => pickText(prefix, seen), all)];
      const mounts = emits.flatMap((emit) => emit(site, program));
      const useful = mounts.filter((each) => each.is === "mount" && each.children.length > 0);
      return useful.length > 0 ? [...this.declared(site), ...useful] : [];
    };
  }
}

/** Fits the path of a method of something that `roots` makes, after any calls but no property such as `app.locals`. */
export const onChainFrom = (roots: string): RegExp =>
  new RegExp(`^(?:${roots})\\(\\)(?:\\.\\w+\\(…?\\))*(?:\\.\\w+)?$`);
