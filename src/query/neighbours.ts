import type { Catalogue, Ref } from "../analysis/agents/catalogue.ts";
import { overrideChain } from "../graph/overrides.ts";
import { by, groupBy, unique } from "../model/collections.ts";
import type { Access, Edge } from "../model/graph.ts";
import { groundingOfEdge, type Quality } from "../model/grounding.ts";
import { runsOn as isRunningOn } from "../model/rules.ts";
import { codeEndOf, type EntityKind, type RelationKind } from "../model/services.ts";
import { refLine } from "../report/levels.ts";
import { remoteCallsOf } from "./remote-calls.ts";

/** The code at the other end of some edges. */
export interface Neighbour extends Ref {
  certain: boolean;
  /** `low` where only the name fits. */
  quality: Quality;
  /** Where the edges stand: in the caller's file. */
  sites: number[];
  test: boolean;
  /** The overridden method that the call names. */
  through?: string;
  /** The endpoint or channel that lies between the two. */
  remote?: string;
  /** Control only runs on from one into the other. */
  runsOn?: true;
}

const QUALITY_ORDER: Partial<Record<Quality, number>> = { exact: 0, medium: 1 };
const rankOf = (quality: Quality): number => QUALITY_ORDER[quality] ?? 2;

/** One for each distinct end: the surest first, and tests after the rest. */
export function neighboursAlong(catalogue: Catalogue, edges: Edge[], end: "from" | "to"): Neighbour[] {
  return [...groupBy(edges, (edge) => edge[end])]
    .filter(([id]) => catalogue.symbol(id) ?? catalogue.file(id))
    .map(([id, group]): Neighbour => {
      const kinds = [...new Map(group.map((edge) => [edge.certainty + edge.rule, edge])).values()];
      const [quality = "low"] = kinds.map((edge) => groundingOfEdge(edge).quality).sort(by(rankOf));
      const sites = unique(group.map((edge) => edge.line));
      const runsOn = group.every(({ rule }) => isRunningOn(rule)) || undefined;
      return { ...catalogue.ref(id), certain: quality === "exact", quality, sites, test: catalogue.isTest(id), runsOn };
    })
    .sort(
      by(
        ({ quality }) => rankOf(quality),
        ({ test }) => Number(test),
      ),
    );
}

const ofKind = (edges: Edge[], kind: Edge["kind"]): Edge[] => edges.filter((edge) => edge.kind === kind);

function remoteNeighbours(catalogue: Catalogue, id: string, end: "from" | "to"): Neighbour[] {
  return remoteCallsOf(catalogue.graph)
    .filter((call) => call[end === "from" ? "to" : "from"] === id)
    .map(({ [end]: other, through: remote, certain, line }) => ({
      ...catalogue.ref(other),
      certain,
      quality: certain ? "exact" : "medium",
      sites: [line],
      test: catalogue.isTest(other),
      remote,
    }));
}

function importersOf(catalogue: Catalogue, path: string): Neighbour[] {
  const folders = catalogue.graph.packageFolders.filter(({ files }) => files.includes(path));
  const edges = [path, ...folders.map(({ folder }) => folder)].flatMap(catalogue.edgesTo);
  // The code that renders a template says more than its file does.
  const calls = ofKind(edges, "call");
  const renderers = new Set(calls.map(({ file }) => file));
  const imports = ofKind(edges, "import").filter(({ file }) => !renderers.has(file));
  return neighboursAlong(catalogue, [...calls, ...imports], "from");
}

/** Who calls a symbol, constructs a class or imports a module. */
export function callersOf(catalogue: Catalogue, id: string): Neighbour[] {
  if (!catalogue.symbol(id)) return importersOf(catalogue, id);
  const constructors = catalogue.membersOf(id).filter(({ kind }) => kind === "constructor");
  const incoming = [id, ...constructors.map((each) => each.id)].flatMap(catalogue.edgesTo);
  const calls = incoming.filter(({ kind }) => kind === "call" || kind === "flow");
  const callers = new Map(neighboursAlong(catalogue, calls, "from").map((caller) => [caller.id, caller]));
  for (const { to: through } of overrideChain(catalogue.graph, id, "to")) {
    // A certain call of the base, such as one through `super`, never ends up in the override.
    const open = ofKind(catalogue.edgesTo(through), "call").filter((edge) => edge.certainty === "possible");
    for (const caller of neighboursAlong(catalogue, open, "from"))
      if (!callers.has(caller.id)) callers.set(caller.id, { ...caller, through });
  }
  return [...callers.values(), ...remoteNeighbours(catalogue, id, "from")].sort(by(({ quality }) => rankOf(quality)));
}

