import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { methodIn, methodsOf } from "../../emit/http.ts";
import { snakeCase } from "../../names.ts";
import { arg, codeOf, memberOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { doubted, edited, HOLE, isWhole, joined, plain, type Text } from "../../text.ts";
import { buildOf, isConcrete, lineageOf, methodsWithOverridden, nearest, sitesIn } from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";
import { attributesOf } from "./attributes.ts";

const MVC = "Microsoft.AspNetCore.Mvc";
const VERBS = "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions AcceptVerbs";
/** A controller inherits these, and overriding one makes no action. */
const HOOKS = /^(Dispose|OnActionExecut(ing|ed|ionAsync)|ToString|Equals|GetHashCode)$/;

const inherited = (declarations: Code[], names: string): Site[] =>
  nearest(declarations, (each) => attributesOf(each, names, MVC));

/** Attributes are inherited from classes, and never from interfaces. */
const classesOf = (code: Code): Code[] => lineageOf(code).filter(({ kind }) => kind === "class");

function isController(code: Code): boolean {
  if (
    !isConcrete(code) ||
    !code.exported ||
    code.parent ||
    code.traits.includes("static") ||
    /\bclass \w+</.test(code.signature)
  )
    return false;
  const classes = classesOf(code);
  if (inherited(classes, "NonController").length > 0) return false;
  if (
    isFrom(code.outsideBases, [
      `${MVC}.Controller`,
      `${MVC}.ControllerBase`,
      "Ardalis.ApiEndpoints.EndpointBaseAsync",
      "Ardalis.ApiEndpoints.EndpointBaseSync",
    ])
  )
    return true;
  // The suffix alone makes a controller, but only an attribute shows that it is this framework's.
  const routed = code.name.endsWith("Controller") ? inherited([...classes, ...code.members], `Route ${VERBS}`) : [];
  return routed.length > 0 || inherited(classes, "ApiController Controller").length > 0;
}

const startUp = perProgram((program) => ({
  patterns: sitesIn(
    program,
    "csharp",
    "MapControllerRoute MapAreaControllerRoute MapDefaultControllerRoute MapRoute UseMvcWithDefaultRoute",
    "Microsoft.AspNetCore",
  ),
  transformers: sitesIn(program, "csharp", "RouteTokenTransformerConvention", MVC),
}));

const inBuildOf = (file: SourceFile, sites: Site[]): Site[] =>
  sites.filter((site) => buildOf(site.file) === buildOf(file));

type Tokens = Record<"controller" | "action" | "area", string | undefined>;

/** A transformer is code. Only the usual one, which makes slugs, is told by its name. */
function transformed(value: string, transformer: Code | undefined): string {
  return /slug|kebab/i.test(transformer?.name ?? "") ? snakeCase(value).replaceAll("_", "-") : HOLE;
}

function withTokens(template: Text, tokens: Tokens, file: SourceFile): Text {
  const [convention] = inBuildOf(file, startUp(file.program).transformers);
  const filled = edited(template, (value) =>
    value.replace(/\[(controller|action|area)\]/gi, (_, name: string) => {
      const token = tokens[name.toLowerCase() as keyof Tokens] ?? HOLE;
      return convention ? transformed(token, codeOf(convention.args[0] ?? [])[0]) : token;
    }),
  );
  return convention && filled.value !== template.value ? doubted(filled, "conventional-name") : filled;
}

const templateOf = (site: Site): Text[] =>
  textsOf(site.name.startsWith("AcceptVerbs") ? site.option("Route") : arg(0, "template")(site));

/** The project's own route attributes. One that works its template out leaves a hole. */
const customTemplates = ({ decorators }: Code): Text[] =>
  codeOf(decorators.flatMap(({ callee }) => callee))
    .filter(({ outsideBases }) =>
      isFrom(outsideBases, [`${MVC}.RouteAttribute`, `${MVC}.Routing.IRouteTemplateProvider`]),
    )
    .map((attribute) => plain(stringOf(attribute.member("Template")) ?? HOLE));

function verbsOf(sites: Site[]): string[] {
  const verbs = sites.flatMap((site) => methodIn(site.name) ?? methodsOf(site.args.flat()));
  return verbs.length > 0 ? verbs : ["ANY"];
}

interface Selector {
  site?: Site;
  methods: string[];
  /** None where the action has no template of its own. */
  templates: Text[];
}

/** A verb with a template stands alone. Those without one hold for each `[Route]`, or else for the controller's. */
function selectorsOf(action: Code[]): Selector[] {
  const [verbs, routes] = [inherited(action, VERBS), inherited(action, "Route")];
  const bare = verbs.filter((site) => templateOf(site).length === 0);
  const own = verbs.filter((site) => !bare.includes(site));
  const selectors = [
    ...own.map((site) => ({ site, methods: verbsOf([site]), templates: templateOf(site) })),
    ...routes.map((site) => ({ site, methods: verbsOf(bare), templates: templateOf(site) })),
  ];
  const hasPlain = routes.length === 0 && (bare.length > 0 || own.length === 0);
  return hasPlain ? [...selectors, { site: bare[0], methods: verbsOf(bare), templates: [] }] : selectors;
}

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";

/** The paths that a conventional route gives an action: its whole one, and the root if every token is the default. */
function conventionalPaths(site: Site, tokens: Tokens, action: Code): Text[] {
  const isArea = site.name === "MapAreaControllerRoute";
  const pattern = site.name.includes("Default")
    ? DEFAULT_PATTERN
    : stringOf(arg(isArea ? 2 : 1, "pattern", "template")(site));
  if (pattern === undefined) return [];
  const defaults = arg(isArea ? 3 : 2, "defaults")(site);
  const fixed = (name: string): string | undefined =>
    stringOf(isArea && name === "area" ? arg(1, "areaName")(site) : memberOf(defaults, name));
  const fits = Object.entries(tokens).every(([name, value]) =>
    new RegExp(`\\{${name}\\b`).test(pattern)
      ? value !== undefined
      : fixed(name)?.toLowerCase() === value?.toLowerCase(),
  );
  if (!fits) return [];
  const takes = (name: string): boolean =>
    action.parameters.some((each) => each.name.toLowerCase() === name.toLowerCase());
  const path = pattern
    .replace(/\{(controller|action|area)\b[^}]*\}/g, (_, name: keyof Tokens) => tokens[name] ?? HOLE)
    .replace(/\/\{(\w+)[^}]*\?\}$/, (whole, name: string) => (takes(name) ? whole : ""));
  const isRoot = pattern.split("/").every((segment) => {
    const [, name = "", given] = /^\{(\w+)[^=}]*(?:=(\w+))?\}$/.exec(segment) ?? [];
    return segment.endsWith("?}") || (name in tokens && (given ?? fixed(name)) === tokens[name as keyof Tokens]);
  });
  // A constraint on a token may be a transformer, which spells it otherwise.
  const doubts = /\{(controller|action):/.test(pattern) ? (["conventional-name"] as const) : [];
  return [plain(path, ...doubts), ...(isRoot ? [plain("/")] : [])];
}

