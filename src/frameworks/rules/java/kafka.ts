import type { Site } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { listensByPattern } from "../../emit/topics.ts";
import { arg, chainOf, decorated, option, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { HOLE, type Text, type Textual } from "../../text.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { attribute, configured, elementsOf, listed, listeners, madeBy, nested } from "./picks.ts";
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

const patternGiven: Pick = ({ args }) => madeBy(args[0], "compile").flatMap(arg(0));

const subscription: Emit<Site> = (site, program) =>
  patternGiven(site).length > 0
    ? listensByPattern({ channel: patternGiven }, "whole")(site, program)
    : listens("Kafka", { channel: listed(arg(0)) })(site, program);

export const kafka: Framework = {
  id: "kafka-clients",
  label: "Kafka",
  docs: "https://github.com/apache/kafka/blob/trunk/clients/src/main/java/org/apache/kafka/clients/consumer/Consumer.java",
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
      emit: subscription,
    },
    {
      id: "listen",
      call: "assign",
      from: `${KAFKA}.clients.consumer`,
      on: /Consumer\(\)\.assign$/,
      emit: listens("Kafka", {
        channel: (site) => originsOf(elementsOf(arg(0)(site)).flat()).flatMap(({ args }) => textsOf(args[0])),
      }),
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

const handler = listeners("KafkaHandler", SPRING_KAFKA);

const listenedTopics: Pick<Text[]> = (site) => [
  ...configured(option("topics"))(site),
  ...nested(site, "topicPartitions").flatMap(configured(option("topic"))),
];

/** A listener's result is sent on. `!{…}` is worked out for each message. */
const replies: Emit<Site> = (listener, program) =>
  handler(listener)
    .flatMap(({ code }) => ("decorators" in code ? annotationsOf(code, "SendTo", "org.springframework.messaging") : []))
    .flatMap((site) =>
      publishes("Kafka", {
        channel: (each) => configured(attribute())(each).filter(({ value }) => !value.includes("!{")),
        handler: decorated,
      })(site, program),
    );

export const springKafka: Framework = {
  id: "spring-kafka",
  label: "Spring Kafka",
  docs: "https://docs.spring.io/spring-kafka/reference/kafka/receiving-messages/listener-annotation.html",
  uses: [SPRING_KAFKA],
  callbacks: "executeInTransaction",
  rules: [
    { id: "publish", call: "KafkaListener", from: SPRING_KAFKA, emit: replies },
    {
      id: "publish",
      call: "send sendAndReceive",
      from: SPRING_KAFKA,
      on: /Kafka\w*(Template|Operations)\(\)(\.executeInTransaction\(…\))?\.\w+$/,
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
      emit: listens("Kafka", { channel: listenedTopics, handler }),
    },
    {
      id: "listen",
      call: "KafkaListener",
      from: SPRING_KAFKA,
      emit: listensByPattern({ channel: configured(option("topicPattern")), handler }, "whole"),
    },
  ],
};
