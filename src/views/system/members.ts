import { memoize } from "../../model/collections.ts";
import { entitySlug } from "../../model/ids.ts";
import { type Crossing, type CrossingEnd, isSure } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";
import type { ContractRef, SystemMember } from "./schema.ts";

/** A crossing between two boxes. `from` depends on `to`. */
export interface MemberDependency {
  from: SystemMember;
  to: SystemMember;
  crossing: Crossing;
  sure: boolean;
}

export const contractRef = (
  kind: ContractRef["kind"],
  name: string,
  { surface, entity }: Pick<CrossingEnd, "surface" | "entity">,
): ContractRef => ({
  kind,
  name,
  repository: surface.name,
  anchor: `${kind}-${entitySlug(entity ?? `:${name}`)}`,
});

export const refOf = ({ kind, name, provider }: Crossing): ContractRef => contractRef(kind, name, provider);

/** Gives the box that a line belongs to. Code outside a repository's services has the repository's own. */
export function memberFinder(): (end: Pick<CrossingEnd, "surface" | "service">) => SystemMember {
  const membersIn = memoize(({ name, services }: Surface) => {
    const whole: SystemMember = { id: name, label: name, repository: name };
    const several = services.length > 1 ? services : [];
    const own = several.map((each): [string, SystemMember] => [
      each.name,
      { id: `${name}: ${each.name}`, label: each.name, repository: name },
    ]);
    return { whole, own: new Map(own) };
  });
  return ({ surface, service = "" }) => membersIn(surface).own.get(service) ?? membersIn(surface).whole;
}

export const dependenciesOf = (crossings: Crossing[], memberOf: ReturnType<typeof memberFinder>): MemberDependency[] =>
  crossings
    .map((crossing) => ({
      from: memberOf(crossing.user),
      to: memberOf(crossing.provider),
      crossing,
      sure: isSure(crossing),
    }))
    .filter(({ from, to }) => from !== to);
