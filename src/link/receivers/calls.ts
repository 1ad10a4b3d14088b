import type { Expr, Use } from "../../languages/contract/facts.ts";
import { extensionName } from "../../languages/contract/overloading.ts";
import type { ReceiverRules } from "../../languages/contract/receivers.ts";
import type { Evaluation, MemberExpr, NameExpr } from "../evaluation/evaluation.ts";
import { accepts } from "../evaluation/signatures.ts";
import {
  BUILTIN,
  isClassValue,
  isUnknown,
  onEach,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  viaRule,
  withoutMentions,
} from "../evaluation/values.ts";
import { mayInherit } from "../lookup/opened-scopes.ts";
import { callAt, type OverloadCall } from "../overloads/candidates.ts";
import { MOST_CANDIDATES } from "../overloads/resolution.ts";
import type { CompilationUnit } from "../program/unit.ts";
import {
  isExternalLambdaReceiver,
  isStaticView,
  levelsAt,
  membersOn,
  plain,
  receiversAt,
  type ScopeLevel,
} from "./levels.ts";
import {
  classesIn,
  constructorMatches,
  extensionMatches,
  functionMatches,
  functionsIn,
  heldMatches,
  type LevelMatch,
  typesOf,
} from "./matching.ts";

const called = (name: string): string => `${name}()`;
const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);
const identityOf = ({ value }: ResolvedValue): unknown => ("decl" in value ? value.decl : value);

/** Gathers what a call may mean, level by level, until something surely takes it. */
class Search {
  private readonly matches: LevelMatch[] = [];
  /** The nearest declarations of the name that do not take the arguments. */
  unfit?: { resolved: ResolvedValue[]; level?: ScopeLevel };
  /** An import takes the name from outside the project. */
  imported?: ResolvedValue[];
  /** A local variable of unknown type has the name. */
  mayBeHeld = false;
  readonly isStandard: boolean;

  constructor(readonly call: OverloadCall) {
    const { commonMembers, isGlobal } = call.unit.rules;
    this.isStandard = commonMembers.has(call.use.name) || isGlobal(call.use.name);
  }

  get isOver(): boolean {
    return this.matches.some(({ isSure }) => isSure);
  }

  add(found: LevelMatch[], rule?: "outside-base"): void {
    for (const match of found) {
      const twin = this.matches.findIndex((each) => identityOf(each.resolved) === identityOf(match.resolved));
      const isDoubtful = match.isDoubtful || (this.imported !== undefined && !match.isSure);
      const kept = {
        ...match,
        isDoubtful,
        resolved: rule ? (viaRule([match.resolved], rule)[0] as ResolvedValue) : match.resolved,
      };
      if (twin < 0) this.matches.push(kept);
      else if (match.isSure) this.matches[twin] = kept;
    }
  }

  /** Functions and constructors rank alike, and before whatever else can be called. */
  addDeclared(find: ScopeLevel["find"], level?: ScopeLevel, rule?: "outside-base"): void {
    const { call } = this;
    const [functions, named] = [functionsIn(find(called)), find(plain)];
    if (functions.length + named.length === 0) return;
    const classes = classesIn(call.evaluator, named);
    const declared = [...functionMatches(call, functions), ...constructorMatches(call, classes)];
    const found = declared.length > 0 ? declared : heldMatches(call, named);
    this.add(found, rule);
    if (level?.kind === "local" && named.length > 0 && isUnknown(named)) this.mayBeHeld = true;
    if (found.length === 0 && functions.length + classes.length > 0)
      this.unfit ??= { resolved: functions.length > 0 ? functions : classes, level };
  }

  addExtensions(site: NameExpr, receiver: ResolvedValue[], rule?: "outside-base"): void {
    const { call } = this;
    for (const level of levelsAt(call.evaluator, call.unit, site)) {
      const offered = functionsIn(level.find(extensionName));
      const found = extensionMatches(call, offered, receiver);
      // Where the standard library has the name too, an extension that only may fit is too unlikely to keep.
      const isPlausible = ({ isSure, isDoubtful }: LevelMatch): boolean =>
        !this.isStandard || isSure || !isDoubtful || level.kind === "import";
      this.add(found.filter(isPlausible), rule);
      if (this.isOver) return;
      if (site.at === undefined) this.imported ??= level.outside;
      const meant = found.length === 0 ? offered.filter((each) => this.mayExtend(each, receiver)) : [];
      if (meant.length > 0) this.unfit ??= { resolved: meant, level };
    }
  }

