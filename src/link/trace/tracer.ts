import { type Expr, MOST_ITEMS, MOST_RETURNS, type TypeExpr, type Use } from "../../languages/contract/facts.ts";
import { Limit, RoutineLimit } from "../../model/limits.ts";
import type { Purpose, Space } from "../evaluation.ts";
import { deeper, Evaluator } from "../evaluator.ts";
import { currentFrame } from "../memo.ts";
import type { Entity, Slot, Unit } from "../program.ts";
import { calleesOf } from "../results.ts";
import { finalSlots } from "../scopes.ts";
import {
  type Answer,
  answer,
  BUILTIN,
  type ClassValue,
  container,
  distinct,
  type Generics,
  isUnknown,
  lazy,
  UNKNOWN,
  type Value,
} from "../values.ts";
import { hasOrigin, isMissing, isWritten, modulePathOf, orMissing, together, traced, VALUES } from "./answers.ts";
import { argumentFor, asPlainCall, type Callers, type ParameterOf, type PlacedUse } from "./callers.ts";
import { asDefaults, isOnlyADefault, optionOrDefault } from "./defaults.ts";
import type { SeenUse } from "./trace.ts";
import { asOutside, itemOf, unwritten } from "./unwritten.ts";

const FRAMES = new RoutineLimit(4, "nested calls that an argument is followed through");
const CALLERS = new RoutineLimit(40, "calls that may pass an object to one parameter");
const HEIRS = new RoutineLimit(13, "subclasses that may set one text");
/** What one question, or one remembered value, may cost, so that no tangle of calls can stall a run. */
const STEPS = new RoutineLimit(5000, "steps to trace one value");
/** These cut the facts of many files, and matter only where a rule follows the value. */
const CUT_IN_FACTS = {
  items: new Limit(MOST_ITEMS, "items in a list, map or other expression"),
  returns: new RoutineLimit(MOST_RETURNS, "returned values of one function"),
};

/** A call whose arguments a function's parameters stand for. Without `by`, this same tracer reads them. */
export type Frame = PlacedUse & Partial<SeenUse>;

/** The key and the item that each loop has come to. */
type Turns = ReadonlyMap<object | undefined, Record<"key" | "item" | "element", () => Answer[]>>;

/** An evaluator that also keeps where each value comes from, and follows arguments into functions. */
export class Tracer extends Evaluator {
  private readonly root: Tracer;

  constructor(
    private readonly linker: Evaluator,
    private readonly callers: Callers,
    private readonly frames: ReadonlyMap<Entity, Frame> = new Map(),
    root?: Tracer,
    private readonly turns: Turns = new Map(),
  ) {
    super(linker.hierarchy);
    this.root = root ?? this;
  }

  /** Gives the next question its own budget. */
  refresh(): this {
    const frame = currentFrame();
    if (frame.steps > STEPS.most) frame.scratch = undefined;
    frame.steps = 0;
    return this;
  }

  /**
   * A view inside calls or turns spends the budget of the frame that asks it, since there is no end of such views.
   * What it works out may thus be cut short, and is kept for that frame alone.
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

  override memoized(purpose: Purpose, key: object, compute: () => Answer[]): Answer[] {
    if (this.root === this) return super.memoized(purpose, key, compute);
    return this.inFrame(key, purpose, UNKNOWN, () => deeper(compute));
  }

  /** The same view, inside one more call. */
  entering(entity: Entity, frame: Frame): Tracer | undefined {
    if (this.frames.has(entity) || FRAMES.isPassedBy(this.frames.size + 1)) return undefined;
    return new Tracer(this.linker, this.callers, new Map([...this.frames, [entity, frame]]), this.root, this.turns);
  }

  /** The view in which a call's result is worked out. */
  protected inside(entity: Entity, call: SeenUse): Tracer {
    return (call.use.args?.length ? this.entering(entity, call) : undefined) ?? this.root;
  }

