import { groupBy } from "../../model/collections.ts";
import { type Grounding, restingOn, withFallbacks } from "../../model/grounding.ts";
import { channelId, type Place } from "../../model/services.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import { edited, isWhole, shown, type Text } from "../text.ts";
import { type Drafts, groundingOf } from "./drafts.ts";

/** RabbitMQ's direct reply-to is no queue: each consumer hears only its own replies. */
const DIRECT_REPLY = "amq.rabbitmq.reply-to";

/** A queue's address and a topic's ARN end in its name. What comes before is the account's, and is never kept. */
const withoutAddress = (name: Text, broker: string): Text =>
  /^(SQS|SNS)$/.test(broker) ? edited(name, (value) => value.replace(/^.*[/:](?=[^/:]+$)/, "")) : name;

export function addChannel(drafts: Drafts, broker: string, name: string, at: Place, grounding: Grounding): string {
  const id = channelId(broker, name);
  return drafts.entity({ id, kind: "channel", name, technology: broker, seenAt: [at], grounding });
}

/** Adds channels with their publishers and listeners. A pattern, or a queue that is bound, listens to all that fit. */
export function addChannels(detections: SavedDetection[], drafts: Drafts): void {
  const all = ofKind(detections, "message").filter(({ name }) => name.value !== DIRECT_REPLY);
  const listenersOf = groupBy(
    all.filter(({ direction }) => direction === "listens"),
    (message) => message.by.key,
  );
  const messages = all
    .flatMap((message) =>
      message.handledBy
        ? (listenersOf.get(message.handledBy.key) ?? []).map(({ name }) => ({ ...message, name }))
        : message,
    )
    .map((message) => ({ ...message, name: withoutAddress(message.name, message.broker) }));
  const named = messages.filter(({ name }) => isWhole(name) && name.value !== "");
  for (const message of messages)
    if (!isWhole(message.name)) drafts.unmatched("channel", "computed", shown(message.name), message, message.by);

  const published = groupBy(
    named.filter(({ direction }) => direction === "publishes"),
    ({ broker }) => broker,
  );
  const forwards = ofKind(detections, "forward");
  for (const message of named) {
    const { direction, broker, name, pattern, by, at } = message;
    const grounding = groundingOf(message, name);
    const bound =
      direction === "listens" ? forwards.filter((each) => each.broker === broker && each.to === name.value) : [];
    const ways = [...bound, ...(pattern ? [{ from: pattern, grounding }] : [])];
    for (const way of message.test ? [] : ways) {
      const heard = {
        broker,
        name: name.value,
        pattern: way.from[0],
        grounding: restingOn([grounding, way.grounding]),
      };
      drafts.outgoing.patterns.push({ ...drafts.siteOf(by, at), ...heard });
    }
    const sources = ways.flatMap((way) => {
      const fits = new RegExp(...way.from);
      return (published.get(broker) ?? [])
        .filter((each) => fits.test(each.name.value))
        .map((publisher) => ({ way, publisher }));
    });
    for (const { way, publisher } of sources) {
      const id = addChannel(drafts, broker, publisher.name.value, publisher.at, groundingOf(publisher, publisher.name));
      const doubts = publisher.name.value === name.value ? [] : (["pattern-match"] as const);
      drafts.withCode("listens", by, id, at, withFallbacks(restingOn([grounding, way.grounding]), doubts));
    }
    if (sources.length === 0)
      drafts.withCode(direction, by, addChannel(drafts, broker, name.value, at, grounding), at, grounding);
  }
}
