import { Limit } from "../../model/limits.ts";
import type { Site } from "../../model/linked.ts";
import type { ChannelUse, Detection, Handler } from "../detections.ts";
import { type Pick, pickText, type TextPick } from "../picks.ts";
import { eachTextOf, settledTexts, textsOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";
import { isWhole, joined, type Text, type Textual } from "../text.ts";

export type Broker =
  "Kafka" | "RabbitMQ" | "SQS" | "SNS" | "Redis" | "BullMQ" | "Celery" | "NATS" | "Service Bus" | "MassTransit";

interface MessageParts {
  /** It may be a list. */
  channel: TextPick;
  /** The listener, where that is not the code that subscribes. */
  handler?: Pick<Handler[]>;
  /** Turns a name that is a pattern into one. */
  pattern?(name: string): RegExp;
}

const message =
  (direction: ChannelUse["direction"]) =>
  (broker: Broker, { channel, handler, pattern }: MessageParts): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => eachTextOf(pickText(channel, site)), isWhole).flatMap(({ site, text }) => {
      const handlers = handler?.(site) ?? [];
      return (handlers.length > 0 ? handlers : [{ code: site, fallbacks: [] }]).map(({ code, fallbacks }) => ({
        is: "message",
        direction,
        broker,
        name: text,
        pattern: pattern?.(text.value),
        by: code,
        fallbacks,
        at: { file: site.blame.file.path, line: site.blame.line },
      }));
    });

export const publishes = message("publishes");
export const listens = message("listens");

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** For Redis, where `?` is any character and `*` any run. Only the first few runs count, which bounds the cost. */
export function globPattern(glob: string): RegExp {
  const [first = "", ...rest] = glob.split(/\*+/, 4).map((part) => part.split("?").map(escaped).join("."));
  return new RegExp(`^${[first, ...rest].join(".*")}$`);
}

/** For NATS, where the word `*` is any one word, and a last `>` any further ones. */
export function subjectPattern(subject: string): RegExp {
  const words = subject
    .split(".")
    .map((word, at, all) => (word === "*" ? "[^.]+" : word === ">" && at === all.length - 1 ? ".+" : escaped(word)));
  return new RegExp(`^${words.join("\\.")}$`);
}

/** What RabbitMQ routes by: `exchange/key`, or on the default exchange the key alone, which is a queue's name. */
export function routingOf(exchange: Textual, key: Textual): Text[] {
  const [exchanges, keys] = [textsOf(exchange), textsOf(key)];
  if (exchanges.every(({ value }) => value === "")) return keys;
  return keys.some((text) => isWhole(text) && text.value !== "") ? joined([exchanges, keys], "/") : exchanges;
}

/** More would make matching slow, so such a key is taken literally. */
const HASHES = new Limit(3, "hashes in a binding key", "messages that fit it are not linked");

/** In a binding's key, the word `*` stands for one word, and `#` for any number, none too. */
function keyPattern(key: string): string {
  const words = key.split(".").filter((word, at, all) => word !== "#" || all[at - 1] !== "#");
  if (HASHES.isPassedBy(words.filter((word) => word === "#").length)) return escaped(key);
  const isOpen = words[0] === "#";
  const rest = words.slice(Number(isOpen)).map((word, at) => {
    if (word === "#") return "(\\..*)?";
    return (at > 0 ? "\\." : "") + (word === "*" ? "[^.]*" : escaped(word));
  });
  return rest.length === 0 ? ".*" : (isOpen ? "(.*\\.)?" : "") + rest.join("");
}

/** Binds a RabbitMQ queue to an exchange. A message whose key isn't known may fit any binding. */
export const binds =
  (parts: { queue: TextPick; exchange: TextPick; key?: TextPick }): Emit<Site> =>
  (site) => {
    const texts = (pick: TextPick | undefined): Text[] => eachTextOf(pickText(pick, site));
    const keys = texts(parts.key).filter((key) => isWhole(key) && key.value !== "");
    const words = keys.map(({ value }) => keyPattern(value));
    return texts(parts.exchange)
      .filter(isWhole)
      .flatMap((exchange) => {
        const from = new RegExp(`^${escaped(exchange.value)}(/(${words.join("|") || ".*"}))?$`);
        const queues = texts(parts.queue).filter((queue) => isWhole(queue) && queue.value !== "");
        // A queue with no name of its own is the binder's alone.
        const [name] = keys.length === 1 ? routingOf(exchange, keys) : [exchange];
        const own: Detection = {
          is: "message",
          direction: "listens",
          broker: "RabbitMQ",
          name: name as Text,
          pattern: from,
          by: site,
        };
        return queues.length > 0
          ? queues.map(({ value }): Detection => ({ is: "forward", broker: "RabbitMQ", from, to: value }))
          : own;
      });
  };
