import { by, groupBy, unique } from "../../model/collections.ts";
import { operationName } from "../../model/operations.ts";
import { type Crossing, type CrossingEnd, type PeerSite, peerSiteOf, siteOf } from "../../model/peers.ts";
import { channelId } from "../../model/services.ts";
import type { ChannelEnd, OfferedEndpoint, Surface } from "../../model/surface.ts";
import type { flowFinder } from "./flows.ts";
import { contractRef, refOf } from "./members.ts";
import type { ContractUse, SystemContract, SystemRepository } from "./schema.ts";

const placeKey = ({ peer, file, line }: PeerSite): string => `${peer}\0${file}\0${line}`;

const distinct = <T extends PeerSite>(sites: T[]): T[] =>
  [...groupBy(sites, placeKey).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort(
      by(
        ({ peer }) => peer,
        ({ file }) => file,
        ({ line }) => line,
      ),
    );

/** A user's link leads to its code, and not to its page of the contract. */
const usesIn = (crossings: Crossing[]): ContractUse[] =>
  distinct(crossings.map(({ user, grounding }) => ({ ...peerSiteOf({ ...user, entity: undefined }), grounding })));

export const channelKey = ({ broker, name }: ChannelEnd): string => channelId(broker, name);

export interface ContractContext {
  /** Those whose provider is the repository. */
  inbound: Crossing[];
  /** Of the whole system, by the channel's key. */
  publishers: Map<string, CrossingEnd[]>;
  flowOf: ReturnType<typeof flowFinder>;
}

/** All that a repository offers, with its users anywhere in the system. */
export function contractsOf(
  surface: Surface,
  { inbound, publishers, flowOf }: ContractContext,
): Pick<SystemRepository, "contracts" | "unusedExports"> {
  const { endpoints, channels, tables, packages } = surface.offers;
  const used = groupBy(inbound, (crossing) => refOf(crossing).anchor);
  const contract = (
    kind: SystemContract["kind"],
    name: string,
    providers: CrossingEnd[],
    own = providers[0] as CrossingEnd,
  ): SystemContract => {
    const ref = contractRef(kind, name, own);
    return { ...ref, providers: distinct(providers.map(peerSiteOf)), users: usesIn(used.get(ref.anchor) ?? []) };
  };
  const exports = inbound.filter(({ kind }) => kind === "export");
  const usedNames = new Set(exports.flatMap(({ trail = [] }) => trail.map(({ name }) => name)));
  // A server with no contract has an endpoint only where a request names it.
  const requested = inbound.flatMap(({ kind, provider, offer }) =>
    kind === "endpoint" && !provider.entity ? (offer as OfferedEndpoint) : [],
  );
  const contracts = [
    ...[...endpoints, ...unique(requested)].map((each) => ({
      ...contract("endpoint", operationName(each.operation), [
        { ...siteOf(each), surface, entity: each.id || undefined },
      ]),
      flow: flowOf(surface, each),
    })),
    ...[...groupBy(channels, channelKey)].map(([entity, [first]]) =>
      contract("channel", first?.name ?? "", publishers.get(entity) ?? [], {
        ...siteOf(first as ChannelEnd),
        surface,
        entity,
      }),
    ),
    ...tables.map((each) => contract("table", each.name, [{ ...siteOf(each), surface, entity: each.id }])),
    ...[...groupBy(exports, ({ name }) => name)].map(([name, [first]]) =>
      contract("export", name, [(first as Crossing).provider]),
    ),
  ];
  return {
    contracts: contracts.sort(
      by(
        ({ users }) => Number(users.length === 0),
        ({ name }) => name,
      ),
    ),
    unusedExports: packages.flatMap(({ modules }) =>
      modules.flatMap((module) =>
        module.exports.flatMap(({ name: own, symbol = own, file, line }) => {
          const name = `${module.name}.${own}`;
          if (/[.{]/.test(own) || usedNames.has(name)) return [];
          return { name, url: peerSiteOf({ surface, code: symbol ? `${file}#${symbol}` : file, file, line }).url };
        }),
      ),
    ),
  };
}

/** What a repository uses of others, by contract. */
export const usesOf = (outbound: Crossing[]): SystemRepository["uses"] =>
  [...groupBy(outbound, (crossing) => `${crossing.provider.surface.name}\0${refOf(crossing).anchor}`)]
    .sort(by(([key]) => key))
    .map(([, same]) => ({ contract: refOf(same[0] as Crossing), sites: usesIn(same) }));
