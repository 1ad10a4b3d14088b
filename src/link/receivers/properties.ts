import type { Expr, Use } from "../../languages/contract/facts.ts";
import { extensionName, extensionPropertyName } from "../../languages/contract/overloading.ts";
import { containerProperty } from "../containers.ts";
import type { Evaluation } from "../evaluation.ts";
import { isEntity } from "../hierarchy.ts";
import { holdersOf } from "../holders.ts";
import type { Unit } from "../program.ts";
import { lookUp } from "../scopes.ts";
import { returnedBy } from "../signatures.ts";
import {
  type Answer,
  answer,
  anyOf,
  isUnknown,
  onEach,
  through,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "../values.ts";
import { isOwn, isStaticView, levelsAt, membersOn, plain } from "./levels.ts";
import { callAt, extensionMatches, functionsIn, type Match } from "./matching.ts";

// What a name that is read or set stands for, in a language with implicit receivers.

type Name = Extract<Expr, { is: "name" }>;
type Member = Extract<Expr, { is: "member" }>;

interface Read {
  answers: Answer[];
  /** The objects that have it as a member of that very name. */
  holders: Answer[];
}

const bare = (name: string): string => name.replace(/(=|\(\))$/, "");

/** What a getter gives, as a mention of the getter. */
function resultOf(linker: Evaluation, { value, rule, mention }: Answer): Answer[] {
  const given = value.is === "function" ? through(returnedBy(linker, value.entity, value.generics), rule) : [];
  return (given.length > 0 ? given : UNKNOWN).map((each) => ({
    ...each,
    mention: mention && { ...mention, callee: undefined },
  }));
}

/** The method that stands for a property in a class of another dialect, or that overrides such a one. */
function accessorOn(linker: Evaluation, unit: Unit, value: Value, written: string): Answer[] {
  if (value.is !== "instance" && value.is !== "super" && !(value.is === "class" && value.entity.declaration.singleton))
    return [];
  const order = linker.hierarchy.order(value.entity);
  const property = holdersOf(order, bare(written), false).find(({ entity }) => entity.unit.rules.receivers);
  for (const name of unit.rules.receivers?.accessorsOf(written) ?? []) {
    const [holder] = holdersOf(order, `${name}()`, false);
    if (!holder || (property && order.indexOf(property.entity) <= order.indexOf(holder.entity))) continue;
    const fits = ({ value: method }: Answer): boolean =>
      method.is === "function" &&
      method.entity.declaration.parameters?.length === Number(written.endsWith("=")) &&
      (!method.entity.unit.rules.receivers || (method.entity.declaration.traits?.includes("override") ?? false));
    const [found] = functionsIn(linker.member(value, `${name}()`, "value")).filter(fits);
    if (found) return resultOf(linker, found);
  }
  return [];
}

function readOn(linker: Evaluation, unit: Unit, receiver: Answer[], written: string): Read | undefined {
  const holders: Answer[] = [];
  const answers = receiver.flatMap((each) => {
    const accessor = accessorOn(linker, unit, each.value, written);
    if (accessor.length > 0) return through(accessor, each.rule);
    const { value } = each;
    const members = membersOn(linker, [each], bare(written));
    const isField = value.is === "super" && holdersOf(linker.hierarchy.order(value.entity), bare(written), false)[0];
    if (members.length > 0 || isField) holders.push(each);
    return isField && members.length === 0 ? linker.member(value, bare(written), "value") : members;
  });
  return answers.length + holders.length > 0 ? { answers, holders } : undefined;
}

function extensionRead(linker: Evaluation, unit: Unit, expr: Name | Member, receiver: Answer[]): Read | undefined {
  const name = bare(expr.name);
  if (!unit.family.names.mayNameSymbol(unit.family.id, name)) return undefined;
  const use: Use = { kind: "reference", target: expr, name, line: 0, column: 0 };
  const found: Match[] = [];
  for (const level of levelsAt(linker, unit, { name, scope: expr.scope ?? -1 })) {
    const offered = functionsIn(level.find(extensionPropertyName));
    const matches = offered.length > 0 ? extensionMatches(callAt(linker, unit, use), offered, receiver) : [];
    const isLongShot = unit.rules.commonMembers.has(name) && level.kind !== "import";
    found.push(...matches.filter(({ isDoubtful }) => !(isDoubtful && isLongShot)));
    if (found.length > 0) break;
  }
  const answers = anyOf(found.map(({ answer }) => resultOf(linker, answer)));
  if (answers.length === 0) return undefined;
  return {
    answers: found.some(({ isDoubtful }) => isDoubtful) ? through(answers, "overloaded") : answers,
    holders: [],
  };
}

function readName(linker: Evaluation, unit: Unit, expr: Name): Read {
  const name = bare(expr.name);
  let mayBeInherited = false;
  for (const level of levelsAt(linker, unit, { ...expr, name })) {
    const { kind, holder = [], outside } = level;
    if (kind === "receiver" && !holder.some(isStaticView)) {
      const read = readOn(linker, unit, holder, expr.name) ?? extensionRead(linker, unit, expr, holder);
      if (read) return read;
      mayBeInherited ||= holder.some(
        ({ value }) => !isOwn(value) || !linker.hierarchy.order(value.entity).every(isEntity),
      );
      continue;
    }
    const answers = level.find(plain);
    if (answers.length > 0) return { answers, holders: kind === "import" ? holder : [] };
    if (outside) return { answers: outside, holders: [] };
  }
  const global = lookUp(linker, unit, { is: "name", name, scope: -1 }, "value");
  return {
    answers: mayBeInherited && isUnknown(global) ? answer({ is: "unknown", why: "unbound" }) : global,
    holders: [],
  };
}

function readMember(linker: Evaluation, unit: Unit, expr: Member): Read {
  const receiver = withoutMentions(linker.evaluate(unit, expr.of));
  const name = bare(expr.name);
  return (
    readOn(linker, unit, receiver, expr.name) ??
    extensionRead(linker, unit, expr, receiver) ?? {
      answers: onEach(
        receiver,
        (value) => containerProperty(value, name, unit.rules) ?? linker.member(value, name, "value"),
      ),
      holders: [],
    }
  );
}

/** What `::name` or an import refers to: the nearest functions of that name, or else what has it as a value. */
function referred(linker: Evaluation, unit: Unit, expr: Name | Member): Answer[] {
  const name = bare(expr.name);
  const receiver = expr.is === "member" ? withoutMentions(linker.evaluate(unit, expr.of)) : [];
  const forms = [(each: string): string => `${each}()`, extensionName, extensionPropertyName];
  const own = functionsIn(forms.flatMap((form) => membersOn(linker, receiver, form(name))));
  if (own.length > 0) return own;
  const read = expr.is === "member" ? readOn(linker, unit, receiver, name) : undefined;
  if (read) return read.answers;
  for (const level of levelsAt(linker, unit, { name, scope: expr.scope ?? -1 })) {
    const found = functionsIn((expr.is === "name" ? forms : forms.slice(1)).flatMap(level.find));
    if (found.length > 0) return expr.is === "name" ? found : through(found, "declared-type");
    if (expr.is === "name" && level.find(plain).length > 0) break;
  }
  return linker.evaluate(unit, { ...expr, name });
}

const read = (linker: Evaluation, unit: Unit, expr: Name | Member): Read =>
  expr.is === "name" ? readName(linker, unit, expr) : readMember(linker, unit, expr);

export const propertyByLevel = (linker: Evaluation, unit: Unit, expr: Name | Member): Answer[] =>
  expr.name.endsWith("()") ? referred(linker, unit, expr) : read(linker, unit, expr).answers;

/** The objects whose field an expression may name. */
export const fieldHoldersOf = (linker: Evaluation, unit: Unit, expr: Name | Member): Answer[] =>
  read(linker, unit, expr).holders;
