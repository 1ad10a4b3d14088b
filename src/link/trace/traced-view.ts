import { type Expr, LONGEST_TEXT, MOST_ITEMS } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Site, Term, Traced } from "../../model/linked.ts";
import type { Rule } from "../../model/rules.ts";
import { unwrapModules } from "../modules.ts";
import { type Entity, isVariable, type Unit } from "../program.ts";
import type { Answer, ExternalValue, Value } from "../values.ts";
import type { PlacedExpr } from "./trace.ts";
import type { Viewer } from "./viewer.ts";

const GUESSES = new Set<Rule>(["guessed-path", "name-only", "fits-interface"]);

const TEXT_LENGTH = new Limit(LONGEST_TEXT, "characters in a string");

export function pathsOf({ path, trace }: ExternalValue): string[] {
  const unit = trace?.unboundIn;
  const opened = unit?.placement.openedNamespaces ?? [];
  return path ? [path, ...opened.map((namespace) => `${namespace}.${path}`)] : [];
}

function namesIn(unit: Unit, expr: Expr): string[] {
  if (expr.is === "member") return [...namesIn(unit, expr.of), expr.name];
  if (expr.is === "index") return expr.key.is === "literal" ? [...namesIn(unit, expr.of), String(expr.key.value)] : [];
  if (expr.is === "result") return [unit.facts.uses[expr.use]?.name ?? ""];
  if (expr.is === "in" || expr.is === "dereferenced") return namesIn(unit, expr.of);
  return "name" in expr && expr.name ? [expr.name] : [];
}

export class TracedView implements Traced {
  constructor(
    private readonly viewer: Viewer,
    private readonly answer: Answer,
    private readonly source?: PlacedExpr,
  ) {}

  get writtenAs(): string[] {
    return this.source ? namesIn(this.source.unit, this.source.expr) : [];
  }

  private get written(): Expr | undefined {
    return this.answer.value.trace?.written?.expr;
  }

  private inner(expr: Expr): Term {
    const written = this.answer.value.trace?.written;
    return written
      ? this.viewer.term((by) => by.evaluate(written.unit, expr), written.by, { unit: written.unit, expr })
      : [];
  }

  private codeOf(entity: Entity | undefined): Code | undefined {
    return entity && this.viewer.code(entity);
  }

  get literal(): Traced["literal"] {
    // A member of a literal, such as its length, is not that literal.
    const isItself = this.answer.value.is === "external" && this.answer.value.path === "";
    if (!isItself || this.written?.is !== "literal") return undefined;
    if (this.written.cut) TEXT_LENGTH.report();
    return this.written.value;
  }

  get parts(): Term[] | undefined {
    const isItself = this.answer.value.is === "external" && this.answer.value.path === "";
    return isItself && this.written?.is === "template" ? this.written.parts.map((part) => this.inner(part)) : undefined;
  }

  get items(): Term[] | undefined {
    const { written } = this;
    return written?.is === "list" || written?.is === "tuple"
      ? written.items.map((item) => this.inner(item))
      : undefined;
  }

  get keptItems(): Term[] | undefined {
    const { written } = this;
    if (written?.is !== "list" && written?.is !== "tuple") return undefined;
    return written.items.slice(0, MOST_ITEMS).map((item) => this.inner(item));
  }

  get spreadItems(): Term | undefined {
    const { written } = this;
    return written?.is === "list"
      ? written.items.flatMap((item) => this.inner(item.is === "element" ? item.of : item))
      : undefined;
  }

  /** An object's own keys, and those of the objects that are spread into it. */
  private keysOf(object: Extract<Value, { is: "object" }>): string[] {
    const by = object.trace?.written?.by ?? this.viewer.tracer;
    const scopes = new Map([[object.unit.facts.scopes[object.scope], object.unit]]);
    for (const [scope, unit] of scopes)
      for (const { of } of scope?.wildcards ?? [])
        for (const { value } of unwrapModules(by, by.evaluate(unit, of), "value"))
          if (value.is === "object") scopes.set(value.unit.facts.scopes[value.scope], value.unit);
    return unique([...scopes.keys()].flatMap((scope) => scope?.bindings.map(({ name }) => name) ?? []));
  }

