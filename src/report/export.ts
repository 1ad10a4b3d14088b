import type { Cycle } from "../analysis/schema.ts";
import { by, compareText, unique } from "../model/collections.ts";
import { edgeSchema, fileSchema, type Graph, symbolSchema } from "../model/graph.ts";
import { certaintyOf, entitySchema, relationSchema, roleSchema, unmatchedUseSchema } from "../model/services.ts";
import { mermaidText, printable } from "./escape.ts";

export const EXPORT_FORMATS = ["jsonl", "dot", "mermaid"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The graph as lines of text, without line ends. `dot` and `mermaid` draw the imports between modules. */
export function exportGraph(graph: Graph, cycles: Cycle[], format: ExportFormat): Iterable<string> {
  if (format === "jsonl") return jsonLines(graph, cycles);
  const picture = importPicture(graph, cycles);
  return format === "dot" ? dotLines(picture) : mermaidLines(picture);
}

function* jsonLines(graph: Graph, cycles: Cycle[]): Iterable<string> {
  yield* records("file", graph.files, fileSchema.keyof().options);
  yield* records("symbol", graph.symbols, symbolSchema.keyof().options);
  yield* records("edge", graph.edges, edgeSchema.keyof().options);
  yield* records("cycle", cycles, ["timing", "members", "id", "level", "loop", "cuts"]);
  yield* records("role", graph.roles, roleSchema.keyof().options);
  yield* records("entity", graph.entities, entitySchema.keyof().options);
  const relations = graph.relations.map((each) => ({ ...each, scope: "project", certainty: certaintyOf(each) }));
  yield* records("edge", relations, ["scope", "certainty", ...relationSchema.keyof().options]);
  yield* records("loose-end", graph.looseEnds, unmatchedUseSchema.keyof().options);
}

/** Keys are written in the given order, however a record was built. */
function* records<T>(type: string, items: T[], keys: (keyof T & string)[]): Iterable<string> {
  for (const item of items) {
    const record: Record<string, unknown> = { type };
    for (const key of keys) if (item[key] !== undefined) record[key] = item[key];
    yield JSON.stringify(record);
  }
}

interface Arrow {
  from: string;
  to: string;
  certain: boolean;
  /** It runs at load time, between two members of a load cycle. */
  inCycle: boolean;
}

interface Picture {
  nodes: string[];
  arrows: Arrow[];
}

function importPicture(graph: Graph, cycles: Cycle[]): Picture {
  const folders = new Set(graph.packageFolders.map(({ folder }) => folder));
  const loadCycles = cycles.filter((cycle) => cycle.timing === "load");
  const cycleOf = new Map(loadCycles.flatMap(({ id, members }) => members.map((member) => [member, id] as const)));
  const arrows = new Map<string, Arrow>();
  for (const edge of graph.edges) {
    if (edge.kind !== "import" || edge.scope !== "project") continue;
    const to = edge.toFile ?? (folders.has(edge.to) ? `${edge.to || "."}/` : undefined);
    if (to === undefined) continue;
    const key = `${edge.file}\0${to}`;
    const arrow = arrows.get(key) ?? { from: edge.file, to, certain: false, inCycle: false };
    arrows.set(key, arrow);
    if (edge.certainty !== "certain") continue;
    arrow.certain = true;
    arrow.inCycle ||= edge.timing === "load" && cycleOf.has(to) && cycleOf.get(to) === cycleOf.get(edge.file);
  }
  const modules = graph.files.filter((file) => file.status !== "skipped").map((file) => file.path);
  const sorted = [...arrows].sort(by(([key]) => key)).map(([, arrow]) => arrow);
  return { nodes: unique([...modules, ...sorted.map((arrow) => arrow.to)]).sort(compareText), arrows: sorted };
}

const CYCLE_COLOUR = "#c0392b";

function* dotLines({ nodes, arrows }: Picture): Iterable<string> {
  // Graphviz reads `&lt;` in a quoted name as an entity.
  const quoted = (name: string): string => `"${printable(name).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  yield "digraph imports {";
  yield "  rankdir=LR;";
  yield "  node [shape=box];";
  for (const node of nodes) yield `  ${quoted(node)};`;
  for (const { from, to, certain, inCycle } of arrows) {
    const style = inCycle ? ` [color="${CYCLE_COLOUR}"]` : certain ? "" : " [style=dashed]";
    yield `  ${quoted(from)} -> ${quoted(to)}${style};`;
  }
  yield "}";
}

function* mermaidLines({ nodes, arrows }: Picture): Iterable<string> {
  const idOf = new Map(nodes.map((node, position) => [node, `m${position}`]));
  yield "flowchart LR";
  for (const node of nodes) yield `  ${idOf.get(node)}["${mermaidText(node)}"]`;
  for (const { from, to, certain, inCycle } of arrows) {
    yield `  ${idOf.get(from)} ${inCycle ? "==>" : certain ? "-->" : "-.->"} ${idOf.get(to)}`;
  }
}
