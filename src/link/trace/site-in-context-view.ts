import { once } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Site, SiteInContext } from "../../model/linked.ts";
import { ownSlots } from "../classes/holders.ts";
import { calleesOf, constructorOf } from "../evaluation/call-results.ts";
import { genericsOf, typeParametersOf } from "../evaluation/generics.ts";
import { isCertain, type ResolvedValue, resolvedTo, UNKNOWN } from "../evaluation/values.ts";
import { codeOwner, type Decl, declOf, isFunction } from "../program/unit.ts";
import { Activation, type FunctionInvocation } from "./activation.ts";
import { type ActivationContext, classOf, INSTANCES } from "./activation-context.ts";
import type { PlacedUse } from "./callers.ts";
import type { ViewContext } from "./view-context.ts";

const CALLERS = new Limit(500, "calls of one method of a generic repository");

/** The function that a use stands in, or else the class or constant. */
const enclosingDeclOf = ({ unit, use }: PlacedUse): Decl | undefined => unit.decls[codeOwner(unit, use.owner) ?? -1];

/** What stands in for a call of the outermost function: a subclass, or a construction. */
interface Instance {
  decl: Decl;
  made?: PlacedUse;
}

/** Implements `SiteInContext`: a call in shared code, such as a generic repository, seen for one chain of its callers. */
export class SiteInContextView implements SiteInContext {
  private readonly context: ActivationContext;

  /** `chain` is the site, then a call of the function that it stands in, then one of the function around that call. */
  constructor(
    private readonly program: ViewContext,
    private readonly chain: [PlacedUse, ...PlacedUse[]],
    private readonly instance?: Instance,
  ) {
    this.context = { evaluator: program.evaluator, callers: program.callers, root: program.tracer, isOpen: false };
  }

  private get outermost(): PlacedUse {
    return this.chain.at(-1) as PlacedUse;
  }

  private ownObject(): FunctionInvocation["self"] {
    const { instance, program } = this;
    const trace = instance?.made && { calls: [{ ...instance.made, by: program.tracer }] };
    return instance && (() => resolvedTo({ is: "instance", decl: instance.decl, exactness: "exact", trace }));
  }

  /** A call through an interface runs on the topmost class that has both it and the method, if there is only one. */
  private running(method: Decl, receivers: ResolvedValue[]): ResolvedValue[] {
    const { evaluator, callers, tracer } = this.program;
    const [owner, { hierarchy }] = [classOf(evaluator, method), tracer];
    return receivers.flatMap((each) => {
      const { value } = each;
      if (!owner || (value.is !== "instance" && value.is !== "class")) return [];
      if (hierarchy.order(value.decl).includes(owner)) return each;
      const fitted = callers
        .interfacesFitBy(owner, method.declaration.name)
        .find((one) => hierarchy.order(value.decl).includes(one));
      if (fitted) {
        const generics = genericsOf(tracer, value, fitted);
        const typeArgs = typeParametersOf(tracer, fitted).map(
          (parameter) => () => generics.argument(parameter) ?? UNKNOWN,
        );
        return { ...each, value: { ...value, decl: owner, typeArgs } };
      }
      const subclasses = hierarchy
        .descendants(value.decl)
        .filter((subclass) => hierarchy.order(subclass).includes(owner));
      const [decl, ...others] = subclasses.filter(
        (subclass) =>
          !hierarchy.order(subclass).some((above) => above !== subclass && subclasses.includes(above as Decl)),
      );
      return decl && others.length === 0 ? { ...each, value: { ...value, decl } } : [];
    });
  }

  /** The view of each link of the chain, worked out from the outside in. */
  private readonly views = once((): (Activation | undefined)[] => {
    const views: (Activation | undefined)[] = [];
    for (let at = this.chain.length - 1; at >= 0; at--) {
      const [decl, outer, by] = [enclosingDeclOf(this.chain[at] as PlacedUse), this.chain[at + 1], views[at + 1]];
      const call = outer && { ...outer, by: by ?? this.program.tracer };
      const receivers = (): ResolvedValue[] => {
        if (!call) return [];
        const { target } = call.use;
        return by?.receiverOf(call) ?? (target.is === "member" ? call.by.evaluate(call.unit, target.of) : []);
      };
      const self = call && decl ? () => this.running(decl, receivers()) : this.ownObject();
      views[at] = decl && isFunctionLike(decl) ? new Activation(this.context, { decl, call, self }) : undefined;
    }
    return views;
  });

