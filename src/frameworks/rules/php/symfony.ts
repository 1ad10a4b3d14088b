import type { Code, Site } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { methodsOf } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, fileNode } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { joined, plain, type Text } from "../../text.ts";
import { namedRoute, symfonyRouteUses } from "./named-routes.ts";
import { listenerRules } from "./symfony-events.ts";
import { configuredRoutes, localized } from "./symfony-php.ts";
import { ROUTING_FILE, yamlRoutes } from "./symfony-yaml.ts";
import { attributesOf, isConcrete, methodOf, PHP_FILE } from "./syntax.ts";

const SENSIO = "Sensio\\Bundle\\FrameworkExtraBundle\\Configuration";
const ROUTE = [
  "Symfony\\Component\\Routing\\Attribute\\Route",
  "Symfony\\Component\\Routing\\Annotation\\Route",
  `${SENSIO}\\Route`,
];

function pathsAt(site: Site | undefined): Text[] {
  const paths = localized(site ? arg(0, "path", "value")(site) : []);
  return paths.length > 0 ? paths : [plain("")];
}

const localesAt = (site: Site | undefined): string[] | undefined =>
  site && arg(0, "path", "value")(site)[0]?.entries?.map(([locale]) => locale);

function fullPaths(prefix: Site | undefined, site: Site): Text[] {
  const [prefixes, paths, outer, own] = [pathsAt(prefix), pathsAt(site), localesAt(prefix), localesAt(site)];
  if (!outer || !own) return prefixes.flatMap((each) => paths.flatMap((path) => joined([[each], [path]])));
  return own.flatMap((locale, at) =>
    joined([prefixes.filter((_, place) => outer[place] === locale), paths.slice(at, at + 1)]),
  );
}

/** Without a name of its own, `App\Controller\BlogController::showAction` is `app_blog_show`. */
function nameAt(controller: Code, action: Code, site: Site, prefix?: Site): string {
  const given = (at: Site): string | undefined => stringOf(arg(1, "name")(at));
  const byDefault = [controller.file.packageName, controller.name, action.name.replace(/Action$/, "")]
    .filter(Boolean)
    .join("_")
    .replaceAll("\\", "_")
    .toLowerCase()
    .replace(/(bundle|controller)_/g, "_")
    .replace(/_{2,}/g, "_");
  return ((prefix && given(prefix)) ?? "") + (given(site) ?? byDefault);
}

function routesAt(controller: Code, action: Code, site: Site, prefix?: Site): Detection[] {
  const given = [...site.option("methods"), ...(prefix?.option("methods") ?? [])];
  const methods = methodsOf([
    ...given,
    ...attributesOf(action, `${SENSIO}\\Method`).flatMap(({ args }) => args[0] ?? []),
  ]);
  const routes = fullPaths(prefix, site).map(
    (path): Detection => ({
      is: "route",
      methods: methods.length > 0 ? methods : ["ANY"],
      path,
      handlers: [{ code: action }],
      on: [fileNode(controller.file.path)],
      keepsSlash: true,
      at: placeOf(site),
    }),
  );
  return [...routes, ...namedRoute("symfony route", nameAt(controller, action, site, prefix), action, placeOf(site))];
}

/** A class's route is the prefix of its methods', inherited ones too. Without any, it is that of `__invoke`. */
const controllerRoutes: Emit<Code> = (code) => {
  const own = attributesOf(code, ...ROUTE);
  const routes = [code, ...code.ancestors]
    .flatMap(({ members }) => members)
    .filter((action) => attributesOf(action, ...ROUTE).length > 0 && methodOf(code, action.name) === action)
    .flatMap((action) => attributesOf(action, ...ROUTE).flatMap((site) => routesAt(code, action, site, own[0])));
  const invoked = routes.length === 0 && own.length > 0 ? methodOf(code, "__invoke") : undefined;
  return invoked ? own.flatMap((site) => routesAt(code, invoked, site)) : routes;
};

const AS_COMMAND = "Symfony\\Component\\Console\\Attribute\\AsCommand";

const command: Emit<Code> = (code) =>
  attributesOf(code, AS_COMMAND).map((site) => ({
    is: "role",
    role: "entry",
    target: methodOf(code, "execute") ?? methodOf(code, "__invoke") ?? code,
    label: stringOf(arg(0, "name")(site)),
    at: placeOf(site),
  }));

export const symfony: Framework = {
  id: "symfony",
  label: "Symfony",
  docs: "https://symfony.com/doc/current/routing.html",
  uses: ["Symfony", "symfony", "Sensio"],
  rules: [
    { id: "route", symbol: isConcrete, emit: controllerRoutes },
    { id: "route", document: ROUTING_FILE, emit: yamlRoutes },
    { id: "route", file: PHP_FILE, emit: configuredRoutes },
    symfonyRouteUses,
    ...listenerRules,
    { id: "command", symbol: isConcrete, emit: command },
    {
      id: "request",
      call: "request jsonRequest xmlHttpRequest",
      from: [
        "Symfony\\Bundle\\FrameworkBundle",
        "Symfony\\Component\\BrowserKit",
        "Symfony\\Contracts\\HttpClient",
        "Symfony\\Component\\HttpClient",
      ],
      inTests: true,
      emit: request({ method: arg(0, "method"), url: arg(1, "uri", "url"), on: () => [] }),
    },
  ],
};
