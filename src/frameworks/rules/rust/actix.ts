import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Node } from "../../detections.ts";
import { arg, calledName, chainOf, codeOf, handler, handlersOf, itemsOf, option, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, matches } from "../../rule.ts";
import { joined, type Textual } from "../../text.ts";
import { FluentRouters } from "../shared/fluent-routers.ts";
import { attributeRoute } from "./attribute-routes.ts";

const from = ["actix_web", "actix_web_codegen"];
const METHODS = "get post put patch delete head options trace connect";
const PREFIXED = /^actix_web(\.web)?\.(scope|resource|Scope\.new|Resource\.new)$/;

const hasPrefix = ({ paths }: Site): boolean => paths.some((path) => PREFIXED.test(path));

const routers = new FluentRouters({
  makes: (site) => (site.paths.includes("actix_web.App.new") ? "app" : hasPrefix(site) ? "router" : undefined),
  prefix: (site) => (hasPrefix(site) ? site.args[0] : undefined),
});

const isOnResource = ({ paths }: Site): boolean => paths.some((path) => /^actix_web(\.web)?\.[Rr]esource\b/.test(path));

/** The method that `web::get()`, `.method(Method::GET)` or `.guard(guard::Get())` asks for, anywhere in a chain. */
const methodsIn = (chain: Site[]): (string | TracedValues[number])[] =>
  chain.flatMap((link): (string | TracedValues[number])[] => {
    if (link.name === "method") return [...arg(0)(link)];
    const names = link.name === "guard" ? originsOf(arg(0)(link)).map(({ name }) => name.toLowerCase()) : [link.name];
    return names.filter((name) => METHODS.split(" ").includes(name));
  });

const linksOf = (site: Site): Site[] => originsOf(arg(-1)(site)).flatMap(chainOf);

const guardsOf = (site: Site): Site[] => chainOf(site).filter(({ name }) => name === "guard");

/** A resource has its path already. Everything else is given one. */
const added = routers.route({
  path: (site) => (site.args.length > 1 ? site.args[0] : undefined),
  method(site) {
    const own = methodsIn(linksOf(site));
    return own.length > 0 ? own : methodsIn(guardsOf(site));
  },
  handler: (site) => handlersOf(linksOf(site).flatMap((link) => (link.name === "to" ? arg(0)(link) : []))),
});

/** A module's `#[scope]` comes before the paths of its functions. */
function scopedPath(site: Site): Textual {
  const scope = site.decorates?.parent?.decorators.find((each) => matches(each, { call: "scope", from }));
  return scope ? joined([textsOf(scope.args[0]), textsOf(site.args[0])]) : site.args[0];
}

const functionsIn = (site: Site): Node[] => codeOf(itemsOf(arg(0)(site)));

export const actix: Framework = {
  id: "actix-web",
  label: "Actix Web",
  docs: "https://actix.rs/docs/url-dispatch",
  uses: [...from, "actix-web"],
  callbacks: "configure",
  rules: [
    { id: "mount", call: "service", from, emit: routers.mount({ child: arg(0), others: functionsIn }) },
    {
      id: "mount",
      call: "configure",
      from,
      emit: routers.mount({ child: () => [], others: (site) => [site.inside, ...functionsIn(site)] }),
    },
    { id: "route", call: "route", from, where: (site) => site.args.length > 0 && !site.decorates, emit: added },
    {
      id: "route",
      call: "to",
      from,
      where: isOnResource,
      emit: routers.route({ method: (site) => methodsIn(guardsOf(site)), handler: handler(arg(0)) }),
    },
    {
      id: "route",
      call: METHODS,
      from,
      where: isOnResource,
      emit: routers.route({ method: calledName, handler: handler(arg(0)) }),
    },
    { id: "route", call: METHODS, from, emit: attributeRoute(calledName, scopedPath) },
    { id: "route", call: "route", from, emit: attributeRoute(option("method"), scopedPath) },
  ],
};
