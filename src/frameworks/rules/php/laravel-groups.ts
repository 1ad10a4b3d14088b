import { append } from "../../../model/collections.ts";
import type { Fallback } from "../../../model/grounding.ts";
import { Limit } from "../../../model/limits.ts";
import type { LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { folderOf, foldersAbove, joinPath } from "../../../model/paths.ts";
import { arg, chainOf, codeOf } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { HOLE, isWhole, joined, plain, type Text } from "../../text.ts";
import { callsAround, entryOf } from "../shared/conventions.ts";
import { perFile, perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { facade } from "./syntax.ts";

/** All that the groups around a route have said. */
export interface Group {
  prefix: Text[];
  namespace: string;
  /** What the names of its routes start with. */
  name: string;
  controller: TracedValues;
  fallbacks: Fallback[];
}

const LOADINGS = new Limit(8, "groups that load one Laravel route file");

const ROOT: Group = { prefix: [plain("")], namespace: "", name: "", controller: [], fallbacks: [] };
const ROUTERS = [...facade("Route"), "Illuminate\\Routing\\Router()", "Illuminate\\Contracts\\Routing\\Registrar()"];
const ATTRIBUTES =
  /^(\.(prefix|controller|namespace|name|as|domain|(without)?middleware|where\w*|can|missing|\w*scope\w*)\(\))*\.\w+$/;

/** A group hands the router to its function. */
function isOnHandedRouter(site: Site): boolean {
  const group = site.within;
  if (group?.name !== "group" || site.paths.length > 0) return false;
  const [body] = codeOf(arg(-1, "routes")(group));
  const chain = chainOf(site).reverse();
  return (
    body?.parameters.length === 1 &&
    !!chain[0]?.receiver.some(({ parameterOf }) => parameterOf === body) &&
    ATTRIBUTES.test(chain.map(({ name }) => `.${name.toLowerCase()}`).join("()")) &&
    isOnRouter(group)
  );
}

/** A call on the router itself, perhaps after some attributes, and not on something that it gave. */
export const isOnRouter = (site: Site): boolean =>
  site.paths.some((path) =>
    ROUTERS.some((router) => path.startsWith(router) && ATTRIBUTES.test(path.slice(router.length))),
  ) || isOnHandedRouter(site);

export const below = (prefix: Text[], step: Text[]): Text[] => (step.length > 0 ? joined([prefix, step], "/") : prefix);

function inner(outer: Group, attribute: (name: string) => TracedValues): Group {
  const namespace = attribute("namespace").length > 0 ? (stringOf(attribute("namespace")) ?? HOLE) : "";
  const name = [...attribute("as"), ...attribute("name")];
  return {
    ...outer,
    name: outer.name + (name.length > 0 ? (stringOf(name) ?? HOLE) : ""),
    prefix: below(outer.prefix, textsOf(attribute("prefix"))),
    namespace: namespace.startsWith("\\") ? namespace : [outer.namespace, namespace].filter(Boolean).join("\\"),
    controller: attribute("controller").length > 0 ? attribute("controller") : outer.controller,
  };
}

/** The attributes that a call is given: by the calls before it, and for a group also as an array. */
function withAttributes(outer: Group, site: Site): Group {
  const chain = chainOf(site);
  const chained = inner(outer, (name) => chain.find((link) => link.name === name)?.args[0] ?? []);
  return site.name === "group" ? inner(chained, (name) => entryOf(arg(0, "attributes")(site), name)) : chained;
}

/** A call that has a file of routes run. */
interface Loading {
  site: Site;
  prefix: Text[];
}

/** The calls that have each file run. */
class Loadings {
  readonly byFile = new Map<SourceFile, Loading[]>();

  constructor(private readonly program: LinkedProgram) {
    for (const site of productCalls(program, "php", "group require withRouting loadRoutesFrom")) this.note(site);
  }

  private note(site: Site): void {
    if (site.name === "group" && isOnRouter(site)) this.load(site, arg(-1, "routes"));
    else if (site.name === "require" || site.name === "loadRoutesFrom") this.load(site, arg(0));
    else if (site.name === "withRouting" && isFrom(site.paths, "Illuminate\\Foundation")) {
      const prefix = textsOf(site.option("apiPrefix"));
      this.load(site, arg(1, "web"));
      this.load(site, arg(2, "api"), prefix.length > 0 ? prefix : [plain("api")]);
    }
  }

  private load(site: Site, paths: (site: Site) => TracedValues, prefix: Text[] = []): void {
    const read = (each: Site): Text[] =>
      paths(each).flatMap((path) => (path.items ?? [[path]]).flatMap((item) => textsOf(item)));
    const isUsable = ({ value }: Text): boolean => isWhole(plain(value.slice(1)));
    for (const { text } of settledTexts(site, read, isUsable)) {
      // What stands before the path is the file's own folder, or the application's.
      const rest = text.value.replace(/^\0/, "");
      const file = [folderOf(site.file.path), ...foldersAbove(site.file.path)]
        .map((folder) => this.program.file(joinPath(folder, rest)))
        .find(Boolean);
      if (file) append(this.byFile, file, { site, prefix });
    }
  }
}

const loadingsIn = perProgram((program) => new Loadings(program).byFile);

/** Which groups each route is in, through the files that load one another too. */
export class Groups {
  private readonly known = new Map<SourceFile, Group[]>();

  constructor(private readonly program: LinkedProgram) {}

  /** A file that nothing is seen to load is taken to be loaded as a new application's is. */
  private ofFile(file: SourceFile): Group[] {
    const known = this.known.get(file);
    if (known) return known;
    this.known.set(file, []);
    const loaded = (loadingsIn(this.program).get(file) ?? []).flatMap(({ site, prefix }) =>
      this.around(site).map((group) => ({ ...group, prefix: below(group.prefix, prefix) })),
    );
    const name = /(?:^|\/)routes\/(.*)\.php$/i.exec(file.path)?.[1];
    const assumed: Group =
      name === "api"
        ? { ...ROOT, prefix: [plain("api", "conventional-name")] }
        : { ...ROOT, fallbacks: name === undefined || name === "web" ? [] : ["never-mounted"] };
    this.known.set(file, loaded.length > 0 ? LOADINGS.cut(loaded) : [assumed]);
    return this.ofFile(file);
  }

  /** Each group that a call is made in, with its own attributes. */
  around(site: Site): Group[] {
    const outer = callsAround(site).filter((each) => each.name === "group" && isOnRouter(each));
    const layers = [...outer.reverse(), ...(isOnRouter(site) ? [site] : [])];
    return this.ofFile(site.file).map((group) => layers.reduce(withAttributes, group));
  }
}

export const groupsIn = perFile((program) => new Groups(program));