  /** A receiver may have been tested for a narrower type in a way that was not followed. */
  private mayExtend({ value }: ResolvedValue, receiver: ResolvedValue[]): boolean {
    const { evaluator, conversions } = this.call;
    const declared = value.is === "function" ? value.decl.declaration.receiverType : undefined;
    if (value.is !== "function" || !declared) return false;
    const wanted = conversions.typeOf(evaluator.instancesOf(value.decl.unit, declared));
    const isRelated = (fit: string): boolean => fit === "yes" || fit === "exact";
    return typesOf(this.call, receiver).some(
      (given) =>
        given.is !== "unknown" &&
        (isRelated(conversions.fit(given, wanted)) || isRelated(conversions.fit(wanted, given))),
    );
  }

  get chosen(): ResolvedValue[] | undefined {
    const { matches } = this;
    if (matches.length === 0) return undefined;
    if (matches.length > MOST_CANDIDATES) return resolvedTo({ is: "unknown", why: "overloaded" });
    const resolved = matches.map((each) => each.resolved);
    const isOpen = matches.length > 1 || this.mayBeHeld || matches.some(({ isDoubtful }) => isDoubtful);
    return isOpen ? viaRule(resolved, "overloaded") : resolved;
  }

  /**
   * The declarations that were probably meant, though the call fits none. If only the types differ, they may have been
   * inferred wrongly.
   */
  get meant(): ResolvedValue[] | undefined {
    const { resolved = [] } = this.unfit ?? {};
    if (resolved.length === 0 || this.isStandard || this.imported) return undefined;
    const byCount = resolved.filter(
      ({ value }) => value.is === "function" && accepts(value.decl.declaration, this.call.use.args),
    );
    if (byCount.length === 0) return resolved.length === 1 ? resolved : undefined;
    return byCount.length <= MOST_CANDIDATES ? viaRule(byCount, "overloaded") : undefined;
  }
}

const scopeFunction = (name: string, subject: () => ResolvedValue[]): ResolvedValue[] =>
  resolvedTo({ is: "container-method", name, of: { is: "container", shape: "promise", parts: [subject] } });

const isOutside = ({ value }: ResolvedValue): boolean => value.is === "external" || value.is === "container-method";

const isOutsideClass = ({ value }: ResolvedValue): boolean =>
  value.is === "external" && /\.\p{Lu}[^.]*$/u.test(value.path);

function onReceiver(search: Search, target: MemberExpr, rules: ReceiverRules): ResolvedValue[] {
  const { evaluator, unit, use } = search.call;
  const { name } = use;
  const receiver = withoutMentions(evaluator.evaluate(unit, target.of));
  if (target.name === rules.invokeMember && receiver.some(({ value }) => value.is === "function")) return receiver;
  const { names, id } = unit.family;
  const site: NameExpr = { is: "name", name, scope: target.scope ?? -1 };
  if (
    names.mayNameSymbol(id, name) ||
    names.mayNameField(id, name) ||
    receiver.some(({ value }) => isClassValue(value))
  )
    search.addDeclared((form) => membersOn(evaluator, receiver, form(name)));
  if (!search.isOver && names.mayNameSymbol(id, name)) search.addExtensions(site, receiver);
  const { chosen } = search;
  if (chosen && !(use.operator && chosen.some(({ rule }) => rule === "overloaded"))) return chosen;
  if (rules.scopeFunctions.has(name)) return scopeFunction(name, () => receiver);

  const members = onEach(receiver, (value) => evaluator.member(value, target.name, "value"));
  const outside = members.filter(isOutside);
  const { level } = search.unfit ?? {};
  const isAlone =
    outside.length === 0 && !receiver.some((each) => mayHave(search.call, each)) && !(level && opensOutside(unit));
  const meant = isAlone || level?.kind === "import" ? search.meant : undefined;
  if (meant) return meant;
  if (outside.length > 0) return outside;
  if (search.imported) return search.imported;
  if (search.isStandard && !isUnknown(receiver)) return BUILTIN;
  // What only the subclasses have.
  const supplied = search.unfit ? [] : functionMatches(search.call, functionsIn(members)).map((each) => each.resolved);
  return supplied.length > 0 ? supplied : isUnknown(members) ? members : UNKNOWN;
}

/** Whether a receiver may have a member that no source shows. */
function mayHave({ evaluator, conversions, use }: OverloadCall, { value }: ResolvedValue): boolean {
  return isClassValue(value) ? mayInherit(evaluator, value.decl, called(use.name), conversions.rules) !== false : true;
}

