import { by, groupBy, once, unique } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";
import { channelsBehind, requestsBehind, screensBefore, tablesBehind, usesByScreen } from "./uses.ts";

/** A request, with those that its handler sends on. */
export interface RequestHop extends Place {
  endpoint: string;
  grounding: Grounding;
  /** Absent where the same page follows this endpoint elsewhere. */
  onward?: RequestHop[];
}

/** A screen, and all that its requests set off. */
export interface Feature {
  screen: string;
  file: string;
  /** The addresses at which it is shown. */
  paths: string[];
  hops: RequestHop[];
}

/** Breadth first, so that each endpoint is followed once, where it is nearest. */
function follow(hops: RequestHop[]): RequestHop[] {
  const [waiting, followed] = [[...hops], new Set<string>()];
  for (const hop of waiting) {
    if (followed.has(hop.endpoint)) continue;
    followed.add(hop.endpoint);
    hop.onward = requestsBehind(hop.endpoint).map((use) => ({ ...use, endpoint: use.requested }));
    waiting.push(...hop.onward);
  }
  return hops;
}

export const features = once((): Feature[] =>
  [...usesByScreen]
    .map(([screen, uses]) => {
      const own = [...groupBy(uses, ({ endpoint }) => endpoint).values()].flatMap((same) => same.slice(0, 1));
      // What few other screens send says most about this one.
      const hops = own
        .toSorted(by(({ endpoint }) => screensBefore(endpoint).length))
        .map((use): RequestHop => ({ ...use }));
      const paths = unique(uses.map(({ label }) => label)).sort(by((path) => path.length));
      return { screen, file: uses[0]?.screenFile ?? screen, paths, hops: follow(hops) };
    })
    .sort(by(({ paths }) => paths[0] ?? "")),
);

export type DataAccessMode = "writes" | "reads" | "publishes";

/** A table or a channel that a feature uses, by way of these requests, the screen's own first. */
export interface DataAccess {
  feature: Feature;
  target: string;
  mode: DataAccessMode;
  route: RequestHop[];
  grounding: Grounding;
}

export function effectsOf(feature: Feature, hops = feature.hops, before: RequestHop[] = []): DataAccess[] {
  return hops.flatMap((hop) => {
    if (!hop.onward) return [];
    const route = [...before, hop];
    const own = [
      ...tablesBehind(hop.endpoint).map(({ table, mode, grounding }) => ({ target: table, mode, grounding })),
      ...channelsBehind(hop.endpoint).map(({ channel, grounding }) => ({
        target: channel,
        mode: "publishes" as const,
        grounding,
      })),
    ];
    return [...own.map((each) => ({ ...each, feature, route })), ...effectsOf(feature, hop.onward, route)];
  });
}

export const effectsByTarget = once(() =>
  groupBy(
    features().flatMap((feature) => effectsOf(feature)),
    ({ target }) => target,
  ),
);

const isChange = ({ mode }: DataAccess): boolean => mode !== "reads";

/** For each screen that leads to a table or a channel, its ways there. Changes come first. */
export function screensReaching(target: string): DataAccess[][] {
  const effects = (effectsByTarget().get(target) ?? []).toSorted(by((effect) => Number(!isChange(effect))));
  return [...groupBy(effects, ({ feature }) => feature).values()];
}
