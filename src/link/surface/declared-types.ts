import type { Binding, Expr, Shape, TypeExpr } from "../../languages/contract/facts.ts";
import { preferring } from "../../model/collections.ts";
import { type DeclaredTypes, KEYWORDS } from "../../model/outgoing.ts";
import { ownSlots } from "../classes/holders.ts";
import { constructorOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { signaturesOf } from "../evaluation/signatures.ts";
import { isGuess, type ResolvedValue } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import {
  type CompilationUnit,
  type Decl,
  declOf,
  isFunction,
  isStored,
  isType,
  isVariable,
  ownTable,
} from "../program/unit.ts";

// Another repository's code may reach a member that only the types here reveal. This notes where each declaration
// leads. An alias is a symbol with paths of its own and is never unfolded, so the work grows only with the file.

/** A path that these cut off is not followed, and the report says that a peer's use may be unseen. */
const [MOST_NESTING, MOST_PATHS, MOST_VISITS] = [8, 100, 1000];

const isNamedType = (decl: Decl): boolean => isType(decl) || decl.declaration.kind === "type";

/** Collects the paths of one symbol. */
class PathCollector {
  readonly paths: DeclaredTypes["paths"] = [];
  private nesting = 0;
  private visits = 0;
  /** The type parameters whose bounds are being visited. A bound may name its own parameter. */
  private readonly open = new Set<Binding>();

  constructor(
    private readonly evaluator: Evaluation,
    private readonly owner: Decl,
  ) {}

  private add(steps: string, { id, declaration }: Decl): void {
    if (!id || (id === this.owner.id && steps === "") || this.paths.length >= MOST_PATHS) return;
    // An argument of a class's type is made by the caller, who then names that class.
    if (declaration.kind === "class" && /^\([^()=][^()]*\)$/.test(steps) && isFunction(this.owner)) return;
    if (!this.paths.some((each) => each[1] === id && each[0] === steps)) this.paths.push([steps, id]);
  }

  private nested(visit: () => void): void {
    if (this.nesting >= MOST_NESTING || this.paths.length >= MOST_PATHS || ++this.visits > MOST_VISITS) return;
    this.nesting++;
    visit();
    this.nesting--;
  }

  addDeclaration(bindings?: Binding[]): void {
    const { owner } = this;
    const { unit, declaration } = owner;
    if (bindings) for (const binding of preferring(bindings, ({ type }) => type)) this.binding(unit, binding, "");
    else if (isFunction(owner)) this.signatures(owner, "");
    else if (!isType(owner)) this.result(owner, "");
    else {
      for (const slot of ownSlots(owner, unit.rules.callMember, false)) this.signatures(declOf(slot), "");
      // A decorator or a base may write the constructor, as for a data class.
      const mayGetOne = declaration.kind === "class" && (declaration.decorators || declaration.bases?.length);
      if (mayGetOne && !unit.rules.overloading && !constructorOf(this.evaluator, owner)) this.add(KEYWORDS, owner);
    }
  }

  private signatures(decl: Decl | undefined, steps: string): void {
    for (const each of decl ? signaturesOf(decl) : []) {
      this.result(each, `${steps}()`);
      for (const [position, { name, type, rest }] of (each.declaration.parameters ?? []).entries()) {
        if (!type || rest === "keyword") continue;
        const step = rest ? "(*)" : `(${position} ${name})`;
        this.type(each.unit, rest && type.is === "container" ? (type.args.at(-1) ?? type) : type, steps + step);
      }
    }
  }

  private result({ unit, declaration: { type, returned = [] } }: Decl, steps: string): void {
    if (type) this.type(unit, type, steps);
    else for (const expr of returned) this.expression(unit, expr, steps);
  }

  private binding(unit: CompilationUnit, { type, value }: Binding, steps: string): void {
    if (type) this.type(unit, type, steps);
    else if (value) this.expression(unit, value, steps);
  }

  private expression(unit: CompilationUnit, expr: Expr, steps: string): void {
    if (expr.is === "typed") this.type(unit, expr.type, steps);
    else if (expr.is !== "literal" && expr.is !== "template")
      this.nested(() => this.values(this.evaluator.evaluate(unit, expr), steps));
  }

  private values(resolved: ResolvedValue[], steps: string): void {
    for (const { value, rule } of resolved) {
      if (isGuess(rule) && rule !== "several-bindings") continue;
      if (value.is === "instance" || value.is === "class") this.add(steps, value.decl);
      else if (value.is === "object") this.object(value.unit, value.scope, steps);
      else if (value.is === "function" && value.decl.id) this.add(steps, value.decl);
      else if (value.is === "function") this.nested(() => this.signatures(value.decl, steps));
      else if (value.is === "container")
        this.container(value.shape, value.parts, steps, (part, next) => this.values(part(), next));
    }
  }

  private container<Part>(
    shape: Shape,
    parts: Part[],
    steps: string,
    visit: (part: Part, steps: string) => void,
  ): void {
    const stepTo = (position: number): string =>
      shape === "tuple" ? `[${position}]` : shape === "callback" ? `(${position})` : shape === "promise" ? "" : "[]";
    this.nested(() => {
      for (const [position, part] of parts.entries())
        if (shape !== "map" || position > 0) visit(part, steps + stepTo(position));
    });
  }

  private object(unit: CompilationUnit, scope: number, steps: string): void {
    this.nested(() => {
      for (const binding of unit.facts.scopes[scope]?.bindings ?? []) {
        const member = unit.decls[binding.declaration ?? -1];
        const parent = unit.decls[member?.declaration.listing?.parent ?? -1];
        const next = `${steps}.${binding.name}`;
        if (binding.name === unit.rules.callMember) this.signatures(member, steps);
        else if (!/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(binding.name)) continue;
        else if (parent && isNamedType(parent)) this.add(steps, parent);
        else if (member?.id) this.add(next, member);
        else if (member && isFunction(member)) this.signatures(member, next);
        else this.binding(unit, binding, next);
      }
    });
  }

  private type(unit: CompilationUnit, type: TypeExpr, steps: string): void {
    const visit = (part: TypeExpr, next = steps): void => this.type(unit, part, next);
    if (type.is === "named") this.named(unit, type, steps);
    else if (type.is === "union" || type.is === "intersection") for (const part of type.of) visit(part);
    else if (type.is === "hinted") visit(type.of);
    else if (type.is === "container") this.container(type.shape, type.args, steps, visit);
    else if (type.is === "function") this.nested(() => this.signatures(unit.decls[type.declaration], steps));
    else if (type.is === "object") this.object(unit, type.scope, steps);
    else if (type.is === "type-of") this.expression(unit, type.value, steps);
    else if (type.is === "self") this.ownType(steps);
  }

  private bound(unit: CompilationUnit, parameter: Binding, steps: string): void {
    const { type } = parameter;
    if (!type || this.open.has(parameter)) return;
    this.open.add(parameter);
    this.nested(() => this.type(unit, type, steps));
    this.open.delete(parameter);
  }

  private ownType(steps: string): void {
    const { unit, declaration } = this.owner;
    const parent = unit.decls[declaration.listing?.parent ?? -1];
    if (parent && isType(parent)) this.add(steps, parent);
  }

  private named(unit: CompilationUnit, { name, args = [] }: Extract<TypeExpr, { is: "named" }>, steps: string): void {
    const visit = (part: TypeExpr, next = steps): void => this.type(unit, part, next);
    for (const { value } of unwrapModules(this.evaluator, this.evaluator.evaluate(unit, name, "type"), "type")) {
      if (value.is === "class" || value.is === "type-alias") this.add(steps, value.decl);
      else if (value.is === "type-parameter") this.bound(value.unit, value.binding, steps);
      else {
        const path = value.is === "external" ? value.path : name.is === "name" ? name.name : "";
        const meaning = unit.rules.builtinTypes.get(path);
        if (meaning === "self") this.ownType(steps);
        else if (meaning === "union") for (const arg of args) visit(arg);
        else if (meaning === "first" || meaning === "class") for (const arg of args.slice(0, 1)) visit(arg);
        else if (meaning && meaning !== "unknown" && meaning !== "no-base") this.container(meaning, args, steps, visit);
      }
    }
  }
}

/** The bindings that give fields and variables their types and values, by declaration. Later assignments count too. */
function holdingBindings(unit: CompilationUnit): Map<number, Binding[]> {
  const found = new Map<number, Binding[]>();
  for (const [scope, { bindings }] of unit.facts.scopes.entries())
    for (const binding of bindings) {
      const { declaration, name, type, value } = binding;
      if (declaration === undefined || !(type || value) || found.has(declaration)) continue;
      const namesakes = (ownTable(unit, scope).get(name) ?? []).map((slot) => slot.binding);
      found.set(declaration, [binding, ...namesakes.filter((each) => each.declaration === undefined && !each.alias)]);
    }
  return found;
}

/** A top-level function or variable that is not exported matters only if a path leads to it. */
const isHidden = (decl: Decl): boolean => {
  const { listing } = decl.declaration;
  return !listing?.exported && listing?.parent === undefined && !listing?.qualifier && !isNamedType(decl);
};

export function declaredTypesOf(evaluator: Evaluation, unit: CompilationUnit): DeclaredTypes[] {
  // An include names no member of a header, so no other repository's use can be matched to one.
  if (unit.test || unit.rules.linkage) return [];
  const bindings = holdingBindings(unit);
  const symbols = unit.decls.filter(
    ({ id, declaration: { listing, access } }) => id && !listing?.test && access !== "type",
  );
  const hidden = new Map(symbols.filter(isHidden).map((decl) => [decl.id, decl]));
  const wanted = new Set(symbols.filter((decl) => !isHidden(decl)));
  const found: DeclaredTypes[] = [];
  // The set grows while it is walked.
  for (const decl of wanted) {
    const collector = new PathCollector(evaluator, decl);
    collector.addDeclaration(isVariable(decl) || isStored(decl.declaration) ? bindings.get(decl.index) : undefined);
    if (collector.paths.length > 0) found.push({ symbol: decl.id as string, paths: collector.paths });
    for (const target of collector.paths.flatMap(([, id]) => hidden.get(id) ?? [])) wanted.add(target);
  }
  return found;
}
