import type { Site } from "../../../model/linked.ts";
import type { Handler, Node } from "../../detections.ts";
import { group, route } from "../../emit/http.ts";
import { arg, calledName, codeOf, handlersOf, type Pick } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { callsAround } from "../shared/conventions.ts";
import { methodOf } from "./syntax.ts";

const from = "Slim";
const on = /(App(Factory\.create)?|RouteCollectorProxy(Interface)?)\(\)\.\w+$|\.group\(…\)\.\w+$/;

/** A closure, an invokable class, or a class with the name of its method. */
const handlerAt =
  (position: number): Pick<Handler[]> =>
  (site) => {
    const given = arg(position)(site);
    const [owner = given, method] = given[0]?.items ?? [];
    const action = codeOf(owner).find(({ kind }) => kind === "class");
    const code = action && methodOf(action, method ? stringOf(method) : "__invoke");
    return code ? [{ code }] : handlersOf(given);
  };

const groupAround = (site: Site): Node[] | undefined => {
  const around = callsAround(site).find(({ name }) => name === "group");
  return around && [around.inside];
};

export const slim: Framework = {
  id: "slim",
  label: "Slim",
  docs: "https://www.slimframework.com/docs/v4/objects/routing.html",
  uses: [from, "slim/slim"],
  callbacks: "group",
  rules: [
    { id: "group", call: "group", from, on, emit: group({ prefix: arg(0), parent: groupAround, inside: true }) },
    {
      id: "route",
      call: "get post put patch delete options any",
      from,
      on,
      emit: route({ method: calledName, path: arg(0), handler: handlerAt(1), on: groupAround }),
    },
    {
      id: "route",
      call: "map",
      from,
      on,
      emit: route({ method: arg(0), path: arg(1), handler: handlerAt(2), on: groupAround }),
    },
  ],
};
