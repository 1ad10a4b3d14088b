import type { Code, LinkedProgram, Site, TracedValues } from "../../../../model/linked.ts";
import { memberOf, originsOf } from "../../../picks.ts";
import { type Framework, isFrom, type Rule } from "../../../rule.ts";
import {
  componentsOf,
  fieldOf,
  loadedBy,
  type RouteEntry,
  recordsIn,
  screenDetections,
  screensIn,
  spreadItemsOf,
} from "./route-tables.ts";

const vueRoutes = (list: TracedValues, program: LinkedProgram): RouteEntry[] =>
  recordsIn(list).map((record) => ({
    path: fieldOf(record, "path"),
    components: componentsOf(
      [...fieldOf(record, "component"), ...memberOf(fieldOf(record, "components"), "default")],
      program,
    ),
    children: () => vueRoutes(fieldOf(record, "children"), program),
  }));

const vueRule = (call: string, routes: (site: Site) => TracedValues): Rule => ({
  id: "route",
  call,
  from: "vue-router",
  emit: (site, program) => screenDetections(screensIn(vueRoutes(routes(site), program)), site),
});

export const vueRouter: Framework = {
  id: "vue-router",
  label: "Vue Router",
  docs: "https://router.vuejs.org/guide/essentials/nested-routes.html",
  uses: ["vue-router"],
  rules: [
    // Before version 4 the package's default export is the router's class.
    vueRule("createRouter vue-router", ({ args }) => memberOf(args[0] ?? [], "routes")),
    vueRule("addRoute addRoutes", ({ args }) => (args.length === 1 ? (args[0] ?? []) : [])),
  ],
};

/** The routes that a lazily loaded `NgModule` adds: with its own `forChild`, or that of a module which it imports. */
function routesOfModule(module: Code): TracedValues {
  const importsOf = ({ decorators }: Code): TracedValues =>
    spreadItemsOf(decorators.flatMap(({ args }) => memberOf(args[0] ?? [], "imports")));
  const own = importsOf(module);
  return originsOf([...own, ...own.flatMap(({ code }) => (code ? importsOf(code) : []))])
    .filter(({ name, paths }) => name === "forChild" && isFrom(paths, "@angular/router"))
    .flatMap(({ args }) => args[0] ?? []);
}

function lazyRoutes(loader: TracedValues, program: LinkedProgram): TracedValues {
  return loadedBy(loader)
    .flatMap((each) => (each.module === undefined ? each : (program.file(each.module)?.exported("default") ?? [])))
    .flatMap((each) => (each.code ? routesOfModule(each.code) : each));
}

const angularRoutes = (list: TracedValues, program: LinkedProgram): RouteEntry[] =>
  recordsIn(list)
    // A route of a named outlet is a panel, and has no address of its own.
    .filter((record) => fieldOf(record, "outlet").length === 0)
    .map((record) => ({
      path: fieldOf(record, "path"),
      components: componentsOf([...fieldOf(record, "component"), ...fieldOf(record, "loadComponent")], program),
      children: () =>
        angularRoutes(
          [...fieldOf(record, "children"), ...lazyRoutes(fieldOf(record, "loadChildren"), program)],
          program,
        ),
    }));

export const angularRouter: Framework = {
  id: "angular-router",
  label: "Angular Router",
  docs: "https://angular.dev/guide/routing/define-routes",
  uses: ["@angular/router"],
  rules: [
    {
      id: "route",
      call: "forRoot provideRouter",
      from: "@angular/router",
      emit: (site, program) => screenDetections(screensIn(angularRoutes(site.args[0] ?? [], program)), site),
    },
  ],
};
