import type { Use } from "../../languages/contract/facts.ts";
import { extensionName, extensionPropertyName } from "../../languages/contract/overloading.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { holdersOf } from "../classes/holders.ts";
import { containerProperty } from "../evaluation/containers.ts";
import type { Evaluation, MemberExpr, NameExpr } from "../evaluation/evaluation.ts";
import { returnedBy } from "../evaluation/signatures.ts";
import {
  anyOf,
  isClassValue,
  isUnknown,
  onEach,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
  viaRule,
  withoutMentions,
} from "../evaluation/values.ts";
import { lookUp } from "../lookup/scopes.ts";
import { callAt } from "../overloads/candidates.ts";
import type { CompilationUnit } from "../program/unit.ts";
import { isStaticView, levelsAt, membersOn, plain } from "./levels.ts";
import { extensionMatches, functionsIn, type LevelMatch } from "./matching.ts";

// What a name that is read or set stands for, in a language with implicit receivers.

interface Read {
  resolved: ResolvedValue[];
  /** The objects that have it as a member of that very name. */
  holders: ResolvedValue[];
}

const bare = (name: string): string => name.replace(/(=|\(\))$/, "");

/** What a getter gives, as a mention of the getter. */
function resultOf(evaluator: Evaluation, { value, rule, mention }: ResolvedValue): ResolvedValue[] {
  const given = value.is === "function" ? viaRule(returnedBy(evaluator, value.decl, value.generics), rule) : [];
  return (given.length > 0 ? given : UNKNOWN).map((each) => ({
    ...each,
    mention: mention && { ...mention, callee: undefined },
  }));
}

/** The method that stands for a property in a class of another dialect, or that overrides such a one. */
function accessorOn(evaluator: Evaluation, unit: CompilationUnit, value: Value, written: string): ResolvedValue[] {
  if (value.is !== "instance" && value.is !== "super" && !(value.is === "class" && value.decl.declaration.singleton))
    return [];
  const order = evaluator.hierarchy.order(value.decl);
  const property = holdersOf(order, bare(written), false).find(({ decl }) => decl.unit.rules.receivers);
  for (const name of unit.rules.receivers?.accessorsOf(written) ?? []) {
    const [holder] = holdersOf(order, `${name}()`, false);
    if (!holder || (property && order.indexOf(property.decl) <= order.indexOf(holder.decl))) continue;
    const fits = ({ value: method }: ResolvedValue): boolean =>
      method.is === "function" &&
      method.decl.declaration.parameters?.length === Number(written.endsWith("=")) &&
      (!method.decl.unit.rules.receivers || (method.decl.declaration.traits?.includes("override") ?? false));
    const [found] = functionsIn(evaluator.member(value, `${name}()`, "value")).filter(fits);
    if (found) return resultOf(evaluator, found);
  }
  return [];
}

function readOn(
  evaluator: Evaluation,
  unit: CompilationUnit,
  receiver: ResolvedValue[],
  written: string,
): Read | undefined {
  const holders: ResolvedValue[] = [];
  const resolved = receiver.flatMap((each) => {
    const accessor = accessorOn(evaluator, unit, each.value, written);
    if (accessor.length > 0) return viaRule(accessor, each.rule);
    const { value } = each;
    const members = membersOn(evaluator, [each], bare(written));
    const isField = value.is === "super" && holdersOf(evaluator.hierarchy.order(value.decl), bare(written), false)[0];
    if (members.length > 0 || isField) holders.push(each);
    return isField && members.length === 0 ? evaluator.member(value, bare(written), "value") : members;
  });
  return resolved.length + holders.length > 0 ? { resolved, holders } : undefined;
}

