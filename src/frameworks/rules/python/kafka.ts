import { store } from "../../emit/data.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { arg } from "../../picks.ts";
import { eachTextOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";

const client = (id: string, from: string, docs: string): Framework => ({
  id,
  label: id,
  docs,
  uses: [from],
  rules: [
    {
      id: "connection",
      call: "KafkaProducer KafkaConsumer AIOKafkaProducer AIOKafkaConsumer Producer Consumer SerializingProducer DeserializingConsumer",
      from,
      emit: store("Kafka"),
    },
    {
      id: "publish",
      call: "send send_and_wait produce",
      from,
      on: /Producer/,
      emit: publishes("Kafka", { channel: arg(0, "topic") }),
    },
    {
      id: "listen",
      call: "KafkaConsumer AIOKafkaConsumer",
      from,
      emit: listens("Kafka", { channel: ({ args }) => args.flatMap((each) => eachTextOf(each)) }),
    },
    { id: "listen", call: "subscribe", from, emit: listens("Kafka", { channel: arg(0, "topics") }) },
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
