import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { arg, calledName, chainOf, handler, memberOf, originsOf, type Pick, property } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, namesOf } from "../../rule.ts";
import { FluentRouters, onChainFrom } from "../shared/fluent-routers.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { AUTOLOAD, autoloaded, type Loaded } from "./fastify-autoload.ts";
import { METHODS } from "./routing.ts";

// A plugin is a plain function, often with no type and no import, so who registers it must prove what it is given.

const APP = "fastify(\\.(default|fastify|Fastify))?";
const MAKER = new RegExp(`^${APP}$`);
const ON_INSTANCE = onChainFrom(`${APP}|fastify\\.(FastifyInstance|FastifyPlugin(Async|Callback)?)`);
const REGISTER = new Set(["register"]);

const routers = new FluentRouters({
  makes: ({ paths }) => (paths.some((path) => MAKER.test(path)) ? "app" : undefined),
});

const wrappersOf = (plugin: TracedValues): Site[] =>
  originsOf(plugin).filter(({ paths }) => isFrom(paths, "fastify-plugin"));

/** The functions that a plugin is, through `fastify-plugin` and `import()`. */
function functionsOf(plugin: TracedValues, program: LinkedProgram): Code[] {
  const values = plugin
    .flatMap((each) => (each.code || each.paths.length > 0 ? each : (each.typeArguments[0] ?? each)))
    .flatMap((each) => (each.module === undefined ? each : (program.file(each.module)?.exported("default") ?? [])));
  return [...values, ...wrappersOf(values).flatMap(arg(0))].flatMap(({ code }) => code ?? []);
}

/** `fastify-plugin` joins a plugin to its parent, which leaves it no prefix of its own. */
const sharesParent = (plugin: TracedValues): boolean =>
  wrappersOf(plugin).some((call) => !property(arg(1), "encapsulate")(call).some(({ literal }) => literal));

function loadedBy(site: Site, program: LinkedProgram): Loaded[] {
  const found = autoloaded(site, program);
  const prefix = textsOf(
    memberOf(
      arg(1)(site).filter(({ entries }) => entries),
      "prefix",
    ),
  );
  return found.length > 0 ? found : [{ plugin: arg(0)(site), prefix }];
}

function isOnInstance(site: Site, plugins: Set<Code>): boolean {
  if (site.paths.some((path) => ON_INSTANCE.test(path))) return true;
  const first = chainOf(site).at(-1) ?? site;
  // A type provider has its own type for plugins.
  const isItself = (paths: string[]): boolean => paths.every((path) => path.endsWith("(…)"));
  return first.receiver.some(({ parameterOf, paths }) => parameterOf && isItself(paths) && plugins.has(parameterOf));
}

const registrations = perProgram((program) => {
  const wrapped = productCalls(program, "javascript", "fastify-plugin fastifyPlugin");
  const plugins = new Set(wrapped.flatMap((site) => functionsOf(site.result, program)));
  const loaded = new Map<Site, Loaded[]>();
  const sites = productCalls(program, "javascript", "register");
  for (let known = -1; known < loaded.size; ) {
    known = loaded.size;
    for (const site of sites.filter((each) => !loaded.has(each))) {
      if (!isOnInstance(site, plugins) && !arg(0)(site).some(({ paths }) => isFrom(paths, AUTOLOAD))) continue;
      const found = loadedBy(site, program);
      loaded.set(site, found);
      for (const code of found.flatMap(({ plugin }) => functionsOf(plugin, program))) plugins.add(code);
      // fastify-cli starts the function that loads the others.
      for (const { parameterOf } of site.receiver) if (parameterOf) plugins.add(parameterOf);
    }
  }
  return { plugins, loaded };
});

function mounts(file: SourceFile, program: LinkedProgram): Detection[] {
  const { loaded } = registrations(program);
  return program.sitesNamed(file, REGISTER).flatMap((site) => {
    const parents = routers.in(site.receiver);
    const apps = parents.flatMap(({ node, madeAt }): Detection[] =>
      madeAt ? [{ is: "router", node, kind: "app", at: placeOf(madeAt) }] : [],
    );
    return (loaded.get(site) ?? []).flatMap(({ plugin, prefix }, _, all): Detection[] => [
      ...apps,
      {
        is: "mount",
        children: [...(all.length > 1 ? [] : [site.inside]), ...functionsOf(plugin, program)],
        parents: parents.map(({ node }) => node),
        prefix: sharesParent(plugin) ? [] : prefix,
      },
    ]);
  });
}

/** The last argument, or the `handler` of the options. */
const handlerOf: Pick = (site) => arg(-1)(site).flatMap((each) => (each.entries ? each.member("handler") : each));

const shorthand = routers.route({ method: calledName, path: arg(0), handler: handler(handlerOf) });
const describedBy = (options: Pick): Emit<Site> =>
  routers.route({
    method: property(options, "method"),
    path: property(options, "url", "path"),
    handler: handler(property(options, "handler")),
  });

/** In a loop over a table of routes, each row has its own method, path and handler. */
const full: Emit<Site> = (site, program) => {
  const rows = arg(0)(site).filter(({ entries }) => entries);
  const picks = rows.length > 1 ? rows.map((row) => () => [row]) : [arg(0)];
  return picks.flatMap((options) => describedBy(options)(site, program));
};

const ROUTE_CALLS = new Set(namesOf(`${METHODS} route`));

const routes: Emit<SourceFile> = (file, program) =>
  program
    .sitesNamed(file, ROUTE_CALLS)
    .filter((site) => site.args.length > (site.name === "route" ? 0 : 1))
    .filter((site) => isOnInstance(site, registrations(program).plugins))
    .flatMap((site) => (site.name === "route" ? full : shorthand)(site, program));

export const fastify: Framework = {
  id: "fastify",
  label: "Fastify",
  docs: "https://fastify.dev/docs/latest/Reference/Routes/",
  uses: ["fastify", "fastify-plugin", ...AUTOLOAD],
  callbacks: "register",
  rules: [
    { id: "mount", file: /./, emit: mounts },
    { id: "route", file: /./, emit: routes },
  ],
};
