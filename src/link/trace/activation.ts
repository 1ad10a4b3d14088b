import type { Binding, Expr, TypeExpr } from "../../languages/contract/facts.ts";
import { once } from "../../model/collections.ts";
import { RoutineLimit } from "../../model/limits.ts";
import type { Space } from "../evaluation.ts";
import { applied, genericsOf, typeParametersOf } from "../generics.ts";
import { isEntity } from "../hierarchy.ts";
import { holdersOf } from "../holders.ts";
import { type Entity, entityOf, isFunction, type Slot, type Unit } from "../program.ts";
import { calleesOf, constructorOf } from "../results.ts";
import {
  type Answer,
  answer,
  type ClassValue,
  type Generics,
  isUnknown,
  lazy,
  UNKNOWN,
  type Value,
} from "../values.ts";
import { isWritten, together } from "./answers.ts";
import { isCall, type ParameterOf } from "./callers.ts";
import { classOf, constructionOf, type Inquiry, isObject } from "./objects.ts";
import type { SeenUse } from "./trace.ts";
import { type Frame, Tracer } from "./tracer.ts";

const NESTING = new RoutineLimit(6, "nested methods that one object is followed through");

/** One run of a function. Without a call its parameters are only what they are declared to be. */
export interface Run {
  entity: Entity;
  call?: SeenUse;
  /** The object that a method runs on. Without it, that is any object of its class. */
  self?: () => Answer[];
  /** The functions whose runs this one is part of. */
  outer?: Entity[];
}

/**
 * A tracer that sees a function as one call runs it, on one object. The root tracer merges what all callers pass and all
 * constructions store, which for a generic repository is every model at once.
 */
