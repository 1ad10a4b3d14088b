import { Limit, RoutineLimit } from "../../../model/limits.ts";
import type { Site, Traced, TracedValues } from "../../../model/linked.ts";
import type { Handler, Node, Route } from "../../detections.ts";
import { group } from "../../emit/http.ts";
import { codeOf, handlersOf, type Pick, type TextPick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, matches } from "../../rule.ts";
import { joined, plain, type Text } from "../../text.ts";
import { routerNodes } from "../shared/made-routers.ts";
import { CHI, ECHO, FIBER, GIN, GORILLA, HTTP } from "./packages.ts";

const isAdapter = (site: Site): boolean =>
  matches(site, { call: "HandlerFunc StripPrefix WrapF WrapH WrapHandler", from: [HTTP, GIN, ECHO] });

const ADAPTERS = new Limit(4, "adapters around a Go handler");
const MIDDLEWARE = new RoutineLimit(6, "middleware calls around a Go router");

/** The code that a handler runs: a function, a closure that one makes, or a value's `ServeHTTP`. */
function served(term: TracedValues, depth = 0): Handler[] {
  return term.flatMap((each) => {
    const [call] = each.calls;
    if (call && isAdapter(call) && !ADAPTERS.isPassedBy(depth + 1)) return served(call.args.at(-1) ?? [], depth + 1);
    return handlersOf([each]).map((found) => {
      const [method] =
        "kind" in found.code && found.code.kind === "class" ? codeOf(found.code.member("ServeHTTP")) : [];
      return method ? { ...found, code: method } : found;
    });
  });
}

export const servedBy =
  (of: Pick): Pick<Handler[]> =>
  (site) =>
    served(of(site));

const makesRouter = (site: Site): boolean =>
  matches(site, {
    call: "NewServeMux ServeMux NewRouter NewMux New NewWithConfig Default Group Route With Subrouter StrictSlash",
    from: [HTTP, CHI, GIN, ECHO, GORILLA, FIBER],
    on: /^(?!.*\/middleware[/.])/,
  });

/** What a call gave, and is no store or service of the project's that a handler is merely built from. */
const mayServe = ({ calls, instanceOf }: Traced): boolean =>
  calls.length > 0 && (!instanceOf || instanceOf.member("ServeHTTP").length > 0);

export interface Inner {
  made: Site;
  router: Traced;
  /** What `StripPrefix` takes off the path on the way to it. */
  stripped: Text[];
}

/** The routers behind a handler, through any middleware that is called around them. */
export function routersIn(term: TracedValues, stripped = [plain("")], depth = 0): Inner[] {
  return term.flatMap((each): Inner[] => {
    const { calls } = each;
    const made = calls.at(-1);
    const strip = calls.find((call) => matches(call, { call: "StripPrefix", from: HTTP }));
    if (made && makesRouter(made)) return [{ made, router: each, stripped }];
    // The innermost call that is given anything is the nearest to the router.
    const wrapped = MIDDLEWARE.reach(depth + 1, strip ? [strip] : [...calls].reverse()).map(({ args }) => args.flat());
    const prefix = strip ? joined([stripped, textsOf(strip.args[0])]) : stripped;
    for (const given of wrapped) {
      const found = routersIn(given.filter(mayServe), prefix, depth + 1);
      if (found.length > 0) return found;
    }
    return [];
  });
}

/** A router that is known only by its type, as a struct's field may be. */
export const isRouter = (term: TracedValues): boolean =>
  term.some(({ paths }) => paths.some((path) => /\.(ServeMux|Mux|Router|Engine|Echo)\(\)$/.test(path)));

/** The routers that a call is on. An application is at the root even where nothing shows which one it is. */
export function routersOf(site: Site): Node[] | undefined {
  const { receiver } = site;
  const nodes = routerNodes(
    receiver.filter(({ instanceOf }) => !instanceOf),
    site,
  );
  const paths = receiver.flatMap(({ paths, instanceOf }) => instanceOf?.outsideBases ?? paths);
  return nodes.length === 0 &&
    paths.some((path) => /^net\/http$|\.(Engine|Echo|App|DefaultServeMux)(\(\))?$/.test(path))
    ? undefined
    : nodes;
}

/** The subrouter is both what the callback is handed and what the call gives. */
export const subrouter =
  (prefix?: TextPick): Emit<Site> =>
  (site, program) =>
    [true, false].flatMap((inside) => group({ prefix, inside, parent: routersOf })(site, program));

/** Says of the routes that an emitter gives how their paths are joined and matched. */
export const withTraits =
  (traits: Partial<Route>, emit: Emit<Site>): Emit<Site> =>
  (site, program) =>
    emit(site, program).map((each) => (each.is === "route" ? { ...each, ...traits } : each));
