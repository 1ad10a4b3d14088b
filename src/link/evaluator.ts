import type { Expr, TypeExpr, Use } from "../languages/contract/facts.ts";
import { Limit } from "../model/limits.ts";
import { type Barrel, FEW_WILDCARDS, listBarrel } from "./barrels.ts";
import { declared, heldBy } from "./bindings.ts";
import { carriedItem, carriedMember, carrying } from "./carried.ts";
import { selfInClosure } from "./closures.ts";
import { sideWith } from "./companions.ts";
import { awaited, containerProperty, elementOf, itemOf } from "./containers.ts";
import type { Evaluation, Purpose, Space } from "./evaluation.ts";
import { Hierarchy } from "./hierarchy.ts";
import { injected } from "./injection.ts";
import { containerBehind, hasMember, memberOf } from "./members.ts";
import { Cells, currentFrame, type Frame, NamedCells } from "./memo.ts";
import { imported, unwrapModules } from "./modules.ts";
import { inNamespace, withFullName } from "./paths.ts";
import { pointeeOf } from "./pointers.ts";
import { memberAt } from "./probing.ts";
import { type Entity, entityOf, type Slot, type Unit } from "./program.ts";
import { innermostReceiver, narrowed, receiverOfLambda } from "./receivers/lambdas.ts";
import { propertyByLevel } from "./receivers/properties.ts";
import { expectedAt, parameterOf, resultOf } from "./results.ts";
import { finalSlots, lookUp } from "./scopes.ts";
import { returnedBy } from "./signatures.ts";
import { classesOf, instancesOf, resolveBases } from "./types.ts";
import {
  type Answer,
  answer,
  anyOf,
  BUILTIN,
  type ClassValue,
  container,
  type Generics,
  type Lazy,
  lazy,
  onEach,
  stepFromOutside,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "./values.ts";

/** Only the steps that no cell remembers count, so a chain of variables or calls may be of any length. */
const DEPTH = new Limit(150, "nested steps through types and their aliases", "some calls are unresolved");

/** Takes one more nested step in the current frame, unless that is too deep. */
export function deeper(compute: () => Answer[]): Answer[] {
  const frame = currentFrame();
  if (DEPTH.isPassedBy(frame.depth)) return UNKNOWN;
  frame.depth++;
  // A framework rule may fail in here, and the run then goes on.
  try {
    return compute();
  } finally {
    frame.depth--;
  }
}

/** Works out what expressions stand for, against all the files of a program. */
export class Evaluator implements Evaluation {
  readonly hierarchy: Hierarchy;
  private readonly cells: Partial<Record<Purpose, Cells<object, Answer[]>>> = {};
  private wildcardSlots: NamedCells<object, Slot[]> | undefined;
  private barrels: Cells<object, Barrel | undefined> | undefined;
  private guards: Map<object, Frame> | undefined;

  /** Without a hierarchy it finds bases itself, and knows of no subclasses. */
  constructor(hierarchy?: Hierarchy) {
    this.hierarchy = hierarchy ?? new Hierarchy((entity) => resolveBases(this, entity));
  }

  isWrittenFromOutside({ family }: Unit, member: string): boolean {
    return family.names.isWritten(family.id, member);
  }

  guarded(key: object, compute: () => Answer[]): Answer[] {
    this.guards ??= new Map();
    const outer = this.guards.get(key);
    if (outer === currentFrame()) return UNKNOWN;
    this.guards.set(key, currentFrame());
    try {
      return deeper(compute);
    } finally {
      if (outer) this.guards.set(key, outer);
      else this.guards.delete(key);
    }
  }

  memoized(purpose: Purpose, key: object, compute: () => Answer[]): Answer[] {
    this.cells[purpose] ??= new Cells(UNKNOWN);
    return this.cells[purpose].get(key, compute);
  }

  held(slot: Slot, space: Space, generics?: Generics): Answer[] {
    const { binding } = slot;
    const compute = (): Answer[] => heldBy(this, slot, space, generics);
    const dependsOnReceiver = generics && (binding.type || entityOf(slot));
    return dependsOnReceiver ? this.guarded(binding, compute) : this.memoized(space, binding, compute);
  }

  content(_: Slot, declared: Answer[]): Answer[] {
    return declared;
  }

  slotsIn(unit: Unit, scope: number, name: string): Slot[] {
    const wildcards = unit.facts.scopes[scope]?.wildcards;
    if (!wildcards) return finalSlots(this, unit, scope, name);
    this.wildcardSlots ??= new NamedCells([]);
    return this.wildcardSlots.get(wildcards, name, () => finalSlots(this, unit, scope, name));
  }

  barrelAt(unit: Unit, scope: number): Barrel | undefined {
    const wildcards = unit.facts.scopes[scope]?.wildcards;
    if (!wildcards || wildcards.length <= FEW_WILDCARDS) return undefined;
    this.barrels ??= new Cells(undefined);
    return this.barrels.get(wildcards, () => listBarrel(this, unit, scope));
  }

  member(value: Value, name: string, space: Space): Answer[] {
    const holder = value.is === "class" && space === "value" ? sideWith(this, value, name) : value;
    return carriedMember(this, value, name, space) ?? carrying(value, memberOf(this, holder, name, space));
  }

  hasMember(value: ClassValue, name: string, space: Space): boolean {
    return hasMember(this, space === "value" ? sideWith(this, value, name) : value, name, space);
  }

  instancesOf(unit: Unit, type: TypeExpr, generics?: Generics): Answer[] {
    return deeper(() => instancesOf(this, unit, type, generics));
  }

  evaluate(unit: Unit, expr: Expr, space: Space = "value"): Answer[] {
    const { rules } = unit;
    if (rules.receivers && space === "value" && (expr.is === "name" || expr.is === "member"))
      return this.memoized("value", expr, () => propertyByLevel(this, unit, expr));
    switch (expr.is) {
      case "name":
        return lookUp(this, unit, expr, space);
      case "member": {
        const found = onEach(
          this.evaluate(unit, expr.of, space),
          (value) => containerProperty(value, expr.name, rules) ?? memberAt(this, unit, expr, value, space),
        );
        return rules.importsByNaming ? withFullName(unit, expr, found) : found;
      }
      case "in":
        return inNamespace(this, unit, expr);
      case "namespace":
        return answer({ is: "namespace", unit, prefix: expr.prefix });
      case "pointee":
        return onEach(this.evaluate(unit, expr.of), (value) => pointeeOf(this, value, expr.operator, rules));
      case "dereferenced":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          value.is === "instance" && this.hasMember(value, rules.delegateMember ?? "", "value")
            ? UNKNOWN
            : answer(value),
        );
      case "result": {
        const use = unit.facts.uses[expr.use] as Use;
        return this.memoized("result", use, () => resultOf(this, unit, use));
      }
      case "declaration":
        return declared(unit.entities[expr.declaration] as Entity);
      case "import":
        return imported(this, unit, expr, space);
      case "self":
      case "super":
        return onEach(unwrapModules(this, this.evaluate(unit, expr.of), "value"), (value) =>
          this.ownObject(value, expr),
        );
      case "typed":
        return this.instancesOf(unit, expr.type);
      case "element":
        return onEach(
          this.evaluate(unit, expr.of),
          (value) =>
            carriedItem(value) ??
            elementOf((value.is === "instance" && containerBehind(this.hierarchy.order(value.entity))) || value, rules),
        );
      case "turn":
        return this.evaluate(unit, expr.of, space);
      case "awaited":
        return onEach(this.evaluate(unit, expr.of), awaited);
      case "promise":
        return container("promise", () => this.evaluate(unit, expr.of));
      case "widened":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          answer(value.is === "instance" ? { ...value, knowledge: "declared" } : value),
        );
      case "class-of":
        return classesOf(this.evaluate(unit, expr.of));
      case "index":
        return onEach(this.evaluate(unit, expr.of), (value) => this.indexed(unit, value, expr.key));
      case "component":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          value.is === "container"
            ? itemOf(value.shape === "map" ? { ...value, shape: "tuple" } : value, expr.position)
            : this.resultOfMember(value, `component${expr.position + 1}()`),
        );
      case "expected":
        return this.memoized("expected", expr, () =>
          expectedAt(this, unit, unit.facts.uses[expr.use] as Use, expr.argument),
        );
      case "parameter":
        return parameterOf(this, unit, this.evaluate(unit, expr.of), expr.position);
      case "receiver":
        return receiverOfLambda(this, unit, expr.of);
      case "innermost":
        return innermostReceiver(this, unit, expr.scope);
      case "narrowed":
        return narrowed(this, unit, expr.of, expr.type);
      case "injected":
        return injected(this, unit, expr);
      case "rebound":
        return selfInClosure(this, unit, expr);
      case "either":
        return anyOf(expr.of.map((each) => this.evaluate(unit, each, space)));
      case "literal":
        return BUILTIN;
      case "template":
        return expr.maybe ? UNKNOWN : BUILTIN;
      case "list":
        return container("list", this.anyItem(unit, expr.items));
      case "tuple":
        return container("tuple", ...expr.items.map((item) => this.anyItem(unit, [item])));
      case "map":
        return container("map", this.anyItem(unit, expr.keys), this.anyItem(unit, expr.items));
      case "object":
        return answer({ is: "object", unit, scope: expr.scope });
      case "nothing":
        return [];
      case "unknown":
        return UNKNOWN;
    }
  }

  private anyItem(unit: Unit, items: Expr[]): Lazy {
    return lazy(() => {
      const found = this.guarded(items, () => anyOf(items.map((item) => withoutMentions(this.evaluate(unit, item)))));
      return found.length > 0 ? found : UNKNOWN;
    });
  }

  private ownObject(owner: Value, expr: Extract<Expr, { is: "self" | "super" }>): Answer[] {
    if (owner.is === "object") return answer({ ...owner, declared: true });
    if (owner.is === "module") return answer(owner);
    if (owner.is !== "class" && owner.is !== "function") return UNKNOWN;
    const { entity } = owner;
    if (expr.is === "super") return answer({ is: "super", entity, static: expr.static ?? false });
    return answer({ is: expr.static ? "class" : "instance", entity, knowledge: "self" });
  }

  private indexed(unit: Unit, value: Value, key: Expr): Answer[] {
    if (value.is === "container") return itemOf(value, key.is === "literal" ? key.value : undefined);
    const carried = carriedItem(value, key.is === "literal" ? key.value : undefined);
    if (carried) return carried;
    // Indexing a generic class or function only gives it its type arguments.
    if ((value.is === "class" && value.entity.declaration.typeParameters) || value.is === "function")
      return declared(value.entity);
    if (value.is === "external" || value.is === "unknown")
      return stepFromOutside(value, key.is === "literal" && typeof key.value === "number" ? `[${key.value}]` : "[]");
    const { indexMember } = unit.rules;
    if (!indexMember || (value.is !== "instance" && value.is !== "object")) return UNKNOWN;
    return this.resultOfMember(value, indexMember);
  }

  private resultOfMember(value: Value, name: string): Answer[] {
    return onEach(this.member(value, name, "value"), (getter) =>
      getter.is === "function" ? returnedBy(this, getter.entity, getter.generics) : UNKNOWN,
    );
  }
}
