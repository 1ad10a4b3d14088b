import { type IndexedGraph, indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { prototypesIn } from "../graph/prototypes.ts";
import { append, groupBy, once } from "../model/collections.ts";
import { edgesThatMayHold } from "../model/edge-search.ts";
import type { Edge, FileRecord, Graph, SymbolRecord } from "../model/graph.ts";
import { isDataMember, isFunction } from "../model/members.ts";
import { baseNameOf, folderOf } from "../model/paths.ts";
import type { Place } from "../model/services.ts";
import { isFrontFile, stemOf } from "./conventions.ts";
import type { HiddenUse } from "./schema.ts";
import { isTemplate, type Word, wordsIn } from "./written-words.ts";

// Finds where a name appears with no edge to its symbol or module, so that a short list of users is not taken as complete.

/** A symbol with more users than this does not look unused, so it is not searched for. */
const FEW_USERS = 3;
const MOST_PLACES = 3;
/** A shorter name would match almost any text by chance. */
const SHORTEST_NAME = 3;
/** An unparsed file with more characters than this is taken to be data, and is not searched. */
const LONGEST_UNREAD = 1_000_000;

type How = HiddenUse["how"];

interface Subject {
  id: string;
  name: string;
  family: string | undefined;
  /** `data` is a member that is read and not called. */
  is: "module" | "top-level" | "member" | "data";
}

const familyOf = (index: IndexedGraph, path: string): string | undefined => index.languageOf(path)?.family;

const moduleNameOf = (path: string): string => (isFrontFile(path) ? baseNameOf(folderOf(path)) : stemOf(path));

function subjectOf(index: IndexedGraph, id: string): Subject {
  const symbol = index.symbol(id);
  if (!symbol) return { id, name: moduleNameOf(id), family: familyOf(index, id), is: "module" };
  const isRead = symbol.kind === "property" || isDataMember(symbol, index.symbol);
  const is = isRead ? "data" : symbol.parent ? "member" : "top-level";
  return { id, name: symbol.name, family: familyOf(index, symbol.file), is };
}

/** Nothing outside a function can name what is declared in it, and a constructor goes by its class's name. */
const canBeNamed = (index: IndexedGraph, { kind, parent = "" }: SymbolRecord): boolean =>
  kind !== "constructor" && !(kind === "function" && isFunction(index.symbol(parent)));

export function hasFewUsers(graph: Graph, id: string): boolean {
  const index = indexed(graph);
  const symbol = index.symbol(id);
  if (symbol && !canBeNamed(index, symbol)) return false;
  const users = new Set<string>();
  for (const { kind, from, file } of symbol ? index.edgesTo(id) : index.edgesInto(id)) {
    if (kind !== "override" && (symbol || file !== id) && users.add(symbol ? from : file).size > FEW_USERS)
      return false;
  }
  return true;
}

/** `cart` of `shop.cart` and of `@/shop/cart.vue`. */
const moduleNamedBy = (specifier: string): string | undefined =>
  (specifier.includes("/") ? stemOf(specifier) : specifier).match(/[\p{L}\p{N}_$-]+/gu)?.at(-1);

/** The unresolved calls and imports, by their kind, their language family and the name that they ask for. */
function unresolvedAmong(index: IndexedGraph, edges: Edge[]): Map<string, Place[]> {
  const places = new Map<string, Place[]>();
  for (const { scope, kind, name, file, line } of edges) {
    if (scope !== "unresolved" || !name) continue;
    append(places, `${kind} ${familyOf(index, file)} ${kind === "import" ? moduleNamedBy(name) : name}`, {
      file,
      line,
    });
  }
  return places;
}

const unresolvedIn = perGraph((graph) => unresolvedAmong(indexed(graph), graph.edges));

function whyUnlinked(file: FileRecord): Exclude<How, "call" | "import"> | undefined {
  if (file.status === "skipped") return file.reason === "unsupported-language" ? "unread" : undefined;
  return isTemplate(file.path) ? "template" : file.status === "partial" ? "unread" : "read";
}

const mayMean = ({ is }: Subject, how: How, { isMember }: Word): boolean =>
  how === "read" ? is === "data" && isMember : how === "unread" || isMember === (is === "member" || is === "data");

/** Notes each line on which a subject's name stands, and which has no edge of that name and declares no such symbol. */
function searchTexts(
  index: IndexedGraph,
  textOf: (path: string) => string,
  subjects: Subject[],
  note: (subjects: Subject[], how: How, place: Place) => void,
): void {
  const byName = groupBy(subjects, ({ name }) => name);
  const alike = new Map(
    [...byName].map(([name, same]) => [name, [...groupBy(same, (each) => `${each.family} ${each.is}`).values()]]),
  );
  const families = new Set(subjects.map(({ family }) => family));
  const readFamilies = new Set(subjects.flatMap(({ family, is }) => (is === "data" ? [family] : [])));
  const [onlyName] = byName.size === 1 ? byName.keys() : [];
  for (const file of index.graph.files) {
    const { path } = file;
    const [how, family] = [whyUnlinked(file), file.status === "skipped" ? undefined : familyOf(index, path)];
    if (!how || (family && !(how === "read" ? readFamilies : families).has(family))) continue;
    const text = textOf(path);
    if (text.length > LONGEST_UNREAD || (onlyName && how === "read" && !text.includes(onlyName))) continue;
    const known = once(() => {
      const declared = prototypesIn(index.graph, path).map(({ line, symbol }) => ({ line, name: symbol.name }));
      return new Set(
        [...index.edgesIn(path), ...index.symbolsIn(path), ...declared].map(({ line, name }) => `${line} ${name}`),
      );
    });
    const importLines = once(
      () =>
        new Set(
          index
            .edgesIn(path)
            .flatMap(({ kind, rule, line }) => (kind === "import" && rule !== "named-type" ? line : [])),
        ),
    );
    for (const word of wordsIn(text, how, (name) => byName.has(name))) {
      const { name, line } = word;
      if (known().has(`${line} ${name}`) || (how === "read" && importLines().has(line))) continue;
      for (const group of alike.get(name) ?? []) {
        const first = group[0] as Subject;
        if ((family ?? first.family) === first.family && first.id !== path && mayMean(first, how, word))
          note(group, how, { file: path, line });
      }
    }
  }
}

/** Every line that has one of these symbols' names and no edge of that name, with one symbol that it may mean. */
export function unlinkedNames(
  graph: Graph,
  textOf: (path: string) => string,
  symbols: SymbolRecord[],
): (Place & { id: string })[] {
  const index = indexed(graph);
  const sought = symbols
    .filter((symbol) => symbol.name.length >= SHORTEST_NAME && canBeNamed(index, symbol))
    .map(({ id }) => subjectOf(index, id));
  const places: (Place & { id: string })[] = [];
  if (sought.length > 0)
    searchTexts(index, textOf, sought, ([first], _, place) => places.push({ ...place, id: (first as Subject).id }));
  return places;
}

const summaryOf = (how: How, places: Place[]): HiddenUse => ({
  how,
  count: places.length,
  places: places.slice(0, MOST_PLACES),
});

/**
 * What may use some symbols or modules unseen. Texts are searched once for all of them, and only for those with few
 * users, or that are read as data, since a read that cannot be bound leaves no edge.
 */
export function findHiddenUses(
  graph: Graph,
  textOf: (path: string) => string,
  ids: string[],
): (id: string) => HiddenUse[] {
  const index = indexed(graph);
  const sought = ids
    // A template is named by its path, and the last word of that stands in other markup by chance.
    .filter((id) => !index.languageOf(id)?.isTemplate)
    .map((id) => subjectOf(index, id))
    .filter(({ id, name, is }) => name.length >= SHORTEST_NAME && (is === "data" || hasFewUsers(graph, id)));
  // Symbols with one name share one list of places, so the work grows with the text and not with their number.
  const found = new Map<Subject[], Map<How, Place[]>>();
  searchTexts(index, textOf, sought, (group, how, place) => {
    const places = found.get(group) ?? new Map<How, Place[]>();
    found.set(group, places);
    const last = places.get(how)?.at(-1);
    if (last?.file !== place.file || last.line !== place.line) append(places, how, place);
  });
  const inTexts = new Map([...found].flatMap(([group, places]) => group.map(({ id }) => [id, places] as const)));
  return (id) => {
    const { name, family, is } = subjectOf(index, id);
    const how = is === "module" ? "import" : "call";
    const likely = edgesThatMayHold(graph, name);
    const unresolved = (likely ? unresolvedAmong(index, likely) : unresolvedIn(graph)).get(`${how} ${family} ${name}`);
    return [
      ...(unresolved ? [summaryOf(how, unresolved)] : []),
      ...[...(inTexts.get(id) ?? [])].map(([each, places]) => summaryOf(each, places)),
    ];
  };
}
