import type { LookupRules, Resolution, Workspace } from "../model/adapter.ts";
import { append } from "../model/collections.ts";
import type { Binding, Declaration, Facts } from "../model/facts.ts";

/** The files of one language family, which can name each other. */
export interface Family {
  id: string;
  rules: LookupRules;
  workspace: Workspace;
  units: Map<string, Unit>;
  /** What the project's traits add to outside types, by name. Without `type`, to any that may fit. */
  outsideMembers?: Map<string, { slot: Slot; type?: string }[]>;
}

/** A file with its facts. */
export interface Unit {
  path: string;
  test: boolean;
  /** A test file that a runner can be given. */
  suite: boolean;
  family: Family;
  facts: Facts;
  entities: Entity[];
  /** One for each import. */
  resolutions: Resolution[];
  tables: (Table | undefined)[];
  /** The inline functions that have become symbols, in the order of the source. */
  named?: Entity[];
}

/** A declaration, placed in its file. */
export interface Entity {
  unit: Unit;
  declaration: Declaration;
  /** Set when it is a symbol. */
  id?: string;
  members?: Table;
  statics?: Table;
  /** For a class declared in parts: the first has all the parts, and each of the others has the first. */
  parts?: Entity[];
  whole?: Entity;
}

/** A binding, placed in its file. */
export interface Slot {
  unit: Unit;
  binding: Binding;
  /** It was found through an import that is only possible. */
  guessed?: boolean;
}

export type Table = Map<string, Slot[]>;

export function addUnit(
  family: Family,
  { path, facts, test, suite }: Pick<Unit, "path" | "facts" | "test" | "suite">,
): Unit {
  const resolutions = facts.imports.map(
    (request): Resolution => (request.computed ? { scope: "unresolved" } : family.workspace.resolve(path, request)),
  );
  const unit: Unit = { path, test, suite, family, facts, entities: [], resolutions, tables: [] };
  unit.entities = facts.declarations.map((declaration) => ({ unit, declaration }));
  for (const [index, request] of facts.imports.entries()) {
    const name = family.workspace.implicitName?.(path, request);
    if (!name) continue;
    const binding: Binding = { name, alias: true, value: { is: "import", import: index } };
    append(scopeTable(unit, 0), name, { unit, binding });
  }
  family.units.set(path, unit);
  return unit;
}

export function scopeTable(unit: Unit, scope: number): Table {
  let table = unit.tables[scope];
  if (!table) {
    table = new Map();
    for (const binding of unit.facts.scopes[scope]?.bindings ?? []) append(table, binding.name, { unit, binding });
    unit.tables[scope] = table;
  }
  return table;
}

/** One table of a scope from each of a family's files that has one. */
export function mergedTable(family: Family, scopeOf: (facts: Facts) => number | undefined): Table {
  const table: Table = new Map();
  for (const unit of family.units.values()) {
    const scope = scopeOf(unit.facts);
    if (scope === undefined) continue;
    for (const [name, slots] of scopeTable(unit, scope)) for (const slot of slots) append(table, name, slot);
  }
  return table;
}

export function entityTable(entity: Entity, side: "members" | "statics"): Table {
  const scope = entity.declaration[side];
  entity[side] ??= scope === undefined ? new Map() : scopeTable(entity.unit, scope);
  return entity[side];
}

export const entityOf = ({ unit, binding }: Slot): Entity | undefined =>
  binding.declaration === undefined ? undefined : unit.entities[binding.declaration];

export const isFunction = ({ declaration: { kind } }: Entity): boolean =>
  kind === "function" || kind === "method" || kind === "constructor";

export const isType = ({ declaration: { kind } }: Entity): boolean =>
  kind === "class" || kind === "interface" || kind === "enum";

export const isVariable = ({ declaration: { kind } }: Entity): boolean => kind === "constant" || kind === "variable";
