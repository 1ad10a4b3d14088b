import type { Use } from "../../languages/contract/facts.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { fieldsNamedBy, fieldsSetBy, type NamedField } from "../classes/fields.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { calleesOf, constructorOf, overloadedConstructors } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { isCertain, type ResolvedValue, weaker } from "../evaluation/values.ts";
import { asTypeIfStaticAccess, calledHolder, methodGroupOrExtension } from "../lookup/member-namespace.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { asBuilt, ruleAsBuilt } from "../program/build-conditions.ts";
import { type Decl, isFunction, isStored, isType } from "../program/unit.ts";
import { heldTargetOf } from "../receivers/calls.ts";
import type { OutsideNames } from "../surface/outside-names.ts";
import { type EdgeTarget, type FileEdges, symbolTarget, targetAt } from "./file-edges.ts";
import { ImpliedImports } from "./implied-imports.ts";
import { symbolsIn } from "./mentions.ts";
import { misfitOf } from "./misfits.ts";
import { targetsWithoutSymbol, textOf } from "./unbound-calls.ts";

const impliesClass = ({ value, mention }: ResolvedValue): boolean =>
  value.is === "super" || (value.is === "class" && !mention);

/** Turns the uses of one file into call and reference edges. */
export class UseLinker {
  private readonly imports: ImpliedImports;

  constructor(
    private readonly evaluator: Evaluation,
    private readonly out: FileEdges,
    private readonly outside: OutsideNames,
  ) {
    this.imports = new ImpliedImports(out);
  }

  add(written: Use): void {
    const use = asTypeIfStaticAccess(this.evaluator, this.out.unit, written);
    if (!use.name && !use.unnamed) return;
    const { family } = this.out.unit;
    if (use.operator && family.names.count(family.id, use.name) === 0) return;
    const isTypeName = use.kind === "type" && use.target.is === "name";
    const { receivers } = this.out.unit.rules;
    const held =
      receivers &&
      use.kind === "call" &&
      heldTargetOf(this.out.unit, use, calleesOf(this.evaluator, this.out.unit, use));
    if (held) this.reference({ ...use, kind: "reference", target: held }, true);
    const fields = isTypeName ? [] : fieldsNamedBy(this.evaluator, this.out.unit, held || use.target);
    if (use.kind === "call" || use.kind === "construct") {
      this.call(use, fields);
      return;
    }
    this.referToFields(use, fields);
    if (
      use.target.is !== "member" ||
      use.target.of.is === "name" ||
      use.kind === "link" ||
      family.names.mayNameSymbol(family.id, use.name) ||
      receivers?.accessorsOf(use.target.name).some((name) => family.names.mayNameSymbol(family.id, name))
    )
      this.reference(use, fields.length > 0);
    else if (this.outside.hasPackages && fields.length === 0)
      this.outside.add(use, this.evaluator.evaluate(this.out.unit, use.target, use.kind === "type" ? "type" : "value"));
  }

  private referToFields(use: Use, fields: NamedField[]): void {
    const targets = fields.map(([field, rule]) =>
      symbolTarget(field, ruleAsBuilt(this.out.unit, use.line, field, rule)),
    );
    if (use.kind !== "link") for (const target of targets) this.edge("reference", use, target);
    if (targets.length === 1) this.link(use, targets[0]);
  }

  private noteIfAbsent(use: Use, resolved: ResolvedValue[]): void {
    const only = resolved[0];
    if (only?.value.is !== "unknown" || !only.value.absent || resolved.length > 1 || !isCertain(only.rule)) return;
    if (use.unparsed) return;
    const { unit } = this.out;
    const { module } = only.value.absent;
    // Macros come from places that no scope shows.
    if (use.target.is === "in" && (use.target.space === "macro" || use.kind === "link")) return;
    // An imported name is missed once, at its import. And to assign a member is to add it.
    if (use.target.is === "name" ? module : use.target.is === "member" && use.target.name === `${use.name}=`) return;
    if (use.target.is === "import" && unit.facts.imports[use.target.import]?.optional) return;
    this.out.absentNames.push({ file: unit.path, line: use.line, name: use.name, module });
  }

