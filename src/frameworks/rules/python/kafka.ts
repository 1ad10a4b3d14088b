import { listens } from "../../emit/messages.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";

export const kafkaPython: Framework = {
  id: "kafka-python",
  label: "kafka-python",
  docs: "https://kafka-python.readthedocs.io/en/master/apidoc/KafkaConsumer.html",
  uses: ["kafka"],
  rules: [
    {
      id: "listen",
      call: "KafkaConsumer",
      from: "kafka",
      emit: listens("Kafka", { channel: ({ args }) => args.flatMap((each) => textsOf(each)) }),
    },
  ],
};
