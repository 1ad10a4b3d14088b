import type { Site, TracedValues } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { binds, globPattern, listens, publishes, routingOf } from "../../emit/messages.ts";
import { arg, memberOf, option } from "../../picks.ts";
import { eachTextOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Text } from "../../text.ts";
import { AMQP, AWS } from "./packages.ts";

/** The arguments after the context, in the methods that take one. */
const given = ({ name, args }: Site): TracedValues[] => args.slice(Number(name.endsWith("WithContext")));

export const amqp: Framework = {
  id: "amqp091-go",
  label: "amqp091-go",
  docs: "https://pkg.go.dev/github.com/rabbitmq/amqp091-go#Channel",
  uses: AMQP,
  rules: [
    { id: "connection", call: "Dial DialConfig DialTLS DialTLS_ExternalAuth", from: AMQP, emit: store("RabbitMQ") },
    {
      id: "publish",
      call: "Publish PublishWithContext PublishWithDeferredConfirm PublishWithDeferredConfirmWithContext",
      from: AMQP,
      emit: publishes("RabbitMQ", { channel: (site) => routingOf(given(site)[0], given(site)[1]) }),
    },
    {
      id: "listen",
      call: "Consume ConsumeWithContext Get",
      from: AMQP,
      on: /Channel(\(\))?[.\d]*\.\w+$/,
      emit: listens("RabbitMQ", { channel: (site) => given(site)[0] }),
    },
    { id: "bind", call: "QueueBind", from: AMQP, emit: binds({ queue: arg(0), key: arg(1), exchange: arg(2) }) },
  ],
};

const service = (name: string): string[] => AWS.map((sdk) => `${sdk}/service/${name}`);

const queueUrl = ({ result }: Site): TracedValues => memberOf(result, "QueueUrl");

/** A client is often behind an interface of the project's own, so the input is what shows. */
export const awsSdk: Framework = {
  id: "aws-sdk-go",
  label: "AWS SDK for Go",
  docs: "https://pkg.go.dev/github.com/aws/aws-sdk-go-v2/service/sqs",
  uses: AWS,
  rules: [
    {
      id: "publish",
      version: 2,
      call: "SendMessageInput SendMessageBatchInput",
      from: service("sqs"),
      emit: publishes("SQS", { channel: queueUrl }),
    },
    {
      id: "listen",
      version: 2,
      call: "ReceiveMessageInput",
      from: service("sqs"),
      emit: listens("SQS", { channel: queueUrl }),
    },
    // Without a topic it is for a phone or a device.
    {
      id: "publish",
      version: 2,
      call: "PublishInput PublishBatchInput",
      from: service("sns"),
      emit: publishes("SNS", { channel: option("TopicArn") }),
    },
  ],
};

const REDIS = ["github.com/redis/go-redis", "github.com/go-redis/redis"];

/** Since version 8 a context comes first. */
const channelsOf = ({ args, paths }: Site): Text[] =>
  args.slice(Number(paths.some((path) => /\/v([89]|\d\d)\./.test(path)))).flatMap((each) => eachTextOf(each));

export const goRedis: Framework = {
  id: "go-redis",
  label: "go-redis",
  docs: "https://pkg.go.dev/github.com/redis/go-redis/v9#PubSub",
  uses: REDIS,
  rules: [
    {
      id: "connection",
      call: "NewClient NewClusterClient NewFailoverClient NewFailoverClusterClient NewUniversalClient NewRing",
      from: REDIS,
      emit: store("Redis"),
    },
    { id: "publish", call: "Publish SPublish", from: REDIS, emit: publishes("Redis", { channel: arg(-2) }) },
    { id: "listen", call: "Subscribe SSubscribe", from: REDIS, emit: listens("Redis", { channel: channelsOf }) },
    {
      id: "listen",
      call: "PSubscribe",
      from: REDIS,
      emit: listens("Redis", { channel: channelsOf, pattern: globPattern }),
    },
  ],
};
