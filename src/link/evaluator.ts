import { memoize } from "../model/collections.ts";
import type { Expr, TypeExpr, Use } from "../model/facts.ts";
import { Limit } from "../model/limits.ts";
import { declared, heldBy } from "./bindings.ts";
import { awaited, elementOf, itemOf } from "./containers.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { Hierarchy } from "./hierarchy.ts";
import { injected } from "./injection.ts";
import { containerBehind, hasMember, memberOf } from "./members.ts";
import { imported, unwrapModules } from "./modules.ts";
import { inNamespace, outsideMembers } from "./paths.ts";
import { type Entity, type Family, mergedTable, type Slot, type Unit } from "./program.ts";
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
  UNKNOWN,
  type Value,
  withoutMentions,
} from "./values.ts";

/** Past this many nested steps the answer is "unknown", which keeps long chains off the end of the stack. */
const DEPTH = new Limit(150, "steps through aliases, results and types", "some calls are unresolved");

class FamilyTables {
  readonly wildcardSlots = new Map<object, Map<string, Slot[]>>();
  readonly writtenMembers = memoize(
    (family: Family) =>
      new Set([...family.units.values()].flatMap((unit) => (unit.test ? [] : unit.facts.writtenMembers))),
  );
  readonly ambientNames = memoize((family: Family) => mergedTable(family, (facts) => (facts.ambient ? 0 : undefined)));
  readonly injectables = memoize((family: Family) => mergedTable(family, (facts) => facts.injectables));
}

/** Works out what expressions stand for, against all the files of a program. */
export class Evaluator implements Evaluation {
  readonly hierarchy: Hierarchy;
  private readonly answers = {
    value: new Map<object, Answer[]>(),
    type: new Map<object, Answer[]>(),
    macro: new Map<object, Answer[]>(),
  };
  private readonly running = new Set<object>();
  private depth = 0;

  private readonly tables: FamilyTables;

  /** A second evaluator of one program shares what doesn't depend on how values are read. */
  constructor(sibling?: Evaluator) {
    this.hierarchy = sibling?.hierarchy ?? new Hierarchy((entity) => resolveBases(this, entity));
    this.tables = sibling?.tables ?? new FamilyTables();
  }

  /** Drops the answers so far, which were given without knowing every subclass. */
  forgetAnswers(): void {
    for (const answers of Object.values(this.answers)) answers.clear();
  }

  isWrittenFromOutside(unit: Unit, member: string): boolean {
    return this.tables.writtenMembers(unit.family).has(member);
  }

  guarded(key: object, compute: () => Answer[]): Answer[] {
    if (this.running.has(key) || DEPTH.isPassedBy(this.depth)) return UNKNOWN;
    this.running.add(key);
    this.depth++;
    // A framework rule may fail in here, and the run then goes on.
    try {
      return compute();
    } finally {
      this.depth--;
      this.running.delete(key);
    }
  }

  memoized(key: object, compute: () => Answer[], space: Space = "value"): Answer[] {
    const known = this.answers[space].get(key);
    if (known) return known;
    if (this.running.has(key) || DEPTH.isPassedBy(this.depth)) return UNKNOWN;
    const answers = this.guarded(key, compute);
    this.answers[space].set(key, answers);
    return answers;
  }

  held(slot: Slot, space: Space, generics?: Generics): Answer[] {
    const { binding } = slot;
    const compute = (): Answer[] => heldBy(this, slot, space, generics);
    const dependsOnReceiver = generics && (binding.type || binding.declaration !== undefined);
    return dependsOnReceiver ? this.guarded(binding, compute) : this.memoized(binding, compute, space);
  }

  content(_: Slot, declared: Answer[]): Answer[] {
    return declared;
  }

  slotsIn(unit: Unit, scope: number, name: string): Slot[] {
    const wildcards = unit.facts.scopes[scope]?.wildcards;
    if (!wildcards) return finalSlots(this, unit, scope, name);
    const known = this.tables.wildcardSlots.get(wildcards) ?? new Map<string, Slot[]>();
    this.tables.wildcardSlots.set(wildcards, known);
    if (!known.has(name)) known.set(name, []).set(name, finalSlots(this, unit, scope, name));
    return known.get(name) ?? [];
  }

  member(value: Value, name: string, space: Space): Answer[] {
    return memberOf(this, value, name, space);
  }

  hasMember(value: ClassValue, name: string, space: Space): boolean {
    return hasMember(this, value, name, space);
  }

  instancesOf(unit: Unit, type: TypeExpr, generics?: Generics): Answer[] {
    if (DEPTH.isPassedBy(this.depth)) return UNKNOWN;
    this.depth++;
    try {
      return instancesOf(this, unit, type, generics);
    } finally {
      this.depth--;
    }
  }

  evaluate(unit: Unit, expr: Expr, space: Space = "value"): Answer[] {
    const { rules } = unit.family;
    switch (expr.is) {
      case "name":
        return lookUp(this, unit, expr, space, (name) => this.tables.ambientNames(unit.family).get(name) ?? []);
      case "member":
        return onEach(
          this.evaluate(unit, expr.of, space),
          (value) => outsideMembers(this, unit, value, expr.name) ?? this.member(value, expr.name, space),
        );
      case "in":
        return inNamespace(this, unit, expr);
      case "dereferenced":
        return onEach(this.evaluate(unit, expr.of), (value) =>
          value.is === "instance" && this.hasMember(value, rules.delegateMember ?? "", "value")
            ? UNKNOWN
            : answer(value),
        );
      case "result": {
        const use = unit.facts.uses[expr.use] as Use;
        return this.memoized(use, () => resultOf(this, unit, use));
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
        return onEach(this.evaluate(unit, expr.of), (value) =>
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
      case "expected":
        return this.memoized(expr, () => expectedAt(this, unit, unit.facts.uses[expr.use] as Use, expr.argument));
      case "parameter":
        return parameterOf(this, unit, this.evaluate(unit, expr.of), expr.position);
      case "injected":
        return injected(this, unit, expr, this.tables.injectables(unit.family));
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
    // Indexing a generic class or function only gives it its type arguments.
    if ((value.is === "class" && value.entity.declaration.typeParameters) || value.is === "function")
      return declared(value.entity);
    const { indexMember } = unit.family.rules;
    if (!indexMember || (value.is !== "instance" && value.is !== "object")) return UNKNOWN;
    return onEach(this.member(value, indexMember, "value"), (getter) =>
      getter.is === "function" ? returnedBy(this, getter.entity, getter.generics) : UNKNOWN,
    );
  }
}
