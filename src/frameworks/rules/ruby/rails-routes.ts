import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { joinPath } from "../../../model/paths.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { snakeCase } from "../../names.ts";
import { codeOf, isTrue, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Rule } from "../../rule.ts";
import { callsIn, eachCall } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { Mapper, type NamedRoute } from "./rails-mapper.ts";
import { ROOT_SCOPE } from "./rails-scope.ts";
import { fullName, inherits, isBare, isOwnCall, keyword, macrosOf, RUBY_CODE, RUBY_FILE } from "./syntax.ts";

export const isEngine = (code: Code): boolean => inherits(code, /^Rails\.Engine$/);

/** The module that an engine keeps its controllers and tables under. */
export const isolatedBy = (engine: Code): Code | undefined =>
  codeOf(macrosOf(engine, "isolate_namespace").flatMap(({ args }) => args[0] ?? []))[0];

/** An application's initialisers may reopen `Rails`, which then seems to be the project's own. */
function isApplication({ receiver }: Site): boolean {
  const isRails = ({ paths, code }: Site["receiver"][number]): boolean =>
    paths.includes("Rails") || (code?.kind === "namespace" && fullName(code) === "Rails");
  return (
    originsOf(receiver).some((call) => call.name === "application" && call.receiver.some(isRails)) ||
    receiver.some(({ code, paths }) =>
      code ? inherits(code, /^Rails\.Application$/) : paths.some((path) => /^\w+\.Application$/.test(path)),
    )
  );
}

function isApiOnly(program: LinkedProgram, root: string): boolean {
  const file = program.file(joinPath(root, "config/application.rb"));
  return !!file && callsIn(program, file, "api_only").some(({ args: [value = []] }) => isTrue(value));
}

const DRAWS = "draw append prepend";

/** Reads the block of a `routes.draw`. */
function drawnBy(site: Site, program: LinkedProgram): { mapper: Mapper; engine?: Code } | undefined {
  const [table] = site.block ? originsOf(site.receiver).filter(({ name }) => name === "routes") : [];
  const engine = table && codeOf(table.receiver).find(isEngine);
  if (!table || !(engine || isApplication(table))) return undefined;
  const root = /^(.*)\/(config|lib)\//.exec(site.file.path)?.[1] ?? "";
  const isolated = engine && isolatedBy(engine);
  const mapper = new Mapper(program, { root, on: engine && [engine], isApi: isApiOnly(program, root) });
  mapper.readBlock(site, { ...ROOT_SCOPE, module: isolated ? snakeCase(fullName(isolated)).replaceAll(".", "/") : "" });
  return { mapper, engine };
}

/** A name, without `_path` or `_url`, leads to the first route that takes it, as `rails routes` lists them. */
const BY_NAME = "rails route";
/** The routes of a resource share names, and `DELETE photo` tells them apart. */
const BY_METHOD = "rails route and method";

function registrations(routes: NamedRoute[]): Detection[] {
  const firsts = (registry: string, named: NamedRoute[]): Detection[] =>
    [...groupBy(named, ({ name }) => name).values()].map((same) => {
      const { name, handlers, site } = same[0] as NamedRoute;
      return { is: "registration", registry, name, target: handlers[0]?.code ?? site.file, at: placeOf(site) };
    });
  const byMethod = routes.flatMap((route) =>
    route.methods.map((each) => ({ ...route, name: `${each} ${route.name}` })),
  );
  return [...firsts(BY_NAME, routes), ...firsts(BY_METHOD, byMethod)];
}

const routes: Emit<Site> = (site, program) => {
  const { mapper, engine } = drawnBy(site, program) ?? {};
  const router: Detection[] = engine ? [{ is: "router", kind: "router", node: engine }] : [];
  return mapper ? [...router, ...mapper.detections, ...registrations(mapper.named)] : [];
};

/** Of all routes: the actions that they lead to, the helpers that they make, and the methods that each name answers to. */
export const routingOf = perProgram((program) => {
  const mappers = productCalls(program, "ruby", DRAWS).flatMap((site) => drawnBy(site, program)?.mapper ?? []);
  const named = mappers.flatMap((mapper) => mapper.named);
  const handlers = mappers.flatMap(({ detections }) =>
    detections.flatMap((each) => (each.is === "route" ? each.handlers : [])),
  );
  return {
    actions: new Set(handlers.map(({ code }) => code)),
    names: new Set(named.flatMap(({ name }) => [`${name}_path`, `${name}_url`])),
    methods: new Set(named.flatMap(({ name, methods }) => methods.map((each) => `${each} ${name}`))),
  };
});

const ROUTE_PROXY = /^(url_helpers|main_app|helpers|view_context|routes)$/;

const isOnHelpers = (site: Site): boolean =>
  isBare(site) ||
  originsOf(site.receiver).some(({ name }) => ROUTE_PROXY.test(name)) ||
  site.receiver.some(({ code }) => code?.outsideBases.some((base) => base.includes("url_helpers")));

/** The methods that a request to an address may have, likeliest first: `delete photo_path(1)`, a link's option, a form. */
function methodsAround({ argumentOf: outer }: Site): string[] {
  if (!outer) return [];
  if (isBare(outer) && /^(get|post|put|patch|delete)$/.test(outer.name)) return [outer.name];
  const given = stringOf(keyword(outer, "method"));
  return given ? [given] : /^(button_to|form_(tag|with|for))$/.test(outer.name) ? ["post", "patch"] : [];
}

const uses: Emit<SourceFile> = (file, program) => {
  const { names, methods } = routingOf(program);
  return (names.size > 0 ? program.sitesNamed(file, names) : [])
    .filter((site) => isOnHelpers(site) && !isOwnCall(site))
    .map((site) => {
      const name = site.name.replace(/_(path|url)$/, "");
      const withMethod = methodsAround(site)
        .map((method) => `${method.toUpperCase()} ${name}`)
        .find((each) => methods.has(each));
      const to = withMethod ? { registry: BY_METHOD, name: withMethod } : { registry: BY_NAME, name };
      return { is: "link", kind: "reference", by: site, to, name: site.name, at: placeOf(site) };
    });
};

export const routeRules: Rule[] = [
  { id: "route", file: RUBY_FILE, emit: eachCall(DRAWS, routes) },
  { id: "named-route", file: RUBY_CODE, inTests: true, emit: uses },
];
