import { groupBy, memoize } from "../../model/collections.ts";
import { type Fallback, restingOn, withFallbacks } from "../../model/grounding.ts";
import { type Crossing, siteOf } from "../../model/peers.ts";
import { channelId } from "../../model/services.ts";
import type { ChannelEnd, Surface } from "../../model/surface.ts";

const MOST_WILDCARDS = 3;
const LONGEST_NAME = 255;

/** A peer's pattern is run only if it has the plain form that the rules write, since another could take for ever. */
export function plainPattern(source: string): RegExp | undefined {
  const shape = source
    .replace(/\\[^.\w/]/g, "w")
    .replaceAll("\\/", "/")
    .replace(/\(\\\.\.\*\)\?|\(\.\*\\\.\)\?/g, "\0")
    .replace(/\[\^\.\][*+](?=\\\.|[$|)\0])/g, "w")
    .replace(/\\\W/g, "w")
    .replace(/\.[*+]/g, "\0");
  const isPlain = /^\^[^\\*+?{[()|]*(\(\/\([^\\*+?{[()]*\)\)\?)?\$?$/.test(shape);
  const isQuick =
    shape.split("|").every((choice) => choice.split("\0").length - 1 <= MOST_WILDCARDS) && !/\0.*\(\/\(/.test(shape);
  return isPlain && isQuick && source.length <= 4 * LONGEST_NAME ? new RegExp(source) : undefined;
}

const idOf = ({ broker, name }: ChannelEnd): string => channelId(broker, name);

/** Joins each listener to the publishers of its channel. With `within`, also to those of its own repository. */
export function linkChannels(surfaces: Surface[], within: boolean): Crossing[] {
  const publishers = surfaces.flatMap((surface) => surface.offers.channels.map((end) => ({ surface, end })));
  const [ofChannel, ofBroker] = [
    groupBy(publishers, ({ end }) => idOf(end)),
    groupBy(publishers, ({ end }) => end.broker),
  ];
  const closedIn = memoize(({ offers, uses }: Surface): Set<string> => {
    const heard = new Set(uses.channels.map(idOf));
    return new Set(offers.channels.map(idOf).filter((id) => heard.has(id)));
  });
  return surfaces.flatMap((surface) => {
    const joined = new Set<string>();
    return surface.uses.channels.flatMap((listener) => {
      const pattern = listener.pattern === undefined ? undefined : plainPattern(listener.pattern);
      const fitting = pattern
        ? ofBroker.get(listener.broker)?.filter(({ end }) => end.name.length <= LONGEST_NAME && pattern.test(end.name))
        : ofChannel.get(idOf(listener));
      return (fitting ?? []).flatMap(({ surface: other, end }): Crossing | [] => {
        const id = idOf(end);
        const key = [listener.code, other.name, end.code, id].join("\0");
        const isOwn = other === surface;
        if (joined.has(key) || (isOwn && (!within || end.service === listener.service))) return [];
        joined.add(key);
        // Two repositories that each hear their own messages may well have a broker each.
        const isApart = !isOwn && closedIn(surface).has(id) && closedIn(other).has(id);
        const doubts: Fallback[] = [
          ...(end.name === listener.name ? [] : (["pattern-match"] as const)),
          ...(isApart ? (["unnamed-peer"] as const) : []),
        ];
        return {
          kind: "channel",
          name: end.name,
          user: { ...siteOf(listener), surface, entity: listener.pattern === undefined ? id : undefined },
          provider: { ...siteOf(end), surface: other, entity: id },
          use: listener,
          offer: end,
          grounding: withFallbacks(restingOn([listener.grounding, end.grounding]), doubts),
        };
      });
    });
  });
}
