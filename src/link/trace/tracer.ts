import { type Expr, MOST_ITEMS, MOST_RETURNS, type TypeExpr, type Use } from "../../languages/contract/facts.ts";
import { Limit, RoutineLimit } from "../../model/limits.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import type { MemoKind, Space } from "../evaluation/evaluation.ts";
import { Evaluator, withDepthLimit } from "../evaluation/evaluator.ts";
import { currentFrame } from "../evaluation/memo.ts";
import {
  BUILTIN,
  type ClassValue,
  container,
  distinct,
  type Generics,
  isUnknown,
  lazy,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
} from "../evaluation/values.ts";
import { finalSlots } from "../lookup/scopes.ts";
import type { CompilationUnit, Decl, Slot } from "../program/unit.ts";
import { argumentFor, asPlainCall, type Callers, type ParameterOf, type PlacedUse } from "./callers.ts";
import { asDefaults, isOnlyADefault, optionOrDefault } from "./defaults.ts";
import type { UseInContext } from "./trace.ts";
import {
  hasOrigin,
  isMissing,
  isWritten,
  mergeDeclaredAndActual,
  modulePathOf,
  VALUES,
  withMissingName,
  withTrace,
} from "./traced-values.ts";
import { asOutside, itemOf, withReadOrigin } from "./unknown-values.ts";

const FRAMES = new RoutineLimit(4, "nested calls that an argument is followed through");
const CALLERS = new RoutineLimit(40, "calls that may pass an object to one parameter");
const SUBCLASSES = new RoutineLimit(13, "subclasses that may set one text");
/** The budget of one question or one memoised value, so that heavily recursive code cannot stall a run. */
const STEPS = new RoutineLimit(5000, "steps to trace one value");
/**
 * Extraction applies these limits to many files, so they are reported only when a rule follows a value that was cut.
 */
const CUT_IN_FACTS = {
  items: new Limit(MOST_ITEMS, "items in a list, map or other expression"),
  returns: new RoutineLimit(MOST_RETURNS, "returned values of one function"),
};

/** A call whose arguments a function's parameters stand for. Without `by`, this same tracer reads them. */
export type CallFrame = PlacedUse & Partial<UseInContext>;

/** The key and the item that each loop has come to. */
type Iterations = ReadonlyMap<object | undefined, Record<"key" | "item" | "element", () => ResolvedValue[]>>;