function byName(search: Search, target: NameExpr, rules: ReceiverRules): ResolvedValue[] {
  const { call } = search;
  const { evaluator, unit, use } = call;
  const { name } = use;
  const site: NameExpr = { ...target, name };
  const mayExtend = unit.family.names.mayNameSymbol(unit.family.id, name);
  /** The receivers so far that may have the name from outside. */
  const open: ResolvedValue[] = [];
  /** Those whose static members the file imports. */
  const outsideClasses: ResolvedValue[] = [];
  const doubtAt = ({ kind }: ScopeLevel): "outside-base" | undefined => {
    // A function would not be imported by its name if it were inherited.
    if (kind === "import" || open.length === 0) return undefined;
    // A single word, such as `yield`, may be any library's.
    const isPlausible = kind === "receiver" ? !isCapitalised(name) : !/\p{Lu}/u.test(name);
    const isLikely = search.isStandard || (isPlausible && !open.every(isExternalLambdaReceiver));
    return isLikely ? "outside-base" : undefined;
  };
  for (const level of levelsAt(evaluator, unit, site)) {
    search.addDeclared(level.find, level, doubtAt(level));
    const receiver = level.kind === "receiver" && !level.holder?.some(isStaticView) ? level.holder : undefined;
    if (receiver && mayExtend && !search.isOver) search.addExtensions(site, receiver);
    search.imported ??= level.outside;
    if (search.isOver || (level.outside && !search.chosen)) break;
    if (level.kind === "package") outsideClasses.push(...(level.holder?.filter(isOutsideClass) ?? []));
    open.push(...(receiver?.filter((each) => mayHave(call, each)) ?? []));
  }
  const found = search.chosen ?? search.imported;
  if (found) return found;
  if (search.mayBeHeld && !search.isStandard) return UNKNOWN;
  const first = use.args?.[0];
  if (rules.takesSubject.has(name) && first)
    return scopeFunction(name, () => withoutMentions(evaluator.evaluate(unit, first.value)));
  if (rules.scopeFunctions.has(name))
    return scopeFunction(name, () => receiversAt(evaluator, unit, site.scope).next().value ?? UNKNOWN);

  const isImported = search.unfit?.level?.kind === "import";
  const isAlone = (open.length === 0 || isCapitalised(name)) && !opensOutside(unit);
  const meant = isImported || isAlone ? search.meant : undefined;
  if (meant) return meant;
  const inherited = unit.rules.isGlobal(name) || isCapitalised(name) ? [] : [...open, ...outsideClasses];
  for (const { value } of inherited) {
    const outside = evaluator.member(value, target.name, "value").filter(isOutside);
    if (outside.length > 0) return viaRule(outside, "outside-base");
  }
  const unbound = evaluator.evaluate(unit, { is: "name", name, scope: -1 });
  if (!isUnknown(unbound)) return unbound;
  if (search.isStandard) return BUILTIN;
  return inherited.length > 0 || search.unfit ? resolvedTo({ is: "unknown", why: "unbound" }) : unbound;
}

/** Whether a file imports all of some outside package. */
const opensOutside = ({ facts, resolutions }: CompilationUnit): boolean =>
  facts.imports.some(({ form }, index) => form === "all" && resolutions[index]?.scope === "external");

/** What a call means, in a language with implicit receivers. */
export function calleesByLevel(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  rules: ReceiverRules,
): ResolvedValue[] {
  const { target } = use;
  if (use.kind === "construct") {
    // A class's head does not always say which of its supertypes is the class.
    const types = target.is === "either" ? target.of : [target];
    const all = types.flatMap((each) => evaluator.evaluate(unit, each, "type"));
    const classes = classesIn(evaluator, all).filter(
      ({ value }) => value.is !== "class" || value.decl.declaration.kind !== "interface",
    );
    return classes.length > 0 ? classes : all.filter(({ mention }) => !mention).slice(0, 1);
  }
  const search = new Search(callAt(evaluator, unit, use));
  if (target.is === "member") return onReceiver(search, target, rules);
  if (target.is === "name") return byName(search, target, rules);
  search.add(heldMatches(search.call, withoutMentions(evaluator.evaluate(unit, target))));
  return search.chosen ?? UNKNOWN;
}

/** The variable, property or object that a call takes its function from, if it is such a call. */
export function heldTargetOf(
  unit: CompilationUnit,
  { kind, target, name }: Use,
  callees: ResolvedValue[],
): Expr | undefined {
  if (kind !== "call" || (target.is !== "name" && target.is !== "member")) return undefined;
  const invoke = unit.rules.receivers?.invokeMember;
  const isHeld = ({ value }: ResolvedValue): boolean =>
    value.is === "function" && target.name !== invoke && ["()", invoke].includes(called(value.decl.declaration.name));
  return callees.some(isHeld) ? { ...target, name } : undefined;
}
