import type { Site } from "../../../model/linked.ts";
import { chainOf, originsOf } from "../../picks.ts";
import { edited, firstArgument, formatted, HOLE, joined, plain, printf, type TextRule } from "../../text.ts";
import { orOnlyBean } from "./beans.ts";
import { callsOnBuilder } from "./builders.ts";
import { withPlaceholders } from "./properties.ts";

const ofReceiver: TextRule["text"] = ({ receiver }, read) => read(receiver);
const appended: TextRule["text"] = ({ receiver, args }, read) => joined([read(receiver), read(args[0])]);

/** A builder that is kept in a variable may be added to by other statements. */
const isOneExpression = (site: Site): boolean =>
  !callsOnBuilder(site, /^append$/).some((other) => !chainOf(site).some(({ key }) => key === other.key));

/** The address that a `UriBuilder` has been given, from the first call of its chain to the last. */
const builtUri: TextRule["text"] = (site, read) => {
  const chain = chainOf(site).toReversed();
  const [first] = chain;
  const isWhole = /^(from|newInstance)/.test(first?.name ?? "") || first?.receiver.some(({ handedBy }) => handedBy);
  const parts = chain.flatMap(({ name, args }) => {
    if (/^(from(HttpUrl|UriString|Uri|Path)|path)$/.test(name)) return [read(args[0])];
    if (name === "host") return [[plain("//")], read(args[0])];
    return name === "pathSegment" ? args.flatMap((segment) => [[plain("/")], read(segment)]) : [];
  });
  return joined(isWhole ? parts : [[plain(HOLE)], ...parts]);
};

const queueName: TextRule["text"] = ({ receiver }, read) =>
  originsOf(receiver)
    .filter(({ name }) => /^(getQueueUrl|createQueue)$/.test(name))
    .flatMap(({ args: [request = []] }) => {
      const built = [...request, ...request.flatMap(({ code }) => code?.returned ?? [])];
      const named = originsOf(built)
        .flatMap(chainOf)
        .find(({ name }) => name === "queueName");
      return read(named?.args[0] ?? request);
    });

const AWS = ["software.amazon.awssdk", "com.amazonaws"];

export const javaTexts: TextRule[] = [
  { call: "format", from: "String.format", text: printf },
  {
    call: "formatted",
    from: [".formatted", "String"],
    text: ({ receiver, args }, read) => formatted(read(receiver), /%[-+ #0-9.]*[a-zA-Z]/g, (_, at) => read(args[at])),
  },
  { call: "concat", from: [".concat", "String"], text: appended },
  { call: "trim strip stripIndent trimIndent", from: ["", "String"], text: ofReceiver },
  {
    call: "trimMargin",
    from: ["", "String"],
    text: ({ receiver }, read) => read(receiver).map((text) => edited(text, (value) => value.replace(/^\s*\|/gm, ""))),
  },
  {
    call: "StringBuilder StringBuffer",
    from: ["StringBuilder", "StringBuffer"],
    text: ({ args }, read) => read(args[0] ?? ""),
  },
  { call: "append", from: ["StringBuilder", "StringBuffer"], text: appended },
  {
    call: "toString",
    from: ["StringBuilder", "StringBuffer"],
    text: (site, read) => joined([read(site.receiver), ...(isOneExpression(site) ? [] : [[plain(HOLE)]])]),
  },
  {
    call: "create URI URL",
    from: ["java.net.URI", "java.net.URL"],
    where: ({ args }) => args.length === 1,
    text: firstArgument,
  },
  {
    call: "build toUriString toUri buildAndExpand",
    from: "org.springframework.web",
    on: /UriComponentsBuilder|UriBuilder|\.uri\(…\)/,
    text: builtUri,
  },
  {
    call: "Value",
    from: "org.springframework.beans.factory.annotation",
    text: (site, read) => read(site.args[0] ?? site.option("value")).map((text) => withPlaceholders(text, site.file)),
  },
  { call: "queueUrl getQueueUrl", from: AWS, where: ({ args }) => args.length === 0, text: queueName },
  {
    call: "getName",
    from: "org.springframework.amqp.core",
    text: ({ receiver, file }, read) => read(orOnlyBean(receiver, file)),
  },
  {
    call: "Queue DirectExchange TopicExchange FanoutExchange HeadersExchange",
    from: "org.springframework.amqp.core",
    text: firstArgument,
  },
  {
    call: "build",
    from: "org.springframework.amqp.core",
    on: /\.(Queue|Exchange)Builder\./,
    text: (site, read) => read(chainOf(site).at(-1)?.args[0]),
  },
  { call: "ChannelTopic PatternTopic of", from: "org.springframework.data.redis.listener", text: firstArgument },
  { call: "getTopic", from: "org.springframework.data.redis.listener", text: ofReceiver },
];
