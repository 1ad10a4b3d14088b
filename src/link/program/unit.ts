import type { FamilyRules, LookupRules, Resolution } from "../../languages/contract/adapter.ts";
import type { Binding, Declaration, Facts, Implementation } from "../../languages/contract/facts.ts";
import { append } from "../../model/collections.ts";
import type { ProgramNames } from "./names.ts";
import type { FileContext, Workspaces } from "./workspaces.ts";

// Whoever holds a unit, or an entity or slot of it, is on record as resting on its file. That is why units are only to
// be had from their family, and why what other files add to a unit is behind functions.

/** The files of one language family, which can name each other. */
export interface Family {
  id: string;
  rules: FamilyRules;
  names: ProgramNames;
  workspaces: Workspaces;
  units: { get(path: string): CompilationUnit | undefined; has(path: string): boolean };
  /** What the project's traits add to outside types under a name. Without `type`, to any that may fit. */
  outsideMembers(name: string): { slot: Slot; type?: string }[];
}

/** A file with its facts. */
export interface CompilationUnit {
  path: string;
  test: boolean;
  /** A test file that a runner can be given. */
  suite: boolean;
  family: Family;
  /** Those of its dialect. */
  rules: LookupRules;
  facts: Facts;
  decls: Decl[];
  context: FileContext;
  /** One for each import. */
  resolutions: Resolution[];
  /** The files whose top-level names it sees without importing them, and itself. */
  packageFiles?: string[];
  /** The bindings of each scope, as far as the file has them itself. */
  tables: (SymbolTable | undefined)[];
  /** By their numbers, the tables that other parts of a class, attachments or implementations may add to. */
  joinedTables?: Map<number, () => SymbolTable>;
}

export type MemberSide = "members" | "statics";

/** The parts of a class. The first stands for all. */
export interface ClassParts {
  first: Decl;
  all(): Decl[];
}

/** Names an entity in saved answers. */
export const addressOf = (path: string, index: number): string => `${index} ${path}`;

export const partsOfAddress = (address: string): [path: string, index: number] => [
  address.slice(address.indexOf(" ") + 1),
  Number.parseInt(address, 10),
];

/** A declaration, placed in its file. */
export class Decl {
  /** Set where the table is the file's own. */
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

  /** The same declaration, with other static members. */
  withStatics(statics: SymbolTable): Decl {
    return Object.assign(new Decl(this.unit, this.declaration, this.index, this.id), {
      merged: this.merged,
      statics,
    });
  }
}

/** A binding, placed in its file. */
export interface Slot {
  unit: CompilationUnit;
  binding: Binding;
  /** It was found through an import that is only possible. */
  guessed?: boolean;
  /** The block by which a type has it from a trait. */
  implementation?: { unit: CompilationUnit; block: Implementation };
}

export type SymbolTable = Map<string, Slot[]>;

const NO_SLOTS: SymbolTable = new Map();

/** A table's number is that of its scope. A side of a declaration that has no scope gets a negative one. */
export const tableNumberOf = ({ declaration, index }: Decl, side: MemberSide): number =>
  declaration[side] ?? -2 - 2 * index - Number(side === "statics");

/** What the file itself binds there. */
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

/** The declaration that a binding stands for. A field is none: its binding holds a value, as a plain variable's does. */
export function declOf(slot: Slot): Decl | undefined {
  const decl = declaredBy(slot);
  return decl && isStored(decl.declaration) ? undefined : decl;
}

/** The field that a binding declares, if that is a symbol. */
export function fieldOf(slot: Slot): Decl | undefined {
  const decl = declaredBy(slot);
  return decl?.id && isStored(decl.declaration) ? decl : undefined;
}

/** The declaration whose code stands at an owner. A field's initial value and decorators are its class's code. */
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
