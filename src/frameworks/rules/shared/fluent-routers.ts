import { groupBy, unique } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Code, Keyed, Site, Traced, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Handler, type Node, placeOf, type Router } from "../../detections.ts";
import { mount, route } from "../../emit/http.ts";
import { itemsOf, type Pick, pickText, type TextPick } from "../../picks.ts";
import { eachTextOf } from "../../read-text.ts";
import type { Emit } from "../../rule.ts";
import { edited, HOLE, joined, plain, type Text, type Textual } from "../../text.ts";

// For routers whose methods give the router back, and which a project often makes in a function of its own.

export interface RouterStyle {
  /** What kind of router a call makes, if any. */
  makes(site: Site): Router["kind"] | undefined;
  /** What a call adds to the paths of all that is chained on it. */
  prefix?(site: Site): Textual;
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

const STEPS = new Limit(500, "steps down the chains of calls on a router");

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
  const subclasses = holders
    .flatMap((each) => [each, ...each.ancestors])
    .filter((each) => base && each.ancestors.includes(base));
  // As bare keys, since a call would be followed down its chain again.
  return [...unique(subclasses), ...calls].map(({ key }) => ({ key }));
}

const ROUTERS = new Limit(16, "routers that one value may be");

const originOf = ({ calls, handedBy }: Traced): object | undefined => (calls[0] ?? handedBy)?.key;

/** Goes down a chain of calls to where the router was made, or handed to a function. */
function follow(start: Traced, style: RouterStyle): FoundRouter[] {
  const found: FoundRouter[] = [];
  const open = [{ way: [start], prefixes: [] as Text[][] }];
  for (let step = 0; step < open.length; step++) {
    if (STEPS.isPassedBy(step + 1) || ROUTERS.isPassedBy(found.length + 1)) break;
    const { way, prefixes: inner } = open[step] as (typeof open)[number];
    const { calls, handedBy, parameterOf } = way.at(-1) as Traced;
    const call = calls.at(-1);
    const own = eachTextOf(call && style.prefix?.(call));
    const prefixes = own.length > 0 ? [own, ...inner] : inner;
    const kind = call && style.makes(call);
    if (!call) {
      const node = handedBy?.inside ?? parameterOf;
      if (node) found.push({ node, aliases: [node], prefixes, kind: "router" });
    } else if (kind) {
      const aliases = namesOf(call, way);
      found.push({ node: aliases[0] as Keyed, aliases, prefixes, kind, madeAt: call });
    } else {
      const traced = call.receiver.filter(originOf);
      const before = groupBy(traced.length > 0 ? traced : call.receiver, originOf);
      for (const [value] of before.values()) open.push({ way: [...way, value as Traced], prefixes });
    }
  }
  return found;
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
  in(term: TracedValues): FoundRouter[] {
    const all = term.flatMap((value) => follow(value, this.style));
    return [...groupBy(all, ({ node }) => node.key).values()].map(([first]) => first as FoundRouter);
  }

  /** Those that were seen to be made, which proves that they are routers. */
  madeIn(term: TracedValues): FoundRouter[] {
    return this.in(itemsOf(term)).filter(({ madeAt }) => madeAt);
  }

  private under(site: Site, path: Textual): Text[] {
    const own = eachTextOf(path);
    const parts = [...(this.in(site.receiver)[0]?.prefixes ?? []), ...(own.length > 0 ? [own] : [])];
    if (parts.length < 2) return parts[0] ?? [];
    return joined(parts, "/").map((text) => edited(text, (value) => value.replace(/\/{2,}/g, "/")));
  }

  /** Seen from one call of a function that makes a router, the router is the one that this call gives. */
  private receiversOf(site: Site): FoundRouter[] {
    const given = site.blame === site ? [] : this.madeIn(site.blame.result);
    return this.in(site.receiver).map(
      (own) => given.find(({ aliases }) => aliases.some(({ key }) => key === own.node.key)) ?? own,
    );
  }

  /** Runs an emitter that is told its routers, and says what kind each of those is. */
  private declaring(run: (on: Pick<Node[]>) => Detection[]): Detection[] {
    const routers = new Map<object, FoundRouter>();
    const detections = run((site) =>
      this.receiversOf(site).map((router) => {
        routers.set(router.node.key, router);
        return router.node;
      }),
    );
    const declared = [...routers.values()].map(({ node, kind, madeAt }): Detection => {
      return { is: "router", node, kind, at: madeAt && placeOf(madeAt) };
    });
    return detections.length > 0 ? [...declared, ...detections] : [];
  }

  route({ method, path, handler }: RouteParts): Emit<Site> {
    const at = (text: Pick<Textual>, handlers: Pick<Handler[]>, on: Pick<Node[]>): Emit<Site> =>
      route({ method, handler: handlers, path: (site) => this.under(site, text(site)), on });
    return (site, program) =>
      this.declaring((on) => {
        const [paths, handlers] = [[pickText(path, site) ?? []].flat(), handler(site)];
        if (paths.length < 2 || handlers.length < 2)
          return at((seen) => pickText(path, seen), handler, on)(site, program);
        // A loop over a table of paths and handlers: each path has its own.
        const handlerAt = (row: number): Handler[] =>
          paths.length === handlers.length ? handlers.slice(row, row + 1) : [];
        return paths.flatMap((each, row) =>
          at(
            () => [each],
            () => handlerAt(row),
            on,
          )(site, program),
        );
      });
  }

  mount({ child, prefix, others }: MountParts): Emit<Site> {
    const at = (text: Pick<Textual>, children: Pick<Node[]>, parent: Pick<Node[]>): Emit<Site> =>
      mount({ prefix: (site) => this.under(site, text(site)), child: children, parent });
    const all: Pick<Node[]> = (site) => [
      ...this.madeIn(child(site)).flatMap(({ aliases }) => aliases),
      ...(others?.(site) ?? []),
    ];
    return (site, program) =>
      this.declaring((on) => {
        const [paths, routers] = [[pickText(prefix, site) ?? []].flat(), this.madeIn(child(site))];
        if (paths.length < 2 || routers.length < 2) return at((seen) => pickText(prefix, seen), all, on)(site, program);
        // A loop over a table of paths and routers: crossing each with each would invent endpoints.
        const pathAt = (row: number): Textual =>
          paths.length === routers.length ? paths.slice(row, row + 1) : plain(HOLE);
        return routers.flatMap(({ aliases }, row) =>
          at(
            () => pathAt(row),
            () => aliases,
            on,
          )(site, program),
        );
      });
  }
}

/** Fits the path of a method of something that `roots` makes, after any calls but no property such as `app.locals`. */
export const onChainFrom = (roots: string): RegExp =>
  new RegExp(`^(?:${roots})\\(…?\\)(?:\\.\\w+\\(…?\\))*(?:\\.\\w+)?$`);
