import type { Site, TracedValues } from "../../../model/linked.ts";
import { arg, argsFrom, calledName, itemsOf, originsOf, property } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { FluentRouters, onChainFrom } from "../shared/fluent-routers.ts";
import { hasPath, lastHandler, METHODS } from "./routing.ts";

const from = ["koa", "@koa/router", "koa-router"];
const ROUTER = "(@koa/router|koa-router)(\\.(default|Router))?";
const on = onChainFrom(ROUTER);

const makesRouter = ({ paths }: Site): boolean => paths.some((path) => new RegExp(`^${ROUTER}$`).test(path));

const routers = new FluentRouters({
  makes: (site) => (makesRouter(site) ? "router" : site.paths.includes("koa") ? "app" : undefined),
  prefix: (site) => (makesRouter(site) ? property(arg(0), "prefix")(site) : undefined),
});

/** The routers' middleware among some values, also inside `compose([…])`. */
const middlewareIn = (term: TracedValues): TracedValues =>
  itemsOf(term).flatMap((each) => {
    const [call] = originsOf([each]);
    if (call?.paths.includes("koa-compose")) return itemsOf(arg(0)(call));
    return call?.name === "routes" || call?.name === "middleware" ? each : [];
  });

const mounts = routers.mount({
  prefix: (site) => (hasPath(site) ? site.args[0] : undefined),
  child: (site) => middlewareIn(argsFrom(0)(site)),
});

/** A route may be given a name before its path. */
const path = ({ args: [first, second], args }: Site): TracedValues | undefined =>
  args.length > 2 && textsOf(second).some(({ value }) => value.startsWith("/")) ? second : first;

export const koa: Framework = {
  id: "koa",
  label: "Koa",
  docs: "https://github.com/koajs/router#readme",
  uses: from,
  rules: [
    { id: "mount", call: "use", from, on: onChainFrom(`koa|${ROUTER}`), emit: mounts },
    {
      id: "mount",
      call: "koa-mount",
      from: "koa-mount",
      emit: (site) =>
        site.args.length > 1
          ? [
              {
                is: "mount",
                children: routers.madeIn(arg(1)(site)).flatMap(({ aliases }) => aliases),
                parents: site.argumentOf && routers.in(site.argumentOf.receiver).map(({ node }) => node),
                prefix: textsOf(site.args[0]),
              },
            ]
          : [],
    },
    {
      id: "router",
      call: "prefix",
      from,
      on,
      emit: (site) =>
        routers
          .in(site.receiver)
          .map(({ node, kind }) => ({ is: "router", node, kind, prefix: textsOf(site.args[0]) })),
    },
    {
      id: "route",
      call: `${METHODS} del`,
      from,
      on,
      where: (site) => site.args.length > 1,
      emit: routers.route({ method: calledName, path, handler: lastHandler }),
    },
  ],
};
