import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import type { Handler } from "../../detections.ts";
import { app, mount, route, router } from "../../emit/http.ts";
import { arg, calledName, codeOf, decorated, handlersOf, option, type TextPick } from "../../picks.ts";
import { type CallMatch, type Emit, type Framework, matches } from "../../rule.ts";
import { perProgram } from "../shared/memos.ts";
import { callsIn, constructions, routersAt, routersOf } from "./picks.ts";

const from = "fastapi";
const on = /\.(FastAPI|APIRouter)(\(\))?(\.router)?\.\w+$/;

const endpointOf = (site: Site): Handler[] => [
  ...decorated(site),
  ...(site.decorates ? [] : handlersOf(arg(1, "endpoint")(site))),
];

const TYPE_DEPTH = new RoutineLimit(3, "generic types around a FastAPI schema");

const classesIn = (term: TracedValues, depth = 0): Code[] => [
  ...codeOf(term),
  ...term.flatMap(({ typeArguments }) => classesIn(TYPE_DEPTH.reach(depth + 1, typeArguments.flat()), depth + 1)),
];

const DEPENDS: CallMatch = { call: "Depends Security", from };

/** The classes in aliases such as `CurrentUser = Annotated[User, Depends(…)]`. */
const injectedClasses = perProgram(
  (program: LinkedProgram) =>
    new Set(callsIn(program, DEPENDS).flatMap(({ owner }) => (owner?.kind === "type" ? codeOf(owner.type) : []))),
);

/** What the handler takes from the request and gives back. A dependency is neither. */
function schemasOf(site: Site, program: LinkedProgram): Code[] {
  const declared = site.option("response_model");
  return endpointOf(site).flatMap(({ code }) => {
    if (!("parameters" in code)) return classesIn(declared);
    const own = code.parameters.filter(({ decorators }) => !decorators.some((mark) => matches(mark, DEPENDS)));
    const taken = classesIn(own.flatMap(({ type }) => type)).filter((each) => !injectedClasses(program).has(each));
    return [...taken, ...classesIn(declared.length > 0 ? declared : code.type)];
  });
}

const operation =
  (method: TextPick): Emit<Site> =>
  (site, program) =>
    route({
      method,
      defaultMethod: "GET",
      path: arg(0, "path"),
      handler: endpointOf,
      on: routersOf,
      keepsSlash: true,
      schemas: (each) => schemasOf(each, program),
    })(site, program);

export const fastapi: Framework = {
  id: "fastapi",
  label: "FastAPI",
  docs: "https://fastapi.tiangolo.com/tutorial/bigger-applications/",
  uses: [from],
  rules: [
    ...constructions("app", from, "FastAPI", app()),
    ...constructions("router", from, "APIRouter", router({ prefix: option("prefix") })),
    {
      id: "mount",
      call: "include_router",
      from,
      emit: mount({ parent: routersOf, child: routersAt(arg(0, "router")), prefix: option("prefix") }),
    },
    {
      id: "mount",
      call: "mount",
      from,
      on,
      emit: mount({ parent: routersOf, child: routersAt(arg(1, "app")), prefix: arg(0, "path") }),
    },
    { id: "route", call: "get post put patch delete head options trace", from, on, emit: operation(calledName) },
    // A WebSocket opens with a GET.
    {
      id: "route",
      call: "api_route add_api_route add_route route websocket add_api_websocket_route",
      from,
      on,
      emit: operation(option("methods")),
    },
  ],
};
