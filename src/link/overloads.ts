import type { Declaration, Expr, Use } from "../languages/contract/facts.ts";
import type { Overloading } from "../languages/contract/overloading.ts";
import { once } from "../model/collections.ts";
import { holderOf, isAccessible } from "./access.ts";
import { asBuilt, isBuiltWith, isLineSwitchedOff, isSwitchedOff } from "./builds.ts";
import { beats, type Call, type Candidate, candidateOf, fitsExactly, fitsWherever, surelyFits } from "./candidates.ts";
import { Conversions } from "./conversions.ts";
import type { Evaluation } from "./evaluation.ts";
import { sameSignature } from "./hiding.ts";
import { type Ancestor, isEntity } from "./hierarchy.ts";
import { extensionsInScope, mayInherit } from "./opened.ts";
import { type Entity, entityOf, entityTable, type Unit } from "./program.ts";
import { accepts } from "./signatures.ts";
import { argumentType } from "./static-types.ts";
import { type Answer, answer, isUnknown, through, UNKNOWN } from "./values.ts";

/** As with a name alone, more candidates than this say nothing. */
const MOST_CANDIDATES = 3;

/** The class in which a method counts as declared: an override counts where the method began, perhaps outside. */
function originOf({ linker, use }: Call, method: Entity): Entity | undefined {
  const holder = holderOf(method);
  if (!holder || !method.declaration.traits?.includes("override")) return holder;
  const begins = (ancestor: Ancestor): ancestor is Entity =>
    isEntity(ancestor) &&
    ancestor.declaration.kind === "class" &&
    (entityTable(ancestor, "statics").get(`${use.name}()`) ?? []).some((slot) => {
      const other = entityOf(slot)?.declaration;
      return other && !other.traits?.includes("override") && sameSignature(method.declaration, other);
    });
  const order = linker.hierarchy.order(holder);
  return order.find(begins) ?? (order.every(isEntity) ? order.findLast(isEntity) : undefined);
}

/** Whether `a` is declared below `b`, in a language where that decides before the arguments do. */
function isNearer(call: Call, a: Candidate, b: Candidate): boolean {
  if (!call.conversions.rules.derivedFirst || call.receiver) return false;
  const [own, other] = [originOf(call, a.entity), originOf(call, b.entity)];
  return own !== undefined && own !== other && (!other || call.linker.hierarchy.order(own).includes(other));
}

/** The overloads that a call may mean: by access and arity, then by the argument types that are known. */
export function bestOf(call: Call, answers: Answer[]): Candidate[] {
  const { linker, unit, use } = call;
  const all = answers.flatMap((each) => candidateOf(call, each) ?? []);
  const accessible = all.filter(({ entity }) => isAccessible(linker, unit, use, entity));
  const built = accessible.filter(({ entity }) => !isSwitchedOff(entity) || isLineSwitchedOff(unit, use.line));
  // An extension that no build has stood in for a member that the outside type now has.
  const rivals = built.length > 0 || call.receiver ? built : accessible;
  const displaces = (a: Candidate, b: Candidate): boolean =>
    (isNearer(call, a, b) ? fitsWherever(call, a, b) : !isNearer(call, b, a) && beats(call, a, b)) &&
    isBuiltWith(unit, use.line, a.entity);
  return rivals.filter((each) => !rivals.some((other) => other !== each && displaces(other, each)));
}

function answersFrom(best: Candidate[], isDoubtful: boolean): Answer[] {
  if (best.length > MOST_CANDIDATES) return answer({ is: "unknown", why: "overloaded" });
  const chosen = best.map((each) => each.answer);
  return isDoubtful || best.length > 1 ? through(chosen, "overloaded") : chosen;
}

/** Whether a base that is out of sight may have an overload of its own, which would be taken over this one. */
export function mayLoseToUnseen(call: Call, candidate: Candidate): boolean {
  const { linker, conversions, unit, use } = call;
  const { rules } = conversions;
  if (candidate.entity.declaration.kind === "constructor" || fitsExactly(candidate)) return false;
  if (rules.derivedFirst && surelyFits(candidate) && originOf(call, candidate.entity)) return false;
  const name = `${use.name}()`;
  if (rules.handsDown(rules.rootType, name) && !surelyFits(candidate)) return true;
  const receivers = use.target.is === "member" ? linker.evaluate(unit, use.target.of) : [];
  const owners = [holderOf(candidate.entity), ...receivers.map(({ value }) => "entity" in value && value.entity)];
  return owners.some((owner) => owner && mayInherit(linker, owner, name, rules) !== false);
}

