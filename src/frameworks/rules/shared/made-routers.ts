import { Limit } from "../../../model/limits.ts";
import type { Code, Keyed, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Node, placeOf, type Router } from "../../detections.ts";
import { codeOf, nodesOf } from "../../picks.ts";
import { type Emit, type Framework, matches, type Rule } from "../../rule.ts";

// One line of source makes many routers where it stands in a factory or a loop. Taking them for one would give each
// the prefixes and routes of all the others.

/** A router with the calls that it came through, outermost first. */
class Made implements Keyed {
  constructor(
    readonly calls: Site[],
    readonly key: object,
  ) {}
}

/**
 * Like `nodesOf`, for the frameworks that are given to `tellingRoutersApart`. Where `site` is seen from one call of a
 * factory, the factory's router is the one that this call gives.
 */
export function routerNodes(term: TracedValues, site?: Site): Node[] {
  const given = site && site.blame !== site ? site.blame.result : [];
  return term.flatMap((each) => {
    const made = each.code ? undefined : each.calls.at(-1);
    if (!made) return nodesOf([each]);
    return new Made((given.find(({ calls }) => calls.at(-1)?.key === made.key) ?? each).calls, made.key);
  });
}

/** Each such call runs `inner` anew, unless the function keeps what it made. */
const runsAnew = (outer: Site, inner: Site): boolean =>
  codeOf(outer.callee).some(
    (code) =>
      code === inner.owner &&
      !code.decorators.some(({ name }) => name.includes("cache")) &&
      !code.returned.some(({ constant }) => constant),
  );

/** A function that is called once, and may mount its router itself, must share that router with its caller. */
const mountsItsOnly = (code: Code, made: Site): boolean =>
  code.sites.some(
    (site) =>
      site.args.flat().some(({ calls }) => calls.at(-1)?.key === made.key) && site.fromCallersOf(code).length < 2,
  );

/** The call that makes a router, after the calls of the factories around it. */
function throughFactories(calls: Site[]): Site[] {
  const made = calls.at(-1) as Site;
  const kept = [made];
  for (const call of calls.slice(0, -1).reverse()) if (runsAnew(call, kept[0] as Site)) kept.unshift(call);
  return kept.filter((call) => !codeOf(call.callee).some((code) => mountsItsOnly(code, made)));
}

/** The same calls give the same node. */
const nodeFor = (calls: Site[]): Keyed =>
  calls.length === 1 ? (calls[0] as Site) : { key: { address: calls.map(({ key }) => key.address).join("\0") } };

const MAKERS = /^(app|router|group)$/;
const STEPS = new Limit(200, "steps back to the call that made a router");

/** Settles which routers one rule's detections are about, and declares those that no call stands for alone. */
class Resolver {
  private readonly declared: Detection[] = [];
  private steps = 0;

  constructor(
    private readonly makers: Rule[],
    private readonly program: LinkedProgram,
    private readonly inLoop: boolean,
  ) {}

  all(detections: Detection[]): Detection[] {
    return [...detections.map((each) => this.settled(each)), ...this.declared];
  }

  private settled(detection: Detection): Detection {
    const each = (nodes: Node[]): Node[] =>
      nodes.flatMap((node) => (node instanceof Made ? this.nodesFor(node.calls) : node));
    if (detection.is === "route") return { ...detection, on: detection.on && each(detection.on) };
    if (detection.is !== "router" && detection.is !== "mount") return detection;
    const parents = detection.parents && each(detection.parents);
    return detection.is === "mount"
      ? { ...detection, parents, children: each(detection.children) }
      : { ...detection, parents };
  }

  private declarationsOf(made: Site): Router[] {
    return this.makers
      .flatMap((rule) => (rule.call !== undefined && matches(made, rule) ? rule.emit(made, this.program) : []))
      .filter((each): each is Router => each.is === "router" && each.node === made);
  }

  private nodesFor(all: Site[]): Node[] {
    const made = all.at(-1) as Site;
    if (STEPS.isPassedBy(++this.steps)) return [made];
    const own = this.declarationsOf(made);
    if (own.length === 0) {
      // A call such as `With` or `Use` gives the router that it is on.
      const before = made.receiver.filter(({ calls }) => calls.length > 0);
      return before.length > 0 ? before.flatMap(({ calls }) => this.nodesFor([...all.slice(0, -1), ...calls])) : [made];
    }
    const calls = throughFactories(all);
    const isGroup = own.every(({ kind, parents }) => kind === "group" && parents?.length !== 0);
    if (calls.length === 1 && !(isGroup && this.inLoop)) return [made];
    // A group is all said by its prefix and parents, as they are seen from here.
    const node = isGroup ? { key: {} } : nodeFor(calls);
    const at = placeOf(made);
    for (const router of own) this.declared.push({ ...this.settled({ ...router, node }), at });
    // What a factory adds to its router is served by each one that it gives.
    for (let depth = 1; !isGroup && depth < calls.length; depth++) {
      const [inner, outer] = [nodeFor(calls.slice(depth)), nodeFor(calls.slice(depth - 1))];
      this.declared.push({ is: "mount", children: [inner], parents: [outer], replaces: true });
    }
    return [node];
  }
}

/** The frameworks, with each call read once for each turn of the loops around it, and each router known by itself. */
export function tellingRoutersApart(frameworks: Framework[]): Framework[] {
  const makers = frameworks.flatMap(({ rules }) => rules).filter(({ id }) => MAKERS.test(id));
  const byTurn =
    (emit: Emit<Site>): Emit<Site> =>
    (site, program) =>
      site.turns().flatMap((turn) => new Resolver(makers, program, turn !== site).all(emit(turn, program)));
  return frameworks.map((framework) => ({
    ...framework,
    rules: framework.rules.map((rule) => (rule.call === undefined ? rule : { ...rule, emit: byTurn(rule.emit) })),
  }));
}
