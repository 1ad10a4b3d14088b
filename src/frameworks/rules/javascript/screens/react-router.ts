import { groupBy, unique } from "../../../../model/collections.ts";
import type { LinkedProgram, Site, SourceFile, TracedValues } from "../../../../model/linked.ts";
import { folderOf, joinPath } from "../../../../model/paths.ts";
import type { Detection } from "../../../detections.ts";
import { itemsOf, memberOf } from "../../../picks.ts";
import { stringOf } from "../../../read-text.ts";
import { type Framework, isFrom } from "../../../rule.ts";
import { callsIn } from "../../shared/conventions.ts";
import { perProgram } from "../../shared/memos.ts";
import { productFiles } from "../../shared/searches.ts";
import { componentIn, filesAt, loadedFor } from "./pages.ts";
import {
  componentsOf,
  fieldOf,
  isElement,
  loadedBy,
  type RouteEntry,
  recordsIn,
  type Screen,
  screenDetections,
  screensIn,
  spreadItemsOf,
} from "./route-tables.ts";

const PACKAGES = ["react-router", "react-router-dom", "react-router-native"];
const TABLES = "createBrowserRouter createHashRouter createMemoryRouter useRoutes";

const isRoute = ({ name, paths }: Site): boolean => name === "Route" && isFrom(paths, PACKAGES);

/** The elements among some children, through fragments and lists. */
const elementsIn = (children: TracedValues): Site[] =>
  unique(children.flatMap(({ calls, items = [] }) => calls.find(isElement) ?? elementsIn(items.flat())));

/** From the props of a `Route`, or from the same in an object. */
function entryOf(prop: (name: string) => TracedValues, program: LinkedProgram): RouteEntry {
  const lazy = memberOf(loadedBy(prop("lazy")), "Component", "element", "default");
  const given = ["element", "Component", "component", "render"].flatMap(prop);
  const elements = elementsIn(prop("children"));
  // Before version 6, what stands in a `Route` is what it renders.
  const rendered =
    given.length > 0 || elements.some(isRoute) ? given : itemsOf(prop("children")).filter(({ entries }) => !entries);
  return {
    path: itemsOf(prop("path")),
    components: componentsOf([...rendered, ...lazy], program),
    children: () => [
      ...objectRoutes(prop("children"), program),
      ...elements.filter(isRoute).map((site) => elementRoute(site, program)),
    ],
  };
}

const objectRoutes = (list: TracedValues, program: LinkedProgram): RouteEntry[] =>
  recordsIn(list).map((record) => entryOf((name) => fieldOf(record, name), program));

const elementRoute = (site: Site, program: LinkedProgram): RouteEntry => entryOf((name) => site.option(name), program);

/** Each table of a file, with the call that states it. A `Route` that stands in no other is a table of its own. */
function tablesIn(file: SourceFile, program: LinkedProgram): { site: Site; entries: RouteEntry[] }[] {
  if (!isFrom(file.imports, PACKAGES)) return [];
  const sites = callsIn(program, file, `Route ${TABLES}`).filter(({ paths }) => isFrom(paths, PACKAGES));
  const nested = new Set(
    sites.filter(isRoute).flatMap((site) => elementsIn(site.option("children")).map(({ key }) => key)),
  );
  return sites
    .filter(({ key }) => !nested.has(key))
    .map((site) => ({
      site,
      entries: isRoute(site) ? [elementRoute(site, program)] : objectRoutes(site.args[0] ?? [], program),
    }));
}

/** A component at `settings/*` may hold routes of its own, which go on from there. */
const allScreens = perProgram((program): Map<string, Detection[]> => {
  const tables = productFiles(program, "javascript").flatMap((file) => tablesIn(file, program));
  const byOwner = groupBy(tables, ({ site }) => site.owner?.key);
  const heldBy = ({ target, path }: Screen): typeof tables =>
    ("key" in target && path.endsWith("*") && byOwner.get(target.key)) || [];
  const inner = new Set(tables.flatMap(({ entries }) => screensIn(entries).flatMap(heldBy)));
  const detections = (table: (typeof tables)[number], base: string, above: unknown[]): Detection[] =>
    screensIn(table.entries, base).flatMap((found) => {
      const held = heldBy(found).filter((each) => each !== table && !above.includes(each));
      if (held.length === 0) return screenDetections([found], table.site);
      return held.flatMap((each) => detections(each, found.path.slice(0, -1), [...above, table]));
    });
  return groupBy(
    tables.filter((table) => !inner.has(table)).flatMap((table) => detections(table, "", [])),
    ({ at }) => at?.file ?? "",
  );
});

const CONFIG = "@react-router/dev/routes";

/** The framework's `routes.ts` names each route's file: `route("about", "./about.tsx", [children])`. */
function configuredRoutes(list: TracedValues, config: SourceFile): RouteEntry[] {
  return spreadItemsOf(list).flatMap(({ calls }): RouteEntry[] => {
    const site = calls.find(({ paths }) => isFrom(paths, CONFIG));
    if (!site) return [];
    const [path = [], module] = /^(route|prefix)$/.test(site.name) ? site.args : [[], site.args[0]];
    const file = config.program.file(joinPath(folderOf(config.path), stringOf(module) ?? ""));
    const children = site.args.findLast((each) => each.some(({ items }) => items)) ?? [];
    return [{ path, components: file ? [componentIn(file)] : [], children: () => configuredRoutes(children, config) }];
  });
}

function configuredScreens(config: SourceFile): Detection[] {
  if (!isFrom(config.imports, CONFIG)) return [];
  const named = callsIn(config.program, config, "route index layout").flatMap(({ args }) =>
    args.slice(0, 2).map((each) => joinPath(folderOf(config.path), stringOf(each) ?? "")),
  );
  const frames = filesAt(
    config,
    ["root", "entry.client", "entry.server"].map((name) => joinPath(folderOf(config.path), name)),
    [".tsx", ".jsx"],
  );
  const [site] = callsIn(config.program, config, "route index");
  return [
    ...(site ? screenDetections(screensIn(configuredRoutes(config.exported("default"), config)), site) : []),
    ...loadedFor(config, [...frames, ...named], []),
  ];
}

export const reactRouter: Framework = {
  id: "react-router",
  label: "React Router",
  docs: "https://reactrouter.com/start/data/routing",
  uses: [...PACKAGES, "@react-router/dev"],
  rules: [
    {
      id: "route",
      file: /\.[jt]sx?$/,
      emit: (file, program) => (tablesIn(file, program).length > 0 ? (allScreens(program).get(file.path) ?? []) : []),
    },
    { id: "route", file: /(^|\/)routes\.[jt]s$/, emit: configuredScreens },
  ],
};
