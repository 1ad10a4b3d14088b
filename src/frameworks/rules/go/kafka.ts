import type { Site, TracedValues } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { listensToMarked } from "../../emit/topics.ts";
import { arg, codeOf, itemsOf, memberOf, option, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Textual } from "../../text.ts";

const SARAMA = ["github.com/IBM/sarama", "github.com/Shopify/sarama"];
const KAFKA_GO = "github.com/segmentio/kafka-go";
const CONFLUENT = ["github.com/confluentinc/confluent-kafka-go", "gopkg.in/confluentinc/confluent-kafka-go"];

/** A field that a struct's literal sets, as apart from one that it only has. */
const fieldOf = (term: TracedValues, ...names: string[]): TracedValues =>
  originsOf(itemsOf(term)).flatMap(option(...names));

export const sarama: Framework = {
  id: "sarama",
  label: "Sarama",
  docs: "https://pkg.go.dev/github.com/IBM/sarama",
  uses: SARAMA,
  rules: [
    {
      id: "connection",
      call: "NewSyncProducer NewAsyncProducer NewConsumer NewConsumerGroup NewClient",
      from: SARAMA,
      emit: store("Kafka"),
    },
    // An asynchronous producer takes its messages through a channel, so the message itself is what shows.
    { id: "publish", call: "ProducerMessage", from: SARAMA, emit: publishes("Kafka", { channel: option("Topic") }) },
    { id: "listen", call: "ConsumePartition", from: SARAMA, emit: listens("Kafka", { channel: arg(0) }) },
    {
      id: "listen",
      call: "Consume",
      from: SARAMA,
      emit: listens("Kafka", {
        channel: arg(1),
        handler: (site) => codeOf(memberOf(arg(2)(site), "ConsumeClaim")).map((code) => ({ code })),
      }),
    },
  ],
};

/** The topic is the writer's, or else each message's. */
function writtenTopics(site: Site): Textual {
  const configs = originsOf(site.receiver).flatMap(arg(0));
  const own = fieldOf([...site.receiver, ...configs], "Topic");
  const given = own.length > 0 ? own : site.args.slice(1).flatMap((message) => textsOf(fieldOf(message, "Topic")));
  return given.length > 0 ? given : memberOf(site.receiver, "Topic");
}

/** A connection to a partition's leader is for the topic that it was dialled with. */
const dialled = { channel: ({ receiver }: Site): TracedValues => originsOf(receiver).flatMap(arg(3)) };

export const kafkaGo: Framework = {
  id: "kafka-go",
  label: "kafka-go",
  docs: `https://pkg.go.dev/${KAFKA_GO}`,
  uses: [KAFKA_GO],
  rules: [
    { id: "connection", call: "NewWriter Writer NewReader Dial DialLeader", from: KAFKA_GO, emit: store("Kafka") },
    {
      id: "publish",
      call: "WriteMessages",
      from: KAFKA_GO,
      on: /Writer/,
      emit: publishes("Kafka", { channel: writtenTopics }),
    },
    // A message that names its topic shows who publishes, whatever wrapper writes it.
    {
      id: "publish",
      call: "Message",
      from: KAFKA_GO,
      where: (site) => site.option("Topic").length > 0,
      emit: publishes("Kafka", { channel: option("Topic") }),
    },
    { id: "publish", call: "WriteMessages", from: KAFKA_GO, on: /DialLeader/, emit: publishes("Kafka", dialled) },
    {
      id: "listen",
      call: "ReadBatch ReadBatchWith ReadMessage",
      from: KAFKA_GO,
      on: /DialLeader\(\)[.\d]*\.\w+$/,
      emit: listens("Kafka", dialled),
    },
    {
      id: "listen",
      call: "NewReader",
      from: KAFKA_GO,
      emit: listens("Kafka", { channel: (site) => fieldOf(arg(0)(site), "Topic", "GroupTopics") }),
    },
  ],
};

export const confluentKafka: Framework = {
  id: "confluent-kafka-go",
  label: "confluent-kafka-go",
  docs: "https://pkg.go.dev/github.com/confluentinc/confluent-kafka-go/v2/kafka",
  uses: CONFLUENT,
  rules: [
    { id: "connection", call: "NewProducer NewConsumer", from: CONFLUENT, emit: store("Kafka") },
    {
      id: "publish",
      call: "Produce",
      from: CONFLUENT,
      emit: publishes("Kafka", { channel: (site) => memberOf(memberOf(arg(0)(site), "TopicPartition"), "Topic") }),
    },
    { id: "listen", version: 2, call: "Subscribe SubscribeTopics", from: CONFLUENT, emit: listensToMarked(arg(0)) },
    {
      id: "listen",
      call: "Assign IncrementalAssign",
      from: CONFLUENT,
      where: (site) => arg(0)(site).some(({ items }) => items),
      emit: listens("Kafka", {
        channel: (site) => itemsOf(arg(0)(site)).flatMap((each) => textsOf(each.member("Topic"))),
      }),
    },
  ],
};