  /** The same view in each turn of a loop over one list or map that is written out; or else as it is. */
  turning(unit: Unit, loop: { over: Expr }): Tracer[] {
    const [only, ...others] = this.refresh().evaluate(unit, loop.over);
    const written = others.length === 0 && only?.value.is === "container" ? only.value.trace?.written : undefined;
    if (!written || !("items" in written.expr) || this.turns.has(loop)) return [this];
    const keys = "keys" in written.expr ? written.expr.keys : [];
    const read = (expr?: Expr) => (): Answer[] => (expr ? written.by.evaluate(written.unit, expr) : UNKNOWN);
    return written.expr.items.flatMap((item, at) => {
      // This only says that a list may grow. In one that was cut, it stands for the rest.
      if (item.is === "unknown" && !keys[at] && at < MOST_ITEMS) return [];
      const turns = new Map([
        ...this.turns,
        [loop, { key: read(keys[at]), item: read(item), element: read(keys[at] ?? item) }],
      ]);
      return new Tracer(this.linker, this.callers, this.frames, this.root, turns);
    });
  }

  /** Arguments and turns are seen in their own files alone. Any other file is left to the root, which remembers it. */
  protected hasSayIn(unit: Unit): boolean {
    for (const entity of this.frames.keys()) if (entity.unit === unit) return true;
    return this.turns.size > 0;
  }

  /** Whether what a binding holds is the same in this view as in any. */
  protected isShared({ unit, binding }: Slot): boolean {
    const isTurning = this.turns.size > 0 && unit.facts.loops?.some((loop) => this.turns.has(loop));
    return !isTurning && !this.callers.isLocal(unit, binding);
  }

  override held(slot: Slot, space: Space, generics?: Generics): Answer[] {
    const isShared = this.root !== this && this.isShared(slot);
    return isShared ? this.root.held(slot, space, generics) : super.held(slot, space, generics);
  }

  /** What is spread into an object may be an argument, which only this tracer knows. */
  override slotsIn(unit: Unit, scope: number, name: string): Slot[] {
    const { kind, wildcards } = unit.facts.scopes[scope] ?? {};
    if (kind !== "block" || !wildcards) return this.linker.slotsIn(unit, scope, name);
    if (this.root === this) return super.slotsIn(unit, scope, name);
    return this.inFrame(wildcards, name, [], () => finalSlots(this, unit, scope, name));
  }

  override content({ unit, binding }: Slot, linked: Answer[]): Answer[] {
    const declared =
      binding.type && isUnknown(linked) ? orMissing(linked, this.missingNameOf(unit, binding.type)) : linked;
    const parameter = this.callers.parameterOf(unit, binding);
    if (parameter) return this.given(parameter, declared);
    return binding.type && binding.value ? together(declared, this.evaluate(unit, binding.value)) : declared;
  }

  protected given(parameter: ParameterOf, declared: Answer[]): Answer[] {
    const { entity } = parameter;
    const passedBy = ({ unit, use, by = this }: Frame): Answer[] => {
      const argument = argumentFor(use, parameter);
      return argument && !argument.spread ? by.evaluate(unit, argument.value) : [];
    };
    const frame = this.frames.get(entity);
    if (frame) {
      const passed = passedBy(frame);
      const fallback = declared.filter(isWritten);
      if (passed.length === 0) return fallback.length > 0 ? fallback : declared;
      const waiting = passed.filter(({ value }) => value.trace?.parameterOf && !value.trace.calls);
      return waiting.length > 0
        ? passed
        : together(
            declared.filter((each) => !isWritten(each)),
            passed,
          );
    }
    const handed = this.callers.handing(parameter).flatMap((call) => this.handedBy(call));
    // Texts differ from call to call, and are asked for one call at a time. An object is worth knowing from any.
    // No call of this view leads here, so the root reads the callers, once for all views.
    const passed = this.callers
      .of(entity, CALLERS)
      .flatMap((call) => passedBy({ ...call, by: this.root }))
      .filter(hasOrigin);
    const objects = [...handed, ...passed].filter((each) => !isWritten(each) && each.value.is !== "unknown");
    return together(declared, objects).map((each) => (isWritten(each) ? each : traced(each, { parameterOf: entity })));
  }

