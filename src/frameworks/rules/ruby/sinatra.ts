import type { Fallback } from "../../../model/grounding.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, isSite, type Node } from "../../detections.ts";
import { codeOf, itemsOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { edited, joined, plain, type Text } from "../../text.ts";
import { callsAround, callsIn, eachCall } from "../shared/conventions.ts";
import { saved } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { variantsOf } from "./rails-scope.ts";
import { classAround, inherits, isBare, isOwnCall, positional, RUBY_FILE } from "./syntax.ts";

/** The one application that routes at a file's top level are added to. */
const CLASSIC = "sinatra classic";

/** Constants, which an import names with a capital, and libraries that add no `get` to the top level. */
const HAS_NO_VERBS = /^([A-Z]|(sinatra|bundler|json|yaml|erb|time|securerandom|pg|sqlite3|mysql2|redis)\b)/;

const KEEPS_APP = /^(namespace|configure|each\w*|instance_eval|class_eval)$/;

const isApp = (code: Code | undefined): code is Code => !!code && inherits(code, /^Sinatra\.(Base|Application)$/);

const loadsClassic = (file: SourceFile): boolean => file.imports.includes("sinatra");

const hasClassic = saved("Sinatra classic style", (program) =>
  productFiles(program, "ruby").some(
    (file) =>
      loadsClassic(file) || callsIn(program, file, "require").some(({ paths }) => paths.includes("Bundler.require")),
  ),
);

/** The application or extension that a call of the DSL is made on. */
function appOf(program: LinkedProgram, site: Site): { node: Node; fallbacks?: Fallback[] } | undefined {
  if (isOwnCall(site)) return undefined;
  const outer = callsAround(site).find(({ name }) => !KEEPS_APP.test(name));
  if (outer) return isBare(site) && outer.paths.includes("Sinatra.new") ? { node: outer } : undefined;
  if (!isBare(site)) {
    const hook = site.receiver.find(({ parameterOf }) => parameterOf?.name === "registered")?.parameterOf;
    const node = hook?.parent ?? site.receiver.map(({ code }) => code).find(isApp);
    return node && { node };
  }
  if (site.owner) {
    const node = site.owner.kind === "class" ? classAround(program, site) : undefined;
    return isApp(node) ? { node } : undefined;
  }
  if (loadsClassic(site.file)) return { node: CLASSIC };
  // A file that the main one loads need not require Sinatra again; one that requires something else may mean that.
  return hasClassic(program) && site.file.imports.every((path) => HAS_NO_VERBS.test(path))
    ? { node: CLASSIC, fallbacks: ["only-candidate"] }
    : undefined;
}

/** The paths of the blocks of one name around a call. They are joined as they are written. */
const prefixesOf = (site: Site, name: string): Text[][] =>
  callsAround(site)
    .filter((outer) => outer.name === name)
    .reverse()
    .flatMap((outer) =>
      positional(outer)
        .slice(0, 1)
        .map((path) => textsOf(path)),
    );

/** Only a group with `?` after it may be left out. */
const spellingsOf = (path: Text): Text[] =>
  variantsOf(edited(path, (value) => value.replace(/\(([^()]*)\)(?!\?)/g, "$1").replaceAll("?", "")));

const route: Emit<Site> = (site, program) => {
  const { block } = site;
  const app = block && appOf(program, site);
  if (!block || !app) return [];
  const own = positional(site)
    .slice(0, 1)
    .map((path) => textsOf(path));
  const paths = joined([[plain("")], ...prefixesOf(site, "namespace"), ...own]).flatMap(spellingsOf);
  const isExtension = typeof app.node === "object" && !isSite(app.node) && !isApp(app.node as Code);
  const routes = paths.map(
    (path): Detection => ({
      is: "route",
      methods: [site.name.toUpperCase()],
      path,
      handlers: [{ code: block }],
      on: [app.node],
      fallbacks: app.fallbacks,
    }),
  );
  return isExtension ? [{ is: "router", kind: "router", node: app.node }, ...routes] : routes;
};

/** One application takes in another's routes, or an extension's. */
const inclusion: Emit<Site> = (site, program) => {
  const app = appOf(program, site);
  const children = codeOf(positional(site).flat());
  return app && children.length > 0 ? [{ is: "mount", children, parents: [app.node] }] : [];
};

/** An application serves the routes of the one that it descends from. */
const inheritance: Emit<Code> = (code) => {
  const parent = code.ancestors.find(isApp);
  return parent ? [{ is: "mount", children: [parent], parents: [code] }] : [];
};

const appsIn = (term: Site["receiver"]): Node[] => [
  ...codeOf(term),
  ...originsOf(term).filter(({ paths }) => paths.includes("Sinatra.new")),
  ...(term.some(({ paths }) => paths.some((path) => /^Sinatra\.Application(\.new\(\))?$/.test(path))) ? [CLASSIC] : []),
];

/** `map "/api" do run Api end`, or the same as a `Rack::URLMap`. */
const run: Emit<Site> = (site) => {
  const [given = []] = positional(site);
  const above = prefixesOf(site, "map");
  const [map] = given.filter(({ paths }) => paths.includes("Rack.URLMap.new()")).flatMap(({ calls }) => calls);
  if (!map) return [{ is: "mount", children: appsIn(given), prefix: joined(above) }];
  return map.args.flat().flatMap((each): Detection[] => {
    const [path = [], app = []] = each.items ?? [];
    const pairs = each.entries ?? [[path, itemsOf(app)] as const];
    return pairs.map(([key, value]) => ({
      is: "mount",
      children: appsIn(value),
      prefix: joined([...above, textsOf(key)]),
    }));
  });
};

export const sinatra: Framework = {
  id: "sinatra",
  label: "Sinatra",
  docs: "https://sinatrarb.com/intro.html",
  uses: ["sinatra", "Sinatra", "sinatra-contrib"],
  rules: [
    {
      id: "route",
      file: RUBY_FILE,
      emit: eachCall("get post put patch delete options head link unlink", (site, program) =>
        site.turns().flatMap((turn) => route(turn, program)),
      ),
    },
    { id: "mount", symbol: isApp, emit: inheritance },
    { id: "mount", file: RUBY_FILE, emit: eachCall("use register", inclusion) },
    { id: "mount", file: /\.ru$/, emit: eachCall("run", run) },
  ],
};