function attributePaths(prefixes: Text[], templates: Text[]): Text[] {
  if (templates.length === 0) return prefixes;
  return templates.flatMap((template) => {
    if (/^~?\//.test(template.value) || prefixes.length === 0) return template;
    return joined([prefixes, [template]], "/");
  });
}

function controllerRoutes(controller: Code): Detection[] {
  const classes = classesOf(controller);
  const prefixes = nearest(classes, (each) => [
    ...attributesOf(each, "Route", MVC).flatMap(templateOf),
    ...customTemplates(each),
  ]);
  const patterns = inBuildOf(controller.file, startUp(controller.file.program).patterns);
  const actions = methodsWithOverridden(controller)
    .map((group) => group.filter(({ parent }) => parent?.kind === "class"))
    .filter(
      ([method]) => method?.traits.includes("public") && !method.traits.includes("static") && !HOOKS.test(method.name),
    )
    .filter((group) => inherited(group, "NonAction").length === 0);
  const routes = actions.flatMap((group) => {
    const method = group[0] as Code;
    // What overrides an outside base's method is an action only if it says so: the base's may be none.
    if (group.at(-1)?.traits.includes("override") && inherited(group, `${VERBS} Route`).length === 0) return [];
    const named = (sites: Site[]): string | undefined =>
      sites.length > 0 ? (stringOf(sites[0]?.args[0]) ?? HOLE) : undefined;
    const tokens: Tokens = {
      controller: controller.name.replace(/Controller$/, ""),
      action: named(inherited(group, "ActionName")) ?? method.name.replace(/(?<=.)Async$/, ""),
      area: named(inherited([...group, ...classes], "Area")),
    };
    return selectorsOf(group).flatMap(({ site, methods, templates }) => {
      const written = attributePaths(prefixes, templates).map((path) =>
        withTokens(
          edited(path, (value) => value.replace(/^~/, "")),
          tokens,
          controller.file,
        ),
      );
      const paths =
        written.length > 0
          ? written
          : patterns.flatMap((each) => conventionalPaths(each, tokens, method)).filter(isWhole);
      return paths.map(
        (path): Detection => ({
          is: "route",
          methods,
          path,
          handlers: [{ code: method }],
          on: [controller],
          ignoresCase: true,
          at: placeOf(site ?? method),
        }),
      );
    });
  });
  return [{ is: "router", kind: "app", node: controller }, ...routes];
}

export const controllers: Framework = {
  id: "aspnet-mvc",
  label: "ASP.NET Core",
  docs: "https://learn.microsoft.com/aspnet/core/mvc/controllers/routing",
  uses: [MVC],
  callbacks: "UseMvc",
  rules: [{ id: "route", symbol: isController, emit: controllerRoutes }],
};