  private edge(kind: "call" | "reference", use: Use, found: EdgeTarget): void {
    const target =
      use.unparsed && found.toFile ? targetAt(found.to, found.toFile, weaker(found.rule, "unparsed")) : found;
    const from = this.out.ownerOf(use);
    if (kind === "call" || from !== target.to)
      this.out.add(kind, from, target, { line: use.line, name: use.name || undefined });
  }

  private link(use: Use, target: EdgeTarget | undefined): void {
    // A fixture that runs for every test is named nowhere in the source, so there is nothing to link.
    if (target && !(use.target.is === "injected" && use.target.name === "*"))
      this.out.link({ line: use.line, column: use.column, length: use.name.length }, target);
  }

  private reference(use: Use, isField = false): void {
    const { evaluator } = this;
    const { unit } = this.out;
    const find = (space: "type" | "value"): ResolvedValue[] =>
      asBuilt(unit, use.line, evaluator.evaluate(unit, use.target, space));
    const named = (resolved: ResolvedValue[], space: "type" | "value"): EdgeTarget[] =>
      symbolsIn(unwrapModules(evaluator, resolved, space), "named").map(([decl, rule]) => symbolTarget(decl, rule));
    const space = use.kind === "type" ? "type" : "value";
    let resolved = find(space);
    if (use.fallback && !isField && !resolved.some(({ mention }) => mention))
      resolved = asBuilt(unit, use.line, evaluator.evaluate(unit, use.fallback, space));
    let targets = named(resolved, space);
    if (use.kind === "link" && targets.length === 0) targets = named(find("type"), "type");
    if (targets.length === 0 && !isField) targets = named(methodGroupOrExtension(evaluator, unit, use), space);
    this.outside.add(use, resolved);
    this.imports.addNamed(use, resolved);
    this.imports.addAutoloaded(use, resolved);
    if (targets.length === 0) this.noteIfAbsent(use, resolved);
    if (use.kind !== "link") for (const target of targets) this.edge("reference", use, target);
    this.link(
      use,
      targets.length > 1 ? undefined : (targets[0] ?? (use.kind === "link" ? moduleTarget(resolved) : undefined)),
    );
  }

  private call(use: Use, fields: NamedField[]): void {
    const found = calleesOf(this.evaluator, this.out.unit, use);
    const resolved = found.some(impliesClass) ? found.flatMap((each) => this.withImpliedClass(each)) : found;
    const callees = symbolsIn(resolved, "callee");
    this.outside.add(use, resolved);
    // In a class whose only bases are interfaces, the constructor above is the root type's.
    if (
      use.kind === "construct" &&
      callees.some(([{ declaration }]) => declaration.kind === "interface" && declaration.name !== use.name)
    ) {
      this.out.builtinCalls++;
      return;
    }
    if (callees.length === 0 && this.callHeld(use)) return;
    if (use.operator && callees.length === 0) return;
    const targets: EdgeTarget[] = [];
    for (const [decl, rule] of callees) {
      if (isType(decl)) targets.push(...this.construction(use, decl, rule));
      else targets.push(this.called(use, decl, rule));
    }
    // An alias, a property or an accessor's field on the way is used too, and a change to it reaches this call.
    const named = symbolsIn(resolved, "named");
    for (const [decl, rule] of named)
      if (isStored(decl.declaration) || !callees.some(([callee]) => callee === decl))
        this.edge("reference", use, symbolTarget(decl, rule));

    // What a wrapper makes is a method. Any other field is only read, for the function that it holds.
    const methods = fields.filter(([field]) => isFunction(field));
    targets.push(...methods.map(([method, rule]) => symbolTarget(method, rule)));
    this.referToFields(
      use,
      fields.filter((each) => !methods.includes(each)),
    );
    for (const [field, rule] of fieldsSetBy(this.evaluator, use, resolved))
      this.edge("reference", { ...use, name: field.declaration.name }, symbolTarget(field, rule));

    this.noteIfAbsent(use, resolved);
    if (targets.length === 0 && !use.operator)
      targets.push(...targetsWithoutSymbol(this.evaluator, this.out, use, resolved));
    for (const target of targets) this.edge("call", use, target);
    this.imports.addNamed(use, resolved);
    const [first] = named;
    if (use.operator) return;
    this.link(
      use,
      first && named.length === 1 ? symbolTarget(...first) : targets.length === 1 ? targets[0] : undefined,
    );
  }

