import type { Declaration, Expr, Use } from "../../languages/contract/facts.ts";
import type { Overloading } from "../../languages/contract/overloading.ts";
import { holderOf, isAccessible } from "../classes/access.ts";
import { sameSignature } from "../classes/hiding.ts";
import { type Ancestor, isDecl } from "../classes/hierarchy.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { accepts } from "../evaluation/signatures.ts";
import { isUnknown, type ResolvedValue, resolvedTo, UNKNOWN, viaRule } from "../evaluation/values.ts";
import { extensionsInScope, mayInherit } from "../lookup/opened-scopes.ts";
import { asBuilt, isBuiltWith, isLineSwitchedOff, isSwitchedOff } from "../program/build-conditions.ts";
import { type CompilationUnit, type Decl, declOf, memberTable } from "../program/unit.ts";
import {
  beats,
  callAt,
  candidateOf,
  fitsExactly,
  fitsWherever,
  type OverloadCall,
  type OverloadCandidate,
  surelyFits,
} from "./candidates.ts";

/** A call that may mean more overloads than this is left unresolved, since so many edges would say nothing useful. */
export const MOST_CANDIDATES = 3;

/**
 * The class in which a method counts as declared. For an override, that is the class of the original. Undefined if that
 * is external.
 */
function originOf({ evaluator, use }: OverloadCall, method: Decl): Decl | undefined {
  const holder = holderOf(method);
  if (!holder || !method.declaration.traits?.includes("override")) return holder;
  const begins = (ancestor: Ancestor): ancestor is Decl =>
    isDecl(ancestor) &&
    ancestor.declaration.kind === "class" &&
    (memberTable(ancestor, "statics").get(`${use.name}()`) ?? []).some((slot) => {
      const other = declOf(slot)?.declaration;
      return other && !other.traits?.includes("override") && sameSignature(method.declaration, other);
    });
  const order = evaluator.hierarchy.order(holder);
  return order.find(begins) ?? (order.every(isDecl) ? order.findLast(isDecl) : undefined);
}

/** Whether `a` is declared below `b`, in a language where that decides before the arguments do. */
function isNearer(call: OverloadCall, a: OverloadCandidate, b: OverloadCandidate): boolean {
  if (!call.conversions.rules.derivedFirst || call.receiver) return false;
  const [own, other] = [originOf(call, a.decl), originOf(call, b.decl)];
  return own !== undefined && own !== other && (!other || call.evaluator.hierarchy.order(own).includes(other));
}

/** The overloads that a call may mean: by access and arity, then by the argument types that are known. */
export function bestOf(call: OverloadCall, resolved: ResolvedValue[]): OverloadCandidate[] {
  const { evaluator, unit, use } = call;
  const all = resolved.flatMap((each) => candidateOf(call, each) ?? []);
  const accessible = all.filter(({ decl }) => isAccessible(evaluator, unit, use, decl));
  const built = accessible.filter(({ decl }) => !isSwitchedOff(decl) || isLineSwitchedOff(unit, use.line));
  // An extension that no build has stood in for a member that the outside type now has.
  const rivals = built.length > 0 || call.receiver ? built : accessible;
  const displaces = (a: OverloadCandidate, b: OverloadCandidate): boolean =>
    (isNearer(call, a, b) ? fitsWherever(call, a, b) : !isNearer(call, b, a) && beats(call, a, b)) &&
    isBuiltWith(unit, use.line, a.decl);
  return rivals.filter((each) => !rivals.some((other) => other !== each && displaces(other, each)));
}

function resolvedFrom(best: OverloadCandidate[], isDoubtful: boolean): ResolvedValue[] {
  if (best.length > MOST_CANDIDATES) return resolvedTo({ is: "unknown", why: "overloaded" });
  const chosen = best.map((each) => each.callee);
  return isDoubtful || best.length > 1 ? viaRule(chosen, "overloaded") : chosen;
}

/** Whether an external base may have an overload of its own, which the compiler would choose over this one. */
export function mayLoseToUnseen(call: OverloadCall, candidate: OverloadCandidate): boolean {
  const { evaluator, conversions, unit, use } = call;
  const { rules } = conversions;
  if (candidate.decl.declaration.kind === "constructor" || fitsExactly(candidate)) return false;
  if (rules.derivedFirst && surelyFits(candidate) && originOf(call, candidate.decl)) return false;
  const name = `${use.name}()`;
  if (rules.handsDown(rules.rootType, name) && !surelyFits(candidate)) return true;
  const receivers = use.target.is === "member" ? evaluator.evaluate(unit, use.target.of) : [];
  const owners = [holderOf(candidate.decl), ...receivers.map(({ value }) => "decl" in value && value.decl)];
  return owners.some((owner) => owner && mayInherit(evaluator, owner, name, rules) !== false);
}