/** An evaluator that also keeps where each value comes from, and follows arguments into functions. */
export class Tracer extends Evaluator {
  private readonly root: Tracer;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly callers: Callers,
    private readonly frames: ReadonlyMap<Decl, CallFrame> = new Map(),
    root?: Tracer,
    private readonly iterations: Iterations = new Map(),
  ) {
    super(evaluator.hierarchy);
    this.root = root ?? this;
  }

  /** Gives the next question its own budget. */
  resetBudget(): this {
    const frame = currentFrame();
    if (frame.steps > STEPS.most) frame.scratch = undefined;
    frame.steps = 0;
    return this;
  }

  /**
   * A tracer inside calls or loop iterations spends the budget of the frame that asks it, since there is no bound on
   * the number of such tracers. Its results may thus be cut short, and are kept for that frame alone.
   */
  private inFrame<T>(key: object, name: string, inLoop: T, compute: () => T): T {
    const frame = currentFrame();
    frame.scratch ??= new Map();
    const own = frame.scratch.get(this) ?? new Map<object, Map<string, unknown>>();
    const known = own.get(key) ?? new Map<string, unknown>();
    if (!known.has(name)) {
      frame.scratch.set(this, own.set(key, known.set(name, inLoop)));
      known.set(name, compute());
    }
    return known.get(name) as T;
  }

  override memoized(kind: MemoKind, key: object, compute: () => ResolvedValue[]): ResolvedValue[] {
    if (this.root === this) return super.memoized(kind, key, compute);
    return this.inFrame(key, kind, UNKNOWN, () => withDepthLimit(compute));
  }

  /** A tracer like this one, inside one more call. */
  entering(decl: Decl, frame: CallFrame): Tracer | undefined {
    if (this.frames.has(decl) || FRAMES.isPassedBy(this.frames.size + 1)) return undefined;
    return new Tracer(
      this.evaluator,
      this.callers,
      new Map([...this.frames, [decl, frame]]),
      this.root,
      this.iterations,
    );
  }

  /** The tracer that evaluates a call's result. */
  protected inside(decl: Decl, call: UseInContext): Tracer {
    return (call.use.args?.length ? this.entering(decl, call) : undefined) ?? this.root;
  }

  /** A tracer for each iteration of a loop over a literal list or map. For any other loop, this tracer alone. */
  perIteration(unit: CompilationUnit, loop: { over: Expr }): Tracer[] {
    const [only, ...others] = this.resetBudget().evaluate(unit, loop.over);
    const written = others.length === 0 && only?.value.is === "container" ? only.value.trace?.written : undefined;
    if (!written || !("items" in written.expr) || this.iterations.has(loop)) return [this];
    const keys = "keys" in written.expr ? written.expr.keys : [];
    const read = (expr?: Expr) => (): ResolvedValue[] => (expr ? written.by.evaluate(written.unit, expr) : UNKNOWN);
    return written.expr.items.flatMap((item, at) => {
      // Such an item only marks a list that may grow. In a list that was cut, it stands for the rest and is kept.
      if (item.is === "unknown" && !keys[at] && at < MOST_ITEMS) return [];
      const iterations = new Map([
        ...this.iterations,
        [loop, { key: read(keys[at]), item: read(item), element: read(keys[at] ?? item) }],
      ]);
      return new Tracer(this.evaluator, this.callers, this.frames, this.root, iterations);
    });
  }

  /**
   * Whether this tracer's arguments or iterations matter in a file. Any other file is left to the root, which memoises
   * it.
   */
  protected affects(unit: CompilationUnit): boolean {
    for (const decl of this.frames.keys()) if (decl.unit === unit) return true;
    return this.iterations.size > 0;
  }

  /** Whether what a binding holds is the same in this view as in any. */
  protected isShared({ unit, binding }: Slot): boolean {
    const isInIteration = this.iterations.size > 0 && unit.facts.loops?.some((loop) => this.iterations.has(loop));
    return !isInIteration && !this.callers.isLocal(unit, binding);
  }

  override held(slot: Slot, space: Space, generics?: Generics): ResolvedValue[] {
    const isShared = this.root !== this && this.isShared(slot);
    return isShared ? this.root.held(slot, space, generics) : super.held(slot, space, generics);
  }

  /** What is spread into an object may be an argument, which only this tracer knows. */
  override slotsIn(unit: CompilationUnit, scope: number, name: string): Slot[] {
    const { kind, wildcards } = unit.facts.scopes[scope] ?? {};
    if (kind !== "block" || !wildcards) return this.evaluator.slotsIn(unit, scope, name);
    if (this.root === this) return super.slotsIn(unit, scope, name);
    return this.inFrame(wildcards, name, [], () => finalSlots(this, unit, scope, name));
  }

  override content({ unit, binding }: Slot, linked: ResolvedValue[]): ResolvedValue[] {
    const declared =
      binding.type && isUnknown(linked) ? withMissingName(linked, this.missingNameOf(unit, binding.type)) : linked;
    const parameter = this.callers.parameterOf(unit, binding);
    if (parameter) return this.given(parameter, declared);
    return binding.type && binding.value
      ? mergeDeclaredAndActual(declared, this.evaluate(unit, binding.value))
      : declared;
  }

  protected given(parameter: ParameterOf, declared: ResolvedValue[]): ResolvedValue[] {
    const { decl } = parameter;
    const passedBy = ({ unit, use, by = this }: CallFrame): ResolvedValue[] => {
      const argument = argumentFor(use, parameter);
      return argument && !argument.spread ? by.evaluate(unit, argument.value) : [];
    };
    const frame = this.frames.get(decl);
    if (frame) {
      const passed = passedBy(frame);
      const fallback = declared.filter(isWritten);
      if (passed.length === 0) return fallback.length > 0 ? fallback : declared;
      const waiting = passed.filter(({ value }) => value.trace?.parameterOf && !value.trace.calls);
      return waiting.length > 0
        ? passed
        : mergeDeclaredAndActual(
            declared.filter((each) => !isWritten(each)),
            passed,
          );
    }
    const handed = this.callers.outsideCallsTaking(parameter).flatMap((call) => this.handedBy(call));
    // Without a call, only objects are taken from the callers. Strings differ from call to call, so rules ask for them
    // one call at a time. The root tracer reads the callers, so that this is done once for all tracers.
    const passed = this.callers
      .of(decl, CALLERS)
      .flatMap((call) => passedBy({ ...call, by: this.root }))
      .filter(hasOrigin);
    const objects = [...handed, ...passed].filter((each) => !isWritten(each) && each.value.is !== "unknown");
    return mergeDeclaredAndActual(declared, objects).map((each) =>
      isWritten(each) ? each : withTrace(each, { parameterOf: decl }),
    );
  }

  private handedBy({ unit, use }: PlacedUse): ResolvedValue[] {
    return calleesOf(this.root, unit, use).flatMap(({ value }) => {
      if (value.is !== "external") return [];
      const trace = { unboundIn: value.trace?.unboundIn, handedBy: { unit, use, by: this.root } };
      return resolvedTo({ ...value, path: `${value.path}(…)`, trace });
    });
  }

  override member(value: Value, name: string, space: Space): ResolvedValue[] {
    const entry = this.entryOf(value, name);
    if (entry) return entry;
    const found = super.member(value, name, space);
    const missing = modulePathOf(value) ?? value.trace?.missingName;
    if (missing !== undefined) return withMissingName(found, `${missing}.${name}`);
    if (value.is !== "class" && value.is !== "instance" && value.is !== "super") return found;
    const below = value.is === "super" ? undefined : this.textsBelow(value, name, found);
    if (below) return below;
    if (value.is === "instance" && isOnlyADefault(value, found)) return asDefaults(found);
    const holders = [...(value.trace?.holders ?? []), value.decl];
    return found.map((each) =>
      each.value.is === "external" || each.value.is === "instance" ? withTrace(each, { holders }) : each,
    );
  }

  /** A text that subclasses set for themselves is any of theirs. The base's own counts only if one of them keeps it. */
  private textsBelow(receiver: ClassValue, name: string, found: ResolvedValue[]): ResolvedValue[] | undefined {
    if (receiver.exactness !== "self" || !found.some((each) => each.rule === "overridden-self" && isWritten(each)))
      return undefined;
    const subclasses = SUBCLASSES.cut(this.hierarchy.descendants(receiver.decl));
    return distinct(
      subclasses.flatMap((decl) => super.member({ is: receiver.is, decl, exactness: "exact" }, name, "value")),
    );
  }

  /** A field that a construction sets by name. */
  private entryOf({ trace }: Value, name: string): ResolvedValue[] | undefined {
    const made = trace?.calls?.at(-1);
    const field = made?.use.fields?.find((each) => each.keyword === name);
    return field && made?.by.evaluate(made.unit, field.value);
  }

  private missingNameOf(unit: CompilationUnit, type: TypeExpr): string | undefined {
    const named = type.is === "union" ? type.of[0] : type;
    return named?.is === "named" ? this.evaluate(unit, named.name, "type")[0]?.value.trace?.missingName : undefined;
  }

  override instancesOf(unit: CompilationUnit, type: TypeExpr, generics?: Generics): ResolvedValue[] {
    const found = super.instancesOf(unit, type, generics);
    if (isUnknown(found)) return withMissingName(found, this.missingNameOf(unit, type));
    if (type.is !== "named" || !type.args) return found;
    const typeArgs = type.args.map((arg) => lazy(() => this.instancesOf(unit, arg, generics)));
    return found.map((each) => (each.value.is === "external" ? withTrace(each, { typeArgs }) : each));
  }

  override evaluate(unit: CompilationUnit, expr: Expr, space: Space = "value"): ResolvedValue[] {
    if (this.root !== this && !this.affects(unit)) return this.root.evaluate(unit, expr, space);
    if (STEPS.isPassedBy(++currentFrame().steps)) return UNKNOWN;
    if ((expr.is === "unknown" || expr.is === "nothing") && expr.cut) CUT_IN_FACTS[expr.cut].report();
    if (expr.is === "result") {
      const use = unit.facts.uses[expr.use] as Use;
      return this.memoized("traced result", expr, () =>
        this.resultOf({ unit, use, by: this }, super.evaluate(unit, expr)),
      );
    }
    const iteration = expr.is === "turn" ? this.iterations.get(unit.facts.loops?.[expr.loop])?.[expr.part] : undefined;
    if (iteration) return iteration();
    const found = super.evaluate(unit, expr, space);
    const methods = space === "value" ? this.methodsNamedBy(unit, expr, found) : [];
    if (methods.length > 0) return methods;
    switch (expr.is) {
      case "literal":
      case "template":
      case "list":
      case "tuple":
      case "map":
      case "object":
        return (expr.is === "template" ? BUILTIN : found).map((each) =>
          withTrace(each, { written: { unit, expr, by: this } }),
        );
      case "typed":
        return expr.of ? mergeDeclaredAndActual(found, this.evaluate(unit, expr.of)) : found;
      case "awaited": {
        const promised = isUnknown(found) ? this.evaluate(unit, expr.of) : [];
        return promised.some(isMissing) ? promised : found;
      }
      case "element": {
        const wholes = isUnknown(found) ? this.evaluate(unit, expr.of) : [];
        if (expr.unwraps && wholes.some((each) => each.value.is === "external" || isMissing(each))) return wholes;
        // An item of a parameter depends on the same caller as the parameter does.
        const parameterOf = wholes[0]?.value.trace?.parameterOf;
        return parameterOf ? found.map((each) => withTrace(each, { parameterOf })) : found;
      }
      case "parameter": {
        // A function of an outside type, such as a plugin's, is handed what that type says.
        const types = expr.of.is === "typed" && expr.position === 0 ? this.evaluate(unit, expr.of) : [];
        const handed = types.flatMap(({ value }) =>
          value.is === "external" && value.package
            ? resolvedTo({ ...value, path: value.path.replace(/\(\)$/, "(…)") })
            : [],
        );
        return handed.length > 0 ? handed : found;
      }
      case "member":
        return withReadOrigin(this, unit, expr, found);
      case "either":
        return (this.root === this ? undefined : optionOrDefault(this, unit, expr.of)) ?? found;
      case "index":
        return (
          itemOf(this, unit, expr, (...asked) => super.member(...asked)) ?? withReadOrigin(this, unit, expr, found)
        );
      case "name":
        return found.map((each) => asOutside(unit, expr.name, each));
      case "import": {
        const name = [unit.facts.imports[expr.import]?.specifier, expr.name].filter(Boolean).join(".");
        return withMissingName(
          found.map((each) => (expr.written ? asOutside(unit, expr.written, each) : each)),
          name,
        );
      }
      default:
        return found;
    }
  }

  /** Where methods are bound apart from fields, a name that no field has may hand on a method. */
  private methodsNamedBy(unit: CompilationUnit, expr: Expr, found: ResolvedValue[]): ResolvedValue[] {
    if (!unit.rules.overloading || (expr.is !== "name" && expr.is !== "member")) return [];
    const isLost = ({ value, mention }: ResolvedValue): boolean =>
      !mention &&
      (value.is === "unknown" ? Boolean(value.why ?? value.absent) : value.is === "external" && !value.typed);
    if (!/^\p{Lu}\w*$/u.test(expr.name) || !found.every(isLost)) return [];
    return this.evaluator
      .evaluate(unit, { ...expr, name: `${expr.name}()` })
      .filter(({ value }) => value.is === "function");
  }

  private resultOf(call: UseInContext, declared: ResolvedValue[]): ResolvedValue[] {
    const { unit, use } = call;
    const callees = calleesOf(this, unit, use);
    const [only] = callees;
    if (callees.length !== 1 || only?.value.is !== "function" || use.kind === "construct") {
      const isOwn = callees.some(({ value }) => value.is === "function" || value.is === "container-method");
      const typeArgs = use.typeArgs?.map((type) => lazy(() => this.instancesOf(unit, type)));
      return withMissingName(declared.length > 0 ? declared : UNKNOWN, only?.value.trace?.missingName).map((each) => {
        // What an outside call gives is made there, whatever its receiver or argument was made by.
        const inner = isOwn ? (each.value.trace?.calls ?? []) : [];
        const kept = isOwn || isWritten(each) ? {} : { handedBy: undefined, parameterOf: undefined };
        const written = each.value.is === "external" && !isOwn ? { written: undefined } : {};
        return withTrace(each, { ...kept, ...written, ...(typeArgs && { typeArgs }), calls: [call, ...inner] });
      });
    }
    const { decl, use: plain } = asPlainCall(only.value.decl, use);
    const { returned = [], async } = decl.declaration;
    const inside = this.inside(decl, { ...call, use: plain });
    const given = (type: ResolvedValue[]): ResolvedValue[] => {
      const actual = this.guarded(decl, () => returned.flatMap((expr) => inside.evaluate(decl.unit, expr)));
      const found = mergeDeclaredAndActual(
        type.filter((each) => !isWritten(each) && !hasOrigin(each)),
        actual,
      );
      return VALUES.cut(found.length > 0 ? found : UNKNOWN).map((each) =>
        withTrace({ ...each, mention: undefined }, { calls: [call, ...(each.value.trace?.calls ?? [])] }),
      );
    };
    const [first] = declared;
    const promised = first?.value.is === "container" && first.value.shape === "promise" ? first.value : undefined;
    if (!async && !promised) return given(declared);
    return container(
      "promise",
      lazy(() => given(promised?.parts[0]?.() ?? UNKNOWN)),
    );
  }
}
