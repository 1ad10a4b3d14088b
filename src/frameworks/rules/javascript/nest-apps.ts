import { append } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { arg, codeOf, itemsOf, memberOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { perProgram } from "../shared/memos.ts";

export const NEST = ["@nestjs/common", "@nestjs/core", "@nestjs/platform-express", "@nestjs/platform-fastify"];

export interface NestApp {
  made: Site;
  /** Its calls of `setGlobalPrefix` and `enableVersioning`. */
  globalPrefix?: Site;
  versioning?: Site;
  /** Each of its controllers, with the path that `RouterModule` gives that controller's module. */
  controllers: Map<Code, string[]>;
}

export const decoratorOf = (code: Code, name: string): Site | undefined =>
  code.decorators.find((site) => site.name === name && isFrom(site.paths, NEST));

/** What describes a module: its decorator's argument, and for a dynamic module the object that stands for it. */
function modulesIn(imports: TracedValues): { code: Code; dynamic: TracedValues }[] {
  return itemsOf(imports).flatMap((each) => {
    const lazy = originsOf([each]).flatMap((call) => (call.name === "forwardRef" ? codeOf(arg(0)(call)) : []));
    const named = [each, ...lazy.flatMap(({ returned }) => returned), ...(each.calls[0]?.receiver ?? [])];
    return codeOf(named).map((code) => ({ code, dynamic: each.entries ? [each] : [] }));
  });
}

const ROUTE_DEPTH = new Limit(8, "nested children in a NestJS RouterModule");

function noteRoutes(routes: TracedValues, above: string, paths: Map<Code, string[]>, depth = 0): void {
  for (const route of ROUTE_DEPTH.reach(depth, itemsOf(routes))) {
    const path = route.entries ? `${above}/${stringOf(route.member("path")) ?? "\0"}` : above;
    for (const module of codeOf(route.entries ? route.member("module") : [route])) append(paths, module, path);
    if (route.entries) noteRoutes(route.member("children"), path, paths, depth + 1);
  }
}

function controllersOf(root: TracedValues): NestApp["controllers"] {
  const modules = new Map(modulesIn(root).map(({ code, dynamic }) => [code, dynamic]));
  const [paths, owned] = [new Map<Code, string[]>(), new Map<Code, Code[]>()];
  for (const [module, dynamic] of modules) {
    const described = [...(decoratorOf(module, "Module")?.args[0] ?? []), ...dynamic];
    const imports = memberOf(described, "imports");
    owned.set(module, codeOf(itemsOf(memberOf(described, "controllers"))));
    for (const { code, dynamic } of modulesIn(imports)) if (!modules.has(code)) modules.set(code, dynamic);
    for (const call of originsOf(itemsOf(imports)))
      if (call.paths.includes("@nestjs/core.RouterModule.register")) noteRoutes(arg(0)(call), "", paths);
  }
  return new Map([...owned].flatMap(([module, all]) => all.map((each) => [each, paths.get(module) ?? [""]] as const)));
}

const SETUP = new Set(["create", "setGlobalPrefix", "enableVersioning"]);

/** The applications that a repository starts. */
export const nestApps = perProgram((program: LinkedProgram): NestApp[] => {
  const sites = program.files
    .filter(({ test, imports }) => !test && isFrom(imports, NEST))
    .flatMap((file) => program.sitesNamed(file, SETUP))
    .filter(({ paths }) => isFrom(paths, NEST));
  const made = sites.filter(({ paths }) => paths.includes("@nestjs/core.NestFactory.create"));
  return made.map((site) => {
    const isOwn = ({ receiver }: Site): boolean =>
      made.length === 1 || originsOf(receiver).some(({ key }) => key === site.key);
    const setting = (name: string): Site | undefined => sites.find((each) => each.name === name && isOwn(each));
    return {
      made: site,
      globalPrefix: setting("setGlobalPrefix"),
      versioning: setting("enableVersioning"),
      controllers: controllersOf(arg(0)(site)),
    };
  });
});
