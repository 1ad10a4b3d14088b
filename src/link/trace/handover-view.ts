import { once } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Handover, Site } from "../../model/linked.ts";
import { genericsOf, typeParametersOf } from "../generics.ts";
import { ownSlots } from "../holders.ts";
import { codeOwner, type Entity, entityOf, isFunction } from "../program.ts";
import { calleesOf, constructorOf } from "../results.ts";
import { type Answer, answer, isCertain, UNKNOWN } from "../values.ts";
import { Activation, type Run } from "./activation.ts";
import type { PlacedUse } from "./callers.ts";
import { classOf, INSTANCES, type Inquiry } from "./objects.ts";
import type { Viewer } from "./viewer.ts";

const CALLERS = new Limit(500, "calls of one method of a generic repository");

/** The function that a use stands in, or else the class or constant. */
const runnerOf = ({ unit, use }: PlacedUse): Entity | undefined => unit.entities[codeOwner(unit, use.owner) ?? -1];

/** What stands in for a call of the outermost function: a subclass, or a construction. */
interface Instance {
  entity: Entity;
  made?: PlacedUse;
}

export class HandoverView implements Handover {
  private readonly inquiry: Inquiry;

  /** `chain` is the site, then a call of the function that it stands in, then one of the function around that call. */
  constructor(
    private readonly viewer: Viewer,
    private readonly chain: [PlacedUse, ...PlacedUse[]],
    private readonly instance?: Instance,
  ) {
    this.inquiry = { linker: viewer.linker, callers: viewer.callers, root: viewer.tracer, isOpen: false };
  }

  private get outermost(): PlacedUse {
    return this.chain.at(-1) as PlacedUse;
  }

  private ownObject(): Run["self"] {
    const { instance, viewer } = this;
    const trace = instance?.made && { calls: [{ ...instance.made, by: viewer.tracer }] };
    return instance && (() => answer({ is: "instance", entity: instance.entity, knowledge: "exact", trace }));
  }

  /** A call through an interface runs on the topmost class that has both it and the method, if there is only one. */
  private running(method: Entity, receivers: Answer[]): Answer[] {
    const { linker, callers, tracer } = this.viewer;
    const [owner, { hierarchy }] = [classOf(linker, method), tracer];
    return receivers.flatMap((each) => {
      const { value } = each;
      if (!owner || (value.is !== "instance" && value.is !== "class")) return [];
      if (hierarchy.order(value.entity).includes(owner)) return each;
      const fitted = callers
        .interfacesFitBy(owner, method.declaration.name)
        .find((one) => hierarchy.order(value.entity).includes(one));
      if (fitted) {
        const generics = genericsOf(tracer, value, fitted);
        const typeArgs = typeParametersOf(tracer, fitted).map(
          (parameter) => () => generics.argument(parameter) ?? UNKNOWN,
        );
        return { ...each, value: { ...value, entity: owner, typeArgs } };
      }
      const heirs = hierarchy.descendants(value.entity).filter((heir) => hierarchy.order(heir).includes(owner));
      const [entity, ...others] = heirs.filter(
        (heir) => !hierarchy.order(heir).some((above) => above !== heir && heirs.includes(above as Entity)),
      );
      return entity && others.length === 0 ? { ...each, value: { ...value, entity } } : [];
    });
  }

  /** The view of each link of the chain, worked out from the outside in. */
  private readonly views = once((): (Activation | undefined)[] => {
    const views: (Activation | undefined)[] = [];
    for (let at = this.chain.length - 1; at >= 0; at--) {
      const [entity, outer, by] = [runnerOf(this.chain[at] as PlacedUse), this.chain[at + 1], views[at + 1]];
      const call = outer && { ...outer, by: by ?? this.viewer.tracer };
      const receivers = (): Answer[] => {
        if (!call) return [];
        const { target } = call.use;
        return by?.receiverOf(call) ?? (target.is === "member" ? call.by.evaluate(call.unit, target.of) : []);
      };
      const self = call && entity ? () => this.running(entity, receivers()) : this.ownObject();
      views[at] = entity && isFunctionLike(entity) ? new Activation(this.inquiry, { entity, call, self }) : undefined;
    }
    return views;
  });

