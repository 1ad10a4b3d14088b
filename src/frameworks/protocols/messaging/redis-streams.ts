import type { Site, TracedValues } from "../../../model/linked.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { arg, itemsOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { HOLE, type Textual } from "../../text.ts";

const PACKAGES: Record<string, string[]> = {
  javascript: ["redis", "@redis/client", "ioredis"],
  python: ["redis", "aioredis", "valkey"],
  go: ["github.com/redis/go-redis", "github.com/go-redis/redis"],
  java: ["redis.clients.jedis", "io.lettuce.core"],
  csharp: ["StackExchange.Redis"],
};

/** As in the command itself, the keys come first, and then an id for each. */
const firstHalf = (terms: TracedValues[]): Textual => terms.slice(0, terms.length / 2).flatMap((each) => textsOf(each));

function streamsRead(site: Site): Textual {
  const marker = site.args.findIndex((each) => stringOf(each)?.toUpperCase() === "STREAMS");
  if (marker >= 0) return firstHalf(site.args.slice(marker + 1));
  const [listed] = site.option("Streams");
  if (listed) return listed.items ? firstHalf(listed.items) : [listed];
  if (site.name.startsWith("Stream")) return arg(0, "key")(site);
  // Otherwise they are the keys of a map, or each the `key` of an object, or given to the call that makes an offset.
  const given = itemsOf([...site.args.flat(), ...site.option("streams")]);
  const offsets = originsOf(given).filter(({ name }) => /^(of|from|latest|lastConsumed|singletonMap)$/.test(name));
  const holders = given.flatMap(({ entries }) => (entries ? [entries] : []));
  const keyed = holders.flatMap((entries) =>
    entries.filter(([key]) => key === "key").flatMap(([, value]) => textsOf(value)),
  );
  if (keyed.length > 0 || offsets.length > 0) return [...keyed, ...offsets.flatMap(({ args }) => textsOf(args[0]))];
  return holders[0]?.length ? holders[0].map(([key]) => key) : HOLE;
}

export function redisStreamsIn(family: string): Framework[] {
  const from = PACKAGES[family];
  if (!from) return [];
  return [
    {
      id: "redis-streams",
      label: "Redis Streams",
      docs: "https://redis.io/docs/latest/develop/data-types/streams/",
      uses: from,
      rules: [
        {
          id: "publish",
          call: "xadd xAdd XAddArgs StreamAdd StreamAddAsync",
          from,
          // Only Go's arguments are a struct with the stream in it.
          where: (site) => site.name !== "XAddArgs" || site.option("Stream").length > 0,
          emit: publishes("Redis", { channel: arg(0, "name", "key", "Stream") }),
        },
        {
          id: "listen",
          call: "xread xRead xreadgroup xReadGroup xreadGroup XReadArgs XReadGroupArgs StreamRead StreamReadAsync StreamReadGroup StreamReadGroupAsync",
          from,
          where: (site) => !site.name.endsWith("Args") || site.option("Streams").length > 0,
          emit: listens("Redis", { channel: streamsRead }),
        },
      ],
    },
  ];
}
