import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import type { BuiltInRule, ContractChange } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { restsOn } from "../../model/grounding.ts";
import { signatureKey } from "../../model/operations.ts";
import type { Crossing, CrossingEnd, TrailStep } from "../../model/peers.ts";
import { type Place, tableKey } from "../../model/services.ts";
import type { OfferedEndpoint, OfferedTable, UsedTable } from "../../model/surface.ts";
import { signatureLines } from "../../report/wording/diff.ts";
import type { Comparison } from "../comparison.ts";
import { onlyGainsOptions } from "../contracts/exports.ts";
import { inbound, type PeerComparison, servers } from "./sides.ts";

/** What a change does to one line of a peer. */
export interface Breakage {
  rule: BuiltInRule;
  /** The start of a sentence, such as "The table `orders` was removed". */
  fate: string;
  /** What the peer does, such as "requests it". */
  verb: string;
  /** Where the contract is, or was, here. */
  at: Place;
  crossing: Crossing;
  there: CrossingEnd;
  doubtful?: boolean;
}

export interface ChangeAmongPeers extends PeerComparison {
  comparison: Comparison;
  contracts: ContractChange[];
}

const breakage = (
  crossing: Crossing,
  rule: BuiltInRule,
  fate: string,
  verb: string,
  more?: Partial<Breakage>,
): Breakage => ({
  rule,
  fate,
  verb,
  at: crossing.provider,
  crossing,
  there: crossing.user,
  ...more,
});

function breaking(contracts: ContractChange[], kind: ContractChange["kind"]): Map<string, ContractChange[]> {
  return groupBy(
    contracts.filter((each) => each.kind === kind && each.breaking),
    ({ name }) => name,
  );
}

/** The names of the messages that an endpoint takes and gives, and of those that they hold. */
function schemasOf(graph: Graph, endpoint: string): Set<string> {
  const { relationsFrom, entity } = indexed(graph);
  const ids = new Set([endpoint]);
  for (const id of ids) for (const { kind, to } of relationsFrom(id)) if (kind === "has-schema") ids.add(to);
  return new Set([...ids].slice(1).flatMap((id) => entity(id)?.name ?? []));
}

export function endpointBreakages({ base, head, comparison, contracts }: ChangeAmongPeers): Breakage[] {
  const [serving, changes] = [servers(head), breaking(contracts, "endpoint")];
  const fields = contracts.filter(({ kind, breaking }) => kind === "field" && breaking);
  const fieldsOf = memoize((id: string) => {
    const schemas = fields.length > 0 ? schemasOf(comparison.base.graph, id) : new Set();
    return fields.filter(({ name }) => schemas.has(name.slice(0, name.lastIndexOf("."))));
  });
  const keys = new Set(base.own.offers.endpoints.map(signatureKey));
  return inbound(base, "endpoint").flatMap((crossing): Breakage[] => {
    const old = crossing.offer as OfferedEndpoint;
    const [named, own = []] = [`The endpoint ${quote(crossing.name)}`, changes.get(crossing.name)];
    const all = serving(crossing.use);
    const here = all.filter(({ provider }) => provider.surface === head.own);
    const isKept = (now: Crossing): boolean => {
      const key = signatureKey(now.offer as OfferedEndpoint);
      if (key === signatureKey(old)) return true;
      // A new route, or the same handler's, is taken to serve it, unless the request now fits only the end of the path.
      const isSuccessor =
        !keys.has(key) || (old.code !== undefined && now.provider.code === comparison.inHead(old.code));
      return isSuccessor && (!restsOn(now, "partial-path") || restsOn(crossing, "partial-path"));
    };
    if (here.some(isKept))
      return [...own.filter(({ change }) => change === "changed"), ...fieldsOf(old.id)].map((each) => {
        const what = each.kind === "field" ? `its field ${quote(each.name)} was ${each.change}` : undefined;
        const fate = `${named} has changed (${[what, each.detail].filter(Boolean).join(": ")})`;
        return breakage(crossing, "changed-contract", fate, "requests it", { at: each });
      });
    // Another repository has taken it over.
    if (
      all.some(
        (now) => now.provider.surface !== head.own && now.name === crossing.name && !restsOn(now, "unnamed-peer"),
      )
    )
      return [];
    const successor = own.find(({ change }) => change === "removed")?.renamedTo;
    const taker = here.find(({ name }) => name !== successor)?.name;
    const fate = `${named} ${successor ? `was renamed to ${quote(successor)}` : "was removed"}`;
    const verb = `still requests ${successor ? "the old name" : "it"}${taker ? `, which now falls to ${quote(taker)}` : ""}`;
    return [breakage(crossing, "removed-endpoint", fate, verb, { doubtful: all.length > 0 })];
  });
}