  private readonly seen = once((): Site => {
    const { viewer, chain, instance } = this;
    const user = instance?.made ?? (chain.length > 1 ? this.outermost : undefined);
    const blame = user && viewer.site({ ...user, by: viewer.tracer });
    return viewer.site({ ...chain[0], by: this.views()[0] ?? viewer.tracer }, blame);
  });

  get site(): Site {
    return this.seen();
  }

  get subclass(): Code | undefined {
    const { instance, viewer } = this;
    const isOwn = instance?.entity === classOf(viewer.linker, runnerOf(this.outermost) as Entity);
    return instance && !instance.made && !isOwn ? viewer.code(instance.entity) : undefined;
  }

  get isOpen(): boolean {
    return this.inquiry.isOpen;
  }

  get isPossible(): boolean {
    const isSure = ({ unit, use }: PlacedUse, at: number): boolean => {
      const callees = calleesOf(this.viewer.linker, unit, use);
      const wanted = runnerOf(this.chain[at] as PlacedUse);
      return callees.every(({ value, rule }) => isCertain(rule) && "entity" in value && value.entity === wanted);
    };
    return !this.chain.slice(1).every(isSure);
  }

  /** A method, and those that it overrides or implements. */
  private declarationsOf(method: Entity): Entity[] {
    const owner = classOf(this.viewer.linker, method);
    if (!owner) return [method];
    const { name } = method.declaration;
    const ancestors = this.viewer.code(owner).ancestors.map(({ key }) => key as Entity);
    const above = [...ancestors, ...this.viewer.callers.interfacesFitBy(owner, name)];
    const slots = above.flatMap((each) =>
      [name, `${name}()`, name.toLowerCase()].flatMap((bound) => ownSlots(each, bound, false)),
    );
    return [...new Set([method, ...slots.flatMap((slot) => entityOf(slot) ?? [])])];
  }

  toCallers(): Handover[] {
    const { viewer, chain } = this;
    const method = runnerOf(this.outermost);
    if (!method || !isFunction(method) || this.instance) return [];
    const calls = this.declarationsOf(method).flatMap((declaration) =>
      viewer.callers.all(declaration, CALLERS).map((call) => ({ call, isOwn: declaration === method })),
    );
    return calls
      .filter(({ call }) => chain.every((link) => runnerOf(link) !== runnerOf(call)))
      .flatMap(({ call, isOwn }) => {
        const view = new HandoverView(viewer, [...chain, call]);
        // A call of a base's method reaches this one only on an object of its class.
        return isOwn || view.views()[chain.length - 1]?.hasObject() ? view : [];
      });
  }

  toInstances(): Handover[] {
    const { viewer, chain } = this;
    const method = runnerOf(this.outermost);
    const owner = method && classOf(this.viewer.linker, method);
    if (!owner || this.instance) return [];
    const classes = INSTANCES.cut([owner, ...viewer.tracer.hierarchy.descendants(owner)]);
    const makers = new Set(classes.flatMap((entity) => constructorOf(viewer.linker, entity)?.entity ?? []));
    const made = [...makers]
      .flatMap((maker) => viewer.callers.of(maker, INSTANCES))
      .flatMap((call) =>
        calleesOf(viewer.linker, call.unit, call.use).flatMap(({ value }): Instance[] =>
          value.is === "class" && classes.includes(value.entity) ? [{ entity: value.entity, made: call }] : [],
        ),
      );
    // A generic class may be given any type argument where it is only named, and that stands for all such uses.
    const named = owner.declaration.typeParameters?.length ? classes : classes.slice(1);
    const instances = [...named.map((entity) => ({ entity })), ...made];
    return INSTANCES.cut(instances).map((instance) => new HandoverView(viewer, chain, instance));
  }
}

const isFunctionLike = (entity: Entity): boolean => isFunction(entity) || entity.declaration.kind === "property";

/** Nothing where a use stands in no function, and so can be handed nothing. */
export function aloneAt(viewer: Viewer, { unit, use }: PlacedUse): Handover | undefined {
  const runner = runnerOf({ unit, use });
  return runner && isFunctionLike(runner) ? new HandoverView(viewer, [{ unit, use }]) : undefined;
}
