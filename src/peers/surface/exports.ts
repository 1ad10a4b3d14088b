import { indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { idInFile } from "../../model/ids.ts";
import { HAS_MEMBERS, isCallableFromOutside } from "../../model/members.ts";
import { CONSTRUCTOR } from "../../model/outgoing.ts";
import type { Sharing } from "../../model/sharing.ts";
import type { OfferedExport, OfferedPackage } from "../../model/surface.ts";
import { CALL } from "../import-paths.ts";
import { isMasked, masked } from "../masks.ts";

type Module = OfferedPackage["modules"][number];

interface Listed {
  entry: OfferedExport;
  symbol: SymbolRecord;
  moduleName: string;
}

const declaredTypesIn = perGraph((graph) => new Map(graph.declaredTypes?.map(({ symbol, paths }) => [symbol, paths])));

/** A file, under a name by which it is imported. */
export interface NamedFile {
  path: string;
  name: string;
  /** What it declares is imported by its own name. Otherwise only its public names are. */
  declares?: boolean;
  /** No manifest states the name. */
  isGuess?: boolean;
}

/** `Cart.add` of `cart.java#Cart.add(Item,int)`. */
const plainName = ({ id, file }: SymbolRecord): string => idInFile(id, file).replace(/\(.*\)|~[^.]*/g, "");

/** Lists the names of one package's modules. A type's members stand once, under the first name that it gets. */
export class ExportLister {
  private readonly modules = new Map<string, Module & { names: Set<string> }>();
  /** The first entry of each symbol, by its id. */
  private readonly firsts = new Map<string, Listed>();
  private readonly listed: Listed[] = [];
  /** The entries that are still to be described. */
  private readonly reached = new Set<Listed>();
  /** The module that gives each file's declarations under their own names. */
  private readonly declaring: Map<string, string>;

  constructor(
    private readonly graph: Graph,
    files: NamedFile[],
    private readonly sharing: Sharing | undefined,
  ) {
    this.declaring = new Map(files.flatMap(({ path, name, declares }) => (declares ? [[path, name]] : [])));
    for (const { path: file, name } of files)
      if (!this.modules.has(name)) this.modules.set(name, { name, file, exports: [], names: new Set() });
  }

  private firstOfType({ id, kind }: SymbolRecord): Listed | undefined {
    return HAS_MEMBERS.has(kind) ? this.firsts.get(id) : undefined;
  }

  private isOpen(symbol: SymbolRecord): boolean {
    const { symbol: symbolOf, isTest } = indexed(this.graph);
    const owner = symbolOf(symbol.parent);
    if (isTest(symbol.id) || (owner && !HAS_MEMBERS.has(owner.kind))) return false;
    return this.sharing?.hidesNothing || symbol.exported || isCallableFromOutside(symbol, owner);
  }

  /** A member of a type that is not exported itself, but that an export gives or extends. */
  private isHandedOut({ kind, name, parent, signature }: SymbolRecord): boolean {
    const isPrivate = /^[_#]/.test(name) || /\bprivate\b/.test(signature);
    return /^(field|property)$/.test(kind) && !isPrivate && indexed(this.graph).symbol(parent)?.exported === false;
  }

  /** Whether a module is known to have a name, or a module of that name beneath it. */
  has(moduleName: string, name: string): boolean {
    return this.modules.get(moduleName)?.names.has(name) || this.modules.has(`${moduleName}.${name}`);
  }

  /** Adds a name of a module, with the symbol that it stands for, if that is known. */
  add(moduleName: string, name: string, symbol: SymbolRecord | undefined): void {
    const module = this.modules.get(moduleName);
    if (!module || module.names.has(name)) return;
    module.names.add(name);
    if (!symbol) {
      module.exports.push({ name, symbol: "", file: module.file, line: 1 });
      return;
    }
    const { id, file, line, kind } = symbol;
    const first = this.firstOfType(symbol);
    const own = idInFile(id, file);
    const sameAs = first && `${first.moduleName}.${first.entry.name}`;
    const listed = { entry: { name, symbol: own === name ? undefined : own, file, line, sameAs }, symbol, moduleName };
    module.exports.push(listed.entry);
    this.listed.push(listed);
    if (!this.firsts.has(id)) this.firsts.set(id, listed);
    if (first || !HAS_MEMBERS.has(kind)) return;
    for (const member of indexed(this.graph).membersOf(id))
      if (member.kind === "constructor") this.add(moduleName, `${name}.${CONSTRUCTOR}`, member);
      else if (this.isOpen(member) || this.isHandedOut(member)) this.add(moduleName, `${name}.${member.name}`, member);
  }

  /** Adds what a file declares, under the names that it declares them by. */
  addDeclared(moduleName: string, file: string): void {
    for (const symbol of indexed(this.graph).symbolsIn(file))
      if (symbol.kind !== "constructor" && this.isOpen(symbol)) this.add(moduleName, plainName(symbol), symbol);
  }

  /** Adds the names of the project that a file's text links to, which are all that it may have imported. */
  addImported(moduleName: string, file: string, text: string, spans: Graph["links"][number]["spans"]): void {
    const lines = text.split("\n");
    for (const { line, column, length, to, toFile } of spans) {
      const written = lines[line - 1] ?? "";
      const name = written.slice(column, column + length);
      if (toFile !== file && written[column - 1] !== "." && /^[\p{L}\p{N}_]+$/u.test(name))
        this.add(moduleName, name, indexed(this.graph).symbol(to));
    }
  }

  markOpen(moduleName: string): void {
    Object.assign(this.modules.get(moduleName) ?? {}, { isOpen: true });
  }

  /** The full name of a symbol that a path leads to. One that no import names is listed in braces. */
  private fullNameOf(symbol: SymbolRecord, moduleName: string): string {
    const home = this.declaring.get(symbol.file);
    if (home && !this.firsts.has(symbol.id)) this.addDeclared(home, symbol.file);
    for (let count = 1; !this.firsts.has(symbol.id); count++)
      this.add(moduleName, `{${symbol.name}${count > 1 ? ` ${count}` : ""}}`, symbol);
    const first = this.firsts.get(symbol.id) as Listed;
    this.reached.add(first);
    return `${first.moduleName}.${first.entry.name}`;
  }

  /** Notes what an export leads to. The simplest cases have fields of their own, which every reader of the format knows. */
  private describe({ entry, symbol, moduleName }: Listed): void {
    const { edgesFrom, symbol: symbolOf, membersOf } = indexed(this.graph);
    const isType = HAS_MEMBERS.has(symbol.kind);
    const namesOf = (ids: string[]): string[] =>
      unique(ids.flatMap((id) => symbolOf(id) ?? []).map((each) => this.fullNameOf(each, moduleName)));
    // A setter that stands first is listed for its getter too, and only the getter has the result's type.
    const overloads = /(\)|~set)$/.test(symbol.id)
      ? membersOf(symbol.parent ?? symbol.file).filter(({ name }) => name === symbol.name)
      : [symbol];
    const paths = overloads.flatMap(({ id }) => declaredTypesIn(this.graph).get(id) ?? []);
    const leadsTo = new Map(
      [...groupBy(paths, ([steps]) => this.published(steps))].map(([steps, same]) => [
        steps,
        namesOf(same.map(([, id]) => id)),
      ]),
    );
    const take = (steps: string, most: number): string[] => {
      const names = leadsTo.get(steps) ?? [];
      return names.length <= most && leadsTo.delete(steps) ? names : [];
    };
    if (isType) {
      const inherited = edgesFrom(symbol.id).flatMap(({ kind, to }) => (kind === "inherit" ? to : []));
      const bases = [...namesOf(inherited), ...take("", Number.POSITIVE_INFINITY)];
      entry.bases = bases.length > 0 ? bases : undefined;
    } else [entry.holds, entry.gives] = [take("", 1)[0], take(CALL, 1)[0]];
    if (leadsTo.size > 0) Object.assign(entry, { leadsTo: Object.fromEntries(leadsTo), isType: isType || undefined });
  }

  /** A parameter keeps its name only where a callback may be given to it by keyword. */
  private published(steps: string): string {
    return steps.replace(/ [^()]*\)(\(?)/g, (whole, next) => (next && this.sharing?.hasKeywords ? whole : `)${next}`));
  }

  /** With `passed`, types are only followed from those names. */
  finish(passed?: Set<string>): Module[] {
    const described = new Set<Listed>();
    const hasMasks = [...(passed ?? [])].some(isMasked);
    const isPassed = (name: string): boolean =>
      !passed || passed.has(name) || name === CONSTRUCTOR || (hasMasks && passed.has(masked(name)));
    const describeOnce = (each: Listed): void => {
      if (!described.has(each) && !each.entry.sameAs) this.describe(each);
      described.add(each);
    };
    // Describing one export may list others, so both collections grow while they are walked.
    for (const each of this.listed) {
      const name = each.entry.name.slice(each.entry.name.lastIndexOf(".") + 1);
      if (isPassed(name)) this.reached.add(this.firstOfType(each.symbol) ?? each);
      for (const next of this.reached) describeOnce(next);
      this.reached.clear();
    }
    return [...this.modules.values()].map(({ names: _, ...module }) => module);
  }
}
