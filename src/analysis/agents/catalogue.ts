import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { CATEGORIES, type Category } from "../../model/categories.ts";
import { by, once, unique } from "../../model/collections.ts";
import type { Edge, FileRecord, Graph, SymbolKind, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { isDataMember } from "../../model/members.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import { baseNamedBy, categoryFinder } from "../categories.ts";
import { isFrontFile, stemOf } from "../conventions.ts";
import { domainFinder } from "../domains.ts";
import type { Detail } from "./schema.ts";
import { type NamedId, ShortIds } from "./short-ids.ts";

const TYPE_CODES: Record<SymbolKind, string> = {
  function: "FN",
  method: "MT",
  constructor: "MT",
  property: "PRP",
  field: "FLD",
  class: "CLS",
  interface: "IFC",
  type: "TYP",
  enum: "ENM",
  namespace: "NS",
  constant: "CST",
  variable: "VAR",
  program: "PGM",
  section: "SEC",
  paragraph: "PAR",
  step: "STP",
};

const TRIVIAL_CHARACTERS = 48;
const TRIVIAL_LINES = 3;

/** Names a symbol, or a module for its top-level code. */
export interface Ref {
  id: string;
  short: string;
  /** Such as `FN`, `AMT` or `MOD`. */
  type: string;
  /** `Cart.total`; a module's path. */
  name: string;
  file: string;
  line: number;
}

/** A symbol at one level of detail. */
export interface SymbolCard extends Ref {
  tags: string[];
  /** In the compact index, the names of the data members that are folded into its line. */
  fields?: string[];
  /** From the Behavior level on. */
  calls?: string[];
  flags?: string;
  assignments?: number;
  bases?: string[];
  /** At the Source level, and for a trivial symbol at the Behavior level. It starts at `startLine`. */
  source?: string;
  startLine?: number;
}

const moduleNamed = (path: string): NamedId => ({
  id: path,
  name: isFrontFile(path) && folderOf(path) ? baseNameOf(folderOf(path)) : stemOf(path),
});

/** A graph's symbols and modules as agents are shown them: with short ids, tags and levels of detail. */
export class Catalogue {
  readonly index: IndexedGraph;
  private lastRead?: { path: string; lines: string[] };

  constructor(
    readonly graph: Graph,
    readonly textOf: (path: string) => string,
  ) {
    this.index = indexed(graph);
  }

  readonly shortIds = once(
    () => new ShortIds([...this.graph.symbols, ...this.modules().map(({ path }) => moduleNamed(path))]),
  );

  modules = (): FileRecord[] => this.index.modules();
  file = (path: string): FileRecord | undefined => this.index.file(path);
  symbol = (id: string): SymbolRecord | undefined => this.index.symbol(id);
  edgesFrom = (id: string): Edge[] => this.index.edgesFrom(id);
  edgesTo = (id: string): Edge[] => this.index.edgesTo(id);
  isTest = (id: string): boolean => this.index.isTest(id);
  isDataMember = (symbol: SymbolRecord): boolean => isDataMember(symbol, this.symbol);
  categoryOf = (path: string): Category => categoryFinder(this.graph)(path);
  domainsOf = (path: string): string[] => domainFinder(this.graph).ofModule(path);

  /** In the order of the source, each before those that it holds. */
  symbolsIn(path: string): SymbolRecord[] {
    return this.index.symbolsIn(path).toSorted(
      by(
        (symbol) => symbol.startLine,
        (symbol) => -symbol.endLine,
      ),
    );
  }

  /** What is declared directly in a symbol or a module. */
  membersOf(id: string): SymbolRecord[] {
    return this.index.membersOf(id).sort(
      by(
        (symbol) => symbol.file,
        (symbol) => symbol.startLine,
      ),
    );
  }

  /** A symbol or a module, and all that is declared in it at any depth. */
  withMembers(id: string): string[] {
    return this.index.withMembers(id);
  }

  tagsOf(id: string): string[] {
    const symbol = this.symbol(id);
    const category = symbol?.test ? "test" : this.categoryOf(symbol?.file ?? id);
    return unique([
      ...(symbol ? domainFinder(this.graph).ofSymbol(symbol) : this.domainsOf(id)),
      CATEGORIES[category].tag,
    ]);
  }

  linesOf(path: string): string[] {
    if (this.lastRead?.path !== path) this.lastRead = { path, lines: this.textOf(path).replace(/\n$/, "").split("\n") };
    return this.lastRead.lines;
  }

  ref(id: string): Ref {
    const symbol = this.symbol(id);
    if (!symbol) return { id, short: this.shortIds().of(moduleNamed(id)), type: "MOD", name: id, file: id, line: 1 };
    const { kind, file, line, behaviour } = symbol;
    const code = TYPE_CODES[kind];
    const type = behaviour?.async && /^(FN|MT)$/.test(code) ? `A${code}` : code;
    return { id, short: this.shortIds().of(symbol), type, name: qualifiedNameOf(id, file), file, line };
  }

  card(id: string, detail: Detail): SymbolCard {
    const [ref, symbol] = [this.ref(id), this.symbol(id)];
    const card: SymbolCard = { ...ref, tags: this.tagsOf(id) };
    if (detail === "index") return card;

    const edges = this.edgesFrom(id);
    card.calls = unique(edges.flatMap(({ kind, name }) => (kind === "call" && name ? name : [])));
    card.flags = symbol?.behaviour?.flags;
    card.assignments = symbol?.behaviour?.assignments;
    card.bases = unique(edges.filter(({ kind }) => kind === "inherit").map(baseNamedBy));
    const { startLine = 1, endLine = Infinity } = symbol ?? {};
    if (detail === "behavior" && endLine - startLine >= TRIVIAL_LINES) return card;
    const lines = this.linesOf(ref.file).slice(startLine - 1, endLine);
    const source = detail === "source" ? lines.join("\n") : trivialSource(lines);
    return source === undefined ? card : { ...card, source, startLine };
  }
}

/** Code so short that no summary would be shorter, on one line. */
function trivialSource(lines: string[]): string | undefined {
  const joined = lines.map((line) => line.trim()).join(" ");
  // A line comment would swallow the code that is joined after it.
  const hidesCode = lines.slice(0, -1).some((line) => /#|\/\//.test(line));
  return joined.length <= TRIVIAL_CHARACTERS && !hidesCode ? joined : undefined;
}
