import { type Argument, type Binding, type Expr, TRAILING, type Use } from "../../languages/contract/facts.ts";
import { memoize } from "../../model/collections.ts";
import type { Limit } from "../../model/limits.ts";
import type { IndexEntry, Questions } from "../../model/questions.ts";
import { ownSlots } from "../classes/holders.ts";
import { calleesOf, constructorOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { isGuess } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import type { Inputs } from "../program/inputs.ts";
import { type CompilationUnit, type Decl, memberTable } from "../program/unit.ts";
import type { UnitLoader } from "../program/unit-loader.ts";

/** A use, together with the unit that holds it. */
export interface PlacedUse {
  unit: CompilationUnit;
  use: Use;
}

export interface ParameterOf {
  decl: Decl;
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
export function asPlainCall(decl: Decl, use: Use): { decl: Decl; use: Use } {
  const method = decl.unit.decls[decl.declaration.standsFor ?? -1];
  return method && decl.declaration.receiverType && (use.target.is === "member" || decl.unit.rules.receivers)
    ? { decl: method, use: withReceiver(use) }
    : { decl, use };
}

/** A use by its index, and whether its receiver is its first argument. */
type SavedCall = [use: number, isExtension: boolean];
type CallbackUse = [use: number, position: number];

/** An index of the calls of each function: the project's own, and the external calls that take it as a callback. */
export class Callers {
  private readonly calls: (decl: Decl) => IndexEntry<SavedCall>[];
  private readonly bareCalls: (decl: Decl) => IndexEntry<SavedCall>[];
  private readonly interfaces: (family: string, method: string) => IndexEntry<number>[];
  private readonly callbackUses: (decl: Decl) => IndexEntry<CallbackUse>[];

  /** `callbacksOf` gives a family's outside calls that hand a value to the functions that they are given. */
  constructor(
    questions: Questions,
    inputs: Inputs,
    private readonly units: UnitLoader,
    private readonly evaluator: Evaluation,
    private readonly callbacksOf: (family: string) => ReadonlySet<string>,
  ) {
    const byFunction = <T>(
      name: string,
      itemsIn: (unit: CompilationUnit) => [Decl, T][],
      isWanted = (_: string): boolean => true,
    ) => {
      const perFile = questions.saved(`${name}s`, (path) => {
        // What tests pass says nothing of the product.
        const unit = inputs.fileInfo(path)?.test ? undefined : units.at(path);
        return unit ? itemsIn(unit).map(([decl, item]) => [decl.address, item] as const) : [];
      });
      const find = questions.index(name, inputs.paths, perFile).lookUp("of", (found) => found);
      return ({ unit: { family }, address }: Decl) => (isWanted(family.id) ? find(family.id, address) : []);
    };
    const givesArguments = (use: Use): boolean => Boolean(use.args?.length || use.fallback);
    this.calls = byFunction("call", (unit) => this.callsIn(unit, givesArguments));
    this.bareCalls = byFunction("bare call", (unit) => this.callsIn(unit, (use) => !givesArguments(use)));
    const genericInterfaces = questions.saved("generic interfaces", (path) => {
      const unit = units.at(path);
      const all = unit?.rules.structuralInterfaces ? unit.decls : [];
      return all
        .filter(({ declaration }) => declaration.kind === "interface" && declaration.typeParameters?.length)
        .flatMap((decl) => [...memberTable(decl, "members").keys()].map((name) => [name, decl.index] as const));
    });
    this.interfaces = questions
      .index("generic interface", inputs.paths, genericInterfaces)
      .lookUp("with", (found) => found);
    this.callbackUses = byFunction(
      "handover",
      (unit) => this.callbackUsesIn(unit),
      (family) => callbacksOf(family).size > 0,
    );
  }

  private callsIn(unit: CompilationUnit, isWanted: (use: Use) => boolean): [Decl, SavedCall][] {
    const calls: [Decl, SavedCall][] = [];
    for (const [index, use] of unit.facts.uses.entries()) {
      if (!isCall(use) || !isWanted(use)) continue;
      const callees = calleesOf(this.evaluator, unit, use);
      for (const { value, rule } of callees) {
        // The only doubt about a lone extension method is whether an outside type has a namesake.
        if (value.is === "function" && value.decl.declaration.standsFor !== undefined && callees.length === 1) {
          const plain = asPlainCall(value.decl, use);
          calls.push([plain.decl, [index, plain.use !== use]]);
        } else if (!isGuess(rule) && (value.is === "function" || value.is === "class")) {
          const called = value.is === "class" ? constructorOf(this.evaluator, value.decl)?.decl : value.decl;
          if (called) calls.push([called, [index, false]]);
        }
      }
    }
    return calls;
  }

  private callbackUsesIn(unit: CompilationUnit): [Decl, CallbackUse][] {
    const names = this.callbacksOf(unit.family.id);
    return unit.facts.uses.flatMap((use, index) => {
      const position = names.has(use.name) ? 0 : names.has(`${use.name}:2`) ? 1 : undefined;
      if (position === undefined || !isCall(use)) return [];
      const given = (use.args ?? []).flatMap(({ value }) => this.functionsIn(unit, value));
      return [...given, unit.decls[use.block ?? -1] ?? []]
        .flat()
        .map((decl): [Decl, CallbackUse] => [decl, [index, position]]);
    });
  }

  private placed(path: string, index: number, isExtension = false): PlacedUse {
    const unit = this.units.at(path) as CompilationUnit;
    const use = unit.facts.uses[index] as Use;
    return { unit, use: isExtension ? withReceiver(use) : use };
  }

  /** `import("./plugin")` stands for that module's default export. */
  private functionsIn(unit: CompilationUnit, expr: Expr): Decl[] {
    const { evaluator } = this;
    const resolved = evaluator.evaluate(unit, expr.is === "promise" ? expr.of : expr);
    return unwrapModules(evaluator, resolved, "value")
      .flatMap((each) => {
        const name = each.value.is === "module" && unit.rules.defaultExport;
        return name ? evaluator.member(each.value, name, "value") : each;
      })
      .flatMap(({ value }) => (value.is === "function" ? value.decl : []));
  }

  private readonly locals = memoize((unit: CompilationUnit) => {
    const locals = new Map<Binding, ParameterOf | undefined>();
    const isLocal: boolean[] = [];
    for (const [index, { kind, parent, bindings }] of unit.facts.scopes.entries()) {
      isLocal[index] = kind === "function" || (kind === "block" && (parent === undefined || isLocal[parent] === true));
      if (isLocal[index]) for (const binding of bindings) locals.set(binding, undefined);
    }
    for (const decl of unit.decls) {
      const { scope, parameters = [] } = decl.declaration;
      for (const [position, { name, rest }] of scope === undefined ? [] : parameters.entries()) {
        const binding = unit.facts.scopes[scope as number]?.bindings.find((each) => each.name === name);
        if (binding && !rest) locals.set(binding, { decl, position });
      }
    }
    return locals;
  });

  /** Whether what it holds can depend on a function's arguments. */
  isLocal(unit: CompilationUnit, binding: Binding): boolean {
    return this.locals(unit).has(binding);
  }

  parameterOf(unit: CompilationUnit, binding: Binding): ParameterOf | undefined {
    return this.locals(unit).get(binding);
  }

  /** As many calls of a function as a limit allows. */
  of(decl: Decl, limit: Limit): PlacedUse[] {
    return limit.cut(this.calls(decl)).map(({ path, item }) => this.placed(path, ...item));
  }

  /** As `of`, with the calls that pass no argument too, since they still choose the object that a method runs on. */
  all(decl: Decl, limit: Limit): PlacedUse[] {
    return limit
      .cut([...this.calls(decl), ...this.bareCalls(decl)])
      .map(({ path, item }) => this.placed(path, ...item));
  }

  /** Where types fit interfaces implicitly: the generic interfaces with this method that a generic class satisfies. */
  interfacesFitBy(owner: Decl, method: string): Decl[] {
    const { unit, declaration } = owner;
    const count = unit.rules.structuralInterfaces ? declaration.typeParameters?.length : 0;
    return (count ? this.interfaces(unit.family.id, method) : [])
      .flatMap(({ path, item }) => this.units.at(path)?.decls[item] ?? [])
      .filter((each) => each.declaration.typeParameters?.length === count)
      .filter((each) =>
        [...memberTable(each, "members").keys()].every((name) => ownSlots(owner, name, false).length > 0),
      );
  }

  outsideCallsTaking({ decl, position }: ParameterOf): PlacedUse[] {
    return this.callbackUses(decl).flatMap(({ path, item: [use, at] }) =>
      at === position ? this.placed(path, use) : [],
    );
  }
}

export function argumentFor({ args = [] }: Use, { decl, position }: ParameterOf): Argument | undefined {
  const parameter = decl.declaration.parameters?.[position];
  const positional = args.filter((each) => !each.keyword);
  const given = parameter?.keywordOnly ? undefined : positional[position];
  const isLast = parameter === decl.declaration.parameters?.at(-1);
  return args.find(({ keyword }) => keyword === parameter?.name || (isLast && keyword === TRAILING)) ?? given;
}
