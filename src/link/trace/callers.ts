import { type Argument, type Binding, type Expr, TRAILING, type Use } from "../../languages/contract/facts.ts";
import { memoize } from "../../model/collections.ts";
import type { Limit } from "../../model/limits.ts";
import type { Found, Questions } from "../../model/questions.ts";
import type { Evaluation } from "../evaluation.ts";
import { ownSlots } from "../holders.ts";
import type { Inputs } from "../inputs.ts";
import { unwrapModules } from "../modules.ts";
import { type Entity, entityTable, type Unit } from "../program.ts";
import { calleesOf, constructorOf } from "../results.ts";
import type { Units } from "../units.ts";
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

const plainCalls = new WeakMap<Use, Use>();
const writtenCalls = new WeakMap<Use, Use>();

/** A call on a value, with that value as its first argument. Which implicit receiver it is on is not kept. */
function withReceiver(use: Use): Use {
  const value: Expr = use.target.is === "member" ? use.target.of : { is: "unknown" };
  const plain = plainCalls.get(use) ?? { ...use, args: [{ value }, ...(use.args ?? [])] };
  plainCalls.set(use, plain);
  writtenCalls.set(plain, use);
  return plain;
}

/** The use of the facts that a call was made from. */
export const asWritten = (use: Use): Use => writtenCalls.get(use) ?? use;

/** A call of an extension method on a value, as the call of the method itself that it stands for. */
export function asPlainCall(entity: Entity, use: Use): { entity: Entity; use: Use } {
  const method = entity.unit.entities[entity.declaration.standsFor ?? -1];
  return method && entity.declaration.receiverType && (use.target.is === "member" || entity.unit.rules.receivers)
    ? { entity: method, use: withReceiver(use) }
    : { entity, use };
}

/** A use by its index, and whether its receiver is its first argument. */
type Call = [use: number, isExtension: boolean];
type Handover = [use: number, position: number];

/** Who gives each function its arguments: the project's own calls, and the outside calls that take it as a callback. */
export class Callers {
  private readonly calls: (entity: Entity) => Found<Call>[];
  private readonly bareCalls: (entity: Entity) => Found<Call>[];
  private readonly interfaces: (family: string, method: string) => Found<number>[];
  private readonly handovers: (entity: Entity) => Found<Handover>[];

  /** `callbacksOf` gives a family's outside calls that hand a value to the functions that they are given. */
  constructor(
    questions: Questions,
    inputs: Inputs,
    private readonly units: Units,
    private readonly linker: Evaluation,
    private readonly callbacksOf: (family: string) => ReadonlySet<string>,
  ) {
    const byFunction = <T>(
      name: string,
      itemsIn: (unit: Unit) => [Entity, T][],
      isWanted = (_: string): boolean => true,
    ) => {
      const perFile = questions.saved(`${name}s`, (path) => {
        // What tests pass says nothing of the product.
        const unit = inputs.heading(path)?.test ? undefined : units.at(path);
        return unit ? itemsIn(unit).map(([entity, item]) => [entity.address, item] as const) : [];
      });
      const find = questions.index(name, inputs.paths, perFile).lookUp("of", (found) => found);
      return ({ unit: { family }, address }: Entity) => (isWanted(family.id) ? find(family.id, address) : []);
    };
    const givesArguments = (use: Use): boolean => Boolean(use.args?.length || use.fallback);
    this.calls = byFunction("call", (unit) => this.callsIn(unit, givesArguments));
    this.bareCalls = byFunction("bare call", (unit) => this.callsIn(unit, (use) => !givesArguments(use)));
    const genericInterfaces = questions.saved("generic interfaces", (path) => {
      const unit = units.at(path);
      const all = unit?.rules.structuralInterfaces ? unit.entities : [];
      return all
        .filter(({ declaration }) => declaration.kind === "interface" && declaration.typeParameters?.length)
        .flatMap((entity) => [...entityTable(entity, "members").keys()].map((name) => [name, entity.index] as const));
    });
    this.interfaces = questions
      .index("generic interface", inputs.paths, genericInterfaces)
      .lookUp("with", (found) => found);
    this.handovers = byFunction(
      "handover",
      (unit) => this.handoversIn(unit),
      (family) => callbacksOf(family).size > 0,
    );
  }