  /** Draws a call of what a field or property holds, and says whether it was one. */
  private callHeld(use: Use): boolean {
    const { unit } = this.out;
    const holder = calledHolder(this.evaluator, unit, use);
    if (!holder) return false;
    const [found] = [
      ...fieldsNamedBy(this.evaluator, unit, holder),
      ...symbolsIn(this.evaluator.evaluate(unit, holder), "named").filter(([each]) => !isType(each)),
    ];
    if (!found) return false;
    const [decl, rule] = found;
    const isOwnCode = decl.declaration.kind === "method";
    this.referToFields(use, [found]);
    this.edge(
      "call",
      use,
      isOwnCode
        ? symbolTarget(decl, decl.declaration.traits?.includes("readonly") ? rule : weaker(rule, "held-function"))
        : { to: textOf(holder), scope: "unresolved", certainty: "unresolved", rule: "value-call" },
    );
    return true;
  }

  /** `super(…)` calls the base class, and `cls(…)` its own class or a subclass, without naming either. */
  private withImpliedClass(each: ResolvedValue): ResolvedValue[] {
    if (each.value.is === "class" && !each.mention)
      return [{ ...each, mention: { callee: each.value.decl, rule: weaker(each.rule, "declared-type") } }];
    if (each.value.is !== "super") return [each];
    return this.evaluator.hierarchy.bases(each.value.decl).flatMap(({ base, ancestor, resolved }): ResolvedValue[] => {
      if (base.implemented) return [];
      return [
        isDecl(ancestor)
          ? { ...resolved, mention: { callee: ancestor, rule: weaker(resolved.rule, "super") } }
          : { ...resolved, mention: undefined },
      ];
    });
  }

  /** The call goes to the class's own constructor, or else to the class. The other of the two is referred to. */
  private construction(use: Use, decl: Decl, rule: EdgeRule): EdgeTarget[] {
    const how = rule === "super" ? rule : weaker(rule, "construction");
    if (decl.unit.rules.overloading) {
      const chosen = symbolsIn(overloadedConstructors(this.evaluator, this.out.unit, use, decl), "callee");
      // A construction that is not written out is only a call where it runs a constructor of the project's.
      if (chosen.length === 0) return use.operator ? [] : [symbolTarget(decl, how)];
      this.edge("reference", use, symbolTarget(decl, how));
      // Where annotations generate constructors, a call need not fit the declared one.
      const isAsWritten = decl.unit.rules.receivers && this.out.unit.rules.receivers;
      return chosen.map(([each, choice]) =>
        isAsWritten ? this.called(use, each, weaker(choice, how)) : symbolTarget(each, weaker(choice, how)),
      );
    }
    const found = constructorOf(this.evaluator, decl);
    if (!found?.decl.id) return [symbolTarget(decl, how)];
    const [called, referred] = found.owner === decl ? [found.decl, decl] : [decl, found.decl];
    this.edge("reference", use, this.called(use, referred, how));
    return [this.called(use, called, how)];
  }

  private called(use: Use, decl: Decl, rule: EdgeRule): EdgeTarget {
    const target = symbolTarget(decl, rule);
    const misfit = target.certainty === "certain" && misfitOf(this.evaluator, this.out.unit, use, decl);
    return misfit ? { ...target, ...misfit } : target;
  }
}

function moduleTarget([only, ...others]: ResolvedValue[]): EdgeTarget | undefined {
  if (only?.value.is !== "module" || others.length > 0) return undefined;
  const { path } = only.value.module;
  if (!only.value.family.units.has(path)) return undefined;
  return {
    to: path,
    toFile: path,
    scope: "project",
    certainty: isCertain(only.rule) ? "certain" : "possible",
    rule: "import",
  };
}
