import type { Site, Term } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { globPattern, listens, publishes } from "../../emit/messages.ts";
import { arg, argsFrom, chainOf, codeOf, decorated, handlersOf, option, originsOf, type Pick } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Handler } from "../../sightings.ts";
import { HOLE, type Textual } from "../../text.ts";
import { attribute, configured, isFunction, isString, listed, madeBy } from "./picks.ts";
import { settingText } from "./properties.ts";

const KAFKA = "org.apache.kafka";
const SPRING_KAFKA = "org.springframework.kafka";

/** A topic that is named, or that a record or a message's header is for. */
const topic: Pick<Textual> = ({ args: [first = []] }) => {
  const records = madeBy(first, "ProducerRecord").flatMap(arg(0));
  const headers = originsOf(first)
    .flatMap(chainOf)
    .filter(
      ({ name, args }) =>
        name === "setHeader" && args[0]?.some(({ paths }) => paths[0]?.endsWith("KafkaHeaders.TOPIC")),
    );
  return [records, headers.flatMap(arg(1))].find((found) => found.length > 0) ?? first;
};

/** Only a pattern whose one wildcard is `.*` is taken, since any other could be slow to match. */
const topicPattern = (pattern: string): RegExp => globPattern(pattern.replaceAll(".*", "*").replace(/\\(?=\W)/g, ""));

export const kafka: Framework = {
  id: "kafka-clients",
  label: "Kafka",
  docs: "https://kafka.apache.org/documentation/#api",
  uses: [KAFKA],
  rules: [
    { id: "connection", call: "KafkaProducer KafkaConsumer KafkaStreams", from: KAFKA, emit: store("Kafka") },
    {
      id: "publish",
      call: "send",
      from: `${KAFKA}.clients.producer`,
      on: /Producer\(\)\.send$/,
      emit: publishes("Kafka", { channel: topic }),
    },
    {
      id: "listen",
      call: "subscribe",
      from: `${KAFKA}.clients.consumer`,
      on: /Consumer\(\)\.subscribe$/,
      emit: listens("Kafka", { channel: listed(arg(0)) }),
    },
    {
      id: "listen",
      call: "stream table globalTable",
      from: `${KAFKA}.streams`,
      on: /StreamsBuilder\(\)\.\w+$/,
      emit: listens("Kafka", { channel: listed(arg(0)) }),
    },
    {
      id: "publish",
      call: "to",
      from: `${KAFKA}.streams`,
      on: /\.(KStream|KTable|StreamsBuilder)\(\)/,
      emit: publishes("Kafka", { channel: arg(0) }),
    },
  ],
};

export const springKafka: Framework = {
  id: "spring-kafka",
  label: "Spring Kafka",
  docs: "https://docs.spring.io/spring-kafka/reference/kafka/receiving-messages/listener-annotation.html",
  uses: [SPRING_KAFKA],
  rules: [
    {
      id: "publish",
      call: "send sendAndReceive",
      from: SPRING_KAFKA,
      on: /Kafka\w*(Template|Operations)\(\)\.\w+$/,
      emit: publishes("Kafka", { channel: topic }),
    },
    {
      id: "publish",
      call: "sendDefault",
      from: SPRING_KAFKA,
      emit: publishes("Kafka", {
        channel: ({ file }) => settingText(file, "spring.kafka.template.default-topic")[0] ?? HOLE,
      }),
    },
    {
      id: "listen",
      call: "KafkaListener",
      from: SPRING_KAFKA,
      emit: listens("Kafka", { channel: configured(option("topics")), handler: decorated }),
    },
    {
      id: "listen",
      call: "KafkaListener",
      from: SPRING_KAFKA,
      emit: listens("Kafka", {
        channel: configured(option("topicPattern")),
        handler: decorated,
        pattern: topicPattern,
      }),
    },
  ],
};

const AWS = ["software.amazon.awssdk.services", "com.amazonaws.services"];

const isSetter = ({ args }: Site): boolean => args.length === 1;

