import type { Site } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { binds, globPattern, listens, publishes, routingOf } from "../../emit/messages.ts";
import { arg, chainOf, either, handler, handlersOf, option, receiver } from "../../picks.ts";
import { eachTextOf, stringOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { alsoSupplied } from "./picks.ts";

export const pika: Framework = {
  id: "pika",
  label: "pika",
  docs: "https://pika.readthedocs.io/en/stable/modules/channel.html",
  uses: ["pika"],
  rules: [
    {
      id: "connection",
      call: "BlockingConnection SelectConnection AsyncioConnection",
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
      call: "basic_consume basic_get consume",
      from: "pika",
      emit: listens("RabbitMQ", { channel: arg(0, "queue"), handler: handler(arg(1, "on_message_callback")) }),
    },
    {
      id: "bind",
      call: "queue_bind",
      from: "pika",
      emit: binds({ queue: arg(0, "queue"), exchange: arg(1, "exchange"), key: arg(2, "routing_key") }),
    },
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
      where: (site) => isOn("sns")(site) && !site.optionNames.includes("PhoneNumber"),
      emit: publishes("SNS", { channel: either(option("TopicArn", "TargetArn"), receiver) }),
    },
  ],
};

const from = ["redis", "aioredis", "valkey"];

/** Channels come as arguments, or as keywords whose values are their handlers. */
const subscription: Emit<Site> = (site, program) => {
  const pattern = site.name === "psubscribe" ? globPattern : undefined;
  const bound = site.args.flat().flatMap(({ entries }) => entries ?? []);
  return [
    listens("Redis", {
      channel: ({ args }) => args.flatMap((each) => eachTextOf(each.filter(({ entries }) => !entries))),
      pattern,
    }),
    ...[...bound, ...site.optionNames.map((name) => [name, site.option(name)] as const)].map(([channel, code]) =>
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
    ...alsoSupplied({ id: "publish", call: "publish", from, emit: publishes("Redis", { channel: arg(0, "channel") }) }),
    ...alsoSupplied({ id: "listen", call: "subscribe psubscribe", from, emit: subscription }),
  ],
};
