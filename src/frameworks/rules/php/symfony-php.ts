import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { methodsOf } from "../../emit/http.ts";
import { arg, chainOf, codeOf, fileNode } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Emit } from "../../rule.ts";
import { joined, plain, type Text } from "../../text.ts";
import { callsIn, wordsOf } from "../shared/conventions.ts";
import { namedRoute } from "./named-routes.ts";
import { actionNamed, filesIn } from "./symfony-yaml.ts";
import { methodOf } from "./syntax.ts";

const CONFIGURATOR = "Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator()";

/** There may be one for each locale. */
export const localized = (given: TracedValues): Text[] =>
  (given[0]?.entries?.map(([, path]) => path) ?? [given]).flatMap((each) => textsOf(each));

function actionOf(given: TracedValues, from: string, program: LinkedProgram): Code | undefined {
  const [owner = given, method] = given[0]?.items ?? [];
  const [code] = codeOf(owner);
  return code
    ? methodOf(code, method ? stringOf(method) : "__invoke")
    : actionNamed(stringOf(given) ?? "", from, program);
}

/** Routes that are configured in PHP: `$routes->add(…)->controller(…)` and `$routes->import(…)->prefix(…)`. */
export const configuredRoutes: Emit<SourceFile> = (file, program) => {
  if (!file.imports.some((path) => path.startsWith("Symfony"))) return [];
  const calls = callsIn(program, file, "add import controller methods prefix").filter(({ paths }) =>
    paths.some((path) => path.startsWith(CONFIGURATOR)),
  );
  const nearest = (site: Site, names: RegExp): Site | undefined =>
    chainOf(site)
      .slice(1)
      .find(({ name }) => names.test(name));
  const setting = (site: Site, name: string): TracedValues =>
    calls.findLast((call) => call.name === name && nearest(call, /^(add|import|collection)$/)?.key === site.key)
      ?.args[0] ?? [];
  const own = [fileNode(file.path)];
  return calls.flatMap((site): Detection[] => {
    const at = placeOf(site);
    if (site.name === "import") {
      const resources = textsOf(arg(0, "resource")(site)).map(({ value }) => value.replace(/^\0\//, ""));
      const excluded = [
        file.path,
        ...wordsOf(arg(3, "exclude")(site)).flatMap((each) => filesIn(each, file.path, program)),
      ];
      const children = resources
        .flatMap((each) => filesIn(each, file.path, program))
        .filter((path) => !excluded.includes(path))
        .map(fileNode);
      return [{ is: "mount", children, parents: own, prefix: localized(setting(site, "prefix")), at }];
    }
    if (site.name !== "add") return [];
    const collections = chainOf(site).filter(({ name }) => name === "collection");
    const prefixes = collections.reverse().map((each) => localized(setting(each, "prefix")));
    const methods = methodsOf(setting(site, "methods"));
    const code = actionOf(setting(site, "controller"), file.path, program);
    const steps = [[plain("")], ...prefixes.filter((each) => each.length > 0), localized(arg(1, "path")(site))];
    const routes = joined(steps, "/").map(
      (path): Detection => ({
        is: "route",
        methods: methods.length > 0 ? methods : ["ANY"],
        path,
        handlers: code ? [{ code }] : [],
        on: own,
        keepsSlash: true,
        at,
      }),
    );
    const name = [...collections, site].map((each) => stringOf(arg(0, "name")(each)) ?? "").join("");
    return [...routes, ...namedRoute("symfony route", name, code ?? file, at)];
  });
};