  private readonly seen = once((): Site => {
    const { program, chain, instance } = this;
    const user = instance?.made ?? (chain.length > 1 ? this.outermost : undefined);
    const blame = user && program.site({ ...user, by: program.tracer });
    return program.site({ ...chain[0], by: this.views()[0] ?? program.tracer }, blame);
  });

  get site(): Site {
    return this.seen();
  }

  get subclass(): Code | undefined {
    const { instance, program } = this;
    const isOwn = instance?.decl === classOf(program.evaluator, enclosingDeclOf(this.outermost) as Decl);
    return instance && !instance.made && !isOwn ? program.code(instance.decl) : undefined;
  }

  get isOpen(): boolean {
    return this.context.isOpen;
  }

  get isPossible(): boolean {
    const isSure = ({ unit, use }: PlacedUse, at: number): boolean => {
      const callees = calleesOf(this.program.evaluator, unit, use);
      const wanted = enclosingDeclOf(this.chain[at] as PlacedUse);
      return callees.every(({ value, rule }) => isCertain(rule) && "decl" in value && value.decl === wanted);
    };
    return !this.chain.slice(1).every(isSure);
  }

  /** A method, and those that it overrides or implements. */
  private declarationsOf(method: Decl): Decl[] {
    const owner = classOf(this.program.evaluator, method);
    if (!owner) return [method];
    const { name } = method.declaration;
    const ancestors = this.program.code(owner).ancestors.map(({ key }) => key as Decl);
    const above = [...ancestors, ...this.program.callers.interfacesFitBy(owner, name)];
    const slots = above.flatMap((each) =>
      [name, `${name}()`, name.toLowerCase()].flatMap((bound) => ownSlots(each, bound, false)),
    );
    return [...new Set([method, ...slots.flatMap((slot) => declOf(slot) ?? [])])];
  }

  toCallers(): SiteInContext[] {
    const { program, chain } = this;
    const method = enclosingDeclOf(this.outermost);
    if (!method || !isFunction(method) || this.instance) return [];
    const calls = this.declarationsOf(method).flatMap((declaration) =>
      program.callers.all(declaration, CALLERS).map((call) => ({ call, isOwn: declaration === method })),
    );
    return calls
      .filter(({ call }) => chain.every((link) => enclosingDeclOf(link) !== enclosingDeclOf(call)))
      .flatMap(({ call, isOwn }) => {
        const view = new SiteInContextView(program, [...chain, call]);
        // A call of a base's method reaches this one only on an object of its class.
        return isOwn || view.views()[chain.length - 1]?.hasObject() ? view : [];
      });
  }

  toInstances(): SiteInContext[] {
    const { program, chain } = this;
    const method = enclosingDeclOf(this.outermost);
    const owner = method && classOf(this.program.evaluator, method);
    if (!owner || this.instance) return [];
    const classes = INSTANCES.cut([owner, ...program.tracer.hierarchy.descendants(owner)]);
    const makers = new Set(classes.flatMap((decl) => constructorOf(program.evaluator, decl)?.decl ?? []));
    const made = [...makers]
      .flatMap((maker) => program.callers.of(maker, INSTANCES))
      .flatMap((call) =>
        calleesOf(program.evaluator, call.unit, call.use).flatMap(({ value }): Instance[] =>
          value.is === "class" && classes.includes(value.decl) ? [{ decl: value.decl, made: call }] : [],
        ),
      );
    // A generic class may be given any type argument where it is only named, and that stands for all such uses.
    const named = owner.declaration.typeParameters?.length ? classes : classes.slice(1);
    const instances = [...named.map((decl) => ({ decl })), ...made];
    return INSTANCES.cut(instances).map((instance) => new SiteInContextView(program, chain, instance));
  }
}

const isFunctionLike = (decl: Decl): boolean => isFunction(decl) || decl.declaration.kind === "property";

/**
 * A view of a site without anything that callers pass. Undefined if it stands in no function, and so has no callers.
 */
export function aloneAt(program: ViewContext, { unit, use }: PlacedUse): SiteInContext | undefined {
  const enclosing = enclosingDeclOf({ unit, use });
  return enclosing && isFunctionLike(enclosing) ? new SiteInContextView(program, [{ unit, use }]) : undefined;
}