/** The extension methods that may take a receiver. The nearest scope with one that surely does hides the others. */
function extensionsFor(call: OverloadCall, of: Expr, fallback: Expr): OverloadCandidate[] {
  const { evaluator, conversions, unit } = call;
  const levels = extensionsInScope(evaluator, unit, fallback);
  if (levels.length === 0) return [];
  const receivers = evaluator.evaluate(unit, of);
  const [first] = receivers;
  const isClass = first?.value.is === "class";
  // What has no call in its path is a type or one of its static members.
  const mayBeClass = isClass || (first?.value.is === "external" && !/[.(]/.test(first.value.path));
  const asInstance = receivers.map((each): ResolvedValue => {
    const { value } = each;
    if (value.is === "class") return { ...each, value: { ...value, is: "instance" } };
    return value.is === "external" && mayBeClass
      ? { ...each, value: { ...value, path: `${value.path}()`, typed: true } }
      : each;
  });
  const extending = { ...call, receiver: conversions.typeOf(asInstance) };
  const found: OverloadCandidate[] = [];
  for (const level of levels) {
    const offered = level.filter(
      ({ value }) => "decl" in value && (value.decl.declaration.extendsClass ?? false) === mayBeClass,
    );
    const best = bestOf(extending, offered);
    found.push(...best);
    if (best.some(surelyFits)) break;
  }
  return found;
}

function chosenFor(call: OverloadCall, resolved: ResolvedValue[]): ResolvedValue[] {
  const { evaluator, unit, use } = call;
  const own = bestOf(call, resolved);
  const outside = resolved.filter(({ value }) => value.is !== "function");
  const extensions =
    use.fallback && use.target.is === "member" && !own.some(surelyFits)
      ? extensionsFor(call, use.target.of, use.fallback)
      : [];
  if (own.length > 0) {
    const rivals = own.length + extensions.length > MOST_CANDIDATES ? own : [...own, ...extensions];
    return resolvedFrom(rivals, extensions.length > 0 || own.some((each) => mayLoseToUnseen(call, each)));
  }
  if (extensions.length === 0 || use.target.is !== "member") return outside.length > 0 ? outside : UNKNOWN;
  // An outside type may have a member of its own by that name.
  const isInProject =
    isUnknown(outside) && evaluator.evaluate(unit, use.target.of).every(({ value }) => "decl" in value);
  const isSure = isInProject && extensions.every(({ argumentFits }) => argumentFits.at(-1)?.fit !== "unsure");
  return viaRule(resolvedFrom(extensions, !isSure), "extension");
}

/**
 * The overloads that a call may mean where nearly any argument may convert, as in C++: all that fit in number, less
 * those that another one beats.
 */
function chooseWithLooseConversions(call: OverloadCall, resolved: ResolvedValue[]): ResolvedValue[] {
  const { use } = call;
  const overloads = resolved.flatMap((each) =>
    each.value.is === "function" ? { each, ...each.value.decl.declaration } : [],
  );
  // A macro is an alternative to a function of its name, and not an overload of it.
  const isOverloaded = overloads.length === resolved.length && overloads.every(({ parameterKey }) => parameterKey);
  if (!isOverloaded) return resolved;
  const fitting = overloads.filter((overload) => accepts(overload, use.args));
  const constructs = overloads[0]?.kind === "constructor";
  if (constructs && isCopy(call, resolved)) return UNKNOWN;
  if (fitting.length === 0) return resolved.length === 1 && !constructs ? resolved : UNKNOWN;
  const isReadOnly = ({ traits }: Pick<Declaration, "traits">): boolean => traits?.includes("const") ?? false;
  const losesToTwin = (overload: (typeof fitting)[number]): boolean =>
    use.onReadOnly === !isReadOnly(overload) &&
    fitting.some((twin) => isReadOnly(twin) !== isReadOnly(overload) && sameSignature(twin, overload));
  const left = fitting.filter((overload) => !losesToTwin(overload)).map(({ each }) => each);
  const best = left.length > 1 ? bestOf(call, left).map((candidate) => candidate.callee) : [];
  const chosen = best.length > 0 ? best : left;
  if (chosen.length > MOST_CANDIDATES) return resolvedTo({ is: "unknown", why: "overloaded" });
  return chosen.length > 1 ? viaRule(chosen, "overloaded") : chosen;
}

/** Whether a construction copies an object by a constructor that its class has without declaring it. */
function isCopy(call: OverloadCall, constructors: ResolvedValue[]): boolean {
  const [first] = constructors;
  const made = first?.value.is === "function" ? holderOf(first.value.decl) : undefined;
  const [given] = call.use.args?.length === 1 ? call.given() : [];
  if (!made || given?.is !== "own" || given.value.decl !== made) return false;
  return !constructors.some((each) => candidateOf(call, each)?.argumentFits[0]?.fit === "exact");
}

/**
 * Chooses among overloads. If only one method is known, it is taken as meant even when the call doesn't fit it or may
 * not access it.
 */
function intendedOverloads(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  resolved: ResolvedValue[],
  rules: Overloading,
): ResolvedValue[] {
  if (!(use.fallback || resolved.some(({ value }) => value.is === "function"))) return resolved;
  const call = callAt(evaluator, unit, use);
  if (rules.convertsFreely) return chooseWithLooseConversions(call, resolved);
  const chosen = chosenFor(call, resolved);
  const [sole, ...others] = resolved;
  if (sole?.value.is !== "function" || others.length > 0 || !isUnknown(chosen)) return chosen;
  const { decl } = sole.value;
  // Every object also inherits common members such as `toString` from a root type that is not in the project.
  if (unit.rules.commonMembers.has(use.name)) return chosen;
  return accepts(decl.declaration, use.args) && isAccessible(evaluator, unit, use, decl) ? chosen : resolved;
}

/** What a call means where methods overload. */
export function chooseOverloads(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  resolved: ResolvedValue[],
): ResolvedValue[] {
  const rules = unit.rules.overloading;
  return rules ? asBuilt(unit, use.line, intendedOverloads(evaluator, unit, use, resolved, rules)) : resolved;
}