export class Activation extends Tracer {
  private readonly self: (() => Answer[]) | undefined;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly run: Run,
  ) {
    const frames = new Map<Entity, Frame>(run.call ? [[run.entity, run.call]] : []);
    super(inquiry.linker, inquiry.callers, frames, inquiry.root);
    this.self = run.self && once(run.self);
  }

  private nested(run: Run): Activation | undefined {
    const outer = [...(this.run.outer ?? []), this.run.entity];
    const isRecursive = run.call !== undefined && run.call.by === this && outer.includes(run.entity);
    return isRecursive || NESTING.isPassedBy(outer.length)
      ? undefined
      : new Activation(this.inquiry, { ...run, outer });
  }

  /** The object that a call in this function is made on. */
  receiverOf({ unit, use }: SeenUse): Answer[] {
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

  private object(): Answer[] {
    const owner = classOf(this.inquiry.linker, this.run.entity);
    return this.self?.() ?? (owner ? answer({ is: "instance", entity: owner, knowledge: "self" }) : UNKNOWN);
  }

  protected override hasSayIn(): boolean {
    return true;
  }

  protected override inside(entity: Entity, call: SeenUse): Tracer {
    const self = classOf(this.inquiry.linker, entity) && (() => this.receiverOf(call));
    return this.nested({ entity, call, self }) ?? this.inquiry.root;
  }

  /** A constructor's own assignments to fields are seen with its arguments. */
  protected override isShared(slot: Slot): boolean {
    return !this.fields.has(slot.binding) && super.isShared(slot);
  }

  private readonly fields = new Set<Binding>();

  protected override given(parameter: ParameterOf, declared: Answer[]): Answer[] {
    if (parameter.entity !== this.run.entity || this.run.call) return super.given(parameter, declared);
    this.inquiry.isOpen = true;
    return declared.some(isWritten) ? UNKNOWN : declared;
  }

  /** The binding of a parameter of this run's function, or of the variable that it declares for its object. */
  private get variables(): Binding[] {
    const { unit, declaration } = this.run.entity;
    return unit.facts.scopes[declaration.scope ?? -1]?.bindings ?? [];
  }

  /** A variable's name may have a sigil that its parameter's lacks. */
  private variableNamed(name: string | undefined): Binding | undefined {
    return this.variables.find((each) => each.name === name || each.name.replace(/^\W/, "") === name);
  }

  override content(slot: Slot, declared: Answer[]): Answer[] {
    const { listing, parameters = [] } = this.run.entity.declaration;
    const isReceiver =
      listing?.qualifier &&
      slot.binding === this.variables[0] &&
      slot.binding.type &&
      !parameters.some(({ name }) => name === slot.binding.name);
    const position = parameters.findIndex(({ name, rest }) => !rest && this.variableNamed(name) === slot.binding);
    if (position >= 0) return this.given({ entity: this.run.entity, position }, declared);
    if (!isReceiver) return super.content(slot, declared);
    if (!this.self) this.inquiry.isOpen = true;
    return this.self?.().length ? this.self() : declared;
  }

  override evaluate(unit: Unit, expr: Expr, space: Space = "value"): Answer[] {
    const found = super.evaluate(unit, expr, space);
    const own = found[0]?.value;
    if (expr.is !== "self" || !own || !isObject(own)) return found;
    if (!this.self && this.hierarchy.descendants(own.entity).length > 0) this.inquiry.isOpen = true;
    if (!this.self) return found;
    const fitting = this.self().filter(
      ({ value }) => isObject(value) && this.hierarchy.order(value.entity).includes(own.entity),
    );
    return fitting.length > 0
      ? fitting.map(({ value }) => ({ value: { ...value, is: own.is } as Value, rule: "scope" }))
      : found;
  }

  /** What the type parameters of the function and of its class stand for in this run. */
  private readonly generics = once((): Generics => {
    const { entity, call } = this.run;
    const owner = classOf(this.inquiry.linker, entity);
    const [object] = this.object()
      .map(({ value }) => value)
      .filter(isObject);
    const typeArgs = call?.use.typeArgs?.map((type) => lazy(() => call.by.instancesOf(call.unit, type)));
    const ofObject = object && owner && genericsOf(this, object, owner);
    // A method that is declared outside its type names that type's parameters anew, just before its own scope.
    const { scopes } = entity.unit.facts;
    const renamed = entity.declaration.listing?.qualifier
      ? (scopes[scopes[entity.declaration.scope ?? -1]?.parent ?? -1]?.bindings ?? [])
      : [];
    const original = (parameter: Binding): Binding =>
      (owner && typeParametersOf(this, owner)[renamed.indexOf(parameter)]) ?? parameter;
    return applied(this, entity, typeArgs, {
      self: ofObject?.self,
      argument: (parameter) => ofObject?.argument(original(parameter)),
    });
  });

  override instancesOf(unit: Unit, type: TypeExpr, generics?: Generics): Answer[] {
    const argument = (parameter: Binding): Answer[] | undefined => {
      // One type variable may be the parameter of both a class and its base, and so stand for itself.
      const given =
        generics?.argument(parameter) ?? this.guarded(parameter, () => this.generics().argument(parameter) ?? UNKNOWN);
      if (isUnknown(given)) this.inquiry.isOpen = true;
      return given;
    };
    return super.instancesOf(unit, type, { self: generics?.self, argument });
  }

  override member(value: Value, name: string, space: Space): Answer[] {
    if (!isObject(value)) return super.member(value, name, space);
    const holders = holdersOf(this.hierarchy.orderOn(value.entity, value.is === "class"), name, value.is === "class");
    const isOpen =
      value.knowledge === "self" &&
      this.hierarchy.descendants(value.entity).some((heir) => holdersOf([heir], name, false).length > 0);
    const [holder] = holders;
    const code = holder?.slots.map(entityOf).find((each) => each && (isFunction(each) || each.declaration.returned));
    if (isOpen) this.inquiry.isOpen = true;
    // What a subclass puts in its place is for that subclass to say.
    if (isOpen && !holder?.slots.some(({ binding }) => binding.type)) return UNKNOWN;
    if (code && isFunction(code)) return super.member(value, name, space);
    const self = (): Answer[] => answer(value);
    const view = code
      ? this.nested({ entity: code, self })
      : holder && value.is === "instance" && this.constructing(value, holder.entity);
    if (!view)
      return (holder && this.genericField(value, holder.entity, holder.slots)) ?? super.member(value, name, space);
    for (const { slots } of holders) for (const { binding } of slots) view.fields.add(binding);
    return view.storedIn(value, name, code);
  }

  /** With no constructor to follow, a field's type arguments say more than all the values that are ever put in it. */
  private genericField(object: ClassValue, holder: Entity, slots: Slot[]): Answer[] | undefined {
    const { unit, binding } = slots.find((slot) => slot.binding.type) ?? {};
    if (!unit || binding?.type?.is !== "named" || !binding.type.args) return undefined;
    const typed = this.instancesOf(unit, binding.type, genericsOf(this, object, holder));
    return typed.every(({ value }) => value.is === "instance") ? typed : undefined;
  }

  /** A property's declared type may name no model, where the construction that it returns does. */
  private storedIn(value: Value, name: string, getter: Entity | undefined): Answer[] {
    const returned = getter?.declaration.returned?.flatMap((expr) => this.evaluate(getter.unit, expr)) ?? [];
    const declared = super.member(value, name, "value");
    const binding = getter ? undefined : this.parameterKeptIn(name);
    if (binding) return together(declared, this.held({ unit: this.run.entity.unit, binding }, "value"));
    const typeArgs = declared.map((each) => each.value).find(isObject)?.typeArgs;
    const objects = returned.flatMap((each) =>
      isObject(each.value) ? { ...each, value: { ...each.value, typeArgs: each.value.typeArgs ?? typeArgs } } : [],
    );
    return objects.length > 0 ? objects : declared;
  }

  /**
   * The parameter of this constructor that a field holds, where no assignment that the facts keep says so: one that declares
   * the field itself, or the only one of a subclass that sets a field of its base.
   */
  private parameterKeptIn(field: string): Binding | undefined {
    const { unit, declaration } = this.run.entity;
    const [only, ...others] = declaration.parameters ?? [];
    const owner = classOf(this.inquiry.linker, this.run.entity);
    const [holder] = owner ? holdersOf([owner], field, false) : [];
    if (holder?.slots.some(({ binding: { value } }) => value && value.is !== "unknown" && value.is !== "result"))
      return undefined;
    if (!holder && !unit.facts.writtenMembers.includes(field)) return undefined;
    return this.variableNamed(field) ?? (holder || others.length > 0 ? undefined : this.variableNamed(only?.name));
  }

  /** The run of the constructor of one of an object's classes, by way of those of the classes below it. */
  private constructing(object: Value & ClassValue, holder: Entity): Activation | undefined {
    const self = (): Answer[] => answer(object);
    const order = this.hierarchy.order(object.entity).filter(isEntity);
    let current = constructorOf(this, object.entity);
    let view =
      current &&
      this.nested({ entity: current.entity, call: constructionOf(this.inquiry, object, current.entity), self });
    while (view && current && order.indexOf(current.owner) < order.indexOf(holder)) {
      const base = order[order.indexOf(current.owner) + 1];
      const next: typeof current | undefined = base && constructorOf(this, base);
      if (!next || order.indexOf(next.owner) <= order.indexOf(current.owner)) break;
      const call = view.callOfBase(next.entity);
      if (!call && view.run.entity.declaration.parameters?.length) break;
      // Arguments that are gathered and handed on whole reach the base as they were given.
      const isForwarded = call?.use.args?.[0]?.spread === true;
      view = view.nested({ entity: next.entity, call: isForwarded ? view.run.call : call, self });
      current = next;
    }
    return view;
  }

  private callOfBase(base: Entity): SeenUse | undefined {
    const { unit, index } = this.run.entity;
    const reaches = ({ value }: Answer): boolean =>
      value.is === "super" ||
      (value.is === "function" && value.entity === base) ||
      (value.is === "class" && value.entity === classOf(this.inquiry.linker, base));
    const use = unit.facts.uses.find(
      (each) =>
        each.owner === index &&
        isCall(each) &&
        each.args?.length &&
        calleesOf(this.inquiry.linker, unit, each).some(reaches),
    );
    return use && { unit, use, by: this };
  }
}
