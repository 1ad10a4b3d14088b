import type { Site } from "../../../model/linked.ts";
import { app, group, mount, route, router } from "../../emit/http.ts";
import { arg, argsFrom, calledName, handler, itemsOf, nodesOf, originsOf } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

const from = "express";
const METHODS = "get post put patch delete head options all";

/** An application or a router, and not a request, a response or a middleware that Express also makes. */
const on = /^express(\(\)|\.(Router|IRouter|Express|Application)\(\))/;

const isOnRoute = (site: Site): boolean => site.paths.some((path) => path.includes(".route()"));

/** `use` takes a path first only if what stands there is neither a function nor something made by a call. */
const hasPath = ({ args: [first = []], args }: Site): boolean =>
  args.length > 1 &&
  itemsOf(first).every(
    (each) => !each.code && (each.literal !== undefined || each.parts || originsOf([each]).length === 0),
  );

export const express: Framework = {
  id: "express",
  label: "Express",
  docs: "https://expressjs.com/en/5x/api.html",
  uses: [from],
  rules: [
    { id: "app", call: "express", from, emit: app() },
    { id: "router", call: "Router", from, emit: router() },
    { id: "group", call: "route", from, on, emit: group({ prefix: arg(0) }) },
    {
      id: "mount",
      call: "use",
      from,
      on,
      emit: mount({
        prefix: (site) => (hasPath(site) ? site.args[0] : undefined),
        child: (site) => nodesOf(itemsOf(argsFrom(0)(site))),
      }),
    },
    {
      id: "route",
      call: METHODS,
      from,
      on,
      // With one argument, `get` reads a setting.
      where: (site) => !isOnRoute(site) && site.args.length > 1,
      emit: route({ method: calledName, path: arg(0), handler: (site) => handler(arg(-1))(site).slice(-1) }),
    },
    {
      id: "route",
      call: METHODS,
      from,
      on,
      where: isOnRoute,
      emit: route({ method: calledName, handler: handler(arg(-1)) }),
    },
  ],
};
