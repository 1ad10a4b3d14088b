import type { Site } from "../../../model/linked.ts";
import { app, group, mount, route } from "../../emit/http.ts";
import { arg, calledName, type Pick, type TextPick } from "../../picks.ts";
import { eachTextOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { edited } from "../../text.ts";
import { routerNodes } from "../shared/made-routers.ts";
import { routersIn, routersOf, servedBy, subrouter, withTraits } from "./handlers.ts";
import { FIBER as from } from "./packages.ts";

/** A request's context and the client have a `Get` too. */
const on = /\/fiber(\/v\d+)?\.(New|App|Router|Group|Register)\(\)(\.\w+\(\)|\.Route\(…\))*\.\w+$/;

/** A parameter may have constraints, as in `:id<min(5)>`, and follow any text. `+` is a wildcard that needs a value. */
const pathAt =
  (position: number): TextPick =>
  (site) =>
    eachTextOf(arg(position)(site)).map((text) =>
      edited(text, (value) =>
        value
          .replace(/(?<=:\w+)<.*?>(?=$|[/?.:-])/g, "")
          .replace(/(?<![/.\\-]|^):(\w+)/g, "{$1}")
          .replace(/(?<=\/)\+(?=$|\/)/g, "*"),
      ),
    );

/** The routes of a chain have its path, and take none. */
const isChained = ({ paths }: Site): boolean => paths.some((path) => /\.(RouteChain|Register)\(\)/.test(path));

/** Middleware comes before the handler. */
const added = (method: TextPick, path: number): Emit<Site> => {
  const shared = { method, handler: servedBy(arg(-1)), on: routersOf };
  const [chained, plain] = [route(shared), route({ ...shared, path: pathAt(path) })];
  return withTraits({ ignoresCase: true }, (site, program) => (isChained(site) ? chained : plain)(site, program));
};

const appsIn: Pick = (site) =>
  routersIn(arg(-1)(site)).flatMap(({ made, router }) =>
    made.name === "New" && isFrom(made.paths, from) ? router : [],
  );

const mounted = mount({
  child: (site) => routerNodes(appsIn(site), site),
  prefix: (site) => (site.args.length > 1 ? arg(0)(site) : undefined),
  parent: routersOf,
});

export const fiber: Framework = {
  id: "fiber",
  label: "Fiber",
  docs: "https://docs.gofiber.io/guide/routing",
  uses: [from],
  callbacks: "Route",
  rules: [
    { id: "app", call: "New", from, on: /\/fiber(\/v\d+)?\.New$/, emit: app() },
    { id: "group", call: "Group RouteChain", from, on, emit: group({ prefix: pathAt(0), parent: routersOf }) },
    { id: "group", call: "Route", from, on, emit: subrouter(pathAt(0)) },
    { id: "mount", call: "Mount Use", from, on, where: (site) => appsIn(site).length > 0, emit: mounted },
    {
      id: "route",
      call: "Get Post Put Patch Delete Head Options Connect Trace All",
      from,
      on,
      where: (site) => site.args.length > (isChained(site) ? 0 : 1),
      emit: added(calledName, 0),
    },
    { id: "route", call: "Add", from, on, where: (site) => site.args.length > 1, emit: added(arg(0), 1) },
  ],
};
