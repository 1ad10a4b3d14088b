import type { Expr, TypeExpr, Use } from "../../languages/contract/facts.ts";
import { Limit } from "../../model/limits.ts";
import { sideWith } from "../classes/companions.ts";
import { Hierarchy } from "../classes/hierarchy.ts";
import { containerBehind, hasMember, memberOf } from "../classes/members.ts";
import { memberAt } from "../classes/method-probing.ts";
import { type Barrel, FEW_WILDCARDS, listBarrel } from "../lookup/barrels.ts";
import { imported, unwrapModules } from "../lookup/modules.ts";
import { inNamespace, withFullName } from "../lookup/qualified-names.ts";
import { finalSlots, lookUp } from "../lookup/scopes.ts";
import { type CompilationUnit, type Decl, declOf, type Slot } from "../program/unit.ts";
import { innermostReceiver, narrowed, receiverOfLambda } from "../receivers/lambdas.ts";
import { propertyByLevel } from "../receivers/properties.ts";
import { associatedItem, associatedMember, withAssociatedClass } from "./associated-classes.ts";
import { declared, heldBy } from "./bindings.ts";
import { expectedAt, parameterOf, resultOf } from "./call-results.ts";
import { selfInClosure } from "./closures.ts";
import { awaited, containerProperty, elementOf, itemOf } from "./containers.ts";
import type { Evaluation, MemoKind, Space } from "./evaluation.ts";
import { currentFrame, MemoCells, type MemoFrame, NamedMemoCells } from "./memo.ts";
import { pointeeOf } from "./pointers.ts";
import { returnedBy } from "./signatures.ts";
import { injected } from "./test-fixtures.ts";
import { classesOf, instancesOf, resolveBases } from "./types.ts";
import {
  alternatives,
  anyOf,
  BUILTIN,
  type ClassValue,
  container,
  type Generics,
  isCutOff,
  type Lazy,
  lazy,
  onEach,
  type ResolvedValue,
  resolvedTo,
  stepFromOutside,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "./values.ts";

/** Only steps outside a memo cell count, so a chain of variables or calls may be of any length. */
const DEPTH = new Limit(150, "nested steps through types and their aliases", "some calls are unresolved");

/** Takes one more nested step in the current frame, unless that is too deep. */
export function withDepthLimit(compute: () => ResolvedValue[]): ResolvedValue[] {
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

/** Resolves expressions to abstract values, against all the files of a program. */
export class Evaluator implements Evaluation {
  readonly hierarchy: Hierarchy;
  private readonly cells: Partial<Record<MemoKind, MemoCells<object, ResolvedValue[]>>> = {};
  private wildcardSlots: NamedMemoCells<object, Slot[]> | undefined;
  private barrels: MemoCells<object, Barrel | undefined> | undefined;
  private guards: Map<object, MemoFrame> | undefined;

  /** Without a hierarchy it finds bases itself, and knows of no subclasses. */
  constructor(hierarchy?: Hierarchy) {
    this.hierarchy = hierarchy ?? new Hierarchy((decl) => resolveBases(this, decl));
  }

  isWrittenFromOutside({ family }: CompilationUnit, member: string): boolean {
    return family.names.isWritten(family.id, member);
  }

  guarded(key: object, compute: () => ResolvedValue[]): ResolvedValue[] {
    this.guards ??= new Map();
    const outer = this.guards.get(key);
    if (outer === currentFrame()) return UNKNOWN;
    this.guards.set(key, currentFrame());
    try {
      return withDepthLimit(compute);
    } finally {
      if (outer) this.guards.set(key, outer);
      else this.guards.delete(key);
    }
  }

  memoized(kind: MemoKind, key: object, compute: () => ResolvedValue[]): ResolvedValue[] {
    this.cells[kind] ??= new MemoCells(UNKNOWN);
    return this.cells[kind].get(key, compute);
  }

  held(slot: Slot, space: Space, generics?: Generics): ResolvedValue[] {
    const { binding } = slot;
    const compute = (): ResolvedValue[] => heldBy(this, slot, space, generics);
    const dependsOnReceiver = generics && (binding.type || declOf(slot));
    return dependsOnReceiver ? this.guarded(binding, compute) : this.memoized(space, binding, compute);
  }

  content(_: Slot, declared: ResolvedValue[]): ResolvedValue[] {
    return declared;
  }

  slotsIn(unit: CompilationUnit, scope: number, name: string): Slot[] {
    const wildcards = unit.facts.scopes[scope]?.wildcards;
    if (!wildcards) return finalSlots(this, unit, scope, name);
    this.wildcardSlots ??= new NamedMemoCells([]);
    return this.wildcardSlots.get(wildcards, name, () => finalSlots(this, unit, scope, name));
  }

  barrelAt(unit: CompilationUnit, scope: number): Barrel | undefined {
    const wildcards = unit.facts.scopes[scope]?.wildcards;
    if (!wildcards || wildcards.length <= FEW_WILDCARDS) return undefined;
    this.barrels ??= new MemoCells(undefined);
    return this.barrels.get(wildcards, () => listBarrel(this, unit, scope));
  }

  member(value: Value, name: string, space: Space): ResolvedValue[] {
    const holder = value.is === "class" && space === "value" ? sideWith(this, value, name) : value;
    return (
      associatedMember(this, value, name, space) ?? withAssociatedClass(value, memberOf(this, holder, name, space))
    );
  }

  hasMember(value: ClassValue, name: string, space: Space): boolean {
    return hasMember(this, space === "value" ? sideWith(this, value, name) : value, name, space);
  }

  instancesOf(unit: CompilationUnit, type: TypeExpr, generics?: Generics): ResolvedValue[] {
    return withDepthLimit(() => instancesOf(this, unit, type, generics));
  }

  evaluate(unit: CompilationUnit, expr: Expr, space: Space = "value"): ResolvedValue[] {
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
        return resolvedTo({ is: "namespace", unit, prefix: expr.prefix });
      case "pointee":
        return onEach(this.evaluate(unit, expr.of), (value) => pointeeOf(this, value, expr.operator, rules));
      case "dereferenced":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          value.is === "instance" && this.hasMember(value, rules.delegateMember ?? "", "value")
            ? UNKNOWN
            : resolvedTo(value),
        );
      case "result": {
        const use = unit.facts.uses[expr.use] as Use;
        return this.memoized("result", use, () => resultOf(this, unit, use));
      }
      case "declaration":
        return declared(unit.decls[expr.declaration] as Decl);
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
            associatedItem(value) ??
            elementOf((value.is === "instance" && containerBehind(this.hierarchy.order(value.decl))) || value, rules),
        );
      case "turn":
        return this.evaluate(unit, expr.of, space);
      case "awaited":
        return onEach(this.evaluate(unit, expr.of), awaited);
      case "promise":
        return container("promise", () => this.evaluate(unit, expr.of));
      case "widened":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          resolvedTo(value.is === "instance" ? { ...value, exactness: "declared" } : value),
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
        return anyOf(alternatives(expr.of, (each) => this.evaluate(unit, each, space)));
      case "literal":
        return BUILTIN;
      case "template":
        return expr.maybe ? UNKNOWN : BUILTIN;
      case "list":
        return container("list", this.anyItem(unit, expr.items));
      case "tuple":
        return container(
          "tuple",
          ...expr.items.map((item) => (isCutOff(item) ? this.restOf(unit, expr.items) : this.anyItem(unit, [item]))),
        );
      case "map":
        return container("map", this.anyItem(unit, expr.keys), this.anyItem(unit, expr.items));
      case "object":
        return resolvedTo({ is: "object", unit, scope: expr.scope });
      case "nothing":
        return [];
      case "unknown":
        return UNKNOWN;
    }
  }

  private anyItem(unit: CompilationUnit, items: Expr[]): Lazy {
    return lazy(() => {
      const found = this.guarded(items, () =>
        anyOf(alternatives(items, (item) => withoutMentions(this.evaluate(unit, item)))),
      );
      return found.length > 0 ? found : UNKNOWN;
    });
  }

  /** The items that a long tuple has lost. */
  private restOf(unit: CompilationUnit, items: Expr[]): Lazy {
    const rest = (): ResolvedValue[] => alternatives(items, (item) => this.evaluate(unit, item)).at(-1) ?? [];
    return lazy(() => anyOf([this.guarded(items, rest), UNKNOWN]));
  }

  private ownObject(owner: Value, expr: Extract<Expr, { is: "self" | "super" }>): ResolvedValue[] {
    if (owner.is === "object") return resolvedTo({ ...owner, declared: true });
    if (owner.is === "module") return resolvedTo(owner);
    if (owner.is !== "class" && owner.is !== "function") return UNKNOWN;
    const { decl } = owner;
    if (expr.is === "super") return resolvedTo({ is: "super", decl, static: expr.static ?? false });
    return resolvedTo({ is: expr.static ? "class" : "instance", decl, exactness: "self" });
  }

  private indexed(unit: CompilationUnit, value: Value, key: Expr): ResolvedValue[] {
    if (value.is === "container") return itemOf(value, key.is === "literal" ? key.value : undefined);
    const associated = associatedItem(value, key.is === "literal" ? key.value : undefined);
    if (associated) return associated;
    // Indexing a generic class or function only gives it its type arguments.
    if ((value.is === "class" && value.decl.declaration.typeParameters) || value.is === "function")
      return declared(value.decl);
    if (value.is === "external" || value.is === "unknown")
      return stepFromOutside(value, key.is === "literal" && typeof key.value === "number" ? `[${key.value}]` : "[]");
    const { indexMember } = unit.rules;
    if (!indexMember || (value.is !== "instance" && value.is !== "object")) return UNKNOWN;
    return this.resultOfMember(value, indexMember);
  }

  private resultOfMember(value: Value, name: string): ResolvedValue[] {
    return onEach(this.member(value, name, "value"), (getter) =>
      getter.is === "function" ? returnedBy(this, getter.decl, getter.generics) : UNKNOWN,
    );
  }
}
