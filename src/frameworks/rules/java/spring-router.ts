import type { Site } from "../../../model/linked.ts";
import { route } from "../../emit/http.ts";
import { arg, calledName, codeOf, handler, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { joined, plain, type Text } from "../../text.ts";
import { callsAround, isFunction, isString } from "./picks.ts";
import { FUNCTIONAL } from "./spring-functions.ts";
import { contextPathOf } from "./spring-web.ts";

// Spring's Kotlin DSL: `router { "/api".nest { GET("/owners", handler::all) } }`.

const isVerb = ({ name }: Site): boolean => /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.test(name);

/** The path that a text or a predicate asks for, if any. */
function pathIn(term: Site["receiver"]): Text[] {
  const [made] = originsOf(term);
  if (made?.name === "path") return textsOf(made.args[0]);
  if (made?.name === "and") return [made.receiver, made.args[0] ?? []].flatMap(pathIn).slice(0, 1);
  return isString(term) ? textsOf(term) : [];
}

const pathOf: Pick<Text[]> = (site) => {
  const nests = [...callsAround(site)].filter(({ name }) => name === "nest").toReversed();
  const parts = [...nests.map(({ receiver }) => pathIn(receiver)), pathIn(site.args[0] ?? [])];
  return joined([[plain("")], ...parts.filter((texts) => texts.length > 0)], "/");
};

const routesIn: Emit<Site> = (start, program) => [
  { is: "router", kind: "app", node: start, prefix: joined(contextPathOf(start.file), "/") },
  ...codeOf(start.args.at(-1) ?? [])
    .flatMap(({ sites }) => sites)
    .filter((site) => isVerb(site) && site.receiver.length === 0 && isFunction(site.args.at(-1)))
    .flatMap((site) =>
      route({ method: calledName, path: pathOf, handler: handler(arg(-1)), on: () => [start] })(site, program),
    ),
];

export const springRouter: Framework = {
  id: "spring-router",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/languages/kotlin/web.html",
  uses: FUNCTIONAL,
  rules: [{ id: "route", call: "router coRouter", from: FUNCTIONAL, emit: routesIn }],
};
