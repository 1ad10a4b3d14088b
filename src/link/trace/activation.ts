import type { Binding, Expr, TypeExpr } from "../../languages/contract/facts.ts";
import { once } from "../../model/collections.ts";
import { RoutineLimit } from "../../model/limits.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { holdersOf } from "../classes/holders.ts";
import { calleesOf, constructorOf } from "../evaluation/call-results.ts";
import type { Space } from "../evaluation/evaluation.ts";
import { applied, genericsOf, typeParametersOf } from "../evaluation/generics.ts";
import {
  type ClassValue,
  type Generics,
  isClassValue,
  isUnknown,
  lazy,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
} from "../evaluation/values.ts";
import { type CompilationUnit, type Decl, declOf, isFunction, type Slot } from "../program/unit.ts";
import { type ActivationContext, classOf, constructionOf } from "./activation-context.ts";
import { isCall, type ParameterOf } from "./callers.ts";
import type { UseInContext } from "./trace.ts";
import { isWritten, mergeDeclaredAndActual } from "./traced-values.ts";
import { type CallFrame, Tracer } from "./tracer.ts";

const NESTING = new RoutineLimit(6, "nested methods that one object is followed through");

/** One invocation of a function. Without a call, its parameters have only their declared types. */
export interface FunctionInvocation {
  decl: Decl;
  call?: UseInContext;
  /** The object that a method runs on. Without it, that is any object of its class. */
  self?: () => ResolvedValue[];
  /** The functions whose invocations this one is nested in. */
  outer?: Decl[];
}

/**
 * A context-sensitive tracer, which sees a function as one call runs it on one object. The root tracer merges what all
 * callers pass and all constructors store, which for a generic repository class would be every model at once.
 */
export class Activation extends Tracer {
  private readonly self: (() => ResolvedValue[]) | undefined;

  constructor(
    private readonly context: ActivationContext,
    private readonly invocation: FunctionInvocation,
  ) {
    const frames = new Map<Decl, CallFrame>(invocation.call ? [[invocation.decl, invocation.call]] : []);
    super(context.evaluator, context.callers, frames, context.root);
    this.self = invocation.self && once(invocation.self);
  }

  private nested(invocation: FunctionInvocation): Activation | undefined {
    const outer = [...(this.invocation.outer ?? []), this.invocation.decl];
    const isRecursive = invocation.call !== undefined && invocation.call.by === this && outer.includes(invocation.decl);
    return isRecursive || NESTING.isPassedBy(outer.length)
      ? undefined
      : new Activation(this.context, { ...invocation, outer });
  }

  /** The object that a call in this function is made on. */
  receiverOf({ unit, use }: UseInContext): ResolvedValue[] {
    const { target } = use;
    if (target.is === "member" && target.of.is !== "super") {
      const found = this.evaluate(unit, target.of);
      if (!found.some(({ value }) => value.is === "super")) return found;
    }
    return this.object();
  }

  hasObject(): boolean {
    return this.object().length > 0;
  }

  private object(): ResolvedValue[] {
    const owner = classOf(this.context.evaluator, this.invocation.decl);
    return this.self?.() ?? (owner ? resolvedTo({ is: "instance", decl: owner, exactness: "self" }) : UNKNOWN);
  }

  protected override affects(): boolean {
    return true;
  }

  protected override inside(decl: Decl, call: UseInContext): Tracer {
    const self = classOf(this.context.evaluator, decl) && (() => this.receiverOf(call));
    return this.nested({ decl, call, self }) ?? this.context.root;
  }

  /** A constructor's own assignments to fields are seen with its arguments. */
  protected override isShared(slot: Slot): boolean {
    return !this.fields.has(slot.binding) && super.isShared(slot);
  }

  private readonly fields = new Set<Binding>();

  protected override given(parameter: ParameterOf, declared: ResolvedValue[]): ResolvedValue[] {
    if (parameter.decl !== this.invocation.decl || this.invocation.call) return super.given(parameter, declared);
    this.context.isOpen = true;
    return declared.some(isWritten) ? UNKNOWN : declared;
  }

  /** The binding of a parameter of the invoked function, or of the variable that it declares for its object. */
  private get variables(): Binding[] {
    const { unit, declaration } = this.invocation.decl;
    return unit.facts.scopes[declaration.scope ?? -1]?.bindings ?? [];
  }

