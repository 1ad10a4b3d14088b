import { append } from "../model/collections.ts";
import type { Use } from "../model/facts.ts";
import { type Entity, type Family, isFunction, type Unit } from "./program.ts";
import { accepts, signaturesOf } from "./signatures.ts";

const MOST_NAMESAKES = 3;

/** A family's declarations by name alone: the last resort, when a receiver's type is unknown. */
export class NameIndex {
  private readonly callables = new Map<string, Entity[]>();
  private readonly mentionable = new Set<string>();

  constructor(private readonly family: Family) {
    for (const unit of family.units.values()) {
      const installed = family.workspace.isInstalled?.(unit.path);
      for (const entity of unit.entities) {
        if (!entity.id) continue;
        this.mentionable.add(entity.declaration.name);
        if (!installed && (isFunction(entity) || entity.declaration.kind === "class"))
          append(this.callables, entity.declaration.name, entity);
      }
      for (const scope of unit.facts.scopes) {
        for (const binding of scope.bindings) if (binding.alias) this.mentionable.add(binding.name);
      }
    }
  }

  /** False where no lookup could end at a symbol, which spares evaluating most member reads. */
  mayNameSymbol(name: string): boolean {
    return this.mentionable.has(name);
  }

  count(name: string): number {
    return this.callables.get(name)?.length ?? 0;
  }

  /** The few methods that a call on an unknown receiver may reach; none when there are too many to mean anything. */
  methodsFor(unit: Unit, use: Use): Entity[] {
    if (this.family.rules.commonMembers.has(use.name)) return [];
    const fitting: Entity[] = [];
    for (const entity of this.callables.get(use.name) ?? []) {
      const fits =
        entity.declaration.kind === "method" &&
        (unit.test || !entity.unit.test) &&
        signaturesOf(entity).some((signature) => accepts(signature.declaration, use.args));
      if (fits && fitting.push(entity) > MOST_NAMESAKES) return [];
    }
    return fitting;
  }
}
