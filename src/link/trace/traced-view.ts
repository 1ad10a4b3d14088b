import { type Expr, LONGEST_TEXT, MOST_ITEMS } from "../../languages/contract/facts.ts";
import { mapLazily, unique } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Site, Traced, TracedValues } from "../../model/linked.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { ExternalValue, ResolvedValue, Value } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { type CompilationUnit, type Decl, isVariable } from "../program/unit.ts";
import type { PlacedExpr } from "./trace.ts";
import type { ViewContext } from "./view-context.ts";

const GUESSES = new Set<EdgeRule>(["guessed-path", "name-only", "fits-interface"]);

const TEXT_LENGTH = new Limit(LONGEST_TEXT, "characters in a string");

export function pathsOf({ path, trace }: ExternalValue): string[] {
  const unit = trace?.unboundIn;
  const opened = unit?.context.openedNamespaces ?? [];
  return path ? [path, ...opened.map((namespace) => `${namespace}.${path}`)] : [];
}

function namesIn(unit: CompilationUnit, expr: Expr): string[] {
  if (expr.is === "member") return [...namesIn(unit, expr.of), expr.name];
  if (expr.is === "index") return expr.key.is === "literal" ? [...namesIn(unit, expr.of), String(expr.key.value)] : [];
  if (expr.is === "result") return [unit.facts.uses[expr.use]?.name ?? ""];
  if (expr.is === "in" || expr.is === "dereferenced") return namesIn(unit, expr.of);
  return "name" in expr && expr.name ? [expr.name] : [];
}

/** Implements `Traced`: one resolved value, as a framework rule sees it. */
export class TracedView implements Traced {
  constructor(
    private readonly program: ViewContext,
    private readonly resolved: ResolvedValue,
    private readonly source?: PlacedExpr,
  ) {}

  get writtenAs(): string[] {
    return this.source ? namesIn(this.source.unit, this.source.expr) : [];
  }

  private get written(): Expr | undefined {
    return this.resolved.value.trace?.written?.expr;
  }

  private inner(expr: Expr): TracedValues {
    const written = this.resolved.value.trace?.written;
    return written
      ? this.program.term((by) => by.evaluate(written.unit, expr), written.by, { unit: written.unit, expr })
      : [];
  }

  private codeOf(decl: Decl | undefined): Code | undefined {
    return decl && this.program.code(decl);
  }

  get literal(): Traced["literal"] {
    // A member of a literal, such as its length, is not that literal.
    const isItself = this.resolved.value.is === "external" && this.resolved.value.path === "";
    if (!isItself || this.written?.is !== "literal") return undefined;
    if (this.written.cut) TEXT_LENGTH.report();
    return this.written.value;
  }

  get parts(): TracedValues[] | undefined {
    const isItself = this.resolved.value.is === "external" && this.resolved.value.path === "";
    return isItself && this.written?.is === "template" ? this.written.parts.map((part) => this.inner(part)) : undefined;
  }

  get items(): TracedValues[] | undefined {
    const { written } = this;
    return written?.is === "list" || written?.is === "tuple"
      ? mapLazily(written.items, (item) => this.inner(item))
      : undefined;
  }

  get keptItems(): TracedValues[] | undefined {
    const { written } = this;
    if (written?.is !== "list" && written?.is !== "tuple") return undefined;
    return written.items.slice(0, MOST_ITEMS).map((item) => this.inner(item));
  }

  get spreadItems(): TracedValues | undefined {
    const { written } = this;
    return written?.is === "list"
      ? written.items.flatMap((item) => this.inner(item.is === "element" ? item.of : item))
      : undefined;
  }

  /** An object's own keys, and those of the objects that are spread into it. */
  private keysOf(object: Extract<Value, { is: "object" }>): string[] {
    const by = object.trace?.written?.by ?? this.program.tracer;
    const scopes = new Map([[object.unit.facts.scopes[object.scope], object.unit]]);
    for (const [scope, unit] of scopes)
      for (const { of } of scope?.wildcards ?? [])
        for (const { value } of unwrapModules(by, by.evaluate(unit, of), "value"))
          if (value.is === "object") scopes.set(value.unit.facts.scopes[value.scope], value.unit);
    return unique([...scopes.keys()].flatMap((scope) => scope?.bindings.map(({ name }) => name) ?? []));
  }

