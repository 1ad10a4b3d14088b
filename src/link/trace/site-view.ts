import { type Expr, TRAILING, type Use } from "../../languages/contract/facts.ts";
import { mapLazily } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Key, Keyed, Site, SiteInContext, SourceFile, TracedValues } from "../../model/linked.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import { currentFrame, type MemoTask } from "../evaluation/memo.ts";
import { isCertain, lastNameOf } from "../evaluation/values.ts";
import { namedAround } from "../program/inline-functions.ts";
import { codeOwner, type Decl } from "../program/unit.ts";
import { isCall } from "./callers.ts";
import { aloneAt } from "./site-in-context-view.ts";
import type { UseInContext } from "./trace.ts";
import type { Tracer } from "./tracer.ts";
import type { ViewContext } from "./view-context.ts";

const CALLERS = new Limit(500, "calls of one wrapper");
const TURNS = new Limit(500, "turns of the loops around a call");

/** Implements `Site`: one call, as a framework rule sees it. */
export class SiteView implements Site {
  private memo?: { task: MemoTask; callee?: TracedValues; args?: TracedValues[] };

  constructor(
    private readonly program: ViewContext,
    private readonly seen: UseInContext,
    private readonly seenFrom?: Site,
  ) {}

  /** The memo lasts for one task only, since each task must record its own dependencies. */
  private get known(): NonNullable<SiteView["memo"]> {
    const { task } = currentFrame();
    if (this.memo?.task !== task) this.memo = { task };
    return this.memo;
  }

  private get keys(): Record<"call" | "inside", Key> {
    const structure = this.program.structure(this.seen.unit);
    return structure.keysAt(structure.indexOf(this.seen.use));
  }

  private value(expr: Expr): TracedValues {
    return this.program.term((by) => by.evaluate(this.seen.unit, expr), this.seen.by, { unit: this.seen.unit, expr });
  }

  private sibling(use: Use | undefined): Site | undefined {
    return use && this.program.site({ ...this.seen, use }, this.seenFrom);
  }

  private codeOf(decl: Decl | undefined): Code | undefined {
    return decl && this.program.code(decl);
  }

  get key(): Key {
    return this.keys.call;
  }

  get inside(): Keyed {
    return { key: this.keys.inside };
  }

  get file(): SourceFile {
    return this.program.fileOf(this.seen.unit.path);
  }

  get line(): number {
    return this.seen.use.line;
  }

  get name(): string {
    const { kind, name, target } = this.seen.use;
    if (kind === "lookup") return "[]";
    const [path] = target.is === "member" && name ? [] : this.paths;
    return path ? lastNameOf(path) : name;
  }

  get paths(): string[] {
    return this.callee.flatMap((each) => each.paths);
  }

  get callee(): TracedValues {
    const { unit, use, by } = this.seen;
    this.known.callee ??= this.program.term(
      () =>
        isCall(use) ? calleesOf(by, unit, use) : by.evaluate(unit, use.target, use.kind === "type" ? "type" : "value"),
      by,
    );
    return this.known.callee;
  }

  get isCertain(): boolean {
    return calleesOf(this.program.evaluator, this.seen.unit, this.seen.use).every(({ rule }) => isCertain(rule));
  }

  get receiver(): TracedValues {
    const { target } = this.seen.use;
    return target.is === "member" ? this.value(target.of) : [];
  }

  get receiverName(): string | undefined {
    const { target } = this.seen.use;
    const of = target.is === "member" ? target.of : undefined;
    return of?.is === "result" ? this.seen.unit.facts.uses[of.use]?.name : of && "name" in of ? of.name : undefined;
  }

  get args(): TracedValues[] {
    // A limit that is passed in an argument which no rule reads, such as a query's parameter, has cost nothing.
    this.known.args ??= mapLazily(
      (this.seen.use.args ?? []).filter(({ keyword }) => !keyword || keyword === TRAILING),
      ({ value }) => this.value(value),
    );
    return this.known.args;
  }

  option(name: string): TracedValues {
    const { args = [], fields = [] } = this.seen.use;
    const given = [...args, ...fields].find((each) => each.keyword === name);
    return given ? this.value(given.value) : [];
  }

  get optionNames(): string[] {
    const { args = [], fields = [] } = this.seen.use;
    return [...args, ...fields].flatMap(({ keyword }) => (keyword && keyword !== TRAILING ? keyword : []));
  }

  get typeArguments(): TracedValues[] {
    return (this.seen.use.typeArgs ?? []).map((type) => this.value({ is: "typed", type }));
  }

  get result(): TracedValues {
    return this.value({ is: "result", use: this.program.structure(this.seen.unit).indexOf(this.seen.use) });
  }

  get block(): Code | undefined {
    return this.codeOf(this.seen.unit.decls[this.seen.use.block ?? -1]);
  }

  get decorates(): Code | undefined {
    return this.codeOf(this.program.structure(this.seen.unit).decorated.get(this.seen.use));
  }

  get appliedTo(): TracedValues {
    const { unit, use } = this.seen;
    const index = this.program.structure(unit).indexOf(use);
    const [given] = unit.facts.uses.find(({ target }) => target.is === "result" && target.use === index)?.args ?? [];
    return given ? this.value(given.value) : [];
  }

  get within(): Site | undefined {
    return this.sibling(this.program.structure(this.seen.unit).around(this.seen.use));
  }

  get argumentOf(): Site | undefined {
    return this.sibling(this.program.structure(this.seen.unit).argumentOf.get(this.seen.use));
  }

  get owner(): Code | undefined {
    const { unit, use } = this.seen;
    return this.codeOf(unit.decls[codeOwner(unit, use.owner) ?? -1]);
  }

  get namedOwner(): Code | undefined {
    const { unit, use } = this.seen;
    const isMethod = unit.facts.declarations[use.owner ?? -1]?.kind === "method";
    const owner = isMethod ? use.owner : codeOwner(unit, use.owner);
    return this.codeOf(unit.decls[namedAround(this.program.namedIn(unit.path), use)?.index ?? owner ?? -1]);
  }

  get blame(): Site {
    return this.seenFrom ?? this;
  }

  turns(outer: Site = this): Site[] {
    const { program, seen, line } = this;
    const around = (seen.unit.facts.loops ?? []).filter((loop) => loop.line <= line && line <= loop.endLine);
    return around
      .reduce(
        (all, loop) => TURNS.cut(all.flatMap((by) => by.perIteration(seen.unit, loop))),
        [(outer as SiteView).seen.by as Tracer],
      )
      .map((by) => (by === seen.by ? this : program.site({ ...seen, by }, this.seenFrom)));
  }

  alone(): SiteInContext | undefined {
    return aloneAt(this.program, this.seen);
  }

  get isThroughSelf(): boolean {
    const { unit, use } = this.seen;
    let [expr, members] = [use.target, 0];
    for (; expr.is === "member" || expr.is === "result"; members += Number(expr.is === "member"))
      expr = expr.is === "member" ? expr.of : (unit.facts.uses[expr.use] as Use).target;
    if (members === 0 || (expr.is !== "name" && expr.is !== "self")) return false;
    return this.program.evaluator
      .evaluate(unit, expr)
      .some(({ value }) => "exactness" in value && value.exactness === "self");
  }

  fromCallersOf(code: Code): Site[] {
    const { program, seen } = this;
    const decl = code.key as Decl;
    return program.callers.of(decl, CALLERS).flatMap((call) => {
      const by = (seen.by as Tracer).entering(decl, call);
      return by ? program.site({ ...seen, by }, program.site({ ...call, by: program.tracer })) : [];
    });
  }
}