/** What a symbol calls in the project, or what a module imports. */
export function calleesOf(catalogue: Catalogue, id: string): Neighbour[] {
  const kinds = catalogue.symbol(id) ? ["call", "flow"] : ["import"];
  const edges = catalogue.edgesFrom(id).filter(({ kind }) => kinds.includes(kind));
  const toFiles = (edge: Edge): Edge[] =>
    edge.toFile ? [edge] : (catalogue.index.filesOfPackage(edge.to) ?? []).map((to) => ({ ...edge, to }));
  const inProject = edges.filter(({ scope }) => scope === "project").flatMap(toFiles);
  return [...neighboursAlong(catalogue, inProject, "to"), ...remoteNeighbours(catalogue, id, "to")];
}

/** Who names a symbol without calling it: as a value, a type or a base. */
export function referrersOf(catalogue: Catalogue, id: string, callers: Neighbour[]): Neighbour[] {
  const known = new Set(callers.map((caller) => caller.id));
  const edges = ofKind(catalogue.edgesTo(id), "reference").filter(({ from, access }) => !access && !known.has(from));
  return neighboursAlong(catalogue, edges, "from");
}

/** The code that does one thing to a data item. */
export const accessorsOf = (catalogue: Catalogue, id: string, access: Access): Neighbour[] =>
  neighboursAlong(
    catalogue,
    catalogue.edgesTo(id).filter((edge) => edge.access === access),
    "from",
  );

/** What extends or overrides a symbol, or with `to`, what it extends or overrides. */
export function relativesOf(catalogue: Catalogue, id: string, end: "from" | "to"): Neighbour[] {
  const bases = ofKind(end === "to" ? catalogue.edgesFrom(id) : catalogue.edgesTo(id), "inherit");
  const edges = [...bases.filter(({ scope }) => scope === "project"), ...overrideChain(catalogue.graph, id, end)];
  return neighboursAlong(catalogue, edges, end);
}

const MOST_SITES = 4;

const marked = ({ certain, quality, remote, runsOn }: Neighbour, line: string): string =>
  `${certain ? "" : "~"}${line}${remote ? ` by ${remote}` : ""}${runsOn ? " (runs on)" : ""}${quality === "low" ? " (a guess)" : ""}`;

/** At its declaration. `~` marks one that is only possible. */
export const neighbourLine = (neighbour: Neighbour): string => marked(neighbour, refLine(neighbour));

/** At the lines of its calls. */
export function callerLine(caller: Neighbour): string {
  const { sites, through } = caller;
  const more = sites.length > MOST_SITES ? `+${sites.length - MOST_SITES}` : "";
  const line = refLine(caller, sites.slice(0, MOST_SITES).join(",") + more);
  return marked(caller, through ? `${line} as ${through.slice(through.lastIndexOf("#") + 1)}` : line);
}

/** An endpoint, table, channel or setting that some code has to do with. */
export interface Touch {
  by: string;
  relation: RelationKind;
  entity: string;
  kind: EntityKind;
  name: string;
  quality: Quality;
  file: string;
  line: number;
}

/** What the symbols touch themselves, or through their members; for a module, all in it. */
export function touchesOf(catalogue: Catalogue, ids: string[]): Touch[] {
  const { relations } = catalogue.graph;
  const wanted = new Set(ids.flatMap((id) => catalogue.withMembers(id)));
  return relations.flatMap((relation) => {
    const code = codeEndOf(relation);
    if (code === undefined || !wanted.has(code)) return [];
    const { kind, from, to, file, line, grounding } = relation;
    const id = code === from ? to : from;
    const entity = catalogue.index.entity(id);
    if (!entity) return [];
    const { quality } = grounding;
    return { by: code, relation: kind, entity: id, kind: entity.kind, name: entity.name, quality, file, line };
  });
}

export const touchLine = ({ relation, kind, name, quality, file, line }: Touch): string =>
  `${relation === "routes-to" ? "serves" : relation} ${kind} ${name} [${quality}] ${file}:${line}`;