  private handedBy({ unit, use }: PlacedUse): Answer[] {
    return calleesOf(this.root, unit, use).flatMap(({ value }) => {
      if (value.is !== "external") return [];
      const trace = { unboundIn: value.trace?.unboundIn, handedBy: { unit, use, by: this.root } };
      return answer({ ...value, path: `${value.path}(…)`, trace });
    });
  }

  override member(value: Value, name: string, space: Space): Answer[] {
    const entry = this.entryOf(value, name);
    if (entry) return entry;
    const found = super.member(value, name, space);
    const missing = modulePathOf(value) ?? value.trace?.missingName;
    if (missing !== undefined) return orMissing(found, `${missing}.${name}`);
    if (value.is !== "class" && value.is !== "instance" && value.is !== "super") return found;
    const below = value.is === "super" ? undefined : this.textsBelow(value, name, found);
    if (below) return below;
    if (value.is === "instance" && isOnlyADefault(value, found)) return asDefaults(found);
    const holders = [...(value.trace?.holders ?? []), value.entity];
    return found.map((each) =>
      each.value.is === "external" || each.value.is === "instance" ? traced(each, { holders }) : each,
    );
  }

  /** A text that subclasses set for themselves is any of theirs. The base's own counts only if one of them keeps it. */
  private textsBelow(receiver: ClassValue, name: string, found: Answer[]): Answer[] | undefined {
    if (receiver.knowledge !== "self" || !found.some((each) => each.rule === "overridden-self" && isWritten(each)))
      return undefined;
    const heirs = HEIRS.cut(this.hierarchy.descendants(receiver.entity));
    return distinct(
      heirs.flatMap((entity) => super.member({ is: receiver.is, entity, knowledge: "exact" }, name, "value")),
    );
  }

  /** A field that a construction sets by name. */
  private entryOf({ trace }: Value, name: string): Answer[] | undefined {
    const made = trace?.calls?.at(-1);
    const field = made?.use.fields?.find((each) => each.keyword === name);
    return field && made?.by.evaluate(made.unit, field.value);
  }

  private missingNameOf(unit: Unit, type: TypeExpr): string | undefined {
    const named = type.is === "union" ? type.of[0] : type;
    return named?.is === "named" ? this.evaluate(unit, named.name, "type")[0]?.value.trace?.missingName : undefined;
  }

  override instancesOf(unit: Unit, type: TypeExpr, generics?: Generics): Answer[] {
    const found = super.instancesOf(unit, type, generics);
    if (isUnknown(found)) return orMissing(found, this.missingNameOf(unit, type));
    if (type.is !== "named" || !type.args) return found;
    const typeArgs = type.args.map((arg) => lazy(() => this.instancesOf(unit, arg, generics)));
    return found.map((each) => (each.value.is === "external" ? traced(each, { typeArgs }) : each));
  }

