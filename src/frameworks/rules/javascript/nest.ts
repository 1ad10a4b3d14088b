import { groupBy } from "../../../model/collections.ts";
import { shapeOf } from "../../../model/http.ts";
import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { fullPath } from "../../assemble/paths.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { methodIn, methodsOf } from "../../emit/http.ts";
import { setting } from "../../emit/settings.ts";
import { arg, either, itemsOf, memberOf, originsOf, property } from "../../picks.ts";
import { eachTextOf, stringOf, textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { doubted, edited, joined, orEmpty, plain, type Text } from "../../text.ts";
import { decoratorOf, NEST, type NestApp, nestApps } from "./nest-apps.ts";
import { nearest } from "./projects.ts";

const ROUTE = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;

const isNamed = (term: TracedValues, name: string): boolean =>
  term.some(({ paths }) => paths.some((path) => path.endsWith(`.${name}`)));

/** An option of `@Controller`, whose argument may also be the path itself. */
const optionOf = ({ args: [given = []] }: Site, name: string): TracedValues =>
  given.flatMap((each) => (each.entries ? each.member(name) : name === "path" ? each : []));

function versionsOf(controller: Site, method: Code, { versioning }: Partial<NestApp>): Text[] {
  if (!versioning) return [plain("")];
  const option = (name: string): TracedValues => property(arg(0), name)(versioning);
  if (option("type").length > 0 && !isNamed(option("type"), "URI")) return [plain("")];
  const own = decoratorOf(method, "Version")?.args[0] ?? [];
  const given = either(
    () => own,
    () => optionOf(controller, "version"),
    () => option("defaultVersion"),
  )(controller);
  const prefix = option("prefix").some(({ literal }) => literal === false) ? "" : (stringOf(option("prefix")) ?? "v");
  return orEmpty(
    itemsOf(given).flatMap((version) =>
      isNamed([version], "VERSION_NEUTRAL")
        ? plain("")
        : textsOf([version]).map((text) => edited(text, (value) => prefix + value)),
    ),
  );
}

function globalPrefixOf({ globalPrefix }: Partial<NestApp>, method: string, path: string): Text[] {
  if (!globalPrefix) return [plain("")];
  const shape = (written: string): string => shapeOf(fullPath([written]));
  const isExcluded = itemsOf(property(arg(1), "exclude")(globalPrefix)).some((each) => {
    const written = stringOf(each.entries ? each.member("path") : [each]);
    const methods = each.entries ? methodsOf(memberOf([each], "method")) : [];
    if (written === undefined || (methods.length > 0 && !methods.includes(method))) return false;
    const [start = "", wildcard] = written.split(/\(\.\*\)|\{?\/?\*/);
    return wildcard === undefined ? shape(start) === shape(path) : shape(path).startsWith(shape(start));
  });
  return isExcluded ? [plain("")] : orEmpty(textsOf(globalPrefix.args[0]));
}

function routesIn(controller: Site, code: Code, app: Partial<NestApp>): Detection[] {
  const members = [code, ...code.ancestors].flatMap((each) => each.members);
  const methods = [...groupBy(members, ({ name }) => name).values()].map(([first]) => first as Code);
  const modulePaths = app.controllers?.get(code);
  const prefixes = [
    (modulePaths ?? [""]).map((path) => plain(path)),
    orEmpty(eachTextOf(optionOf(controller, "path"))),
  ];
  return methods.flatMap((handler) => {
    // Each decorator overwrites what those below it set.
    const site = handler.decorators.find(({ name, paths }) => ROUTE.test(name) && isFrom(paths, NEST));
    if (!site) return [];
    const method = site.name === "Sse" ? "GET" : (methodIn(site.name) ?? "ANY");
    return joined([...prefixes, orEmpty(eachTextOf(site.args[0]))], "/").flatMap((own) =>
      joined([versionsOf(controller, handler, app), [own]], "/").map((path): Detection => {
        const global = globalPrefixOf(app, method, own.value);
        return {
          is: "route",
          methods: [method],
          path: modulePaths ? path : doubted(path, "never-mounted"),
          handlers: [{ code: handler }],
          on: app.made && [{ key: global[0]?.value ? app.made.inside.key : app.made.key }],
          at: placeOf(site),
        };
      }),
    );
  });
}

function controllerRoutes(site: Site, program: LinkedProgram): Detection[] {
  const { decorates: code } = site;
  if (!code) return [];
  const apps = nestApps(program);
  const serving = apps.filter(({ controllers }) => controllers.has(code));
  const [closest = {}] = nearest(apps, ({ made }) => made.file.path, site.file.path);
  return (serving.length > 0 ? serving : [closest]).flatMap((app) => routesIn(site, code, app));
}

/** An application is two routers: one with its global prefix, and one for the routes that this leaves out. */
const application = (site: Site, program: LinkedProgram): Detection[] => {
  const app = nestApps(program).find(({ made }) => made.key === site.key);
  return [
    { is: "router", kind: "app", node: { key: site.key } },
    { is: "router", kind: "app", node: site.inside, prefix: textsOf(app?.globalPrefix?.args[0]) },
  ];
};

const CONFIG = "@nestjs/config.ConfigService";

/** The service is injected, or asked for with `app.get(ConfigService)`. */
const isOnConfig = ({ paths, receiver }: Site): boolean =>
  isFrom(paths, CONFIG) || originsOf(receiver).some(({ args }) => args[0]?.some((each) => isFrom(each.paths, CONFIG)));

export const nest: Framework = {
  id: "nestjs",
  label: "NestJS",
  docs: "https://docs.nestjs.com/controllers",
  uses: NEST,
  rules: [
    { id: "app", call: "create", from: "@nestjs/core.NestFactory", emit: application },
    { id: "route", call: "Controller", from: NEST, emit: controllerRoutes },
    {
      id: "env",
      call: "get getOrThrow",
      from: [CONFIG, ...NEST],
      // Other keys lead into the objects that the application loads.
      where: (site) => isOnConfig(site) && /^[A-Z][A-Z\d_]*$/.test(stringOf(site.args[0]) ?? ""),
      emit: setting(
        (site) => textsOf(site.args[0]).map((text) => doubted(text, "conventional-name")),
        ({ name }) => name === "getOrThrow",
      ),
    },
  ],
};
