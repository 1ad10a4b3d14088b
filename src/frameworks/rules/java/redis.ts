import type { Site } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { globPattern, listens, publishes } from "../../emit/messages.ts";
import { arg, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Textual } from "../../text.ts";
import { orOnlyBean } from "./beans.ts";
import { listed, listenerOf } from "./picks.ts";

const JEDIS = "redis.clients.jedis";
const onJedis = /(Jedis\w*\(\)(\.getResource\(\))?|\.Redis\w*Client(\.create|\.builder.*\.build)?\(\))\.\w+$/;
const textsFrom =
  (position: number): Pick<Textual> =>
  ({ args }) =>
    args.slice(position).flatMap((each) => textsOf(each));
const channelsAfterListener = textsFrom(1);

export const jedis: Framework = {
  id: "jedis",
  label: "Jedis",
  docs: "https://github.com/redis/jedis#readme",
  uses: [JEDIS],
  rules: [
    {
      id: "connection",
      call: "Jedis JedisPool JedisPooled JedisCluster UnifiedJedis",
      from: JEDIS,
      emit: store("Redis"),
    },
    { id: "connection", call: "create builder", from: JEDIS, on: /\.Redis\w*Client\.\w+$/, emit: store("Redis") },
    { id: "publish", call: "publish", from: JEDIS, on: onJedis, emit: publishes("Redis", { channel: arg(0) }) },
    {
      id: "listen",
      call: "subscribe",
      from: JEDIS,
      on: onJedis,
      emit: listens("Redis", {
        channel: channelsAfterListener,
        handler: ({ args }) => listenerOf(args[0], "onMessage"),
      }),
    },
    {
      id: "listen",
      call: "psubscribe",
      from: JEDIS,
      on: onJedis,
      emit: listens("Redis", {
        channel: channelsAfterListener,
        handler: ({ args }) => listenerOf(args[0], "onPMessage"),
        pattern: globPattern,
      }),
    },
  ],
};

const LETTUCE = "io.lettuce.core";
const onCommands = /(Commands|\.(sync|async|reactive))\(\)\.\w+$/;
const everyChannel = textsFrom(0);

export const lettuce: Framework = {
  id: "lettuce",
  label: "Lettuce",
  docs: "https://redis.github.io/lettuce/user-guide/pubsub/",
  uses: [LETTUCE],
  rules: [
    { id: "connection", call: "create", from: LETTUCE, on: /\.Redis(Cluster)?Client\.create$/, emit: store("Redis") },
    { id: "publish", call: "publish", from: LETTUCE, on: onCommands, emit: publishes("Redis", { channel: arg(0) }) },
    {
      id: "listen",
      call: "subscribe",
      from: LETTUCE,
      on: onCommands,
      emit: listens("Redis", { channel: everyChannel }),
    },
    {
      id: "listen",
      call: "psubscribe",
      from: LETTUCE,
      on: onCommands,
      emit: listens("Redis", { channel: everyChannel, pattern: globPattern }),
    },
  ],
};

const REDIS = "org.springframework.data.redis";
const subscription = {
  channel: listed(arg(1)),
  handler: ({ args: [listener = []], file }: Site) => listenerOf(orOnlyBean(listener, file), "onMessage"),
};
const hasWildcard = (site: Site): boolean => subscription.channel(site).some(({ value }) => value.includes("*"));

export const springRedis: Framework = {
  id: "spring-redis",
  label: "Spring Data Redis",
  docs: "https://docs.spring.io/spring-data/redis/reference/redis/pubsub.html",
  uses: [REDIS],
  rules: [
    {
      id: "connection",
      call: "LettuceConnectionFactory JedisConnectionFactory opsForValue opsForHash opsForList opsForSet opsForZSet",
      from: REDIS,
      emit: store("Redis"),
    },
    {
      id: "publish",
      call: "convertAndSend",
      from: REDIS,
      on: /Redis(Template|Operations)\(\)\.\w+$/,
      emit: publishes("Redis", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "addMessageListener",
      from: REDIS,
      where: (site) => !hasWildcard(site),
      emit: listens("Redis", subscription),
    },
    {
      id: "listen",
      call: "addMessageListener",
      from: REDIS,
      where: hasWildcard,
      emit: listens("Redis", { ...subscription, pattern: globPattern }),
    },
    { id: "listen", call: "listenToChannel", from: REDIS, emit: listens("Redis", { channel: everyChannel }) },
    {
      id: "listen",
      call: "receive receiveLater",
      from: REDIS,
      on: /\.ReactiveRedisMessageListenerContainer\(\)\.\w+$/,
      emit: listens("Redis", { channel: listed(arg(0)), pattern: globPattern }),
    },
  ],
};
