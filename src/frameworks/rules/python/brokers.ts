import type { Site } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { store } from "../../emit/data.ts";
import { binds, globPattern, listens, publishes, routingOf } from "../../emit/messages.ts";
import { arg, chainOf, either, handler, handlersOf, option, originsOf, type Pick, receiver } from "../../picks.ts";
import { eachTextOf, stringOf, textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { alsoSupplied, callsIn } from "./picks.ts";

const [queueName, consumer] = [arg(0, "queue"), arg(1, "on_message_callback")];

/** A binding's key is by default its queue's name. That only narrows it on an exchange that routes by key. */
const bindingKey: Pick = (site) => {
  const exchange = stringOf(arg(1, "exchange")(site));
  const routesByKey = (declared: Site): boolean => {
    const type = arg(1, "exchange_type")(declared);
    const written = type.length === 0 ? "direct" : (stringOf(type) ?? type[0]?.paths[0] ?? "");
    return stringOf(arg(0, "exchange")(declared)) === exchange && /\b(direct|topic)\b/.test(written);
  };
  const given = arg(2, "routing_key")(site);
  const isByKey = (): boolean =>
    callsIn(site.file.program, { call: "exchange_declare", from: "pika" }).some(routesByKey);
  return given.length === 0 && isByKey() ? queueName(site) : given;
};

const declarationOf = (site: Site): object | undefined =>
  originsOf(queueName(site)).find(({ name }) => name === "queue_declare")?.key;

/** A queue that the broker names is heard by the consumer that is given the same declaration's answer. */
const bind: Emit<Site> = (site, program) => {
  const declared = declarationOf(site);
  const consumers = declared ? program.sitesNamed(site.file, new Set(["basic_consume"])) : [];
  const handlers = handlersOf(consumers.filter((each) => declarationOf(each) === declared).flatMap(consumer));
  return binds({ queue: queueName, exchange: arg(1, "exchange"), key: bindingKey })(site, program).flatMap(
    (each): Detection[] =>
      each.is === "message" && handlers.length > 0
        ? handlers.map(({ code, fallbacks }) => ({ ...each, by: code, fallbacks }))
        : [each],
  );
};

export const pika: Framework = {
  id: "pika",
  label: "pika",
  docs: "https://pika.github.io/pika/modules/channel/",
  uses: ["pika"],
  rules: [
    {
      id: "connection",
      call: "BlockingConnection SelectConnection AsyncioConnection TornadoConnection GeventConnection",
      from: "pika",
      emit: store("RabbitMQ"),
    },
    {
      id: "publish",
      call: "basic_publish",
      from: "pika",
      emit: publishes("RabbitMQ", {
        channel: (site) => routingOf(arg(0, "exchange")(site), arg(1, "routing_key")(site)),
      }),
    },
    {
      id: "listen",
      call: "basic_consume",
      from: "pika",
      emit: listens("RabbitMQ", { channel: queueName, handler: handler(consumer) }),
    },
    {
      id: "listen",
      call: "basic_get consume",
      from: "pika",
      // On a blocking channel the second argument is `auto_ack`.
      emit: listens("RabbitMQ", {
        channel: queueName,
        handler: handler((site) => arg(1, "callback")(site).filter(({ code }) => code)),
      }),
    },
    { id: "bind", call: "queue_bind", from: "pika", emit: bind },
  ],
};

const aws = ["boto3", "aioboto3", "aiobotocore", "mypy_boto3_sqs", "mypy_boto3_sns"];

/** One function makes the clients of every AWS service, and its argument tells which. */
const isOn =
  (service: string) =>
  (site: Site): boolean =>
    site.paths.some((path) => path.startsWith(`mypy_boto3_${service}`)) ||
    chainOf(site).some(
      (link) =>
        /^(client|resource|create_client)$/.test(link.name) && stringOf(arg(0, "service_name")(link)) === service,
    );

const queue = either(option("QueueUrl"), receiver);

/** `publish` also sends a text to a phone, or a notification to one device. */
const isToDevice = (site: Site): boolean =>
  site.optionNames.includes("PhoneNumber") ||
  originsOf(site.receiver).some(({ name }) => /^(PlatformEndpoint|create_platform_endpoint)$/.test(name)) ||
  textsOf(site.option("TargetArn")).some(({ value }) => value.includes(":endpoint/"));

export const boto3: Framework = {
  id: "boto3",
  label: "boto3",
  docs: "https://boto3.amazonaws.com/v1/documentation/api/latest/guide/sqs.html",
  uses: aws,
  rules: [
    {
      id: "publish",
      call: "send_message send_message_batch send_messages",
      from: aws,
      where: isOn("sqs"),
      emit: publishes("SQS", { channel: queue }),
    },
    {
      id: "listen",
      call: "receive_message receive_messages",
      from: aws,
      where: isOn("sqs"),
      emit: listens("SQS", { channel: queue }),
    },
    {
      id: "publish",
      call: "publish publish_batch",
      from: aws,
      where: (site) => isOn("sns")(site) && !isToDevice(site),
      emit: publishes("SNS", { channel: either(option("TopicArn", "TargetArn"), receiver) }),
    },
    {
      id: "listen",
      call: "subscribe",
      from: aws,
      // These sign up a person or a device, and the program hears nothing.
      where: (site) => isOn("sns")(site) && !/^(email|sms|application)/.test(stringOf(site.option("Protocol")) ?? ""),
      emit: listens("SNS", { channel: either(option("TopicArn"), receiver) }),
    },
  ],
};

const from = ["redis", "aioredis", "valkey"];

/** Channels come as arguments, or as keywords whose values are their handlers. */
const subscription: Emit<Site> = (site, program) => {
  const pattern = site.name === "psubscribe" ? globPattern : undefined;
  const bound = site.args.flat().flatMap(({ entries }) => entries ?? []);
  const keywords = site.optionNames.filter((name) => name !== "target_node");
  return [
    listens("Redis", {
      channel: ({ args }) => args.flatMap((each) => eachTextOf(each.filter(({ entries }) => !entries))),
      pattern,
    }),
    ...[...bound, ...keywords.map((name) => [name, site.option(name)] as const)].map(([channel, code]) =>
      listens("Redis", { channel, handler: () => handlersOf(code), pattern }),
    ),
  ].flatMap((emit) => emit(site, program));
};

export const redis: Framework = {
  id: "redis-py",
  label: "redis-py",
  docs: "https://redis.readthedocs.io/en/stable/advanced_features.html#publish-subscribe",
  uses: from,
  rules: [
    { id: "connection", call: "Redis StrictRedis RedisCluster Valkey from_url", from, emit: store("Redis") },
    ...alsoSupplied({
      id: "publish",
      call: "publish spublish",
      from,
      emit: publishes("Redis", { channel: arg(0, "channel", "shard_channel") }),
    }),
    ...alsoSupplied({ id: "listen", call: "subscribe psubscribe ssubscribe", from, emit: subscription }),
  ],
};
