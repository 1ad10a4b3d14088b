import type { ComponentNode } from "../../../analysis/components/tree.ts";
import { isFrontFile, stemOf } from "../../../analysis/conventions.ts";
import { programsOf } from "../../../analysis/programs.ts";
import { listOf, namesOf, plural, shorten } from "../../../analysis/wording.ts";
import { indexed } from "../../../graph/indexed.ts";
import { by, groupBy, unique } from "../../../model/collections.ts";
import type { FileRecord, Graph, SymbolRecord } from "../../../model/graph.ts";
import { baseNameOf, folderOf } from "../../../model/paths.ts";

const NAMED = 3;
const MAX_LENGTH = 240;
/** Private names, and the type that goes with each component of a page. */
const SAYS_LITTLE = /^_|.Props$/;

const nameOf = ({ name, file }: SymbolRecord): string =>
  name !== "default" ? name : (isFrontFile(file) && baseNameOf(folderOf(file))) || stemOf(file);

/** Says what some modules do in the system: `Serves 12 endpoints and uses 2 tables (memo, user).` */
export function roleSummaryFinder({ roles, relations, entities }: Graph): (files: FileRecord[]) => string | undefined {
  const names = new Map(entities.map(({ id, name }) => [id, name]));
  const screens = groupBy(
    roles.filter(({ role }) => role === "screen"),
    ({ targetFile }) => targetFile,
  );
  const stated = groupBy(relations, ({ codeFile }) => codeFile);
  return (files) => {
    const own = files.flatMap(({ path }) => stated.get(path) ?? []);
    const endsOf = (kinds: RegExp, entity: string): string[] => {
      const ends = own.filter(({ kind }) => kinds.test(kind)).flatMap(({ from, to }) => [from, to]);
      const commonestFirst = [...groupBy(ends, (id) => id)].sort(by(([, same]) => -same.length));
      return commonestFirst.flatMap(([id]) => (id.startsWith(`${entity}:`) && names.get(id)) || []);
    };
    const shown = unique(files.flatMap(({ path }) => screens.get(path) ?? []).map(({ label }) => label));
    const [served, requested] = [endsOf(/routes-to/, "endpoint"), endsOf(/consumes/, "endpoint")];
    const [tables, channels] = [endsOf(/reads|writes/, "table"), endsOf(/publishes|listens/, "channel")];
    const used = [...counted(tables, "table"), ...counted(channels, "channel")];
    const duties = [
      shown.length > 0 && `shows ${plural(shown.length, "screen")}`,
      served.length > 0 && `serves ${plural(served.length, "endpoint")}`,
      requested.length > 0 && `requests ${plural(requested.length, "endpoint")}`,
      used.length > 0 && `uses ${used.join(", ")}`,
    ].filter((duty) => duty !== false);
    return duties.length > 0 ? `${listOf(duties).replace(/^./, (letter) => letter.toUpperCase())}.` : undefined;
  };
}

const counted = (names: string[], noun: string): string[] =>
  names.length > 0
    ? [`${plural(names.length, noun)} (${names.slice(0, NAMED).join(", ")}${names.length > NAMED ? "…" : ""})`]
    : [];

/** Gives a sentence or two on each component, from what it does and what the others take from it. */
export function componentSummaryFinder(
  graph: Graph,
  chainOf: (path: string) => ComponentNode[],
): (branch: ComponentNode) => string | undefined {
  const index = indexed(graph);
  const dutiesOf = roleSummaryFinder(graph);
  const taken = takenFrom(graph, chainOf);
  const { programOf } = programsOf(graph);
  return (branch) => {
    const mostUsed = [...(taken.get(branch) ?? [])].sort(by(([, users]) => -users.size)).map(([symbol]) => symbol);
    const largest = (): SymbolRecord[] =>
      branch.files
        .flatMap(({ path }) => index.symbolsIn(path))
        .filter(({ parent, kind }) => !parent && kind !== "namespace")
        .sort(by(({ startLine, endLine }) => startLine - endLine));
    const isProduct = !branch.test && branch.files.some(({ path }) => programOf(path));
    const duties = isProduct ? dutiesOf(branch.files) : undefined;
    const [verb, symbols] =
      mostUsed.length > 0
        ? ["Offers", mostUsed]
        : ["Declares", duties || branch.test || branch.description ? [] : largest()];
    const names = unique(symbols.map(nameOf)).filter((name) => !SAYS_LITTLE.test(name));
    const sentences = [
      branch.files.every(({ generated }) => generated) && "Generated code.",
      duties,
      names.length > 0 && `${verb} ${namesOf(names, NAMED)}.`,
    ];
    return shorten(sentences.filter(Boolean).join(" "), MAX_LENGTH) || undefined;
  };
}

/** For each component, its outermost symbols that code outside it uses for certain, and the modules that do. */
function takenFrom(
  graph: Graph,
  chainOf: (path: string) => ComponentNode[],
): Map<ComponentNode, Map<SymbolRecord, Set<string>>> {
  const index = indexed(graph);
  const taken = new Map<ComponentNode, Map<SymbolRecord, Set<string>>>();
  const outermost = (symbol: SymbolRecord): SymbolRecord => {
    const parent = symbol.parent === undefined ? undefined : index.symbol(symbol.parent);
    return parent && parent.kind !== "namespace" ? outermost(parent) : symbol;
  };
  for (const { kind, certainty, file, to, toFile = file } of graph.edges) {
    if (toFile === file || kind === "import" || certainty !== "certain") continue;
    const [fromChain, toChain] = [chainOf(file), chainOf(toFile)];
    const symbol = fromChain.at(-1) === toChain.at(-1) || fromChain[0]?.test ? undefined : index.symbol(to);
    if (!symbol || symbol.kind === "namespace") continue;
    const used = outermost(symbol);
    for (const branch of toChain) {
      if (fromChain.includes(branch)) continue;
      const symbols = taken.get(branch) ?? new Map<SymbolRecord, Set<string>>();
      taken.set(branch, symbols.set(used, (symbols.get(used) ?? new Set<string>()).add(file)));
    }
  }
  return taken;
}