  get entries(): Traced["entries"] {
    const { written, answer } = this;
    if (answer.value.is === "object") return this.keysOf(answer.value).map((name) => [name, this.member(name)]);
    if (written?.is !== "map") return undefined;
    return written.keys.flatMap((key, at): NonNullable<Traced["entries"]> => {
      const [name] = this.inner(key);
      const item = written.items[at];
      return name?.literal === undefined || !item ? [] : [[String(name.literal), this.inner(item)]];
    });
  }

  get pairs(): Traced["pairs"] {
    const { written } = this;
    if (written?.is !== "map") return undefined;
    return written.keys.map((key, at) => [this.inner(key), this.inner(written.items[at] ?? key)]);
  }

  get paths(): string[] {
    return this.answer.value.is === "external" ? pathsOf(this.answer.value) : [];
  }

  get missingName(): string | undefined {
    return this.answer.value.trace?.missingName;
  }

  get code(): Code | undefined {
    const { value } = this.answer;
    return value.is === "function" || value.is === "class" ? this.viewer.code(value.entity) : undefined;
  }

  get instanceOf(): Code | undefined {
    const { value } = this.answer;
    return value.is === "instance" ? this.viewer.code(value.entity) : undefined;
  }

  get constant(): Code | undefined {
    const named = this.answer.mention?.named;
    return named && isVariable(named) ? this.viewer.code(named) : undefined;
  }

  get module(): string | undefined {
    const { value } = this.answer;
    return value.is === "module" ? value.module.path : undefined;
  }

  get calls(): Site[] {
    return (this.answer.value.trace?.calls ?? []).map((call) => this.viewer.site(call));
  }

  get handedBy(): Site | undefined {
    const call = this.answer.value.trace?.handedBy;
    return call && this.viewer.site(call);
  }

  get holders(): Code[] {
    return (this.answer.value.trace?.holders ?? []).map(this.viewer.code);
  }

  get typeArguments(): Term[] {
    const { value } = this.answer;
    const own = value.is === "container" ? value.parts : value.is === "instance" ? value.typeArgs : undefined;
    return (own ?? value.trace?.typeArgs ?? []).map((part) => this.viewer.term(part));
  }

  get parameterOf(): Code | undefined {
    return this.codeOf(this.answer.value.trace?.parameterOf);
  }

  get spelling(): Traced["spelling"] {
    const { unit, expr } = this.answer.value.trace?.readAs ?? {};
    return unit && expr && { file: this.viewer.fileOf(unit.path), names: namesIn(unit, expr) };
  }

  get guessed(): boolean {
    return GUESSES.has(this.answer.rule);
  }

  member(name: string): Term {
    const { value } = this.answer;
    if (this.written?.is === "map") return this.entries?.find(([key]) => key === name)?.[1] ?? [];
    const by = value.trace?.written?.by ?? this.viewer.tracer;
    if (value.is === "object" && by.slotsIn(value.unit, value.scope, name).length === 0) {
      // It may yet be in a parameter that is spread in.
      const spreads = value.unit.facts.scopes[value.scope]?.wildcards ?? [];
      const spread = this.viewer.term(() => spreads.flatMap(({ of }) => by.evaluate(value.unit, of)), by);
      return spread.filter((each) => each.parameterOf).flatMap((each) => each.member(name));
    }
    const option = value.is === "external" || value.is === "instance" ? this.calls.at(-1)?.option(name) : undefined;
    if (option?.length) return option;
    const [slot] = value.is === "object" ? by.slotsIn(value.unit, value.scope, name) : [];
    const source = slot?.binding.value && { unit: slot.unit, expr: slot.binding.value };
    const found = this.viewer.term(() => by.member(value, name, "value"), by, source);
    const { parameterOf } = value.trace ?? {};
    // A property of a parameter waits for the same caller as the parameter does.
    return parameterOf && found.every((each) => each.literal === undefined && !each.parts && !each.code)
      ? [...found, new TracedView(this.viewer, { value: { is: "unknown", trace: { parameterOf } }, rule: "scope" })]
      : found;
  }
}