  /** A variable's name may have a sigil that its parameter's lacks. */
  private variableNamed(name: string | undefined): Binding | undefined {
    return this.variables.find((each) => each.name === name || each.name.replace(/^\W/, "") === name);
  }

  override content(slot: Slot, declared: ResolvedValue[]): ResolvedValue[] {
    const { listing, parameters = [] } = this.invocation.decl.declaration;
    const isReceiver =
      listing?.qualifier &&
      slot.binding === this.variables[0] &&
      slot.binding.type &&
      !parameters.some(({ name }) => name === slot.binding.name);
    const position = parameters.findIndex(({ name, rest }) => !rest && this.variableNamed(name) === slot.binding);
    if (position >= 0) return this.given({ decl: this.invocation.decl, position }, declared);
    if (!isReceiver) return super.content(slot, declared);
    if (!this.self) this.context.isOpen = true;
    return this.self?.().length ? this.self() : declared;
  }

  override evaluate(unit: CompilationUnit, expr: Expr, space: Space = "value"): ResolvedValue[] {
    const found = super.evaluate(unit, expr, space);
    const own = found[0]?.value;
    if (expr.is !== "self" || !own || !isClassValue(own)) return found;
    if (!this.self && this.hierarchy.descendants(own.decl).length > 0) this.context.isOpen = true;
    if (!this.self) return found;
    const fitting = this.self().filter(
      ({ value }) => isClassValue(value) && this.hierarchy.order(value.decl).includes(own.decl),
    );
    return fitting.length > 0
      ? fitting.map(({ value }) => ({ value: { ...value, is: own.is } as Value, rule: "scope" }))
      : found;
  }

  /** What the type parameters of the function and of its class stand for in this invocation. */
  private readonly generics = once((): Generics => {
    const { decl, call } = this.invocation;
    const owner = classOf(this.context.evaluator, decl);
    const [object] = this.object()
      .map(({ value }) => value)
      .filter(isClassValue);
    const typeArgs = call?.use.typeArgs?.map((type) => lazy(() => call.by.instancesOf(call.unit, type)));
    const ofObject = object && owner && genericsOf(this, object, owner);
    // A method that is declared outside its type names that type's parameters anew, just before its own scope.
    const { scopes } = decl.unit.facts;
    const renamed = decl.declaration.listing?.qualifier
      ? (scopes[scopes[decl.declaration.scope ?? -1]?.parent ?? -1]?.bindings ?? [])
      : [];
    const original = (parameter: Binding): Binding =>
      (owner && typeParametersOf(this, owner)[renamed.indexOf(parameter)]) ?? parameter;
    return applied(this, decl, typeArgs, {
      self: ofObject?.self,
      argument: (parameter) => ofObject?.argument(original(parameter)),
    });
  });

  override instancesOf(unit: CompilationUnit, type: TypeExpr, generics?: Generics): ResolvedValue[] {
    const argument = (parameter: Binding): ResolvedValue[] | undefined => {
      // One type variable may be the parameter of both a class and its base, and so stand for itself.
      const given =
        generics?.argument(parameter) ?? this.guarded(parameter, () => this.generics().argument(parameter) ?? UNKNOWN);
      if (isUnknown(given)) this.context.isOpen = true;
      return given;
    };
    return super.instancesOf(unit, type, { self: generics?.self, argument });
  }

  override member(value: Value, name: string, space: Space): ResolvedValue[] {
    if (!isClassValue(value)) return super.member(value, name, space);
    const holders = holdersOf(this.hierarchy.orderOn(value.decl, value.is === "class"), name, value.is === "class");
    const isOpen =
      value.exactness === "self" &&
      this.hierarchy.descendants(value.decl).some((subclass) => holdersOf([subclass], name, false).length > 0);
    const [holder] = holders;
    const code = holder?.slots.map(declOf).find((each) => each && (isFunction(each) || each.declaration.returned));
    if (isOpen) this.context.isOpen = true;
    // A subclass may replace the member, so its value is left to the activation for that subclass.
    if (isOpen && !holder?.slots.some(({ binding }) => binding.type)) return UNKNOWN;
    if (code && isFunction(code)) return super.member(value, name, space);
    const self = (): ResolvedValue[] => resolvedTo(value);
    const view = code
      ? this.nested({ decl: code, self })
      : holder && value.is === "instance" && this.constructing(value, holder.decl);
    if (!view)
      return (holder && this.genericField(value, holder.decl, holder.slots)) ?? super.member(value, name, space);
    for (const { slots } of holders) for (const { binding } of slots) view.fields.add(binding);
    return view.storedIn(value, name, code);
  }