/** The extension methods that may take a receiver. The nearest scope with one that surely does hides the others. */
function extensionsFor(call: Call, of: Expr, fallback: Expr): Candidate[] {
  const { linker, conversions, unit } = call;
  const levels = extensionsInScope(linker, unit, fallback);
  if (levels.length === 0) return [];
  const receivers = linker.evaluate(unit, of);
  const [first] = receivers;
  const isClass = first?.value.is === "class";
  // What has no call in its path is a type or one of its static members.
  const mayBeClass = isClass || (first?.value.is === "external" && !/[.(]/.test(first.value.path));
  const asInstance = receivers.map((each): Answer => {
    const { value } = each;
    if (value.is === "class") return { ...each, value: { ...value, is: "instance" } };
    return value.is === "external" && mayBeClass
      ? { ...each, value: { ...value, path: `${value.path}()`, typed: true } }
      : each;
  });
  const extending = { ...call, receiver: conversions.typeOf(asInstance) };
  const found: Candidate[] = [];
  for (const level of levels) {
    const offered = level.filter(
      ({ value }) => "entity" in value && (value.entity.declaration.extendsClass ?? false) === mayBeClass,
    );
    const best = bestOf(extending, offered);
    found.push(...best);
    if (best.some(surelyFits)) break;
  }
  return found;
}

function chosenFor(call: Call, answers: Answer[]): Answer[] {
  const { linker, unit, use } = call;
  const own = bestOf(call, answers);
  const outside = answers.filter(({ value }) => value.is !== "function");
  const extensions =
    use.fallback && use.target.is === "member" && !own.some(surelyFits)
      ? extensionsFor(call, use.target.of, use.fallback)
      : [];
  if (own.length > 0) {
    const rivals = own.length + extensions.length > MOST_CANDIDATES ? own : [...own, ...extensions];
    return answersFrom(rivals, extensions.length > 0 || own.some((each) => mayLoseToUnseen(call, each)));
  }
  if (extensions.length === 0 || use.target.is !== "member") return outside.length > 0 ? outside : UNKNOWN;
  // An outside type may have a member of its own by that name.
  const isInSight = isUnknown(outside) && linker.evaluate(unit, use.target.of).every(({ value }) => "entity" in value);
  const isSure = isInSight && extensions.every(({ places }) => places.at(-1)?.fit !== "unsure");
  return through(answersFrom(extensions, !isSure), "extension");
}

/** The overloads that a call may mean where nearly any argument may convert: all that take so many, less the beaten. */
function chosenFreely(call: Call, answers: Answer[]): Answer[] {
  const { use } = call;
  const overloads = answers.flatMap((each) =>
    each.value.is === "function" ? { each, ...each.value.entity.declaration } : [],
  );
  // A macro is no overload of its namesake, but a rival.
  const isOverloaded = overloads.length === answers.length && overloads.every(({ parameterKey }) => parameterKey);
  if (!isOverloaded) return answers;
  const fitting = overloads.filter((overload) => accepts(overload, use.args));
  const constructs = overloads[0]?.kind === "constructor";
  if (constructs && isCopy(call, answers)) return UNKNOWN;
  if (fitting.length === 0) return answers.length === 1 && !constructs ? answers : UNKNOWN;
  const isReadOnly = ({ traits }: Pick<Declaration, "traits">): boolean => traits?.includes("const") ?? false;
  const losesToTwin = (overload: (typeof fitting)[number]): boolean =>
    use.onReadOnly === !isReadOnly(overload) &&
    fitting.some((twin) => isReadOnly(twin) !== isReadOnly(overload) && sameSignature(twin, overload));
  const left = fitting.filter((overload) => !losesToTwin(overload)).map(({ each }) => each);
  const best = left.length > 1 ? bestOf(call, left).map((candidate) => candidate.answer) : [];
  const chosen = best.length > 0 ? best : left;
  if (chosen.length > MOST_CANDIDATES) return answer({ is: "unknown", why: "overloaded" });
  return chosen.length > 1 ? through(chosen, "overloaded") : chosen;
}

/** Whether a construction copies an object by a constructor that its class has without declaring it. */
function isCopy(call: Call, constructors: Answer[]): boolean {
  const [first] = constructors;
  const made = first?.value.is === "function" ? holderOf(first.value.entity) : undefined;
  const [given] = call.use.args?.length === 1 ? call.given() : [];
  if (!made || given?.is !== "own" || given.value.entity !== made) return false;
  return !constructors.some((each) => candidateOf(call, each)?.places[0]?.fit === "exact");
}

/** A method that is the only one in sight is meant even when the call may not use it, or doesn't fit it. */
function meantBy(linker: Evaluation, unit: Unit, use: Use, answers: Answer[], rules: Overloading): Answer[] {
  if (!(use.fallback || answers.some(({ value }) => value.is === "function"))) return answers;
  const conversions = new Conversions(linker, rules);
  const given = once(() => (use.args ?? []).map(({ value }) => argumentType(linker, unit, value, rules)));
  const call: Call = { linker, conversions, unit, use, given };
  if (rules.convertsFreely) return chosenFreely(call, answers);
  const chosen = chosenFor(call, answers);
  const [sole, ...others] = answers;
  if (sole?.value.is !== "function" || others.length > 0 || !isUnknown(chosen)) return chosen;
  const { entity } = sole.value;
  // Every object has the everyday members too, from a root type that is out of sight.
  if (unit.rules.commonMembers.has(use.name)) return chosen;
  return accepts(entity.declaration, use.args) && isAccessible(linker, unit, use, entity) ? chosen : answers;
}

/** What a call means where methods overload. */
export function chooseOverloads(linker: Evaluation, unit: Unit, use: Use, answers: Answer[]): Answer[] {
  const rules = unit.rules.overloading;
  return rules ? asBuilt(unit, use.line, meantBy(linker, unit, use, answers, rules)) : answers;
}
