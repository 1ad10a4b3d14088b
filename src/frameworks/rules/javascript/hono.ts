import type { Site, TracedValues } from "../../../model/linked.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, chainOf, handler, memberOf, originsOf, property } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { FluentRouters, onChainFrom } from "../shared/fluent-routers.ts";
import { hasPath, lastHandler, METHODS } from "./routing.ts";

const from = ["hono", "@hono/hono", "@hono/zod-openapi"];
const APP =
  "(@hono/)?hono(/tiny|/quick)?\\.Hono|@hono/zod-openapi\\.OpenAPIHono|hono/factory\\.(createFactory|Factory)\\(\\)\\.createApp";
const MAKER = new RegExp(`^(${APP})$`);
const on = onChainFrom(APP);

const routers = new FluentRouters({
  makes: ({ paths }) => (paths.some((path) => MAKER.test(path)) ? "app" : undefined),
  prefix: (site) => (site.name === "basePath" ? site.args[0] : undefined),
});

/** In a chain, a method that is given no path has that of the one before it. */
function path(site: Site): TracedValues | undefined {
  const named = chainOf(site).find((each) => `${METHODS} use on`.split(" ").includes(each.name) && hasPath(each));
  return named?.args[named.name === "on" ? 1 : 0];
}

/** A property of what `createRoute` was given, or of such an object itself. */
const described =
  (name: string) =>
  ({ args: [route = []] }: Site): TracedValues => {
    const made = originsOf(route).filter((call) => call.name === "createRoute");
    return memberOf(made.length > 0 ? made.flatMap(arg(0)) : route, name);
  };

export const hono: Framework = {
  id: "hono",
  label: "Hono",
  docs: "https://hono.dev/docs/api/routing",
  uses: from,
  rules: [
    { id: "mount", call: "route", from, on, emit: routers.mount({ prefix: arg(0), child: arg(1) }) },
    { id: "route", call: METHODS, from, on, emit: routers.route({ method: calledName, path, handler: lastHandler }) },
    { id: "route", call: "on", from, on, emit: routers.route({ method: arg(0), path: arg(1), handler: lastHandler }) },
    {
      id: "route",
      call: "doc doc31",
      from,
      on,
      emit: routers.route({ method: "GET", path: arg(0), handler: () => [] }),
    },
    {
      id: "request",
      call: "request",
      from,
      on,
      inTests: true,
      emit: request({ url: arg(0), method: property(arg(1), "method"), defaultMethod: "GET", on: () => [] }),
    },
    {
      id: "route",
      call: "openapi",
      from,
      on,
      where: (site) => described("path")(site).length > 0,
      emit: routers.route({ method: described("method"), path: described("path"), handler: handler(arg(1)) }),
    },
  ],
};