  private keyOf(key: Expr): string | undefined {
    return this.inner(key)[0]?.literal?.toString();
  }

  get entries(): Traced["entries"] {
    const { written, resolved } = this;
    if (resolved.value.is === "object") return this.keysOf(resolved.value).map((name) => [name, this.member(name)]);
    if (written?.is !== "map") return undefined;
    return written.keys.flatMap((key, at): NonNullable<Traced["entries"]> => {
      const [name, item] = [this.keyOf(key), written.items[at]];
      return name === undefined || !item ? [] : [[name, this.inner(item)]];
    });
  }

  get pairs(): Traced["pairs"] {
    const { written } = this;
    if (written?.is !== "map") return undefined;
    return written.keys.map((key, at) => [this.inner(key), this.inner(written.items[at] ?? key)]);
  }

  get paths(): string[] {
    return this.resolved.value.is === "external" ? pathsOf(this.resolved.value) : [];
  }

  get missingName(): string | undefined {
    return this.resolved.value.trace?.missingName;
  }

  get code(): Code | undefined {
    const { value } = this.resolved;
    return value.is === "function" || value.is === "class" ? this.program.code(value.decl) : undefined;
  }

  get instanceOf(): Code | undefined {
    const { value } = this.resolved;
    return value.is === "instance" ? this.program.code(value.decl) : undefined;
  }

  get constant(): Code | undefined {
    const named = this.resolved.mention?.named;
    return named && isVariable(named) ? this.program.code(named) : undefined;
  }

  get module(): string | undefined {
    const { value } = this.resolved;
    return value.is === "module" ? value.module.path : undefined;
  }

  get calls(): Site[] {
    return (this.resolved.value.trace?.calls ?? []).map((call) => this.program.site(call));
  }

  get handedBy(): Site | undefined {
    const call = this.resolved.value.trace?.handedBy;
    return call && this.program.site(call);
  }

  get holders(): Code[] {
    return (this.resolved.value.trace?.holders ?? []).map(this.program.code);
  }

  get typeArguments(): TracedValues[] {
    const { value } = this.resolved;
    const own = value.is === "container" ? value.parts : value.is === "instance" ? value.typeArgs : undefined;
    return (own ?? value.trace?.typeArgs ?? []).map((part) => this.program.term(part));
  }

  get parameterOf(): Code | undefined {
    return this.codeOf(this.resolved.value.trace?.parameterOf);
  }

  get spelling(): Traced["spelling"] {
    const { unit, expr } = this.resolved.value.trace?.readAs ?? {};
    return unit && expr && { file: this.program.fileOf(unit.path), names: namesIn(unit, expr) };
  }

  get guessed(): boolean {
    return GUESSES.has(this.resolved.rule);
  }

  member(name: string): TracedValues {
    const { value } = this.resolved;
    if (this.written?.is === "map") {
      const { keys, items } = this.written;
      const item = items[keys.findIndex((key) => this.keyOf(key) === name)];
      return item ? this.inner(item) : [];
    }
    const by = value.trace?.written?.by ?? this.program.tracer;
    if (value.is === "object" && by.slotsIn(value.unit, value.scope, name).length === 0) {
      // It may yet be in a parameter that is spread in.
      const spreads = value.unit.facts.scopes[value.scope]?.wildcards ?? [];
      const spread = this.program.term(() => spreads.flatMap(({ of }) => by.evaluate(value.unit, of)), by);
      return spread.filter((each) => each.parameterOf).flatMap((each) => each.member(name));
    }
    const option = value.is === "external" || value.is === "instance" ? this.calls.at(-1)?.option(name) : undefined;
    if (option?.length) return option;
    const [slot] = value.is === "object" ? by.slotsIn(value.unit, value.scope, name) : [];
    const source = slot?.binding.value && { unit: slot.unit, expr: slot.binding.value };
    const found = this.program.term(() => by.member(value, name, "value"), by, source);
    const { parameterOf } = value.trace ?? {};
    // A property of a parameter depends on the same caller as the parameter does.
    return parameterOf && found.every((each) => each.literal === undefined && !each.parts && !each.code)
      ? [...found, new TracedView(this.program, { value: { is: "unknown", trace: { parameterOf } }, rule: "scope" })]
      : found;
  }
}