  private callsIn(unit: Unit, isWanted: (use: Use) => boolean): [Entity, Call][] {
    const calls: [Entity, Call][] = [];
    for (const [index, use] of unit.facts.uses.entries()) {
      if (!isCall(use) || !isWanted(use)) continue;
      const callees = calleesOf(this.linker, unit, use);
      for (const { value, rule } of callees) {
        // The only doubt about a lone extension method is whether an outside type has a namesake.
        if (value.is === "function" && value.entity.declaration.standsFor !== undefined && callees.length === 1) {
          const plain = asPlainCall(value.entity, use);
          calls.push([plain.entity, [index, plain.use !== use]]);
        } else if (!isGuess(rule) && (value.is === "function" || value.is === "class")) {
          const called = value.is === "class" ? constructorOf(this.linker, value.entity)?.entity : value.entity;
          if (called) calls.push([called, [index, false]]);
        }
      }
    }
    return calls;
  }

  private handoversIn(unit: Unit): [Entity, Handover][] {
    const names = this.callbacksOf(unit.family.id);
    return unit.facts.uses.flatMap((use, index) => {
      const position = names.has(use.name) ? 0 : names.has(`${use.name}:2`) ? 1 : undefined;
      if (position === undefined || !isCall(use)) return [];
      const given = (use.args ?? []).flatMap(({ value }) => this.functionsIn(unit, value));
      return [...given, unit.entities[use.block ?? -1] ?? []]
        .flat()
        .map((entity): [Entity, Handover] => [entity, [index, position]]);
    });
  }

  private placed(path: string, index: number, isExtension = false): PlacedUse {
    const unit = this.units.at(path) as Unit;
    const use = unit.facts.uses[index] as Use;
    return { unit, use: isExtension ? withReceiver(use) : use };
  }

  /** `import("./plugin")` stands for that module's default export. */
  private functionsIn(unit: Unit, expr: Expr): Entity[] {
    const { linker } = this;
    const answers = linker.evaluate(unit, expr.is === "promise" ? expr.of : expr);
    return unwrapModules(linker, answers, "value")
      .flatMap((each) => {
        const name = each.value.is === "module" && unit.rules.defaultExport;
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

  /** As many calls of a function as a limit allows. */
  of(entity: Entity, limit: Limit): PlacedUse[] {
    return limit.cut(this.calls(entity)).map(({ path, item }) => this.placed(path, ...item));
  }

  /** The same with the calls that give no argument, which still choose the object that a method runs on. */
  all(entity: Entity, limit: Limit): PlacedUse[] {
    return limit
      .cut([...this.calls(entity), ...this.bareCalls(entity)])
      .map(({ path, item }) => this.placed(path, ...item));
  }

  /** Where types fit interfaces unasked: the generic ones with a method of some name that a generic class has all methods of. */
  interfacesFitBy(owner: Entity, method: string): Entity[] {
    const { unit, declaration } = owner;
    const count = unit.rules.structuralInterfaces ? declaration.typeParameters?.length : 0;
    return (count ? this.interfaces(unit.family.id, method) : [])
      .flatMap(({ path, item }) => this.units.at(path)?.entities[item] ?? [])
      .filter((each) => each.declaration.typeParameters?.length === count)
      .filter((each) =>
        [...entityTable(each, "members").keys()].every((name) => ownSlots(owner, name, false).length > 0),
      );
  }

  handing({ entity, position }: ParameterOf): PlacedUse[] {
    return this.handovers(entity).flatMap(({ path, item: [use, at] }) =>
      at === position ? this.placed(path, use) : [],
    );
  }
}

export function argumentFor({ args = [] }: Use, { entity, position }: ParameterOf): Argument | undefined {
  const parameter = entity.declaration.parameters?.[position];
  const positional = args.filter((each) => !each.keyword);
  const given = parameter?.keywordOnly ? undefined : positional[position];
  const isLast = parameter === entity.declaration.parameters?.at(-1);
  return args.find(({ keyword }) => keyword === parameter?.name || (isLast && keyword === TRAILING)) ?? given;
}
