import type { Site } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { listensByPattern, listensToMarked } from "../../emit/topics.ts";
import { arg, itemsOf, option, originsOf } from "../../picks.ts";
import { eachTextOf, textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import type { Text } from "../../text.ts";

const subscription: Emit<Site> = (site, program) => [
  ...listensToMarked(arg(0, "topics"))(site, program),
  ...listensByPattern({ channel: option("pattern") }, "start")(site, program),
];

const assigned = (site: Site): Text[] =>
  originsOf(itemsOf(arg(0, "partitions")(site)))
    .filter(({ name }) => name === "TopicPartition")
    .flatMap((partition) => textsOf(arg(0, "topic")(partition)));

const client = (id: string, from: string, docs: string): Framework => ({
  id,
  label: id,
  docs,
  uses: [from],
  rules: [
    {
      id: "connection",
      call: "KafkaProducer KafkaConsumer AIOKafkaProducer AIOKafkaConsumer Producer Consumer SerializingProducer DeserializingConsumer AIOProducer AIOConsumer AvroProducer AvroConsumer",
      from,
      emit: store("Kafka"),
    },
    {
      id: "publish",
      call: "send send_and_wait produce produce_batch",
      from,
      on: /Producer/,
      emit: publishes("Kafka", { channel: arg(0, "topic") }),
    },
    { id: "publish", call: "send_batch", from, on: /Producer/, emit: publishes("Kafka", { channel: arg(1, "topic") }) },
    {
      id: "listen",
      call: "KafkaConsumer AIOKafkaConsumer",
      from,
      emit: listens("Kafka", { channel: ({ args }) => args.flatMap((each) => eachTextOf(each)) }),
    },
    { id: "listen", call: "subscribe", from, emit: subscription },
    { id: "listen", call: "assign", from, on: /Consumer/, emit: listens("Kafka", { channel: assigned }) },
  ],
});

export const kafkaClients: Framework[] = [
  client("kafka-python", "kafka", "https://kafka-python.readthedocs.io/en/master/apidoc/KafkaConsumer.html"),
  client("aiokafka", "aiokafka", "https://aiokafka.readthedocs.io/en/stable/api.html"),
  client(
    "confluent-kafka",
    "confluent_kafka",
    "https://docs.confluent.io/platform/current/clients/confluent-kafka-python/html/index.html",
  ),
];
