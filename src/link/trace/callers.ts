import { append, memoize } from "../../model/collections.ts";
import type { Argument, Binding, Expr, Use } from "../../model/facts.ts";
import { asDetour, workingAt } from "../../model/limits.ts";
import type { Evaluation } from "../evaluation.ts";
import { unwrapModules } from "../modules.ts";
import type { Entity, Family, Unit } from "../program.ts";
import { calleesOf, constructorOf } from "../results.ts";
import { isGuess } from "../values.ts";

export interface PlacedUse {
  unit: Unit;
  use: Use;
}

export interface ParameterOf {
  entity: Entity;
  position: number;
}

export const isCall = ({ kind }: Use): boolean => kind === "call" || kind === "construct";

/** A call of an extension method on a value, as the call of the method itself that it stands for. */
export function asPlainCall(entity: Entity, use: Use): { entity: Entity; use: Use } {
  const method = entity.unit.entities[entity.declaration.standsFor ?? -1];
  if (!method || use.target.is !== "member") return { entity, use };
  return { entity: method, use: { ...use, args: [{ value: use.target.of }, ...(use.args ?? [])] } };
}

/** Who gives each function its arguments: the project's own calls, and the outside calls that take it as a callback. */
export class Callers {
  readonly callbackNames = new Map<string, ReadonlySet<string>>();

  constructor(private readonly linker: Evaluation) {}

  private readonly calls = memoize((family: Family) => asDetour(() => this.findCalls(family)));

  private findCalls(family: Family): Map<Entity, PlacedUse[]> {
    const calls = new Map<Entity, PlacedUse[]>();
    for (const unit of family.units.values()) {
      if (unit.test) continue;
      for (const use of unit.facts.uses) {
        if (!isCall(use) || !(use.args?.length || use.fallback)) continue;
        workingAt(unit.path, use.line);
        const callees = calleesOf(this.linker, unit, use);
        for (const { value, rule } of callees) {
          // The only doubt about a lone extension method is whether an outside type has a namesake.
          if (value.is === "function" && value.entity.declaration.standsFor !== undefined && callees.length === 1) {
            const plain = asPlainCall(value.entity, use);
            append(calls, plain.entity, { unit, use: plain.use });
            continue;
          }
          if (isGuess(rule)) continue;
          const called = value.is === "class" ? constructorOf(this.linker, value.entity)?.entity : undefined;
          if (called || value.is === "function")
            append(calls, called ?? (value as { entity: Entity }).entity, { unit, use });
        }
      }
    }
    return calls;
  }

  private readonly handovers = memoize((family: Family) => {
    const handovers = new Map<Entity, (PlacedUse & { position: number })[]>();
    const names = this.callbackNames.get(family.id);
    for (const unit of names?.size ? family.units.values() : []) {
      for (const use of unit.test ? [] : unit.facts.uses) {
        const position = names?.has(use.name) ? 0 : names?.has(`${use.name}:2`) ? 1 : undefined;
        if (position === undefined || !isCall(use)) continue;
        const given = (use.args ?? []).flatMap(({ value }) => this.functionsIn(unit, value));
        for (const entity of [...given, unit.entities[use.block ?? -1] ?? []].flat())
          append(handovers, entity, { unit, use, position });
      }
    }
    return handovers;
  });

  /** `import("./plugin")` stands for that module's default export. */
  private functionsIn(unit: Unit, expr: Expr): Entity[] {
    const { linker } = this;
    const answers = linker.evaluate(unit, expr.is === "promise" ? expr.of : expr);
    return unwrapModules(linker, answers, "value")
      .flatMap((each) => {
        const name = each.value.is === "module" && unit.family.rules.defaultExport;
        return name ? linker.member(each.value, name, "value") : each;
      })
      .flatMap(({ value }) => (value.is === "function" ? value.entity : []));
  }

  private readonly locals = memoize((unit: Unit) => {
    const locals = new Map<Binding, ParameterOf | undefined>();
    const isLocal: boolean[] = [];
    for (const [index, { kind, parent, bindings }] of unit.facts.scopes.entries()) {
      isLocal[index] = kind === "function" || (kind === "block" && (parent === undefined || isLocal[parent] === true));
      if (isLocal[index]) for (const binding of bindings) locals.set(binding, undefined);
    }
    for (const entity of unit.entities) {
      const { scope, parameters = [] } = entity.declaration;
      for (const [position, { name, rest }] of scope === undefined ? [] : parameters.entries()) {
        const binding = unit.facts.scopes[scope as number]?.bindings.find((each) => each.name === name);
        if (binding && !rest) locals.set(binding, { entity, position });
      }
    }
    return locals;
  });

  /** Whether what it holds can depend on a function's arguments. */
  isLocal(unit: Unit, binding: Binding): boolean {
    return this.locals(unit).has(binding);
  }

  parameterOf(unit: Unit, binding: Binding): ParameterOf | undefined {
    return this.locals(unit).get(binding);
  }

  /** Calls in tests are left out: what they pass says nothing of the product. */
  of(entity: Entity): PlacedUse[] {
    return this.calls(entity.unit.family).get(entity) ?? [];
  }

  handing({ entity, position }: ParameterOf): PlacedUse[] {
    return (this.handovers(entity.unit.family).get(entity) ?? []).filter((each) => each.position === position);
  }
}

export function argumentFor({ args = [] }: Use, { entity, position }: ParameterOf): Argument | undefined {
  const parameter = entity.declaration.parameters?.[position];
  const positional = args.filter((each) => !each.keyword);
  const given = parameter?.keywordOnly ? undefined : positional[position];
  return args.find((each) => each.keyword === parameter?.name) ?? given;
}
