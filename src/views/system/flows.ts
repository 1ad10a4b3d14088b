import { groupBy, memoize } from "../../model/collections.ts";
import { type Crossing, type CrossingEnd, isSure, peerSiteOf } from "../../model/peers.ts";
import type { ChannelEnd, OfferedEndpoint, Surface } from "../../model/surface.ts";
import { refOf } from "./members.ts";
import type { SystemContract, SystemFlowStep, SystemMember } from "./schema.ts";

/** Each step leads to its own contract, from where the flow can be followed on. */
const MOST_STEPS = 24;

type Handler = OfferedEndpoint | ChannelEnd;

/** A request runs from its user to its provider, and a message the other way. */
const directed = (
  crossing: Crossing,
): { crossing: Crossing; sender: CrossingEnd; receiver: CrossingEnd; handler: Handler } =>
  crossing.kind === "channel"
    ? { crossing, sender: crossing.provider, receiver: crossing.user, handler: crossing.use as Handler }
    : { crossing, sender: crossing.user, receiver: crossing.provider, handler: crossing.offer as Handler };

type Hop = ReturnType<typeof directed>;

/** Gives the requests and messages that an endpoint sets off, across repositories. The nearest are kept first. */
export function flowFinder(
  crossings: Crossing[],
  memberOf: (end: CrossingEnd) => SystemMember,
): (surface: Surface, endpoint: OfferedEndpoint) => SystemContract["flow"] {
  const hops = crossings.filter(({ kind }) => kind === "endpoint" || kind === "channel").map(directed);
  const bySurface = groupBy(hops, ({ sender }) => sender.surface);
  const sentBy = memoize((surface: Surface) => groupBy(bySurface.get(surface) ?? [], ({ sender }) => sender.code));
  const leaving = (surface: Surface, { leadsTo = [] }: Handler): Hop[] =>
    [
      ...groupBy(
        leadsTo.flatMap((code) => sentBy(surface).get(code) ?? []),
        ({ handler }) => handler,
      ).values(),
    ].flatMap((same) => same.slice(0, 1));

  return (surface, endpoint) => {
    const opened = new Map<Handler, { surface: Surface; next: (Hop & { isRepeat: boolean })[] }>([
      [endpoint, { surface, next: [] }],
    ]);
    let [count, isCut] = [0, false];
    for (const [handler, node] of opened)
      for (const hop of leaving(node.surface, handler)) {
        isCut ||= count++ >= MOST_STEPS;
        if (isCut) break;
        const isRepeat = opened.has(hop.handler);
        node.next.push({ ...hop, isRepeat });
        if (!isRepeat) opened.set(hop.handler, { surface: hop.receiver.surface, next: [] });
      }
    const stepsFrom = (handler: Handler, depth: number): SystemFlowStep[] =>
      (opened.get(handler)?.next ?? []).flatMap(({ crossing, sender, receiver, handler: next, isRepeat }) => [
        {
          depth,
          contract: refOf(crossing),
          sender: peerSiteOf(sender),
          receiver: memberOf(receiver).label,
          isSure: isSure(crossing),
          isRepeat,
        },
        ...(isRepeat ? [] : stepsFrom(next, depth + 1)),
      ]);
    return count > 0 ? { steps: stepsFrom(endpoint, 0), isCut } : undefined;
  };
}
