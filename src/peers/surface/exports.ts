import { indexed } from "../../graph/indexed.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { idInFile } from "../../model/ids.ts";
import { isCallableFromOutside } from "../../model/members.ts";
import type { OfferedExport, OfferedPackage } from "../../model/surface.ts";
import { declaredTypeOf, HAS_MEMBERS } from "./declared-types.ts";

type Module = OfferedPackage["modules"][number];

type Listed = [entry: OfferedExport, symbol: SymbolRecord, moduleName: string];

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
  /** Of each type, by its symbol's id. */
  private readonly fullNames = new Map<string, string>();
  private readonly types = new Map<string, OfferedExport>();
  private readonly listed: Listed[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly files: NamedFile[],
    private readonly hidesNothing: boolean,
  ) {
    for (const { path: file, name } of files)
      if (!this.modules.has(name)) this.modules.set(name, { name, file, exports: [], names: new Set() });
  }

  private isOpen(symbol: SymbolRecord): boolean {
    const { symbol: symbolOf, isTest } = indexed(this.graph);
    const owner = symbolOf(symbol.parent);
    if (isTest(symbol.id) || (owner && !HAS_MEMBERS.has(owner.kind))) return false;
    return this.hidesNothing || symbol.exported || isCallableFromOutside(symbol, owner);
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
    const first = HAS_MEMBERS.has(kind) ? this.fullNames.get(id) : undefined;
    const own = idInFile(id, file);
    const entry: OfferedExport = { name, symbol: own === name ? undefined : own, file, line, sameAs: first };
    module.exports.push(entry);
    this.listed.push([entry, symbol, moduleName]);
    if (first || !HAS_MEMBERS.has(kind)) return;
    this.types.set(id, entry);
    this.fullNames.set(id, `${moduleName}.${name}`);
    for (const member of indexed(this.graph).membersOf(id))
      if (member.kind !== "constructor" && (this.isOpen(member) || this.isHandedOut(member)))
        this.add(moduleName, `${name}.${member.name}`, member);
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

  /** Lists the types that functions give, fields hold and types extend, which may lead to more in turn. */
  private addNamedTypes(passed?: Set<string>): void {
    const { edgesFrom, symbol: symbolOf } = indexed(this.graph);
    const declaring = new Map(this.files.flatMap(({ path, name, declares }) => (declares ? [[path, name]] : [])));
    const fullNameOf = (type: SymbolRecord, moduleName: string): string | undefined => {
      const home = declaring.get(type.file);
      if (home && !this.fullNames.has(type.id)) this.addDeclared(home, type.file);
      for (let count = 1; !this.fullNames.has(type.id); count++)
        this.add(moduleName, `{${type.name}${count > 1 ? ` ${count}` : ""}}`, type);
      return this.fullNames.get(type.id);
    };
    const waiting: Listed[] = [];
    const described = new Set<OfferedExport>();
    const describe = (type: SymbolRecord, moduleName: string): string | undefined => {
      const name = fullNameOf(type, moduleName);
      const entry = this.types.get(type.id);
      if (!entry || described.has(entry)) return name;
      described.add(entry);
      waiting.push([entry, type, moduleName]);
      return name;
    };
    for (const [entry, symbol, moduleName] of this.listed) {
      if (passed && !passed.has(entry.name.slice(entry.name.lastIndexOf(".") + 1))) continue;
      if (HAS_MEMBERS.has(symbol.kind)) describe(symbol, moduleName);
      else {
        const found = declaredTypeOf(this.graph, symbol);
        if (found) entry[found.how] = describe(found.type, moduleName);
      }
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const [own, type, home] = next;
        const bases = edgesFrom(type.id).flatMap(({ kind, to }) => (kind === "inherit" ? (symbolOf(to) ?? []) : []));
        const names = bases.flatMap((base) => (HAS_MEMBERS.has(base.kind) && describe(base, home)) || []);
        own.bases = names.length > 0 ? names : undefined;
      }
    }
  }

  /** With `passed`, types are only followed from those names. */
  finish(passed?: Set<string>): Module[] {
    this.addNamedTypes(passed);
    return [...this.modules.values()].map(({ names: _, ...module }) => module);
  }
}
