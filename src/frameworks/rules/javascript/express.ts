import type { Site } from "../../../model/linked.ts";
import { arg, argsFrom, calledName, chainOf } from "../../picks.ts";
import { type Framework, namesOf } from "../../rule.ts";
import { FluentRouters, onChainFrom } from "../shared/fluent-routers.ts";
import { hasPath, lastHandler, METHODS } from "./routing.ts";

const from = ["express", "express-promise-router", "express-serve-static-core"];

/** An application or a router, and not a request, a response or a middleware that Express also makes. */
const on = onChainFrom("express[\\w-]*(\\.(default|Router|IRouter|Express|Application))?");

const routers = new FluentRouters({
  makes({ paths }) {
    if (paths.some((path) => /^express(\.default)?$/.test(path))) return "app";
    return paths.some((path) => /^express(\.Router|-promise-router)$/.test(path)) ? "router" : undefined;
  },
  prefix: (site) => (site.name === "route" ? site.args[0] : undefined),
});

const isOnRoute = (site: Site): boolean => chainOf(site).some(({ name }) => name === "route");

/** With one argument, `get` reads a setting. What that gives is no router, and nor is the server from `listen`. */
const leavesRouter = (site: Site): boolean =>
  site.name === "listen" || (site.name === "get" && site.args.length === 1 && !isOnRoute(site));

const isOnRouter = (site: Site): boolean => !chainOf(site).some(leavesRouter);

export const express: Framework = {
  id: "express",
  label: "Express",
  docs: "https://expressjs.com/en/guide/routing.html",
  uses: from,
  rules: [
    {
      id: "mount",
      call: "use",
      from,
      on,
      where: isOnRouter,
      emit: routers.mount({ prefix: (site) => (hasPath(site) ? site.args[0] : undefined), child: argsFrom(0) }),
    },
    {
      id: "route",
      call: `${METHODS} del`,
      from,
      on,
      where: (site) => site.args.length > 1 && !isOnRoute(site) && isOnRouter(site),
      emit: routers.route({ method: calledName, path: arg(0), handler: lastHandler }),
    },
    {
      id: "route",
      call: METHODS,
      from,
      on,
      // `all` before other methods is their middleware.
      where: (site) => isOnRoute(site) && !(site.name === "all" && hasSequel(site)),
      emit: routers.route({ method: calledName, handler: lastHandler }),
    },
  ],
};

const hasSequel = (site: Site): boolean =>
  (site.owner ?? site.file).sites.some(
    ({ name, receiver }) =>
      namesOf(METHODS).includes(name) && receiver.some(({ calls }) => calls.at(-1)?.key === site.key),
  );
