import { store } from "../../emit/data.ts";
import { globPattern, listens, publishes } from "../../emit/messages.ts";
import { arg, chainOf, decorated, option, originsOf, type Pick } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { HOLE, type Textual } from "../../text.ts";
import { configured, listed, madeBy } from "./picks.ts";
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