export const awsSdk: Framework = {
  id: "aws-sdk-java",
  label: "AWS SDK",
  docs: "https://docs.aws.amazon.com/sdk-for-java/latest/developer-guide/examples-sqs-messages.html",
  uses: AWS,
  callbacks: "sendMessage sendMessageBatch receiveMessage publish publishBatch",
  rules: [
    {
      id: "publish",
      call: "queueUrl withQueueUrl setQueueUrl",
      from: AWS,
      on: /\.(SendMessage(Batch)?Request\b|sendMessage(Batch)?\(…\))/,
      where: isSetter,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "queueUrl withQueueUrl setQueueUrl",
      from: AWS,
      on: /\.(ReceiveMessageRequest\b|receiveMessage\(…\))/,
      where: isSetter,
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "topicArn withTopicArn setTopicArn",
      from: AWS,
      on: /\.(Publish(Batch)?Request\b|publish(Batch)?\(…\))/,
      where: isSetter,
      emit: publishes("SNS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "sendMessage sendMessageBatch SendMessageRequest",
      from: "com.amazonaws.services.sqs",
      on: /AmazonSQS|SendMessageRequest$/,
      where: ({ args }) => args.length > 1,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "receiveMessage ReceiveMessageRequest",
      from: "com.amazonaws.services.sqs",
      on: /AmazonSQS|ReceiveMessageRequest$/,
      where: ({ args }) => isString(args[0]),
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "publish PublishRequest",
      from: "com.amazonaws.services.sns",
      on: /AmazonSNS|PublishRequest$/,
      where: ({ args }) => args.length > 1,
      emit: publishes("SNS", { channel: arg(0) }),
    },
  ],
};

const CLOUD = ["io.awspring.cloud", "org.springframework.cloud.aws"];
const namesDestination = ({ args }: Site): boolean => args.length > 1 && !isFunction(args[0]);

export const springCloudAws: Framework = {
  id: "spring-cloud-aws",
  label: "Spring Cloud AWS",
  docs: "https://docs.awspring.io/spring-cloud-aws/docs/3.1.0/reference/html/index.html#sqs-integration",
  uses: CLOUD,
  callbacks: "send sendAsync receive receiveMany",
  rules: [
    {
      id: "listen",
      call: "SqsListener",
      from: CLOUD,
      emit: listens("SQS", { channel: configured(attribute("queueNames")), handler: decorated }),
    },
    {
      id: "publish",
      call: "send sendAsync sendMany convertAndSend",
      from: CLOUD,
      on: /\.(Sqs(Template|(Async)?Operations)|QueueMessagingTemplate)\b/,
      where: namesDestination,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "queue",
      from: CLOUD,
      on: /\.send(Async)?\(…\)/,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "queue",
      from: CLOUD,
      on: /\.receive(Many)?\(…\)/,
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "send convertAndSend sendNotification",
      from: CLOUD,
      on: /\.(Sns(Template|Operations)|NotificationMessagingTemplate)\b/,
      // With a message and a subject alone, it goes to the default topic.
      where: (site) =>
        namesDestination(site) &&
        !(site.name === "sendNotification" && site.args.length === 2 && isString(site.args[1])),
      emit: publishes("SNS", { channel: arg(0) }),
    },
  ],
};

/** The method of a listener object that is handed each message, or the function that stands for one. */
export function listenerOf(term: Term | undefined, method: string): Handler[] {
  const [adapter] = madeBy(term, "MessageListenerAdapter");
  if (adapter) return listenerOf(adapter.args[0], stringOf(adapter.args[1]) ?? "handleMessage");
  if (isFunction(term)) return handlersOf(term ?? []);
  return codeOf(term ?? [])
    .flatMap(({ members }) => members.filter(({ name }) => name === method))
    .map((code) => ({ code }));
}

const JEDIS = "redis.clients.jedis";
const onJedis = /Jedis\w*\(\)(\.getResource\(\))?\.\w+$/;
const channelsAfterListener: Pick<Textual> = ({ args }) => args.slice(1).flatMap((each) => textsOf(each));

export const jedis: Framework = {
  id: "jedis",
  label: "Jedis",
  docs: "https://redis.io/docs/latest/develop/clients/jedis/",
  uses: [JEDIS],
  rules: [
    {
      id: "connection",
      call: "Jedis JedisPool JedisPooled JedisCluster UnifiedJedis",
      from: JEDIS,
      emit: store("Redis"),
    },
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

const REDIS = "org.springframework.data.redis";
const subscription = { channel: listed(arg(1)), handler: ({ args }: Site) => listenerOf(args[0], "onMessage") };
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
    { id: "listen", call: "listenToChannel", from: REDIS, emit: listens("Redis", { channel: listed(argsFrom(0)) }) },
  ],
};
