import type { FamilyRules, LookupRules, Resolution } from "../../languages/contract/adapter.ts";
import type { Binding, Declaration, Facts, Implementation } from "../../languages/contract/facts.ts";
import { append } from "../../model/collections.ts";
import type { ProgramNames } from "./names.ts";
import type { FileContext, Workspaces } from "./workspaces.ts";

// Getting a unit records a dependency on its file, which covers its decls and slots too. So units must only be obtained
// from their family, and whatever other files add to a unit is read through functions, which record their own
// dependencies.

/** The files of one language family, which can name each other. */
export interface Family {
  id: string;
  rules: FamilyRules;
  names: ProgramNames;
  workspaces: Workspaces;
  units: { get(path: string): CompilationUnit | undefined; has(path: string): boolean };
  /**
   * The members of a name that the project's traits add to external types. Without `type`, one may apply to any type.
   */
  outsideMembers(name: string): { slot: Slot; type?: string }[];
}

/** One source file as the linker sees it: its facts, its resolved imports and its symbol tables. */
export interface CompilationUnit {
  path: string;
  test: boolean;
  /** A test file that a runner can be given. */
  suite: boolean;
  family: Family;
  /** The lookup rules of the file's dialect. */
  rules: LookupRules;
  facts: Facts;
  decls: Decl[];
  context: FileContext;
  /** Where each import leads, in the order of `facts.imports`. */
  resolutions: Resolution[];
  /** The files whose top-level names it sees without importing them, and itself. */
  packageFiles?: string[];
  /** The symbol table of each scope, with only the file's own bindings. Each is built on first use. */
  tables: (SymbolTable | undefined)[];
  /**
   * The tables that other files may add to, by table number: through partial classes, attachments or implementations.
   */
  joinedTables?: Map<number, () => SymbolTable>;
}

/** Which of a class's two tables is meant: that of its instances, or that of the class itself. */
export type MemberSide = "members" | "statics";

/** The declarations of a partial or reopened class. The first one represents the whole class. */
export interface ClassParts {
  first: Decl;
  all(): Decl[];
}

/** Identifies a decl in what the ledger saves, where objects cannot be kept. */
export const addressOf = (path: string, index: number): string => `${index} ${path}`;

export const partsOfAddress = (address: string): [path: string, index: number] => [
  address.slice(address.indexOf(" ") + 1),
  Number.parseInt(address, 10),
];

/** A declaration of the facts, together with the unit that holds it and its member tables. */
export class Decl {
  /** These cache the member tables that no other file adds to. */
  members: SymbolTable | undefined = undefined;
  statics: SymbolTable | undefined = undefined;
  /** Set for a declaration that may have other parts. */
  merged: (() => ClassParts | undefined) | undefined = undefined;

  /** `id` is set when it is a symbol. */
  constructor(
    readonly unit: CompilationUnit,
    readonly declaration: Declaration,
    readonly index: number,
    readonly id: string | undefined,
  ) {}

  get address(): string {
    return addressOf(this.unit.path, this.index);
  }

  /** For a class declared in parts: the first has all the parts, and each of the others has the first as its `whole`. */
  get parts(): Decl[] | undefined {
    const parts = this.merged?.();
    return parts?.first.declaration === this.declaration ? parts.all() : undefined;
  }

  get whole(): Decl | undefined {
    const first = this.merged?.()?.first;
    return first?.declaration === this.declaration ? undefined : first;
  }

  /** A copy of this decl that has other static members. */
  withStatics(statics: SymbolTable): Decl {
    return Object.assign(new Decl(this.unit, this.declaration, this.index, this.id), {
      merged: this.merged,
      statics,
    });
  }
}

/** One entry of a symbol table: a binding, together with the unit that holds it. */
export interface Slot {
  unit: CompilationUnit;
  binding: Binding;
  /** It was found through an import that is only possible. */
  guessed?: boolean;
  /** The implementation block through which a type gets this member from a trait. */
  implementation?: { unit: CompilationUnit; block: Implementation };
}

/** The slots of a scope by name. A name has several when it is overloaded or assigned more than once. */
export type SymbolTable = Map<string, Slot[]>;

const NO_SLOTS: SymbolTable = new Map();

/** A table's number is the index of its scope. A member table that has no scope gets a unique negative number. */
export const tableNumberOf = ({ declaration, index }: Decl, side: MemberSide): number =>
  declaration[side] ?? -2 - 2 * index - Number(side === "statics");

/** The symbol table of a scope, without what other files add to it. */
export function ownTable(unit: CompilationUnit, scope: number): SymbolTable {
  if (scope < 0) return NO_SLOTS;
  let table = unit.tables[scope];
  if (!table) {
    table = new Map();
    for (const binding of unit.facts.scopes[scope]?.bindings ?? []) append(table, binding.name, { unit, binding });
    unit.tables[scope] = table;
  }
  return table;
}

export const scopeTable = (unit: CompilationUnit, scope: number): SymbolTable =>
  unit.joinedTables?.get(scope)?.() ?? ownTable(unit, scope);

export function memberTable(decl: Decl, side: MemberSide): SymbolTable {
  const known = side === "members" ? decl.members : decl.statics;
  if (known) return known;
  const number = tableNumberOf(decl, side);
  const joined = decl.unit.joinedTables?.get(number);
  if (joined) return joined();
  decl[side] = ownTable(decl.unit, number);
  return decl[side];
}

/** The slots of a name in one scope of each of some files. */
export const slotsAcross = (family: Family, paths: string[], name: string, scopeOf: (facts: Facts) => number): Slot[] =>
  paths.flatMap((path) => {
    const unit = family.units.get(path);
    return (unit && scopeTable(unit, scopeOf(unit.facts)).get(name)) ?? [];
  });

export const isStored = ({ kind, stored }: Declaration): boolean => kind === "field" || stored === true;

export const isPrototype = ({ linkage }: Declaration): boolean => linkage?.defines === false;

const declaredBy = ({ unit, binding }: Slot): Decl | undefined =>
  binding.declaration === undefined ? undefined : unit.decls[binding.declaration];

/**
 * The decl that a slot declares, unless that is a field: a field's binding holds a value, as a plain variable's does.
 */
export function declOf(slot: Slot): Decl | undefined {
  const decl = declaredBy(slot);
  return decl && isStored(decl.declaration) ? undefined : decl;
}

/** The field that a binding declares, if that is a symbol. */
export function fieldOf(slot: Slot): Decl | undefined {
  const decl = declaredBy(slot);
  return decl?.id && isStored(decl.declaration) ? decl : undefined;
}

/** The declaration that a use counts as code of. A field's initial value and decorators count as its class's code. */
export function codeOwner({ facts }: CompilationUnit, owner: number | undefined): number | undefined {
  const declaration = facts.declarations[owner ?? -1];
  return declaration && isStored(declaration) ? declaration.listing?.parent : owner;
}

type Declared = Pick<Decl, "declaration">;

export const isFunction = ({ declaration: { kind } }: Declared): boolean =>
  kind === "function" || kind === "method" || kind === "constructor";

export const isType = ({ declaration: { kind } }: Declared): boolean =>
  kind === "class" || kind === "interface" || kind === "enum";

export const isVariable = ({ declaration: { kind } }: Declared): boolean => kind === "constant" || kind === "variable";
