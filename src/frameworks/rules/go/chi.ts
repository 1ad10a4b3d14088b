import type { Site } from "../../../model/linked.ts";
import { app, mount, route } from "../../emit/http.ts";
import { arg, calledName, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { joined, plain } from "../../text.ts";
import { routerNodes } from "../shared/made-routers.ts";
import { isRouter, routersIn, routersOf, servedBy, subrouter } from "./handlers.ts";
import { handle, patternRoute } from "./net-http.ts";
import { CHI as from } from "./packages.ts";

const on = /\.(NewRouter|NewMux|Router|Mux|With|Route|Group)(\(…?\))?\.\w+$/;

const subtree = route({
  path: (site) => joined([textsOf(arg(0)(site)), [plain("*")]], "/"),
  handler: servedBy(arg(1)),
  on: routersOf,
});

const chiRoutersAt: Pick = (site) =>
  routersIn(arg(1)(site)).flatMap(({ made, router }) => (isFrom(made.paths, from) ? router : []));

/** Only chi's own routers know where they are mounted. Any other handler sees the whole path. */
const mounted: Emit<Site> = (site, program) => {
  if (chiRoutersAt(site).length > 0)
    return mount({ child: (seen) => routerNodes(chiRoutersAt(seen), seen), prefix: arg(0), parent: routersOf })(
      site,
      program,
    );
  // What cannot be traced may be a router, whose routes are then reported as never mounted.
  const isPlain = arg(1)(site).some(({ calls, code }) => code ?? calls.length > 0) && !isRouter(arg(1)(site));
  return handle(isPlain ? subtree : () => [])(site, program);
};

export const chi: Framework = {
  id: "chi",
  label: "chi",
  docs: "https://pkg.go.dev/github.com/go-chi/chi/v5#Router",
  uses: [from],
  callbacks: "Route Group",
  rules: [
    { id: "app", call: "NewRouter NewMux", from, emit: app() },
    { id: "group", call: "Route", from, on, emit: subrouter(arg(0)) },
    { id: "group", call: "Group", from, on, emit: subrouter() },
    { id: "mount", call: "Mount", from, on, emit: mounted },
    {
      id: "route",
      call: "Get Post Put Patch Delete Head Options Connect Trace",
      from,
      on,
      emit: route({ method: calledName, path: arg(0), handler: servedBy(arg(1)), on: routersOf }),
    },
    {
      id: "route",
      call: "Method MethodFunc",
      from,
      on,
      emit: route({ method: arg(0), path: arg(1), handler: servedBy(arg(2)), on: routersOf }),
    },
    { id: "route", call: "Handle HandleFunc", from, on, emit: handle(patternRoute(false)) },
  ],
};