function extensionRead(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: NameExpr | MemberExpr,
  receiver: ResolvedValue[],
): Read | undefined {
  const name = bare(expr.name);
  if (!unit.family.names.mayNameSymbol(unit.family.id, name)) return undefined;
  const use: Use = { kind: "reference", target: expr, name, line: 0, column: 0 };
  const found: LevelMatch[] = [];
  for (const level of levelsAt(evaluator, unit, { name, scope: expr.scope ?? -1 })) {
    const offered = functionsIn(level.find(extensionPropertyName));
    const matches = offered.length > 0 ? extensionMatches(callAt(evaluator, unit, use), offered, receiver) : [];
    const isLongShot = unit.rules.commonMembers.has(name) && level.kind !== "import";
    found.push(...matches.filter(({ isDoubtful }) => !(isDoubtful && isLongShot)));
    if (found.length > 0) break;
  }
  const resolved = anyOf(found.map((match) => resultOf(evaluator, match.resolved)));
  if (resolved.length === 0) return undefined;
  return {
    resolved: found.some(({ isDoubtful }) => isDoubtful) ? viaRule(resolved, "overloaded") : resolved,
    holders: [],
  };
}

function readName(evaluator: Evaluation, unit: CompilationUnit, expr: NameExpr): Read {
  const name = bare(expr.name);
  let mayBeInherited = false;
  for (const level of levelsAt(evaluator, unit, { ...expr, name })) {
    const { kind, holder = [], outside } = level;
    if (kind === "receiver" && !holder.some(isStaticView)) {
      const read = readOn(evaluator, unit, holder, expr.name) ?? extensionRead(evaluator, unit, expr, holder);
      if (read) return read;
      mayBeInherited ||= holder.some(
        ({ value }) => !isClassValue(value) || !evaluator.hierarchy.order(value.decl).every(isDecl),
      );
      continue;
    }
    const resolved = level.find(plain);
    if (resolved.length > 0) return { resolved, holders: kind === "import" ? holder : [] };
    if (outside) return { resolved: outside, holders: [] };
  }
  const global = lookUp(evaluator, unit, { is: "name", name, scope: -1 }, "value");
  return {
    resolved: mayBeInherited && isUnknown(global) ? resolvedTo({ is: "unknown", why: "unbound" }) : global,
    holders: [],
  };
}

function readMember(evaluator: Evaluation, unit: CompilationUnit, expr: MemberExpr): Read {
  const receiver = withoutMentions(evaluator.evaluate(unit, expr.of));
  const name = bare(expr.name);
  return (
    readOn(evaluator, unit, receiver, expr.name) ??
    extensionRead(evaluator, unit, expr, receiver) ?? {
      resolved: onEach(
        receiver,
        (value) => containerProperty(value, name, unit.rules) ?? evaluator.member(value, name, "value"),
      ),
      holders: [],
    }
  );
}

/** What `::name` or an import refers to: the nearest functions of that name, or else what has it as a value. */
function referred(evaluator: Evaluation, unit: CompilationUnit, expr: NameExpr | MemberExpr): ResolvedValue[] {
  const name = bare(expr.name);
  const receiver = expr.is === "member" ? withoutMentions(evaluator.evaluate(unit, expr.of)) : [];
  const forms = [(each: string): string => `${each}()`, extensionName, extensionPropertyName];
  const own = functionsIn(forms.flatMap((form) => membersOn(evaluator, receiver, form(name))));
  if (own.length > 0) return own;
  const read = expr.is === "member" ? readOn(evaluator, unit, receiver, name) : undefined;
  if (read) return read.resolved;
  for (const level of levelsAt(evaluator, unit, { name, scope: expr.scope ?? -1 })) {
    const found = functionsIn((expr.is === "name" ? forms : forms.slice(1)).flatMap(level.find));
    if (found.length > 0) return expr.is === "name" ? found : viaRule(found, "declared-type");
    if (expr.is === "name" && level.find(plain).length > 0) break;
  }
  return evaluator.evaluate(unit, { ...expr, name });
}

const read = (evaluator: Evaluation, unit: CompilationUnit, expr: NameExpr | MemberExpr): Read =>
  expr.is === "name" ? readName(evaluator, unit, expr) : readMember(evaluator, unit, expr);

export const propertyByLevel = (
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: NameExpr | MemberExpr,
): ResolvedValue[] =>
  expr.name.endsWith("()") ? referred(evaluator, unit, expr) : read(evaluator, unit, expr).resolved;

/** The objects whose field an expression may name. */
export const fieldHoldersOf = (
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: NameExpr | MemberExpr,
): ResolvedValue[] => read(evaluator, unit, expr).holders;