  /** With no constructor to follow, a field's type arguments say more than all the values that are ever put in it. */
  private genericField(object: ClassValue, holder: Decl, slots: Slot[]): ResolvedValue[] | undefined {
    const { unit, binding } = slots.find((slot) => slot.binding.type) ?? {};
    if (!unit || binding?.type?.is !== "named" || !binding.type.args) return undefined;
    const typed = this.instancesOf(unit, binding.type, genericsOf(this, object, holder));
    return typed.every(({ value }) => value.is === "instance") ? typed : undefined;
  }

  /** A property's declared type may name no model, where the construction that it returns does. */
  private storedIn(value: Value, name: string, getter: Decl | undefined): ResolvedValue[] {
    const returned = getter?.declaration.returned?.flatMap((expr) => this.evaluate(getter.unit, expr)) ?? [];
    const declared = super.member(value, name, "value");
    const binding = getter ? undefined : this.parameterKeptIn(name);
    if (binding)
      return mergeDeclaredAndActual(declared, this.held({ unit: this.invocation.decl.unit, binding }, "value"));
    const typeArgs = declared.map((each) => each.value).find(isClassValue)?.typeArgs;
    const objects = returned.flatMap((each) =>
      isClassValue(each.value) ? { ...each, value: { ...each.value, typeArgs: each.value.typeArgs ?? typeArgs } } : [],
    );
    return objects.length > 0 ? objects : declared;
  }

  /**
   * The parameter of this constructor that a field holds, where no assignment that the facts keep says so: one that declares
   * the field itself, or the only one of a subclass that sets a field of its base.
   */
  private parameterKeptIn(field: string): Binding | undefined {
    const { unit, declaration } = this.invocation.decl;
    const [only, ...others] = declaration.parameters ?? [];
    const owner = classOf(this.context.evaluator, this.invocation.decl);
    const [holder] = owner ? holdersOf([owner], field, false) : [];
    if (holder?.slots.some(({ binding: { value } }) => value && value.is !== "unknown" && value.is !== "result"))
      return undefined;
    if (!holder && !unit.facts.writtenMembers.includes(field)) return undefined;
    return this.variableNamed(field) ?? (holder || others.length > 0 ? undefined : this.variableNamed(only?.name));
  }

  /**
   * The activation of `holder`'s constructor for an object, reached through the constructors of the subclasses in
   * between.
   */
  private constructing(object: Value & ClassValue, holder: Decl): Activation | undefined {
    const self = (): ResolvedValue[] => resolvedTo(object);
    const order = this.hierarchy.order(object.decl).filter(isDecl);
    let current = constructorOf(this, object.decl);
    let view =
      current && this.nested({ decl: current.decl, call: constructionOf(this.context, object, current.decl), self });
    while (view && current && order.indexOf(current.owner) < order.indexOf(holder)) {
      const base = order[order.indexOf(current.owner) + 1];
      const next: typeof current | undefined = base && constructorOf(this, base);
      if (!next || order.indexOf(next.owner) <= order.indexOf(current.owner)) break;
      const call = view.callOfBase(next.decl);
      if (!call && view.invocation.decl.declaration.parameters?.length) break;
      // Arguments that are gathered and handed on whole reach the base as they were given.
      const isForwarded = call?.use.args?.[0]?.spread === true;
      view = view.nested({ decl: next.decl, call: isForwarded ? view.invocation.call : call, self });
      current = next;
    }
    return view;
  }

  private callOfBase(base: Decl): UseInContext | undefined {
    const { unit, index } = this.invocation.decl;
    const reaches = ({ value }: ResolvedValue): boolean =>
      value.is === "super" ||
      (value.is === "function" && value.decl === base) ||
      (value.is === "class" && value.decl === classOf(this.context.evaluator, base));
    const use = unit.facts.uses.find(
      (each) =>
        each.owner === index &&
        isCall(each) &&
        each.args?.length &&
        calleesOf(this.context.evaluator, unit, each).some(reaches),
    );
    return use && { unit, use, by: this };
  }
}