export function channelBreakages({ base, head }: ChangeAmongPeers): Breakage[] {
  const serving = servers(head);
  const heard = new Set(head.crossings.map(({ offer }) => offer));
  const hasOwn = (ends: { name: string }[], { name }: Crossing): boolean => ends.some((each) => each.name === name);
  const unfed = inbound(base, "channel")
    .filter((crossing) => !hasOwn(serving(crossing.use), crossing))
    .map((crossing) => {
      const fate = `The channel ${quote(crossing.name)} is no longer published to`;
      // A pattern may be content with the other channels that fit it.
      const doubtful = hasOwn(crossing.user.surface.offers.channels, crossing) || serving(crossing.use).length > 0;
      return breakage(crossing, "removed-channel", fate, "still listens to it", { doubtful });
    });
  const unheard = base.crossings
    .filter(({ kind, user, offer }) => kind === "channel" && user.surface === base.own && !heard.has(offer))
    .filter((crossing) => !hasOwn(crossing.provider.surface.uses.channels, crossing))
    .map((crossing) => {
      const fate = `The channel ${quote(crossing.name)} is no longer listened to`;
      return breakage(crossing, "orphan-producer", fate, "still publishes to it", {
        at: crossing.user,
        there: crossing.provider,
      });
    });
  return [...unfed, ...unheard];
}

export function tableBreakages({ base, head, contracts }: ChangeAmongPeers): Breakage[] {
  const [serving, changes] = [servers(head), breaking(contracts, "column")];
  const standing = groupBy(head.own.offers.tables, ({ name }) => tableKey(name));
  return inbound(base, "table").flatMap((crossing): Breakage[] => {
    const [old, use] = [crossing.offer as OfferedTable, crossing.use as UsedTable];
    const now = standing.get(tableKey(old.name));
    if (!now) {
      const doubtful = serving(crossing.use).length > 0;
      return [
        breakage(crossing, "removed-table", `The table ${quote(old.name)} was removed`, "still uses it", { doubtful }),
      ];
    }
    const kept = new Set(now.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())));
    return old.columns
      .filter(({ name }) => crossing.columns?.includes(name))
      .flatMap((column): Breakage[] => {
        const name = `${old.name}.${column.name}`;
        // What only a model declared may still be in the database.
        const doubtful = use.joined || old.modelOnly || kept.size === 0;
        if (!kept.has(column.name.toLowerCase()))
          return [
            breakage(crossing, "removed-column", `The column ${quote(name)} was removed`, "still names it", {
              at: column,
              doubtful,
            }),
          ];
        return (changes.get(name) ?? []).map((each) =>
          breakage(crossing, "changed-contract", `The column ${quote(name)} has changed (${each.detail})`, "names it", {
            at: each,
          }),
        );
      });
  });
}

/** How a declaration's signature changed, unless all that callers wrote still fits. */
function signatureChange({ base, head }: Comparison, old: TrailStep, now: TrailStep): string | undefined {
  const [before, after] = [indexed(base.graph).symbol(old.code), indexed(head.graph).symbol(now.code)];
  if (!before || !after || before.signatureHash === after.signatureHash) return undefined;
  const overloads = indexed(head.graph)
    .membersOf(after.parent ?? after.file)
    .filter(({ name }) => name === after.name);
  if ([after, ...overloads].some(({ signature }) => onlyGainsOptions(before.signature, signature))) return undefined;
  return signatureLines({ before: before.signature, after: after.signature })
    .map(([label, text]) => `${label} ${quote(text)}`)
    .join(", ");
}

export function exportBreakages({ base, head, comparison }: ChangeAmongPeers): Breakage[] {
  const serving = servers(head);
  const modules = new Map(
    head.own.offers.packages.flatMap((each) => each.modules.map((module) => [module.name, module])),
  );
  const { symbol, edgesFrom } = indexed(comparison.head.graph);
  return inbound(base, "export").flatMap((crossing): Breakage[] => {
    const { trail = [] } = crossing;
    const [module, last] = [trail[0], trail.at(-1)];
    if (!module || !last) return [];
    const [now] = serving(crossing.use);
    const reached = now?.trail?.at(-1);
    const lost = trail.find(({ depth }) => depth > (reached?.depth ?? (modules.has(module.name) ? module.depth : 0)));
    // The member still exists, so only a type on the way to it has changed, and may still lead there.
    if (lost?.isInferred && symbol(comparison.inHead(lost.code ?? ""))) return [];
    // A class that loses its constructor gets the default one, which may well do.
    if (lost && indexed(comparison.base.graph).symbol(lost.code)?.kind === "constructor") return [];
    const { overrides } = crossing;
    const verb = overrides ? "overrides it" : "uses it";
    if (lost) {
      const mayRemain =
        lost === trail[1]
          ? modules.get(module.name)?.isOpen
          : edgesFrom(reached?.code ?? "").some(({ kind, scope }) => kind === "inherit" && scope !== "project");
      const fate = `The ${lost === module ? "module" : "export"} ${quote(lost.name)} was removed`;
      return [
        breakage(crossing, "removed-export", fate, `still ${verb}`, {
          at: lost,
          doubtful: lost.isInferred || mayRemain || overrides,
        }),
      ];
    }
    const detail = reached && now?.provider.surface === head.own && signatureChange(comparison, last, reached);
    return detail
      ? [
          breakage(crossing, "changed-contract", `The export ${quote(last.name)} has changed (${detail})`, verb, {
            at: reached,
          }),
        ]
      : [];
  });
}