  override evaluate(unit: Unit, expr: Expr, space: Space = "value"): Answer[] {
    if (this.root !== this && !this.hasSayIn(unit)) return this.root.evaluate(unit, expr, space);
    if (STEPS.isPassedBy(++currentFrame().steps)) return UNKNOWN;
    if ((expr.is === "unknown" || expr.is === "nothing") && expr.cut) CUT_IN_FACTS[expr.cut].report();
    if (expr.is === "result") {
      const use = unit.facts.uses[expr.use] as Use;
      return this.memoized("traced result", expr, () =>
        this.resultOf({ unit, use, by: this }, super.evaluate(unit, expr)),
      );
    }
    const turn = expr.is === "turn" ? this.turns.get(unit.facts.loops?.[expr.loop])?.[expr.part] : undefined;
    if (turn) return turn();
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
          traced(each, { written: { unit, expr, by: this } }),
        );
      case "typed":
        return expr.of ? together(found, this.evaluate(unit, expr.of)) : found;
      case "awaited": {
        const promised = isUnknown(found) ? this.evaluate(unit, expr.of) : [];
        return promised.some(isMissing) ? promised : found;
      }
      case "element": {
        const wholes = isUnknown(found) ? this.evaluate(unit, expr.of) : [];
        if (expr.unwraps && wholes.some((each) => each.value.is === "external" || isMissing(each))) return wholes;
        // An item of a parameter waits for the same caller as the parameter does.
        const parameterOf = wholes[0]?.value.trace?.parameterOf;
        return parameterOf ? found.map((each) => traced(each, { parameterOf })) : found;
      }
      case "parameter": {
        // A function of an outside type, such as a plugin's, is handed what that type says.
        const types = expr.of.is === "typed" && expr.position === 0 ? this.evaluate(unit, expr.of) : [];
        const handed = types.flatMap(({ value }) =>
          value.is === "external" && value.package
            ? answer({ ...value, path: value.path.replace(/\(\)$/, "(…)") })
            : [],
        );
        return handed.length > 0 ? handed : found;
      }
      case "member":
        return unwritten(this, unit, expr, found);
      case "either":
        return (this.root === this ? undefined : optionOrDefault(this, unit, expr.of)) ?? found;
      case "index":
        return itemOf(this, unit, expr, (...asked) => super.member(...asked)) ?? unwritten(this, unit, expr, found);
      case "name":
        return found.map((each) => asOutside(unit, expr.name, each));
      case "import": {
        const name = [unit.facts.imports[expr.import]?.specifier, expr.name].filter(Boolean).join(".");
        return orMissing(
          found.map((each) => (expr.written ? asOutside(unit, expr.written, each) : each)),
          name,
        );
      }
      default:
        return found;
    }
  }

  /** Where methods are bound apart from fields, a name that no field has may hand on a method. */
  private methodsNamedBy(unit: Unit, expr: Expr, found: Answer[]): Answer[] {
    if (!unit.rules.overloading || (expr.is !== "name" && expr.is !== "member")) return [];
    const isLost = ({ value, mention }: Answer): boolean =>
      !mention &&
      (value.is === "unknown" ? Boolean(value.why ?? value.absent) : value.is === "external" && !value.typed);
    if (!/^\p{Lu}\w*$/u.test(expr.name) || !found.every(isLost)) return [];
    return this.linker
      .evaluate(unit, { ...expr, name: `${expr.name}()` })
      .filter(({ value }) => value.is === "function");
  }

  private resultOf(call: SeenUse, declared: Answer[]): Answer[] {
    const { unit, use } = call;
    const callees = calleesOf(this, unit, use);
    const [only] = callees;
    if (callees.length !== 1 || only?.value.is !== "function" || use.kind === "construct") {
      const isOwn = callees.some(({ value }) => value.is === "function" || value.is === "container-method");
      const typeArgs = use.typeArgs?.map((type) => lazy(() => this.instancesOf(unit, type)));
      return orMissing(declared.length > 0 ? declared : UNKNOWN, only?.value.trace?.missingName).map((each) => {
        // What an outside call gives is made there, whatever its receiver or argument was made by.
        const inner = isOwn ? (each.value.trace?.calls ?? []) : [];
        const kept = isOwn || isWritten(each) ? {} : { handedBy: undefined, parameterOf: undefined };
        const written = each.value.is === "external" && !isOwn ? { written: undefined } : {};
        return traced(each, { ...kept, ...written, ...(typeArgs && { typeArgs }), calls: [call, ...inner] });
      });
    }
    const { entity, use: plain } = asPlainCall(only.value.entity, use);
    const { returned = [], async } = entity.declaration;
    const inside = this.inside(entity, { ...call, use: plain });
    const given = (type: Answer[]): Answer[] => {
      const actual = this.guarded(entity, () => returned.flatMap((expr) => inside.evaluate(entity.unit, expr)));
      const found = together(
        type.filter((each) => !isWritten(each) && !hasOrigin(each)),
        actual,
      );
      return VALUES.cut(found.length > 0 ? found : UNKNOWN).map((each) =>
        traced({ ...each, mention: undefined }, { calls: [call, ...(each.value.trace?.calls ?? [])] }),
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
