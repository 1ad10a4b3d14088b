import { unique } from "../../../model/collections.ts";
import type { Site, TracedValues } from "../../../model/linked.ts";
import { arg, chainOf, handlersOf, originsOf, type Pick, receiver } from "../../picks.ts";
import { settledTexts, textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { isWhole } from "../../text.ts";
import { FluentRouters } from "../shared/fluent-routers.ts";

const from = "axum";
const on = /^axum(\.routing)?\.Router\b/;

const routers = new FluentRouters({
  makes: ({ paths }) =>
    paths.some((path) => /^axum(\.routing)?\.Router\.(new|default)$/.test(path)) ? "router" : undefined,
});

const BY_METHOD = /^(get|post|put|patch|delete|head|options|trace|any|on)(_service)?$/;

/** `get(list).post(add)` is a route for each link. */
const routesAt: Emit<Site> = (site, program) =>
  originsOf(arg(1)(site))
    .flatMap(chainOf)
    .filter(({ name }) => BY_METHOD.test(name))
    .reverse()
    .flatMap((link) =>
      routers.route({
        method: () => (link.name.startsWith("on") ? link.args[0] : link.name.replace("_service", "")),
        path: arg(0),
        handler: () => handlersOf(layered(arg(-1)(link))),
      })(site, program),
    );

/** A helper that is given a path is given that path's methods with it. */
const route: Emit<Site> = (matched, program) =>
  unique(settledTexts(matched, (site) => textsOf(site.args[0]), isWhole).map(({ site }) => site)).flatMap((site) =>
    routesAt(site, program),
  );

/** The function in `handler.layer(…)`. */
const layered = (term: TracedValues): TracedValues =>
  term.flatMap((each) => originsOf([each]).find(({ name }) => name === "layer")?.receiver ?? each);

const serves =
  (router: Pick): Emit<Site> =>
  (site) =>
    routers.madeIn(router(site)).flatMap(({ aliases }) => aliases.map((node) => ({ is: "router", kind: "app", node })));

export const axum: Framework = {
  id: "axum",
  label: "axum",
  docs: "https://docs.rs/axum/latest/axum/struct.Router.html",
  uses: [from],
  rules: [
    { id: "app", call: "serve", from: "axum.serve", emit: serves(arg(1)) },
    { id: "app", call: "into_make_service into_make_service_with_connect_info", from, emit: serves(receiver) },
    { id: "mount", call: "nest nest_service", from, on, emit: routers.mount({ prefix: arg(0), child: arg(1) }) },
    { id: "mount", call: "merge", from, on, emit: routers.mount({ child: arg(0) }) },
    { id: "route", call: "route", from, on, emit: route },
  ],
};
