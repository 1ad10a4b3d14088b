import { publishes } from "../../emit/messages.ts";
import { arg, property } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

export const kafkajs: Framework = {
  id: "kafkajs",
  label: "KafkaJS",
  docs: "https://kafka.js.org/docs/producing",
  uses: ["kafkajs"],
  rules: [
    { id: "publish", call: "send", from: "kafkajs", emit: publishes("Kafka", { channel: property(arg(0), "topic") }) },
  ],
};
